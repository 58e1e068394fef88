//! The encoding that a page declares.

use encoding_rs::{Encoding, UTF_8};

use crate::ledger::Ledger;
use crate::pattern::{Pattern, compiled};
use crate::refusal::Refusal;
use crate::source::Source;

static DECLARATION: Pattern = Pattern::new(|| {
    compiled(r#"<(?:meta[^<>]*charset|\?xml[^<>]*encoding) *= *["']?([a-z0-9_:.-]+)"#)
});

/// A byte order mark and valid UTF-8 win over the declaration, which editors leave stale.
pub(super) fn text(source: &Source, ledger: &mut Ledger) -> Result<String, Refusal> {
    let bytes = &source.bytes;
    let is_unicode = Encoding::for_bom(bytes).is_some()
        || bytes.contains(&0)
        || !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
    let Some(encoding) = declared(source).filter(|_| !is_unicode) else {
        return source.text(ledger);
    };
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        let cause = format!("it is not in {}, the encoding that it declares", encoding.name());
        return Err(Refusal::new(cause, "save it as UTF-8"));
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn declared(source: &Source) -> Option<&'static Encoding> {
    let head = source.head().to_ascii_lowercase();
    let label = DECLARATION.captures(&head)?.get(1)?.as_str();
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}
