//! Web pages. A page is parsed as a browser does it, cleared of what its site puts around it, and
//! then laid out with the same pieces as a Word document.

#[cfg(feature = "html")]
mod page;

use super::outline::Outline;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

pub(crate) struct Html;

impl Reader for Html {
    fn extensions(&self) -> &'static [&'static str] {
        if cfg!(feature = "html") { &["htm", "html", "xhtml"] } else { &[] }
    }

    fn recognises(&self, source: &Source) -> bool {
        let is_page = match source.extension().as_str() {
            "md" | "markdown" | "xml" => false,
            extension => self.extensions().contains(&extension) || starts_as_page(source),
        };
        is_page && source.is_text()
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(source, self.outline(source, ledger)?, options, ledger)
    }

    #[cfg(feature = "html")]
    fn outline(&self, source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
        page::outline(source, ledger)
    }

    #[cfg(not(feature = "html"))]
    fn outline(&self, source: &Source, _: &mut Ledger) -> Result<Outline, Refusal> {
        Err(crate::formats::unread::html(&source.path))
    }
}

/// Many programs export a page under the name of a workbook or a text.
fn starts_as_page(source: &Source) -> bool {
    let head = source.head();
    let start = head[..head.floor_char_boundary(20)].to_ascii_lowercase();
    start.starts_with("<!doctype html") || start.starts_with("<html")
}
