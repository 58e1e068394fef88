//! Word documents. The body becomes a flat run of pieces, whose structure is then recovered.

mod body;
mod element;
mod equation;
mod headings;
mod lists;
mod marker;
mod numbering;
mod package;
mod piece;
mod runs;
mod styles;
pub(crate) mod symbols;
mod tables;
mod text;
mod wrapping;

use std::collections::HashSet;

use self::body::Body;
use self::element::Element;
use self::numbering::Numbering;
use self::package::Part;
use self::piece::{Piece, Role};
use self::styles::Styles;
use super::outline::Outline;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::{Source, xml};

pub(crate) struct Word;

impl Reader for Word {
    fn extensions(&self) -> &'static [&'static str] {
        &["docx"]
    }

    fn recognises(&self, source: &Source) -> bool {
        crate::source::archive::has_entry(&source.bytes, "word/document.xml")
    }

    fn read(
        &self,
        source: &Source,
        _: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(outline(source, ledger)?, ledger)
    }
}

fn outline(source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
    let mut package = package::Package::open(&source.bytes)?;
    let main = package.part("word/document.xml")?.ok_or_else(|| {
        Refusal::new("it is not a Word document", "save it as .docx, or name its real kind")
    })?;
    let styles = match package.part("word/styles.xml")? {
        Some(part) => Styles::read(xml::parse(&part.xml)?.root_element()),
        None => Styles::default(),
    };
    let numbering = match package.part("word/numbering.xml")? {
        Some(part) => Numbering::read(xml::parse(&part.xml)?.root_element()),
        None => Numbering::default(),
    };
    let mut reader = Body::new(&styles, numbering, ledger);
    let mut body = wrapping::joined(reader.part(&main, xml::parse(&main.xml)?.root_element()));
    let title = take_title(&mut body);
    headings::infer(&mut body);

    let (mut pieces, mut seen) = (Vec::new(), HashSet::new());
    for (label, name) in package.side_parts() {
        if let Some(part) = package.part(&name)? {
            let asides = asides(&mut reader, label, &part)?.into_iter();
            let unseen = asides.filter(|text| seen.insert(text.clone()));
            let place = Place::Element { element: name };
            pieces.extend(unseen.map(|text| Piece::verbatim(place.clone(), text)));
        }
    }
    // Ahead of the body, since they belong to the whole document and not to its last step.
    pieces.append(&mut body);
    if let Some((Some(place), title)) = &title {
        ledger.enter(0, None);
        ledger.mapped(place.clone(), title);
    }
    Ok(Outline { title: title.map(|(_, title)| title), blocks: lists::blocks(pieces) })
}

/// The first paragraph in the title style, unless a heading comes before it. It comes with its
/// place if it has left `pieces`, which one with a link does not.
fn take_title(pieces: &mut Vec<Piece>) -> Option<(Option<Place>, String)> {
    let role = |piece: &Piece| piece.paragraph().map(|paragraph| paragraph.role);
    let first = pieces
        .iter()
        .position(|piece| matches!(role(piece), Some(Role::Title | Role::Heading(_))))?;
    let title = pieces[first].paragraph().filter(|paragraph| paragraph.role == Role::Title)?;
    let text = title.text.inline();
    let place = (!text.markdown.contains("](")).then(|| title.place.clone());
    if place.is_some() {
        pieces.remove(first);
    }
    Some((place, text.plain))
}

/// The text of a header or footer, or of each note or comment, as labelled Markdown.
fn asides(reader: &mut Body<'_>, label: &str, part: &Part) -> Result<Vec<String>, Refusal> {
    let document = xml::parse(&part.xml)?;
    let root = document.root_element();
    let notes = root.children().filter(|note| note.attr("id").is_some());
    let notes: Vec<_> = if root.is("hdr") || root.is("ftr") { vec![root] } else { notes.collect() };
    let aside = |note: roxmltree::Node<'_, '_>| {
        let text = Piece::flattened(reader.part(part, note)).markdown;
        let id = note.attr("id").map(|id| format!(" {id}")).unwrap_or_default();
        let author = note.attr("author").map(|name| format!(" by {name}")).unwrap_or_default();
        let label = crate::markdown_text::escaped(&format!("{label}{id}{author}"));
        (!text.is_empty()).then(|| format!("{label}: {text}"))
    };
    Ok(notes.into_iter().filter_map(aside).collect())
}
