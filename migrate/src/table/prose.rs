//! The cells that become Markdown.

use crate::markdown_text::{escaped, one_line};
use crate::workbook::{Cause, Cell, Note, Row, Sheet};

/// A header is repeated in every row, so it is cut to this many bytes there.
pub(super) const LONGEST_LABEL: usize = 200;

/// A list item for each of these cells under its header, and for the row's withheld text and notes.
pub(super) fn details<'a>(
    header: Option<&Row>,
    row: &Row,
    cells: impl Iterator<Item = &'a Cell>,
) -> String {
    list(items(header, row, cells))
}

/// A row of another table, as one list item.
pub(super) fn record(header: &Row, row: &Row) -> String {
    list(vec![items(Some(header), row, row.cells.iter()).join(" · ")])
}

fn items<'a>(
    header: Option<&Row>,
    row: &Row,
    cells: impl Iterator<Item = &'a Cell>,
) -> Vec<String> {
    let mut items = Vec::new();
    for cell in cells {
        items.push(label(header, cell.column, cell.last_column) + &escaped(&cell.text));
    }
    for each in &row.withheld {
        let label = label(header, each.column, each.column);
        items.push(match each.cause {
            Cause::Struck => label + &struck(&each.text),
            Cause::Hidden | Cause::HiddenColumn => {
                format!("{label}(hidden: {})", escaped(&each.text))
            }
        });
    }
    items.extend(row.notes.iter().map(note));
    items
}

/// The headers over these columns, in bold, or nothing.
pub(super) fn label(header: Option<&Row>, first: usize, last: usize) -> String {
    const MOST_HEADERS: usize = 8;
    let Some(header) = header else { return String::new() };
    let own = header.covering(first).map(|cell| &cell.text);
    let own = own.or_else(|| Some(&header.withheld_in(first)?.text));
    let further = header.cells[header.cells.partition_point(|cell| cell.column <= first)..].iter();
    let further = further.take_while(|cell| cell.column <= last).map(|cell| &cell.text);
    let mut names = Vec::new();
    for name in own.into_iter().chain(further).take(MOST_HEADERS) {
        let name = one_line(&name[..name.floor_char_boundary(LONGEST_LABEL)]);
        names.push(escaped(name.trim_end_matches([':', ' '])));
    }
    if names.is_empty() { String::new() } else { format!("**{}:** ", names.join(" / ")) }
}

pub(super) fn list(items: Vec<String>) -> String {
    let items = items.iter().map(|item| format!("- {}", item.replace('\n', "\n  ")));
    items.collect::<Vec<_>>().join("\n")
}

fn struck(text: &str) -> String {
    format!("~~{}~~", escaped(&one_line(text)))
}

/// All of a row whose task is struck through.
pub(super) fn struck_row(row: &Row) -> String {
    let mut texts: Vec<_> = row.own_cells().map(|cell| (cell.column, cell.text.as_str())).collect();
    texts.extend(row.withheld.iter().map(|each| (each.column, each.text.as_str())));
    texts.sort_by_key(|(column, _)| *column);
    let texts: Vec<&str> = texts.into_iter().map(|(_, text)| text).collect();
    let notes = list(row.notes.iter().map(note).collect());
    format!("{}\n\n{notes}", struck(&texts.join(" · "))).trim_end().into()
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
    let mut parts: Vec<String> = row.own_cells().map(|cell| cell.text.clone()).collect();
    for (is_struck, label) in [(true, "struck through"), (false, "hidden")] {
        let withheld = row.withheld.iter().filter(|it| (it.cause == Cause::Struck) == is_struck);
        let texts: Vec<&str> = withheld.map(|each| each.text.as_str()).collect();
        if !texts.is_empty() {
            parts.push(format!("({label}: {})", texts.join(" · ")));
        }
    }
    parts.extend(row.notes.iter().map(|(Note::Comment(text) | Note::Link(text))| text.clone()));
    parts.join(" · ")
}

/// A sheet that holds no procedure, for reference.
pub(super) fn appendix(sheet: &Sheet) -> String {
    let lines = sheet.rows.iter().map(line).chain(sheet.margins.iter().cloned());
    let rows = lines.filter(|line| !line.is_empty()).map(|line| escaped(&line));
    let name = escaped(sheet.name.as_deref().unwrap_or_default());
    format!("## Sheet: {name}\n\n{}", list(rows.collect()))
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
