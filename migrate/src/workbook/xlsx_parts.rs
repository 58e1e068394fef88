//! The parts of an xlsx file that calamine does not read: comments and drop-down lists.

use std::collections::HashMap;

use roxmltree::Node;

use super::sheet::{Area, column_index};
use crate::refusal::Refusal;
use crate::source::{archive, xml};

pub(super) struct Parts<'a> {
    bytes: &'a [u8],
    /// The path of each sheet in the archive, by its name.
    paths: HashMap<String, String>,
}

pub(super) struct Validation {
    pub(super) areas: Vec<Area>,
    pub(super) formula: String,
}

struct Relation {
    is_comments: bool,
    path: String,
}

impl<'a> Parts<'a> {
    pub(super) fn of(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let mut parts = Self { bytes, paths: HashMap::new() };
        let relations = parts.relations("xl/workbook.xml")?;
        let paths = select(&parts.text("xl/workbook.xml")?, "sheet", |sheet| {
            let id = sheet.attributes().find(|attribute| attribute.name() == "id")?;
            Some((sheet.attribute("name")?.to_owned(), relations.get(id.value())?.path.clone()))
        })?;
        parts.paths.extend(paths);
        Ok(parts)
    }

    /// Each with its row.
    pub(super) fn comments(&self, sheet: &str) -> Result<Vec<(usize, String)>, Refusal> {
        let Some(path) = self.paths.get(sheet) else { return Ok(Vec::new()) };
        let relations = self.relations(path)?.into_values().filter(|each| each.is_comments);
        let Some(path) = relations.map(|each| each.path).min() else { return Ok(Vec::new()) };
        select(&self.text(&path)?, "comment", |comment| {
            let text: String = named(comment, "t").map(xml::text_of).collect();
            let text = text.replace("_x000D_", "").replace('\r', "");
            Some((*area(comment.attribute("ref")?)?.rows.start(), text.trim().to_owned()))
        })
    }

    pub(super) fn validations(&self, sheet: &str) -> Result<Vec<Validation>, Refusal> {
        let Some(path) = self.paths.get(sheet) else { return Ok(Vec::new()) };
        let mut text = self.text(path)?;
        if !text.contains("dataValidation") {
            return Ok(Vec::new());
        }
        // The cells are most of the part, and need no tree.
        if let Some((start, end)) = text.find("<sheetData>").zip(text.rfind("</sheetData>")) {
            text.replace_range(start..end.max(start), "<sheetData>");
        }
        select(&text, "dataValidation", |rule| {
            rule.attribute("type").filter(|kind| *kind == "list")?;
            let child = |name| named(rule, name).next().map(xml::text_of);
            let cells = rule.attribute("sqref").map(str::to_owned).or_else(|| child("sqref"))?;
            let areas = cells.split_whitespace().filter_map(area).collect();
            Some(Validation { areas, formula: child("formula1")?.trim().to_owned() })
        })
    }

    fn relations(&self, part: &str) -> Result<HashMap<String, Relation>, Refusal> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let text = self.text(&format!("{folder}/_rels/{file}.rels"))?;
        let relations = select(&text, "Relationship", |relation| {
            let is_comments = relation.attribute("Type")?.ends_with("/comments");
            let path = resolve(folder, relation.attribute("Target")?);
            Some((relation.attribute("Id")?.to_owned(), Relation { is_comments, path }))
        })?;
        Ok(relations.into_iter().collect())
    }

    fn text(&self, path: &str) -> Result<String, Refusal> {
        Ok(String::from_utf8_lossy(&archive::entry(self.bytes, path)?.unwrap_or_default()).into())
    }
}

/// Reads each element of this name. A part that is missing has none.
fn select<T>(
    text: &str,
    name: &'static str,
    read: impl FnMut(Node<'_, '_>) -> Option<T>,
) -> Result<Vec<T>, Refusal> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    Ok(named(xml::parse(text)?.root(), name).filter_map(read).collect())
}

fn named<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

fn resolve(folder: &str, target: &str) -> String {
    let mut path = if target.starts_with('/') { Vec::new() } else { folder.split('/').collect() };
    for segment in target.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(segment),
        }
    }
    path.join("/")
}

/// `B2`, `$A$1:$A$3` or `A:A`.
pub(super) fn area(reference: &str) -> Option<Area> {
    let reference = reference.replace('$', "");
    let (from, to) = reference.split_once(':').unwrap_or((&reference, &reference));
    let corner = |text: &str, edge: usize| {
        let (letters, digits) = text.split_at(text.find(char::is_numeric).unwrap_or(text.len()));
        Some((if digits.is_empty() { edge } else { digits.parse().ok()? }, column_index(letters)?))
    };
    let (from, to) = (corner(from, 1)?, corner(to, usize::MAX)?);
    Some(Area { rows: from.0..=to.0, columns: from.1..=to.1 })
}
