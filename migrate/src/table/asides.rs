//! The rows that ask nothing: what is said of each, and what is kept.

use super::columns::Columns;
use super::header::Frame;
use super::{doubts, names, prose};
use crate::ledger::{Doubt, Ledger};
use crate::markdown_text::escaped;
use crate::workbook::{Row, Visibility};

pub(super) struct Aside<'a> {
    pub(super) row: &'a Row,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    /// The title of the entry's section.
    Title,
    RepeatedHeader,
    Text,
    Struck,
    Hidden,
    OtherHeader {
        is_sure: bool,
    },
    OtherRow {
        header: &'a Row,
    },
}

impl Aside<'_> {
    /// Enters it in the ledger, and returns its Markdown.
    pub(super) fn describe(
        &self,
        frame: &Frame<'_>,
        columns: &Columns,
        ledger: &mut Ledger,
    ) -> String {
        let row = self.row;
        let text = prose::line(row);
        let mut doubts = Vec::from_iter(self.doubt(columns));
        if !matches!(self.kind, Kind::Struck | Kind::Hidden) {
            doubts.extend(doubts::of_row(row));
        }
        let is_alone = row.cells.len() == 1 && row.cells[0].column <= columns.item;
        let markdown = match self.kind {
            Kind::Title | Kind::RepeatedHeader => {
                prose::details(frame.header, row, std::iter::empty())
            }
            Kind::Text if !is_alone => prose::details(frame.header, row, row.own_cells()),
            Kind::Text | Kind::OtherHeader { .. } | Kind::Hidden => escaped(&text),
            Kind::Struck => prose::struck_row(row),
            Kind::OtherRow { header } => prose::record(header, row),
        };
        match doubts::judge(frame.sheet, row, &text, &doubts, ledger) {
            Some(marker) => format!("{markdown}\n\n{marker}"),
            None => markdown,
        }
    }

    fn doubt(&self, columns: &Columns) -> Option<Doubt> {
        let approximated = |reason: &str| Some(Doubt::Approximated(reason.into()));
        let unresolved = |reason: &str| Some(Doubt::Unresolved(reason.into()));
        let is_title = matches!(&self.row.withheld[..], [only]
            if only.column < columns.item && !names::is_label(&only.text));
        match self.kind {
            Kind::Title | Kind::RepeatedHeader => None,
            Kind::Text => approximated("it has no step or question, and is kept as text"),
            Kind::Struck if is_title => {
                unresolved("a title is struck through; say if the rows under it hold")
            }
            Kind::Struck => approximated("it is struck through, so it is shown and not asked"),
            Kind::Hidden if self.row.visibility == Visibility::Folded => unresolved(
                "a filter or a closed group hides this row, so it is not asked; say if it applies",
            ),
            Kind::Hidden => approximated("it is hidden, so it is kept as text and not asked"),
            Kind::OtherHeader { is_sure: false } => unresolved(
                "another table seems to start here, and is kept as text; say if it holds steps",
            ),
            Kind::OtherHeader { .. } | Kind::OtherRow { .. } => {
                approximated("it belongs to another table, and is kept as text")
            }
        }
    }
}
