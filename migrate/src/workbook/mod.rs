//! A file as sparse, named sheets of text. Nothing here knows what the rows mean.

mod area;
mod budget;
mod content;
mod delimited;
mod grid;
mod ods;
mod sheet;
mod tree;
mod validation;
mod value;
mod xls;
mod xlsx;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use area::{column_index, column_letters};
pub(crate) use delimited::{Dialect, looks_delimited};
pub(crate) use sheet::{Cause, Cell, Note, Row, Sheet, Visibility};
pub(crate) use validation::List;

use self::budget::Budget;
use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::source::{Source, archive};

/// Whether it is xlsx, xls or ods.
pub(crate) fn is_workbook(source: &Source) -> bool {
    let is_ods = || match archive::entry(&source.bytes, "mimetype") {
        Ok(Some(mime)) => mime.ends_with(b"spreadsheet"),
        _ => false,
    };
    source.is_compound() || archive::has_entry(&source.bytes, "xl/workbook.xml") || is_ods()
}

/// Which text of a cell is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Values {
    /// What a person sees.
    Shown,
    /// What a program gets that ignores all formatting, hiding and merging.
    Stored,
}

/// Every sheet, in the workbook's order. Delimited text is one sheet without a name.
pub(crate) fn read(
    source: &Source,
    dialect: &Dialect,
    values: Values,
    ledger: &mut Ledger,
) -> Result<Vec<Sheet>, Refusal> {
    let (bytes, budget) = (&source.bytes[..], &mut Budget::default());
    let reader = if archive::has_entry(bytes, "xl/workbook.xml") {
        xlsx::read
    } else if archive::is_zip(bytes) {
        ods::read
    } else if source.is_compound() {
        xls::read
    } else {
        return Ok(vec![delimited::read(source, dialect, budget, ledger)?]);
    };
    // calamine indexes by offsets that a damaged file can get wrong.
    catch_unwind(AssertUnwindSafe(|| reader(bytes, values, budget)))
        .unwrap_or_else(|_| Err(Refusal::damaged("its records contradict each other")))
}

/// `false` if it surely has no sheet of this name, which for xlsx is cheaper to tell than to read it.
pub(crate) fn may_have_sheet(source: &Source, name: &str) -> bool {
    let has_it =
        || xlsx::sheet_names(&source.bytes).iter().any(|own| own.trim().eq_ignore_ascii_case(name));
    !archive::has_entry(&source.bytes, "xl/workbook.xml") || catch_unwind(has_it).unwrap_or(false)
}
