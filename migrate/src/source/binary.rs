//! Tells binary formats apart by their content.

use super::{Source, archive};
use crate::kind::SourceKind;
use crate::refusal::Refusal;

/// The container of old Office files, and of encrypted new ones.
pub(crate) fn is_compound(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

impl Source {
    /// `None` for text.
    pub(crate) fn binary_kind(&self) -> Result<Option<SourceKind>, Refusal> {
        let bytes = &self.bytes;
        let unsupported = |what: &str, help| {
            Err(Refusal::new(format!("it is {what}, which we do not read"), help))
        };
        let has_stream = |name: &str| {
            let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
            // Directory entries are 128 bytes long, and start with their name.
            bytes.chunks(128).any(|entry| entry.starts_with(&name))
        };
        if archive::is_zip(bytes) {
            let is_ods = archive::entry(bytes, "mimetype")?
                .is_some_and(|mime| mime.ends_with(b"spreadsheet"));
            if archive::has_entry(bytes, "word/document.xml") {
                Ok(Some(SourceKind::Word))
            } else if is_ods || archive::has_entry(bytes, "xl/workbook.xml") {
                Ok(Some(SourceKind::Table))
            } else {
                unsupported(
                    "an archive but no Word document or workbook",
                    "save it as .docx or .xlsx, or unpack it",
                )
            }
        } else if is_compound(bytes) {
            if has_stream("EncryptedPackage") {
                Err(Refusal::encrypted())
            } else if has_stream("WordDocument") || self.extension() == "doc" {
                unsupported(
                    "an old Word file (.doc)",
                    "open it in Word or LibreOffice, and save it as .docx",
                )
            } else {
                Ok(Some(SourceKind::Table))
            }
        } else if bytes.starts_with(b"%PDF") {
            unsupported(
                "a PDF",
                "import the document that it was made from, or open it in Word and save it as .docx",
            )
        } else if bytes.starts_with(b"{\\rtf") {
            unsupported("rich text (.rtf)", "open it in Word or LibreOffice, and save it as .docx")
        } else if matches!(self.extension().as_str(), "docx" | "xlsx" | "ods") {
            Err(Refusal::damaged("it is not the archive that its name promises"))
        } else {
            Ok(None)
        }
    }
}
