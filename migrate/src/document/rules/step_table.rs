//! A procedure that is laid out as a table, such as `Step | Action | Owner`.

use super::{marker, vocabulary};
use crate::document::outline::{Block, Content, Inline, ListItem};
use crate::procedure::{Assignment, version};
use crate::report::Place;

const ACTIONS: [&str; 9] = [
    "action",
    "task",
    "instruction",
    "activity",
    "procedure",
    "step",
    "what",
    "check",
    "description",
];

/// The table as a numbered list, if its rows are steps.
pub(super) fn as_blocks(place: &Place, rows: &[Vec<Inline>]) -> Option<Vec<Block>> {
    let (first, others) = rows.split_first()?;
    let header = if number(first).is_some() { &[][..] } else { first };
    if header.first().is_some_and(|cell| version::is_label(&cell.plain)) {
        return None;
    }
    let body = if header.is_empty() { rows } else { others };
    let numbered = body.iter().filter(|row| number(row).is_some()).count();
    let is_numbered = numbered >= 2 && numbered * 3 >= body.len();
    let name = |cell: &Inline| vocabulary::first_word(&cell.plain).trim_end_matches('s').to_owned();
    let is_filled = |column: usize| {
        body.iter().filter_map(|row| row.get(column)).any(|cell| !cell.plain.trim().is_empty())
    };
    let columns = || (usize::from(is_numbered)..header.len().min(16)).filter(|at| is_filled(*at));
    let named = |wanted: &[&str]| {
        wanted.iter().find_map(|wanted| columns().find(|at| name(&header[*at]) == *wanted))
    };
    let says_step = header.first().is_some_and(|cell| name(cell) == "step");
    // In `Step | Who | Does what`, the second column is not the action.
    let tells_what = |at: &usize| header.get(*at).is_none_or(|it| !Assignment::is_label(&it.plain));
    let unnamed = || (1..first.len().max(2)).find(tells_what);
    let action = match (is_numbered, says_step) {
        (true, _) => named(&ACTIONS).or(unnamed().filter(|_| says_step || header.is_empty()))?,
        // One row with a number and no action, such as `Step | When | Who`, describes its step.
        (false, true) if body.len() == 1 && numbered == 1 && named(&ACTIONS[..5]).is_none() => {
            return None;
        }
        (false, true) if is_filled(0) => 0,
        (false, true) => named(&ACTIONS)?,
        (false, false) => return None,
    };

    let block = |content| Block { place: place.clone(), content };
    let paragraph = |text| block(Content::Paragraph(text));
    let mut blocks = vec![paragraph(joined(header, " / "))];
    for (index, row) in body.iter().enumerate() {
        let Some(text) = row.get(action).filter(|_| !is_numbered || number(row).is_some()) else {
            blocks.push(paragraph(joined(row, " / ")));
            continue;
        };
        let (mut text, mut parts) = (text.clone(), Vec::new());
        for (at, cell) in row.iter().enumerate() {
            // A number with a link, a note or struck text says more than the list's own number does.
            let letters = |text: &str| text.matches(char::is_alphanumeric).count();
            let is_bare_number =
                is_numbered && at == 0 && letters(&cell.markdown) <= letters(&cell.plain);
            if at != action && !is_bare_number && !cell.markdown.trim().is_empty() {
                let label = header.get(at).filter(|label| label.markdown.len() < 200);
                let mut part = joined(label.into_iter().chain([cell]), ": ");
                let is_struck = cell.has_struck_text && cell.plain.trim().is_empty();
                if is_struck || is_tick(header.get(at), cell) {
                    part.plain.clear();
                }
                parts.push(paragraph(part));
            } else if at != action {
                text.doubts.extend_from_slice(&cell.doubts);
            }
        }
        parts.insert(0, paragraph(text));
        let item = ListItem {
            place: place.clone(),
            marker: Some(number(row).map_or_else(|| format!("{}.", index + 1), String::from)),
            checkbox: None,
            blocks: parts,
        };
        blocks.push(block(Content::List { is_ordered: true, items: vec![item] }));
    }
    Some(blocks)
}

/// The box in a column such as "Done", which the row's own question stands for.
fn is_tick(header: Option<&Inline>, cell: &Inline) -> bool {
    const HEADERS: [&str; 9] =
        ["", "done", "complete", "completed", "check", "checked", "tick", "ok", "status"];
    let name = header.map(|header| vocabulary::first_word(&header.plain)).unwrap_or_default();
    marker::boxed(cell.plain.trim()) == Some("") && HEADERS.contains(&name.as_str())
}

fn number(row: &[Inline]) -> Option<&str> {
    let cell = row.first().filter(|_| row.len() > 1)?.plain.trim();
    let cell = marker::labelled(cell).filter(|(_, rest)| rest.is_empty()).map_or(cell, |it| it.0);
    let is_number = (1..8).contains(&cell.len())
        && cell.starts_with(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || ".)".contains(c));
    is_number.then_some(cell)
}

fn joined<'a>(cells: impl IntoIterator<Item = &'a Inline>, separator: &str) -> Inline {
    let (mut all, mut plain, mut markdown) = (Inline::default(), Vec::new(), Vec::new());
    for cell in cells {
        all.has_struck_text |= cell.has_struck_text;
        all.doubts.extend_from_slice(&cell.doubts);
        if !cell.markdown.trim().is_empty() {
            plain.push(cell.plain.trim());
            markdown.push(cell.markdown.trim());
        }
    }
    Inline { plain: plain.join(separator), markdown: markdown.join(separator), ..all }
}
