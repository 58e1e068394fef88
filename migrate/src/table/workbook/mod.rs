//! A file as sparse, named sheets of text. Nothing here knows what the rows mean.

mod binary;
mod delimited;
mod ods;
mod sheet;
mod xlsx;
mod xlsx_parts;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use delimited::{Dialect, looks_delimited};
pub(crate) use sheet::{Cell, Note, Row, Sheet, column_index, column_letters};

use crate::ledger::Ledger;
use crate::procedure::Refusal;
use crate::source::{Source, archive};

const MAX_CELLS: usize = 10_000_000;
const MAX_TEXT_BYTES: usize = 1 << 30;

/// Every sheet, in the workbook's order. Delimited text is one sheet without a name.
pub(crate) fn read(
    source: &Source,
    dialect: &Dialect,
    ledger: &mut Ledger,
) -> Result<Vec<Sheet>, Refusal> {
    let (bytes, budget) = (&source.bytes[..], &mut Budget::default());
    let reader = if archive::has_entry(bytes, "xl/workbook.xml") {
        xlsx::read
    } else if archive::is_zip(bytes) {
        ods::read
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        binary::read_xls
    } else {
        return Ok(vec![delimited::read(source, dialect, budget, ledger)?]);
    };
    // calamine indexes by offsets that a damaged file can get wrong.
    catch_unwind(AssertUnwindSafe(|| reader(bytes, budget)))
        .unwrap_or_else(|_| Err(Refusal::damaged("its records contradict each other")))
}

/// What has really been filled so far. Repeats and shared strings cost more than their file's size.
#[derive(Default)]
struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    fn spend(&mut self, cells: usize, bytes_each: usize) -> Result<(), Refusal> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(cells.saturating_mul(bytes_each));
        if self.cells > MAX_CELLS {
            Err(Refusal::past_limit("10 million filled cells"))
        } else if self.bytes > MAX_TEXT_BYTES {
            Err(Refusal::past_limit("1 GiB of text in cells"))
        } else {
            Ok(())
        }
    }
}
