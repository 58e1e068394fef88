//! A source file: its bytes and its text, and the formats that readers share, all within our limits.

pub(crate) mod archive;
pub(crate) mod binary;
pub(crate) mod folder;
pub(crate) mod json;
pub(crate) mod xml;
pub(crate) mod yaml;

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use cuddler::__files as files;
use cuddler::__files::limits::{Limit, MAX_FILE_BYTES};
use encoding_rs::{DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::report::Place;

pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl Source {
    /// Reads a regular file. An archive is also checked against the limits for archives.
    pub(crate) fn read(path: &Path) -> Result<Self, Refusal> {
        let unreadable = |cause: std::io::Error| {
            Refusal::new(
                format!("the file cannot be read: {cause}"),
                "check that it exists and may be read",
            )
        };
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(Refusal::new("it is not a regular file", "save its content as a file"));
        }
        let bytes = File::open(path).and_then(files::read_open).map_err(unreadable)?;
        Self::new(path, bytes.ok_or_else(|| Refusal::past_limit(Limit::File))?)
    }

    /// Bytes that stand for the file `path`, under the same limits.
    pub(crate) fn new(path: &Path, bytes: Vec<u8>) -> Result<Self, Refusal> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Refusal::past_limit(Limit::File));
        }
        if archive::is_zip(&bytes) {
            archive::check_limits(&bytes)?;
        }
        Ok(Self { path: path.into(), bytes })
    }

    /// The end of its name, in lower case.
    pub(crate) fn extension(&self) -> String {
        extension(&self.path)
    }

    /// Its text, with LF line ends. An encoding that had to be guessed is noted as a warning.
    pub(crate) fn text(&self, ledger: &mut Ledger) -> Result<String, Refusal> {
        let text = match self.unicode() {
            Some(text) => text,
            None => {
                if let Some((encoding, bom)) = Encoding::for_bom(&self.bytes) {
                    return Err(self.bad_byte(encoding, bom));
                }
                let mut detector =
                    chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
                detector.feed(&self.bytes, true);
                let encoding = detector.guess(None, chardetng::Utf8Detection::Deny);
                ledger.warn(format!(
                    "it is not UTF-8, and was read as {}; look over its accented letters",
                    encoding.name()
                ));
                encoding.decode(&self.bytes).0
            }
        };
        if text.contains('\0') {
            return Err(Refusal::new(
                "it is not text, nor any format that we read",
                "save it as .docx, .xlsx, Markdown, text or CSV",
            ));
        }
        if let Some((before, _)) = text.split_once("\u{1b}[") {
            let line = 1 + before.matches('\n').count();
            ledger.warn(format!(
                "line {line} has a terminal's colour code, which can hide a step or a jump; remove those"
            ));
        }
        Ok(if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        })
    }

    /// Where a file that has declared its encoding by a byte order mark breaks it.
    fn bad_byte(&self, encoding: &'static Encoding, bom: usize) -> Refusal {
        let (bytes, mut decoder) =
            (&self.bytes[bom..], encoding.new_decoder_without_bom_handling());
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut before = String::with_capacity(room.unwrap_or_default());
        let (result, mut offset) =
            decoder.decode_to_string_without_replacement(bytes, &mut before, true);
        if let DecoderResult::Malformed(length, beyond) = result {
            offset -= usize::from(length + beyond);
        }
        let cause = format!(
            "it is marked as {0}, but the byte at offset {1} (0x{2:02X}) is not valid {0}",
            encoding.name(),
            bom + offset,
            bytes.get(offset).copied().unwrap_or_default(),
        );
        Refusal::new(cause, "type that character again, and save the file as UTF-8")
            .at(Place::Line { line: 1 + before.matches('\n').count() })
    }

    /// Its text, if that is valid UTF-8 or UTF-16.
    fn unicode(&self) -> Option<Cow<'_, str>> {
        let (encoding, bom) = Encoding::for_bom(&self.bytes).unwrap_or(match self.bytes[..] {
            [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
            [0, 1..=255, 0, _, ..] => (UTF_16BE, 0),
            _ => (encoding_rs::UTF_8, 0),
        });
        encoding.decode_without_bom_handling_and_without_replacement(&self.bytes[bom..])
    }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
