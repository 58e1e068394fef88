//! What a drawing holds: text boxes, pictures, diagrams and shapes.

use roxmltree::Node;

use super::element::{Element, content};
use super::fonts::Font;
use super::text::{Format, Text};
use crate::document::shift::Shift;

pub(super) enum Drawn<'a, 'x> {
    TextBox(Node<'a, 'x>),
    /// WordArt, a watermark, or the label of a shape.
    Words(Text),
    /// The id of the relationship that leads to its text.
    Diagram(&'a str),
    /// A picture or a chart.
    Image {
        description: String,
    },
    /// A line, an arrow, ink or any other shape without text.
    Shape {
        description: String,
    },
    /// A file of another program.
    Object {
        program: &'a str,
    },
}

const SHAPES: [&str; 13] = [
    "wsp",
    "sp",
    "cxnSp",
    "contentPart",
    "graphicData",
    "shape",
    "line",
    "rect",
    "roundrect",
    "oval",
    "polyline",
    "arc",
    "curve",
];

pub(super) fn contents<'a, 'x>(drawing: Node<'a, 'x>) -> Vec<Drawn<'a, 'x>> {
    let mut drawn = Vec::new();
    collect(drawing, &mut String::new(), &mut drawn);
    drawn
}

/// Whether it stands between the words of its line, and does not float.
pub(super) fn is_in_line(drawing: Node<'_, '_>) -> bool {
    let floats = |node: Node<'_, '_>| {
        node.is("anchor") || node.attr("style").is_some_and(|it| it.contains("position:absolute"))
    };
    !drawing.children().any(floats)
}

pub(super) fn is_hidden(drawing: Node<'_, '_>) -> bool {
    drawing.children().any(|frame| {
        let hidden = frame.child("docPr").and_then(|it| it.attr("hidden"));
        matches!(hidden, Some("1" | "true"))
            || frame.attr("style").is_some_and(|style| style.contains("visibility:hidden"))
    })
}

/// Recurses no deeper than the XML, whose depth is limited.
fn collect<'a, 'x>(parent: Node<'a, 'x>, description: &mut String, drawn: &mut Vec<Drawn<'a, 'x>>) {
    for node in content(parent) {
        let texts = ["title", "descr", "alt"].map(|name| node.attr(name).unwrap_or_default());
        if texts.iter().any(|text| !text.is_empty()) {
            *description = texts.join(" ");
        }
        match node.tag_name().name() {
            "shapetype" => {}
            "txbxContent" => drawn.push(Drawn::TextBox(node)),
            "txBody" => drawn.push(Drawn::Words(text(node))),
            "textpath" => drawn.extend(node.attr("string").map(Text::plain).map(Drawn::Words)),
            "OLEObject" | "objectEmbed" | "objectLink" | "control" => {
                let program = node.attr("ProgID").or(node.attr("progId")).or(node.attr("name"));
                drawn.push(Drawn::Object { program: program.unwrap_or("unnamed") });
            }
            name @ ("blip" | "imagedata" | "chart" | "relIds") => {
                let description = std::mem::take(description);
                if name != "relIds" || !description.is_empty() {
                    drawn.push(Drawn::Image { description });
                }
                if name == "relIds" {
                    drawn.push(Drawn::Diagram(node.attr("dm").unwrap_or_default()));
                }
            }
            name => {
                let before = drawn.len();
                collect(node, description, drawn);
                let is_rule = node.attr("hr").is_some();
                if drawn.len() == before && SHAPES.contains(&name) && !is_rule {
                    drawn.push(Drawn::Shape { description: std::mem::take(description) });
                }
            }
        }
    }
}

/// The DrawingML text under `node`, on one line.
pub(super) fn text(node: Node<'_, '_>) -> Text {
    let mut text = Text::default();
    for node in node.descendants() {
        if node.is("p") || node.is("br") {
            text.push(" ", &Format::default());
        } else if node.is("r") || node.is("fld") {
            let setting = |name| node.child("rPr")?.attr(name);
            let shift = match setting("baseline").map(|it| it.trim_end_matches('%').parse::<f32>())
            {
                Some(Ok(rise)) if rise > 0.0 => Some(Shift::Up),
                Some(Ok(rise)) if rise < 0.0 => Some(Shift::Down),
                _ => None,
            };
            let is_struck = setting("strike").is_some_and(|strike| strike != "noStrike");
            let font = |slot| Some(Font::named(node.child("rPr")?.child(slot)?.attr("typeface")?));
            let (letters, symbols) = (font("latin").unwrap_or_default(), font("sym"));
            let font = |c: char| symbols.filter(|_| !c.is_ascii()).unwrap_or(letters);
            let characters = node.child("t").and_then(|it| it.text()).unwrap_or_default();
            text.push_in_font(characters, font, &Format { is_struck, shift, ..Format::default() });
        }
    }
    text.with_shifts_spelled()
}
