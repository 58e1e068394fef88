use crate::refusal::Refusal;

pub(super) const MAX_CELLS: usize = 10_000_000;
const MAX_TEXT_BYTES: usize = 1 << 30;

/// What has really been filled so far. Repeats and shared strings cost more than their file's size.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub(super) fn spend(&mut self, cells: usize, bytes_each: usize) -> Result<(), Refusal> {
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
