//! Table rows of which Markdown would cut a cell in two, or hide the last cells.

/// The row with the bars inside code escaped, and how many cells it then has.
pub(super) struct Mended {
    pub(super) source: String,
    pub(super) cells: usize,
}

/// `None` if Markdown reads the whole row as its author meant it.
pub(super) fn mended(row: &str, columns: usize) -> Option<Mended> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let row = row.strip_suffix('|').filter(|rest| !rest.ends_with('\\')).unwrap_or(row);
    let (mut source, mut cells, mut is_cut) = (String::from("|"), 1, false);
    let parts: Vec<&str> = row.split('`').collect();
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            source.push('`');
        }
        // Two cells that each hold a lone backtick are no code.
        let is_code = index % 2 == 1
            && parts.len() % 2 == 1
            && !part.starts_with([' ', '|'])
            && !part.ends_with([' ', '|']);
        for c in part.chars() {
            if c == '|' && !source.ends_with('\\') {
                if is_code {
                    source.push('\\');
                    is_cut = true;
                } else {
                    cells += 1;
                }
            }
            source.push(c);
        }
    }
    source.push_str(" |");
    (is_cut || cells > columns).then_some(Mended { source, cells })
}

impl Mended {
    /// A table that is wide enough, and has the row as its header.
    pub(super) fn as_table(&self) -> String {
        format!("{}\n|{}\n", self.source, "-|".repeat(self.cells))
    }
}
