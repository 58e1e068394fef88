//! Cuts a design into headings, tables and paragraphs, each with its Markdown as it was written.
//!
//! A Markdown parser would end a cell at the `||` of an expression, and drop the row's last cells.

use crate::markdown_text::one_line;

pub(super) struct Block {
    pub(super) line: usize,
    pub(super) markdown: String,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Heading { level: usize, title: String },
    Table(Table),
    Paragraph,
    Code,
}

pub(super) struct Table {
    header: Vec<String>,
    rows: Vec<(usize, Vec<String>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) cells: &'a [String],
    header: &'a [String],
}

impl Table {
    pub(super) fn has(&self, column: &str) -> bool {
        self.header.iter().any(|name| name == column)
    }

    pub(super) fn columns(&self) -> &[String] {
        &self.header
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row { line: *line, cells, header: &self.header })
    }
}

impl<'a> Row<'a> {
    /// The cell under this header, which is in lower case.
    pub(super) fn get(self, column: &str) -> &'a str {
        self.header
            .iter()
            .zip(self.cells)
            .find(|(name, _)| *name == column)
            .map_or("", |(_, cell)| cell)
    }
}

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((line, first)) = lines.next() {
        let mut own = vec![first];
        let kind = if first.trim().is_empty() {
            continue;
        } else if let Some(fence) = fence(first) {
            for (_, next) in lines.by_ref() {
                own.push(next);
                if next.trim_start().starts_with(fence) {
                    break;
                }
            }
            Kind::Code
        } else if let Some((level, title)) = heading(first) {
            Kind::Heading { level, title: plain(title) }
        } else if is_row(first) {
            while let Some((_, next)) = lines.next_if(|(_, next)| is_row(next)) {
                own.push(next);
            }
            blocks.push(table(line, &own));
            continue;
        } else {
            let goes_on = |next: &str| {
                !(next.trim().is_empty()
                    || is_row(next)
                    || heading(next).is_some()
                    || fence(next).is_some())
            };
            while let Some((_, next)) = lines.next_if(|(_, next)| goes_on(next)) {
                own.push(next);
            }
            Kind::Paragraph
        };
        blocks.push(Block { line, markdown: own.join("\n"), kind });
    }
    blocks
}

pub(super) fn heading(line: &str) -> Option<(usize, &str)> {
    let line = line.trim();
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    ((1..=6).contains(&level) && title.starts_with(char::is_whitespace))
        .then(|| (level, title.trim_end_matches(" #").trim()))
}

/// Without code and bold marks.
pub(super) fn plain(markdown: &str) -> String {
    one_line(&markdown.replace('`', "").replace("**", ""))
}

fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|c| "`~".contains(*c))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

fn is_row(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

fn table(line: usize, lines: &[&str]) -> Block {
    let width = lines.first().map_or(0, |header| cells(header).len());
    // In a row of the right width, `||` is an empty cell.
    let mended: Vec<String> = lines
        .iter()
        .map(
            |row| {
                if cells(row).len() > width { row.replace("||", "\\|\\|") } else { (*row).into() }
            },
        )
        .collect();
    let is_divider = |row: &str| row.chars().all(|c| "|-: \t".contains(c));
    let mut rows = (line..)
        .zip(&mended)
        .filter(|(_, row)| !is_divider(row))
        .map(|(line, row)| (line, cells(row)));
    let header = rows.next().unwrap_or_default().1.iter().map(|name| name.to_lowercase()).collect();
    Block {
        line,
        kind: Kind::Table(Table { header, rows: rows.collect() }),
        markdown: mended.join("\n"),
    }
}

fn cells(row: &str) -> Vec<String> {
    // A source never holds a NUL.
    let row = row.trim().replace("\\|", "\0");
    let row = row.strip_prefix('|').unwrap_or(&row);
    row.strip_suffix('|')
        .unwrap_or(row)
        .split('|')
        .map(|cell| plain(&cell.replace('\0', "|")))
        .collect()
}
