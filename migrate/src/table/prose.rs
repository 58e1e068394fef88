//! The cells that become Markdown.

use super::header::Frame;
use crate::markdown_text::{escaped, one_line};
use crate::workbook::{Cell, Note, Row, Sheet};

/// A header is repeated in every row, so it is cut to this many bytes there.
pub(super) const LONGEST_LABEL: usize = 200;

/// A list item for each of these cells under its header, and for each of the row's notes.
pub(super) fn details<'a>(
    frame: &Frame<'_>,
    row: &Row,
    cells: impl Iterator<Item = &'a Cell>,
) -> String {
    let cells = cells.map(|cell| match frame.header.and_then(|header| header.text(cell.column)) {
        Some(header) => {
            let label = one_line(&header[..header.floor_char_boundary(LONGEST_LABEL)]);
            format!("**{}:** {}", escaped(label.trim_end_matches([':', ' '])), escaped(&cell.text))
        }
        None => escaped(&cell.text),
    });
    let items = cells.chain(row.notes.iter().map(note));
    items.map(|item| format!("- {}", item.replace('\n', "\n  "))).collect::<Vec<_>>().join("\n")
}

fn note(note: &Note) -> String {
    match note {
        Note::Comment(text) => escaped(text),
        Note::Link(url) if url.contains(':') && !url.contains([' ', '<', '>', '\n']) => {
            format!("<{url}>")
        }
        Note::Link(path) => escaped(path),
    }
}

/// A row as plain text.
pub(super) fn line(row: &Row) -> String {
    let notes = row.notes.iter().map(|(Note::Comment(text) | Note::Link(text))| text.as_str());
    row.own_cells().map(|cell| cell.text.as_str()).chain(notes).collect::<Vec<_>>().join(" · ")
}

/// A sheet that holds no procedure, for reference.
pub(super) fn appendix(sheet: &Sheet) -> String {
    let rows =
        sheet.rows.iter().map(|row| format!("- {}", escaped(&line(row)).replace('\n', "\n  ")));
    let name = escaped(sheet.name.as_deref().unwrap_or_default());
    format!("## Sheet: {name}\n\n{}", rows.collect::<Vec<_>>().join("\n"))
}

/// The first line or sentence of a text, short enough for a title.
pub(super) fn title(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let line = one_line(text.lines().next().unwrap_or(text));
    if line.len() <= MOST_BYTES {
        return line;
    }
    let start = &line[..line.floor_char_boundary(MOST_BYTES)];
    match start.rfind(". ") {
        Some(end) if end > 10 => start[..end].into(),
        _ => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}
