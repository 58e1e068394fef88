//! Sorts what `pdf-inspector` found on a page into text, pictures and links.

use pdf_inspector::TextItem;
use pdf_inspector::types::ItemType;

use super::spacing::Spacing;
use crate::document::pdf::page::{Area, Page, Span};
use crate::document::shift::Shift;
use crate::document::word::symbols::UNKNOWN;

/// Each is compared with all the text of its page.
const MOST_LINKS: usize = 200;

pub(super) fn fill(page: &mut Page, items: Vec<TextItem>, spacing: Option<&Spacing>) {
    let mut links = Vec::new();
    for item in items {
        let area = Area::between([item.x, item.y], [item.x + item.width, item.y + item.height]);
        if !area.is_sane() {
            page.is_damaged = true;
            continue;
        }
        match &item.item_type {
            ItemType::Image => page.pictures.push(area),
            ItemType::Link(target) => links.push((area, target.clone())),
            ItemType::FormField => page.side_text.push(legible(&item.text)),
            ItemType::Text => add_text(page, &item, spacing),
        }
    }
    for (index, (area, target)) in links.into_iter().enumerate() {
        if index >= MOST_LINKS || !link(&mut page.spans, area, &target) {
            page.loose_links.push(target);
        }
    }
    page.loose_links.dedup();
}

fn add_text(page: &mut Page, item: &TextItem, spacing: Option<&Spacing>) {
    let text = legible(&spacing.map_or_else(|| item.text.clone(), |it| it.mended(&item.text)));
    let is_invisible = matches!(item.render_mode, Some(3 | 7));
    if text.trim().is_empty() || is_invisible {
        return;
    }
    let slant = (item.rotation + 45.0).rem_euclid(90.0) - 45.0;
    if slant.abs() > 10.0 {
        return page.watermarks.push(text);
    }
    if !item.is_horizontal() {
        return page.side_text.push(text);
    }
    let shift = if item.baseline_shift > 0.0 { Shift::Up } else { Shift::Down };
    let font = item.font.to_ascii_lowercase().replace("monotype", "");
    let size =
        if item.font_size.is_finite() { item.font_size.abs().clamp(1.0, 1000.0) } else { 1.0 };
    // A space at its end is part of the gap after it.
    let space = if text.ends_with(' ') { 0.25 * size } else { 0.0 };
    page.spans.push(Span {
        left: item.x,
        right: item.x + (item.width.abs() - space).max(0.0),
        y: item.line_y(),
        size,
        is_bold: item.is_bold,
        is_italic: item.is_italic,
        is_struck: item.is_strikeout,
        is_underlined: item.is_underline,
        shift: item.is_script().then_some(shift),
        link: None,
        is_estimated: false,
        is_monospaced: ["mono", "courier", "consol", "menlo", "cmtt", "sftt"]
            .iter()
            .any(|name| font.contains(name)),
        has_guessed_symbol: item.legacy_symbol_rewrite && !text.contains(['•', '✓']),
        text,
    });
}

fn legible(text: &str) -> String {
    let mut legible = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{200b}' | '\u{feff}' => {}
            _ if c.is_whitespace() => legible.push(' '),
            '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. => legible.push(UNKNOWN),
            _ if c.is_control() => legible.push(UNKNOWN),
            _ => legible.push(c),
        }
    }
    legible
}

/// Gives the target to the text in `area`. Whether the text now has it.
fn link(spans: &mut [Span], area: Area, target: &str) -> bool {
    let is_address = ["http://", "https://", "mailto:"].iter().any(|it| target.starts_with(it));
    let mut is_placed = false;
    for span in spans {
        let overlap = span.right.min(area.right) - span.left.max(area.left);
        let is_level = (area.bottom..area.top).contains(&(span.y + span.size / 3.0));
        if !is_address || !is_level || overlap <= 0.0 {
            continue;
        }
        if span.text.contains(target.trim_start_matches("mailto:").trim_end_matches('/')) {
            is_placed = true;
        } else if overlap > 0.8 * (span.right - span.left) {
            span.link = Some(target.into());
            is_placed = true;
        }
    }
    is_placed
}
