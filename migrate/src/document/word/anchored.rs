//! The drawings of a paragraph, as pieces that follow it.

use super::body::Body;
use super::diagram::Shape;
use super::drawing::Drawn;
use super::marker::Marker;
use super::paragraph::TAB_TWIPS;
use super::piece::{Paragraph, Piece, Role};
use super::properties::Colour;
use super::runs::{Drawing, Surround};
use super::text::Text;
use crate::ledger::Doubt;
use crate::markdown_text::one_line;
use crate::report::Place;

impl Body<'_> {
    /// `place` and `indent` are those of the paragraph.
    pub(super) fn anchored(
        &mut self,
        drawing: Drawing<'_, '_>,
        place: &Place,
        indent: i32,
    ) -> Vec<Piece> {
        let Drawing { contents, is_hidden } = drawing;
        let (mut pieces, mut has_shapes) = (Vec::new(), false);
        let paragraph = |text, marker, indent| {
            let (place, role) = (place.clone(), Role::Body);
            Piece::Paragraph(Paragraph {
                place,
                role,
                marker,
                text,
                indent,
                size: None,
                follows_break: false,
            })
        };
        for drawn in contents {
            match drawn {
                Drawn::TextBox(text_box) => {
                    let mut surround = Surround { is_hidden, ..Surround::default() };
                    surround.properties.fill = Some(Colour::Other);
                    pieces.append(&mut self.pieces(text_box, &surround));
                }
                Drawn::Words(text) if is_hidden => pieces.extend(self.hidden(place, text)),
                Drawn::Words(text) if text.is_blank() => {}
                Drawn::Words(text) => pieces.push(paragraph(text, None, indent)),
                Drawn::Diagram(id) => {
                    let Some(shapes) = self.diagrams.remove(id) else {
                        let reason = "the text of a diagram was not found; write what it shows";
                        pieces.push(Piece::doubt(place.clone(), Doubt::Unresolved(reason.into())));
                        continue;
                    };
                    has_shapes |= shapes.is_empty();
                    for Shape { depth, mut text } in shapes {
                        if is_hidden {
                            pieces.extend(self.hidden(place, text));
                            continue;
                        }
                        text.approximate("a diagram is written as a list, without its layout");
                        let marker = Marker { depth: Some(depth), ..Marker::bullet('◇') };
                        let indent = indent + TAB_TWIPS * (i32::from(depth) + 1);
                        pieces.push(paragraph(text, Some(marker), indent));
                    }
                }
                Drawn::Image { description } => {
                    pieces.extend(self.picture(place, "Image", &description))
                }
                Drawn::Shape { description } if description.trim().is_empty() => has_shapes = true,
                Drawn::Shape { description } => {
                    pieces.extend(self.picture(place, "Shape", &description))
                }
                Drawn::Object { program } => {
                    let reason =
                        format!("an embedded object ({program}) is not read; write what it shows");
                    pieces.push(Piece::doubt(place.clone(), Doubt::Unresolved(reason)));
                }
            }
        }
        if has_shapes {
            self.ledger.dropped(
                place.clone(),
                "Shape",
                "a catalog holds no lines, arrows or other shapes",
            );
        }
        pieces
    }

    fn picture(&mut self, place: &Place, kind: &str, description: &str) -> Option<Piece> {
        let description = one_line(description);
        let reason = "a catalog holds no images; only the alternative text is kept";
        self.ledger.dropped(place.clone(), format!("{kind} {description}").trim_end(), reason);
        Piece::aside(place.clone(), &format!("{kind}: "), Text::plain(&description).inline())
    }
}
