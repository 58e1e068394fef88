//! Text boxes, shapes, diagrams and pictures.

use roxmltree::Node;

use super::package::Package;
use crate::document::shift::Shift;
use crate::document::word::fonts::Font;
use crate::refusal::Refusal;
use crate::source::xml;
use crate::workbook::content::{Look, Runs};
use crate::workbook::grid::Grid;
use crate::workbook::tree::{attribute, child, descendants, name};

pub(super) fn read(
    path: &str,
    package: &mut Package<'_>,
    grid: &mut Grid<'_>,
) -> Result<(), Refusal> {
    let (text, relations) = (package.text(path)?, package.relations(path)?);
    let document = xml::parse(&text)?;
    let mut diagrams = Vec::new();
    for anchor in document.root_element().children().filter(Node::is_element) {
        // The other alternative says the same to older programs.
        let anchor = child(anchor, "Choice").unwrap_or(anchor);
        let top = descendants(anchor, "row").next().and_then(|row| row.text()?.parse::<u32>().ok());
        let (mut lines, mut has_picture) = (paragraphs(anchor), false);
        for node in anchor.descendants() {
            match name(node) {
                "cNvPr" => lines.extend(attribute(node, "descr").map(str::to_owned)),
                "pic" | "chart" | "contentPart" => has_picture = true,
                "relIds" => {
                    let data = attribute(node, "dm").and_then(|id| relations.path(id));
                    if let Some(data) = data.filter(|data| !diagrams.contains(data)) {
                        diagrams.push(data);
                        lines.extend(paragraphs(xml::parse(&package.text(data)?)?.root()));
                    }
                }
                _ => {}
            }
        }
        lines.retain(|line| !line.is_empty());
        grid.float(top.unwrap_or(0) as usize + 1, &lines.join("\n"), has_picture)?;
    }
    Ok(())
}

fn paragraphs(node: Node<'_, '_>) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in descendants(node, "p") {
        let mut runs = Runs::default();
        for run in paragraph.children() {
            let text = if name(run) == "br" { "\n".into() } else { xml::text_of(run) };
            if run.is_element() && (name(run) == "br" || descendants(run, "t").next().is_some()) {
                let text = child(run, "t").map_or(text, xml::text_of);
                runs.push(&text, child(run, "rPr").map(look).unwrap_or_default());
            }
        }
        lines.push(runs.content().into_note());
    }
    lines
}

fn look(properties: Node<'_, '_>) -> Look {
    let baseline = attribute(properties, "baseline").unwrap_or("0").trim_end_matches('%');
    let font = child(properties, "latin").and_then(|font| attribute(font, "typeface"));
    Look {
        is_struck: attribute(properties, "strike").is_some_and(|strike| strike != "noStrike"),
        shift: match baseline.parse::<i32>() {
            Ok(1..) => Some(Shift::Up),
            Ok(..=-1) => Some(Shift::Down),
            _ => None,
        },
        font: font.map(Font::named).unwrap_or_default(),
        ..Look::default()
    }
}
