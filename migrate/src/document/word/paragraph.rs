//! One paragraph as pieces: its lines, its number, and what is anchored in it.

use roxmltree::Node;

use super::body::{Body, Flow};
use super::element::Element;
use super::marker::Marker;
use super::numbering::Label;
use super::piece::{Paragraph, Piece, Role};
use super::properties::{Properties, Toggle};
use super::runs::{Found, Runs};
use super::text::Text;
use crate::report::Place;

pub(super) const TAB_TWIPS: i32 = 720;

/// Text whose paragraph mark is deleted or hidden, and which so runs into the next paragraph.
pub(super) struct Unended<'a, 'x> {
    place: Place,
    found: Found<'a, 'x>,
    mark: Mark<'a>,
}

/// The end of a paragraph, which holds its style and its number.
struct Mark<'a> {
    style: Option<&'a str>,
    own: Properties,
    /// With what its style gives.
    all: Properties,
    is_gone: bool,
    is_struck: bool,
    is_drop_cap: bool,
    is_alone_in_cell: bool,
}

impl Body<'_> {
    pub(super) fn paragraph<'a, 'x>(&mut self, node: Node<'a, 'x>, flow: &mut Flow<'_, 'a, 'x>) {
        let mark = self.mark(node, flow);
        let (mut place, mut found) = (self.next_place(), Found::default());
        self.paragraphs += 1;
        if let Some(earlier) = flow.unended.take() {
            (place, found) = (earlier.place, earlier.found);
            let kind =
                |mark: &Mark<'_>| (mark.all.role, mark.all.list, mark.all.level.unwrap_or(0));
            if kind(&earlier.mark) != kind(&mark) && !earlier.mark.is_drop_cap {
                found.approximate(
                    "it runs into a paragraph of another kind, and takes its style and number",
                );
            }
        }
        let mut runs = Runs {
            styles: self.styles,
            targets: &self.targets,
            surround: flow.surround,
            paragraph: &mark.all,
            is_drop_cap: mark.is_drop_cap,
            fields: &mut self.fields,
            found: &mut found,
        };
        runs.read_paragraph(node, flow.control.take());
        self.note_deleted(&std::mem::take(&mut found.deleted));
        let runs_on = (mark.is_gone || mark.is_drop_cap) && found.has_text;
        flow.unended = Some(Box::new(Unended { place, found, mark }));
        if !runs_on {
            self.end_paragraph(flow);
        }
    }

    fn mark<'a>(&self, node: Node<'a, '_>, flow: &Flow<'_, '_, '_>) -> Mark<'a> {
        let settings = node.child("pPr");
        let style = settings.and_then(|it| it.value("pStyle"));
        let own = self.styles.own(node);
        let all = own.over(&self.styles.paragraph(style));
        let look = self.styles.run(&flow.surround.properties, &all, settings);
        let has = |name| settings.and_then(|it| it.child("rPr")?.switch(name)) == Some(true);
        // A heading is run into its text this way, and stays a heading.
        let is_separator = look.has(Toggle::Hidden)
            && !all.has(Toggle::Hidden)
            && (has("specVanish") || matches!(all.role, Some(Role::Heading(_) | Role::Title)))
            && node.children().any(|child| {
                let run = || self.styles.run(&flow.surround.properties, &all, Some(child));
                child.is("r") && !run().has(Toggle::Hidden)
            });
        let is_hidden = flow.surround.is_hidden || (look.has(Toggle::Hidden) && !is_separator);
        let drop_cap = settings.and_then(|it| it.child("framePr")?.attr("dropCap"));
        Mark {
            style,
            is_gone: has("del") || has("moveFrom") || is_hidden,
            is_struck: look.is_struck(),
            is_drop_cap: matches!(drop_cap, Some("drop" | "margin")),
            is_alone_in_cell: is_alone_in_cell(node),
            own,
            all,
        }
    }

    pub(super) fn end_paragraph(&mut self, flow: &mut Flow<'_, '_, '_>) {
        let Some(unended) = flow.unended.take() else { return };
        let Unended { place, mut found, mark } = *unended;
        found.end_line();
        let (blanks, lines): (Vec<Text>, _) = found.lines.into_iter().partition(Text::is_blank);
        let (label, indent) = self.label(&mark, !lines.is_empty());
        let role =
            if found.is_contents { Role::Contents } else { mark.all.role.unwrap_or(Role::Body) };
        let mut marker = label.marker.clone();
        for (index, text) in labelled(lines, label, &mark).into_iter().enumerate() {
            let (place, marker, follows_break) = (place.clone(), marker.take(), index > 0);
            let mut paragraph =
                Paragraph { place, role, marker, text, indent, size: found.size, follows_break };
            if role == Role::Contents {
                flow.pieces.extend(Piece::aside(paragraph.place.clone(), "", paragraph.as_shown()));
                continue;
            }
            if role == Role::Body {
                self.take_typed_marker(&mut paragraph);
            }
            flow.pieces.push(Piece::Paragraph(paragraph));
        }
        for blank in blanks {
            flow.pieces.extend(Piece::aside(place.clone(), "", blank.inline()));
        }
        flow.pieces.extend(self.hidden(&place, found.hidden));
        // A note may qualify its passage, so it has to be in the same step.
        flow.pieces.extend(found.notes.iter().filter_map(|name| self.side_text.take(name)));
        for drawing in found.drawings {
            flow.pieces.append(&mut self.anchored(drawing, &place, indent));
        }
    }

    pub(super) fn hidden(&mut self, place: &Place, text: Text) -> Option<Piece> {
        self.hidden_passages += usize::from(!text.is_blank());
        let text = text.with_signs_spelled().with_shifts_spelled();
        Piece::aside(place.clone(), "Hidden text: ", text.inline())
    }

    /// Counts the paragraph in its list, and gives what stands before it and its indent.
    fn label(&mut self, mark: &Mark<'_>, has_text: bool) -> (Label, i32) {
        let mut label = Label::default();
        if let Some(list) = mark.all.list.filter(|_| has_text || !mark.is_gone) {
            let by_style = || self.numbering.depth_of_style(list, mark.style?);
            let depth = mark.own.level.or_else(by_style).or(mark.all.level);
            label = self.numbering.next(list, depth.unwrap_or(0)).unwrap_or_default();
        }
        let indent = mark.own.indent.or(label.indent).or(mark.all.indent).unwrap_or(0);
        (label, indent)
    }

    fn take_typed_marker(&mut self, paragraph: &mut Paragraph) {
        let raw = paragraph.text.raw();
        let margin = raw.len() - raw.trim_start().len();
        // A number that is struck through gives way to one that follows it.
        let struck = paragraph.text.struck_length().max(margin);
        let live = raw.len() - raw[struck..].trim_start().len();
        let found = self.typed.read(&raw[live..]).map(|it| (live, it));
        let earlier = || Some((margin, self.typed.read(&raw[margin..]).filter(|_| live > margin)?));
        let Some((start, (typed, length))) = found.or_else(earlier) else { return };
        let mut before = paragraph.text.clone();
        let mut number = before.split_off(start);
        let rest = number.split_off(length);
        if number.has_struck_text()
            && number.struck_length() < number.raw().trim_end_matches(['.', ')', ' ', '\t']).len()
        {
            return;
        }
        match &mut paragraph.marker {
            Some(Marker { checkbox, .. }) if typed.checkbox.is_some() => *checkbox = typed.checkbox,
            Some(_) => return,
            None => {
                let tabs = raw[..margin].matches('\t').take(20);
                paragraph.indent += tabs.map(|_| TAB_TWIPS).sum::<i32>();
                paragraph.marker = Some(typed);
            }
        }
        paragraph.text = rest;
        if !before.is_blank() {
            before.join(std::mem::take(&mut paragraph.text));
            paragraph.text = before;
        } else if number.has_struck_text() && !paragraph.text.has_struck_text() {
            paragraph.text.approximate(STRUCK_NUMBER);
        }
    }
}

const STRUCK_NUMBER: &str = "its number or bullet is struck through, but its text is not";

/// The lines of a paragraph, with the words and the doubts of its label in the first.
fn labelled(mut lines: Vec<Text>, label: Label, mark: &Mark<'_>) -> Vec<Text> {
    // A cell may hold nothing but its row's number.
    if lines.is_empty()
        && (label.marker.is_some() && mark.is_alone_in_cell || label.words.is_some())
    {
        lines.push(Text::default());
    }
    if let Some(first) = lines.first_mut() {
        if let Some(words) = &label.words {
            *first = std::mem::take(first).after_label(words);
        }
        if let Some(reason) = label.doubt {
            first.approximate(&*reason);
        }
        if label.marker.is_some() && mark.is_struck && !first.is_blank() && !first.has_struck_text()
        {
            first.approximate(STRUCK_NUMBER);
        }
    }
    lines
}

fn is_alone_in_cell(paragraph: Node<'_, '_>) -> bool {
    paragraph.parent().is_some_and(|parent| parent.is("tc"))
        && paragraph.next_sibling_element().is_none()
        && paragraph.prev_sibling_element().is_none_or(|before| before.is("tcPr"))
}
