//! PDF. A file gives text with positions, from which the layout recovers the same pieces as a Word
//! document has.

#[cfg(feature = "pdf")]
mod file;
#[cfg(feature = "pdf")]
mod layout;
#[cfg(feature = "pdf")]
mod page;

use super::outline::Outline;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

pub(crate) struct Pdf;

impl Reader for Pdf {
    fn extensions(&self) -> &'static [&'static str] {
        &["pdf"]
    }

    fn recognises(&self, source: &Source) -> bool {
        source.bytes.starts_with(b"%PDF-") || (source.extension() == "pdf" && source.is_text())
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        let Reading { outline, fault } = read(source, ledger)?;
        super::procedures(source, outline, options, ledger).map_err(|refusal| match fault {
            Some(fault) => Refusal { cause: format!("{}; {fault}", refusal.cause), ..refusal },
            None => refusal,
        })
    }

    fn outline(&self, source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
        Ok(read(source, ledger)?.outline)
    }
}

#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
struct Reading {
    outline: Outline,
    /// What is wrong with the first page that could not be read, where the steps may be.
    fault: Option<String>,
}

#[cfg(feature = "pdf")]
fn read(source: &Source, ledger: &mut Ledger) -> Result<Reading, Refusal> {
    layout::read(file::pages(&source.bytes)?, ledger)
}

#[cfg(not(feature = "pdf"))]
fn read(_: &Source, _: &mut Ledger) -> Result<Reading, Refusal> {
    Err(Refusal::new(
        "it is a PDF, and this program was built without the feature `pdf`",
        "turn on the feature `pdf` of cuddler-migrate, or import the document that it was made from",
    ))
}
