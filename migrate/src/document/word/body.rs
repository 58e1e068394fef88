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
use super::side_text::SideText;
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
    pub(super) side_text: SideText,
    /// The place of all that is read, if that is not the body.
    side_part: Option<Place>,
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
        Self {
            styles,
            numbering,
            ledger,
            typed: TypedMarkers::default(),
            targets: Targets::new(),
            diagrams: Diagrams::new(),
            fields: Fields::default(),
            side_text: SideText::default(),
            side_part: None,
            paragraphs: 0,
            hidden_passages: 0,
        }
    }

    /// Says which part is read next, and what its relationships lead to.
    pub(super) fn enter(&mut self, targets: Targets, diagrams: Diagrams, side_part: Option<Place>) {
        (self.targets, self.diagrams, self.side_part) = (targets, diagrams, side_part);
    }

    /// The body, a header, a footer or a note.
    pub(super) fn story(&mut self, root: Node<'_, '_>) -> Vec<Piece> {
        self.fields = Fields::default();
        self.pieces(root, &Surround::default())
    }

    pub(super) fn pieces(&mut self, parent: Node<'_, '_>, surround: &Surround) -> Vec<Piece> {
        // A control may hold a whole cell.
        let control = parent.parent().and_then(|content| content.parent());
        let is_first_cell = parent.is("tc") && parent.prev_sibling_element().is_none();
        let control = control.filter(|it| is_first_cell && it.is("sdt") && is_choice(*it));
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
        self.place(self.paragraphs + 1)
    }

    fn place(&self, paragraph: usize) -> Place {
        self.side_part.clone().unwrap_or(Place::Paragraph { paragraph })
    }

    pub(super) fn note_deleted(&mut self, text: &str) {
        if !text.trim().is_empty() {
            let place = self.place(self.paragraphs.max(1));
            self.ledger.dropped(place, text, "a tracked change deletes it");
        }
    }
}
