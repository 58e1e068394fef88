//! Reads a workflow's steps without a `?` for each: the time to borrow-check a function grows with
//! the square of its early returns.

use super::{Field, Reader};
use crate::Error;

pub struct InTurn<'a> {
    readers: std::slice::Iter<'a, Reader<'a>>,
    outcome: Result<(), Error>,
}

impl<'a> InTurn<'a> {
    pub fn new(readers: &'a [Reader<'a>]) -> Self {
        Self { readers: readers.iter(), outcome: Ok(()) }
    }

    /// The next step, unless it or an earlier one cannot be read.
    pub fn read<T>(&mut self, field: Field<T>) -> Option<T> {
        let reader = self.readers.next()?;
        if self.outcome.is_err() {
            return None;
        }
        match field.read(reader) {
            Ok(step) => Some(step),
            Err(error) => {
                self.outcome = Err(error);
                None
            }
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.outcome
    }
}

pub fn taken<T>(step: &mut Option<T>) -> T {
    step.take().expect("`InTurn::finish` fails unless every step was read")
}
