//! Walks the paragraphs and tables of a part, in reading order.

use std::rc::Rc;

use roxmltree::Node;

use super::element::{Element, characters, content};
use super::marker::{Marker, TypedMarkers};
use super::numbering::Numbering;
use super::package::{Part, Targets};
use super::piece::{Paragraph, Piece, Role};
use super::runs::{Field, Found, Runs};
use super::styles::{Properties, Styles};
use super::tables;
use super::text::Text;
use crate::ledger::Ledger;
use crate::markdown_text::{escaped, one_line};
use crate::report::Place;

pub(super) struct Body<'r> {
    styles: &'r Styles,
    numbering: Numbering,
    ledger: &'r mut Ledger,
    typed: TypedMarkers,
    targets: Rc<Targets>,
    fields: Vec<Field>,
    paragraphs: usize,
}

impl<'r> Body<'r> {
    pub(super) fn new(styles: &'r Styles, numbering: Numbering, ledger: &'r mut Ledger) -> Self {
        let (typed, targets, fields) = Default::default();
        Self { styles, numbering, ledger, typed, targets, fields, paragraphs: 0 }
    }

    pub(super) fn part(&mut self, part: &Part, root: Node<'_, '_>) -> Vec<Piece> {
        (self.targets, self.fields) = (Rc::clone(&part.targets), Vec::new());
        self.pieces(root)
    }

    /// Recurses no deeper than the XML, whose depth is limited.
    fn pieces(&mut self, parent: Node<'_, '_>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for node in content(parent) {
            match node.tag_name().name() {
                "p" => self.paragraph(node, &mut pieces),
                "tbl" => {
                    let place = Place::Paragraph { paragraph: self.paragraphs + 1 };
                    let rows = within(node, "tr").into_iter().filter_map(|row| self.row(row));
                    pieces.extend(tables::pieces(place, rows.collect()));
                }
                "altChunk" => {
                    let place = Place::Paragraph { paragraph: self.paragraphs + 1 };
                    let reason = "an embedded document is not read; save the file again in Word";
                    let marker = self.ledger.unresolved(place.clone(), "", reason);
                    pieces.push(Piece::verbatim(place, marker));
                }
                _ => pieces.append(&mut self.pieces(node)),
            }
        }
        pieces
    }

    fn row(&mut self, row: Node<'_, '_>) -> Option<tables::Row> {
        const MOST_COLUMNS: usize = 63;
        if row.child("trPr").is_some_and(|it| it.child("del").is_some()) {
            self.note_deleted(&characters(row));
            return None;
        }
        let cell = |cell: Node<'_, '_>| {
            let span = cell.child("tcPr").and_then(|it| it.number("gridSpan")).unwrap_or(1);
            tables::Cell { pieces: self.pieces(cell), span: span.clamp(1, MOST_COLUMNS) }
        };
        Some(within(row, "tc").into_iter().map(cell).collect())
    }

    fn paragraph(&mut self, node: Node<'_, '_>, pieces: &mut Vec<Piece>) {
        self.paragraphs += 1;
        let place = Place::Paragraph { paragraph: self.paragraphs };
        let style = node.child("pPr").and_then(|it| it.value("pStyle"));
        let own = Properties::of(node);
        let look = own.over(self.styles.get(style));
        let (styles, targets, fields) = (self.styles, &*self.targets, &mut self.fields);
        let mut runs = Runs { styles, targets, fields, found: Found::default() };
        runs.read(node, look, None);
        let Found {
            lines,
            line,
            size,
            is_contents,
            equations,
            hidden,
            deleted,
            text_boxes,
            images,
        } = runs.found;
        let mut lines: Vec<Text> =
            lines.into_iter().chain([line]).map(Text::with_shifts_spelled).collect();
        lines.retain(|line| !one_line(&line.raw()).is_empty());

        let mark = node.child("pPr").and_then(|it| it.child("rPr"));
        let is_gone = mark.is_some_and(|it| it.child("del").or(it.child("moveFrom")).is_some());
        let list = look.list.filter(|_| !(is_gone && lines.is_empty()));
        let (mut automatic, list_indent) = list
            .and_then(|list| {
                let by_style = || self.numbering.depth_of_style(list, style?);
                let depth = own.level.or_else(by_style).or(look.level);
                self.numbering.next(list, depth.unwrap_or(0))
            })
            .unzip();
        // A cell may hold nothing but its row's number.
        if lines.is_empty() && automatic.as_ref().is_some_and(|_| is_alone_in_cell(node)) {
            lines.push(Default::default());
        }
        let indent = own.indent.or(list_indent.flatten()).or(look.indent).unwrap_or(0);
        let role = if is_contents { Role::Contents } else { look.role.unwrap_or(Role::Body) };
        for (index, text) in lines.into_iter().enumerate() {
            let (place, marker, follows_break) = (place.clone(), automatic.take(), index > 0);
            let mut paragraph =
                Paragraph { place, role, marker, text, indent, size, follows_break };
            if role == Role::Contents {
                pieces
                    .push(Piece::verbatim(paragraph.place.clone(), paragraph.as_shown().markdown));
                continue;
            }
            if role == Role::Body {
                self.take_typed_marker(&mut paragraph);
            }
            pieces.push(Piece::Paragraph(paragraph));
        }

        self.note_deleted(&deleted);
        for equation in equations {
            let reason = "the equation is written on one line; compare it with the source";
            self.ledger.approximated(place.clone(), &equation, reason);
        }
        let hidden = hidden.with_shifts_spelled().inline().markdown;
        if !hidden.is_empty() {
            pieces.push(Piece::verbatim(place.clone(), format!("Hidden text: {hidden}")));
        }
        for description in images.iter().map(|description| one_line(description)) {
            let reason = "a catalog holds no images; only the alternative text is kept";
            self.ledger.dropped(place.clone(), format!("Image {description}").trim_end(), reason);
            if !description.is_empty() {
                let text = format!("Image: {}", escaped(&description));
                pieces.push(Piece::verbatim(place.clone(), text));
            }
        }
        text_boxes.into_iter().for_each(|text_box| pieces.append(&mut self.pieces(text_box)));
    }

    fn take_typed_marker(&mut self, paragraph: &mut Paragraph) {
        const TAB_TWIPS: i32 = 720;
        let raw = paragraph.text.raw();
        let margin = raw.len() - raw.trim_start().len();
        let Some((typed, length)) = self.typed.read(&raw[margin..]) else { return };
        match &mut paragraph.marker {
            Some(Marker { checkbox, .. }) if typed.checkbox.is_some() => *checkbox = typed.checkbox,
            Some(_) => return,
            None => {
                let tabs = raw[..margin].matches('\t').take(20);
                paragraph.indent += tabs.map(|_| TAB_TWIPS).sum::<i32>();
                paragraph.marker = Some(typed);
            }
        }
        paragraph.text = paragraph.text.split_off(margin + length);
    }

    fn note_deleted(&mut self, text: &str) {
        if !text.trim().is_empty() {
            let place = Place::Paragraph { paragraph: self.paragraphs.max(1) };
            self.ledger.dropped(place, text, "a tracked change deletes it");
        }
    }
}

fn is_alone_in_cell(paragraph: Node<'_, '_>) -> bool {
    paragraph.parent().is_some_and(|parent| parent.is("tc"))
        && paragraph.next_sibling_element().is_none()
        && paragraph.prev_sibling_element().is_none_or(|before| before.is("tcPr"))
}

/// The rows of a table or the cells of a row, which content controls may wrap.
fn within<'a, 'x>(parent: Node<'a, 'x>, name: &str) -> Vec<Node<'a, 'x>> {
    let found = |node: Node<'a, 'x>| if node.is(name) { vec![node] } else { within(node, name) };
    content(parent).flat_map(found).collect()
}
