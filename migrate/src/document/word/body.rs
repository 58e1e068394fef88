//! Walks the paragraphs and tables of a part, in reading order.

use roxmltree::Node;

use super::controls::is_choice;
use super::diagram::Diagrams;
use super::element::{Element, characters, content};
use super::field::Fields;
use super::known;
use super::marker::TypedMarkers;
use super::numbering::Numbering;
use super::package::Targets;
use super::paragraph::Unended;
use super::piece::Piece;
use super::runs::{Surround, embedded_document};
use super::styles::Styles;
use crate::ledger::{Doubt, Ledger};
use crate::report::Place;

pub(super) struct Body<'r> {
    pub(super) styles: &'r Styles,
    pub(super) numbering: Numbering,
    pub(super) ledger: &'r mut Ledger,
    pub(super) typed: TypedMarkers,
    pub(super) targets: Targets,
    pub(super) diagrams: Diagrams,
    pub(super) fields: Fields,
    /// How many have been read.
    pub(super) paragraphs: usize,
    /// How many of those had hidden text.
    pub(super) hidden_passages: usize,
}

/// The paragraphs and tables that follow one another in a part, a cell or a text box.
pub(super) struct Flow<'s, 'a, 'x> {
    pub(super) surround: &'s Surround,
    pub(super) pieces: Vec<Piece>,
    pub(super) unended: Option<Box<Unended<'a, 'x>>>,
    /// A box or a drop-down list whose paragraph is still to come.
    pub(super) control: Option<Node<'a, 'x>>,
}

impl<'r> Body<'r> {
    pub(super) fn new(styles: &'r Styles, numbering: Numbering, ledger: &'r mut Ledger) -> Self {
        let (typed, targets, diagrams, fields, paragraphs, hidden_passages) = Default::default();
        Self {
            styles,
            numbering,
            ledger,
            typed,
            targets,
            diagrams,
            fields,
            paragraphs,
            hidden_passages,
        }
    }

    /// Says what the relationships of the part that is read next lead to.
    pub(super) fn enter(&mut self, targets: Targets, diagrams: Diagrams) {
        (self.targets, self.diagrams) = (targets, diagrams);
    }

    /// The body, a header, a footer or a note.
    pub(super) fn story(&mut self, root: Node<'_, '_>) -> Vec<Piece> {
        self.fields = Fields::default();
        self.pieces(root, &Surround::default())
    }

    pub(super) fn pieces(&mut self, parent: Node<'_, '_>, surround: &Surround) -> Vec<Piece> {
        // A control may hold a whole cell.
        let control = parent.parent().and_then(|content| content.parent());
        let control = control.filter(|it| parent.is("tc") && it.is("sdt") && is_choice(*it));
        let mut flow = Flow { surround, pieces: Vec::new(), unended: None, control };
        self.blocks(parent, &mut flow);
        self.end_paragraph(&mut flow);
        flow.pieces
    }

    /// Recurses no deeper than the XML, whose depth is limited.
    fn blocks<'a, 'x>(&mut self, parent: Node<'a, 'x>, flow: &mut Flow<'_, 'a, 'x>) {
        for node in content(parent) {
            match node.tag_name().name() {
                "p" => self.paragraph(node, flow),
                "tbl" => {
                    self.end_paragraph(flow);
                    flow.pieces.append(&mut self.table(node, flow.surround));
                }
                "sdt" if is_choice(node) => {
                    flow.control = Some(node);
                    self.blocks(node, flow);
                    if flow.control.is_some() {
                        self.paragraph(node, flow);
                    }
                }
                "del" => self.note_deleted(&characters(node)),
                "moveFrom" => {}
                "altChunk" | "subDoc" => {
                    flow.pieces.push(Piece::doubt(self.next_place(), embedded_document()));
                }
                _ if known::is_silent(node) => {}
                _ => {
                    let (place, start) = (self.next_place(), flow.pieces.len());
                    self.blocks(node, flow);
                    let settings = || known::unknown_property(node.child("sdtPr")?);
                    if let Some(reason) = known::unknown_element(node).or_else(settings) {
                        let doubt = Doubt::Approximated(reason);
                        flow.pieces[start..].iter_mut().for_each(|it| it.add_doubt(doubt.clone()));
                        if flow.pieces.len() == start {
                            flow.pieces.push(Piece::doubt(place, doubt));
                        }
                    }
                }
            }
        }
    }

    pub(super) fn next_place(&self) -> Place {
        Place::Paragraph { paragraph: self.paragraphs + 1 }
    }

    pub(super) fn note_deleted(&mut self, text: &str) {
        if !text.trim().is_empty() {
            let place = Place::Paragraph { paragraph: self.paragraphs.max(1) };
            self.ledger.dropped(place, text, "a tracked change deletes it");
        }
    }
}
