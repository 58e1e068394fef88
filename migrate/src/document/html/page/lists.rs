//! `<ol>` and `<ul>`, with the numbers that a browser shows.

use super::style::{Label, Style};
use super::tree::Node;
use super::typed;
use super::walk::{Context, LEVEL_INDENT, Walker};
use crate::document::outline::{Block, Content, ListItem};
use crate::document::word::marker::{Family, Marker, Numeral};
use crate::document::word::piece::{Piece, Role};
use crate::document::word::{self, wrapping};
use crate::report::Place;

struct Item {
    place: Place,
    marker: Marker,
    pieces: Vec<Piece>,
}

impl Walker<'_> {
    pub(super) fn list(&mut self, list: Node<'_>, style: &Style, outer: &Context) {
        let level = google_level(list);
        let context = Context {
            is_in_passage: true,
            role: Role::Body,
            indent: outer.indent + LEVEL_INDENT * (1 + i32::from(level.unwrap_or(0))),
            ..outer.clone()
        };
        let items = self.items(list, style, &context);
        if outer.is_in_cell || level.is_some() {
            for item in items {
                self.pieces.append(&mut item.into_lines(level, context.indent));
            }
        } else if let Some(first) = items.first() {
            let is_ordered = first.marker.is_ordered();
            let items = items.into_iter().map(Item::into_list_item).collect();
            let content = Content::List { is_ordered, items };
            self.pieces.push(Piece::Block(Block { place: list.place(), content }));
        }
    }

    /// What stands in the list before its first item goes ahead of it.
    fn items(&mut self, list: Node<'_>, style: &Style, context: &Context) -> Vec<Item> {
        let usual = match style.label {
            // A list that shows no numbers of its own has them drawn by a style sheet.
            None | Some(Label::Nothing) if list.name() == "ol" => Label::Number(Numeral::Decimal),
            label => label.unwrap_or(Label::Bullet),
        };
        let (is_reversed, members) = (list.attribute("reversed").is_some(), members(list));
        let count = members.iter().filter(|node| node.name() == "li").count();
        let first = if is_reversed { u32::try_from(count).unwrap_or(u32::MAX) } else { 1 };
        let mut next = list.setting("start").parse().unwrap_or(first);
        let mut items: Vec<Item> = Vec::new();
        for run in members.chunk_by(|a, b| a.name() != "li" && b.name() != "li") {
            let element = run[0];
            if element.name() != "li" || is_only_wrapper(element) {
                let mut pieces = self.apart(context, |walker| {
                    run.iter().for_each(|node| walker.node(*node, context));
                });
                items.last_mut().map_or(&mut self.pieces, |it| &mut it.pieces).append(&mut pieces);
                continue;
            }
            let Some(own) = self.shown(element, context) else { continue };
            let ordinal: u32 = element.setting("value").parse().unwrap_or(next);
            next = if is_reversed { ordinal.saturating_sub(1) } else { ordinal.saturating_add(1) };
            let mut marker = match own.label.filter(|it| *it != Label::Nothing).unwrap_or(usual) {
                Label::Number(numeral) => numbered(numeral, ordinal),
                Label::Bullet | Label::Nothing => Marker::bullet('•'),
            };
            let context = context.within(&own);
            let mut pieces = self.apart(&context, |walker| walker.children(element, &context));
            if let Some(Piece::Paragraph(first)) = pieces.first_mut() {
                marker.checkbox = typed::take_checkbox(first);
            }
            // Confluence draws the boxes of its tasks with a style sheet.
            if list.has_class("inline-task-list") {
                marker.checkbox = Some(element.has_class("checked"));
            }
            if !pieces.is_empty() {
                items.push(Item { place: element.place(), marker, pieces });
            }
        }
        items
    }
}

/// The children of a list, looking through elements that only wrap its items.
fn members(list: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    for child in list.children() {
        let is_wrapper = !matches!(child.name(), "li" | "ol" | "ul" | "menu" | "dir")
            && ["hidden", "style"].iter().all(|name| child.attribute(name).is_none())
            && !matches!(child.name(), "del" | "s" | "strike" | "template")
            && child.children().any(|inner| inner.name() == "li");
        if is_wrapper {
            found.append(&mut members(child));
        } else {
            found.push(child);
        }
    }
    found
}

/// Editors indent a list by putting it in an item that shows no marker.
fn is_only_wrapper(item: Node<'_>) -> bool {
    let style = item.setting("style");
    style.contains("list-style")
        && style.contains("none")
        && item.children().all(|it| matches!(it.name(), "ol" | "ul") || it.amount().all == 0)
}

/// Google Docs writes nested lists side by side, with the level at the end of a class.
fn google_level(list: Node<'_>) -> Option<u8> {
    list.classes().find(|class| class.starts_with("lst-kix_"))?.rsplit('-').next()?.parse().ok()
}

fn numbered(numeral: Numeral, ordinal: u32) -> Marker {
    let (family, shown) = (Family::Ordered { numeral, parts: 1 }, numeral.show(ordinal) + ".");
    Marker { family, shown: Some(shown), ordinal, depth: None, checkbox: None }
}

impl Item {
    fn into_list_item(mut self) -> ListItem {
        // A number at the start of the item's own text opens no list inside it.
        typed::take_markers(&mut self.pieces[1..]);
        let blocks = word::lists::blocks(wrapping::joined(self.pieces));
        ListItem {
            place: self.place,
            marker: self.marker.shown,
            checkbox: self.marker.checkbox,
            blocks,
        }
    }

    /// As paragraphs, of which the first has its marker and the others hang under it.
    fn into_lines(mut self, depth: Option<u8>, indent: i32) -> Vec<Piece> {
        let mut marker = Some(Marker { depth, ..self.marker });
        for piece in &mut self.pieces {
            let Piece::Paragraph(paragraph) = piece else { continue };
            match marker.take().filter(|_| paragraph.marker.is_none()) {
                Some(marker) => (paragraph.marker, paragraph.indent) = (Some(marker), indent),
                None => paragraph.indent += LEVEL_INDENT / 2,
            }
        }
        self.pieces
    }
}
