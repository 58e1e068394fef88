//! From bytes to pages. `lopdf` opens the file, so that it can be held to our limits and have its
//! symbols mended; `pdf-inspector` then gives the text of that copy.

mod borders;
mod guard;
mod items;
mod limits;
mod soft_hyphens;
mod spacing;
mod symbols;

use std::io;

use flate2::read::ZlibDecoder;
use lopdf::content::Content;
use lopdf::{Document, Object, ObjectId};
use pdf_inspector::{PdfError, PositionOptions};

use self::limits::Budget;
use self::spacing::Spacing;
use super::page::{Area, Page};
use crate::refusal::Refusal;

pub(super) fn pages(bytes: &[u8]) -> Result<Vec<Page>, Refusal> {
    let bytes = bytes.to_vec();
    guard::run(bytes.len(), move || read(&bytes))
}

fn read(bytes: &[u8]) -> Result<Vec<Page>, Refusal> {
    let (mut document, mut budget) = limits::load(bytes)?;
    let ids = document.get_pages();
    if ids.is_empty() || promised_pages(&document).is_some_and(|count| count > ids.len()) {
        return Err(damaged("pages are missing"));
    }
    let (mut pages, mut spacings) = (Vec::new(), Vec::new());
    for (&number, &id) in &ids {
        let (page, spacing) = survey(&document, number, id, &mut budget)?;
        pages.push(page);
        spacings.push(spacing);
    }

    // Only now, since a new object may take the number of one that is missing.
    symbols::mend(&mut document);
    soft_hyphens::mend(&mut document);
    let mut copy = Vec::new();
    document.save_to(&mut copy).map_err(damaged)?;
    drop(document);
    let options = PositionOptions::new().bold_from_weight(true);
    let (all, turned) = pdf_inspector::extract_text_with_positions_and_rotations_mem_with_options(
        &copy, None, options,
    )
    .map_err(refusal)?;
    let mut by_page = vec![Vec::new(); pages.len()];
    for item in all {
        if let Some(own) = by_page.get_mut((item.page as usize).wrapping_sub(1)) {
            own.push(item);
        }
    }
    for ((page, own), spacing) in pages.iter_mut().zip(by_page).zip(spacings) {
        if let Some(&turn) = turned.get(&(page.number as u32)) {
            borders::turn(page, turn);
        }
        items::fill(page, own, spacing.as_ref());
    }
    Ok(pages)
}

fn damaged(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        format!("it is a PDF, but damaged: {cause}"),
        "export it again, or open it in Word and save it as .docx",
    )
}

fn refusal(error: PdfError) -> Refusal {
    match error {
        PdfError::Encrypted => Refusal::encrypted(),
        _ => damaged("its structure cannot be read"),
    }
}

fn promised_pages(document: &Document) -> Option<usize> {
    let tree = document.catalog().ok()?.get_deref(b"Pages", document).ok()?.as_dict().ok()?;
    tree.get_deref(b"Count", document).ok()?.as_i64().ok()?.try_into().ok()
}

/// All of a page but its text.
fn survey(
    document: &Document,
    number: u32,
    id: ObjectId,
    budget: &mut Budget,
) -> Result<(Page, Option<Spacing>), Refusal> {
    /// Parsed drawing commands take a hundred times their size.
    const MOST_SURVEYED_BYTES: usize = 4 << 20;
    let frame = frame(document, id);
    let bounds = Area::between([0.0, 0.0], [frame.width(), frame.height()]);
    let mut page = Page { number: number as usize, bounds, ..Page::default() };
    let mut content = budget.content(document, id).map_err(|refusal| refusal.at(page.place()))?;
    page.is_damaged = !document.get_page_contents(id).iter().all(|id| is_whole(document, *id));
    if content.len() > MOST_SURVEYED_BYTES {
        page.is_painted = true;
        return Ok((page, None));
    }
    while content.pop_if(|byte| *byte == 0 || byte.is_ascii_whitespace()).is_some() {}
    let Ok(Content { operations }) = Content::decode_strict(&content) else {
        page.is_damaged = true;
        return Ok((page, None));
    };
    borders::trace(&mut page, &operations, frame);
    Ok((page, Spacing::of(document, number, &operations)))
}

/// `lopdf` passes over a stream that is missing, and gives what it can of a broken one.
fn is_whole(document: &Document, id: ObjectId) -> bool {
    let Ok(stream) = document.get_object(id).and_then(Object::as_stream) else { return false };
    let is_deflated = stream.filters().is_ok_and(|filters| filters == [b"FlateDecode"]);
    !is_deflated
        || stream.content.is_empty()
        || io::copy(&mut ZlibDecoder::new(&stream.content[..]), &mut io::sink()).is_ok()
}

/// The part of a page that is shown, from whose corner `pdf-inspector` measures.
fn frame(document: &Document, page: ObjectId) -> Area {
    const LETTER: Area = Area { left: 0.0, right: 612.0, bottom: 0.0, top: 792.0 };
    let media = inherited_box(document, page, b"MediaBox").unwrap_or(LETTER);
    let crop = inherited_box(document, page, b"CropBox").unwrap_or(media);
    let both = Area {
        left: media.left.max(crop.left),
        right: media.right.min(crop.right),
        bottom: media.bottom.max(crop.bottom),
        top: media.top.min(crop.top),
    };
    if both.width() > 0.0 && both.height() > 0.0 { both } else { media }
}

fn inherited_box(document: &Document, page: ObjectId, key: &[u8]) -> Option<Area> {
    const MOST_ANCESTORS: usize = 32;
    let mut node = document.get_dictionary(page).ok()?;
    for _ in 0..MOST_ANCESTORS {
        if let Ok(edges) = node.get_deref(key, document).and_then(Object::as_array) {
            let [left, bottom, right, top] = borders::numbers(edges)?;
            return Some(Area::between([left, bottom], [right, top])).filter(Area::is_sane);
        }
        node = node.get_deref(b"Parent", document).ok()?.as_dict().ok()?;
    }
    None
}
