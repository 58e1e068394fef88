//! Tells binary containers from text.

use super::{Source, archive};

impl Source {
    pub(crate) fn is_text(&self) -> bool {
        !archive::is_zip(&self.bytes) && !self.is_compound()
    }

    /// Whether it is in the container of old Office files, and of encrypted new ones.
    pub(crate) fn is_compound(&self) -> bool {
        self.bytes.starts_with(b"\xD0\xCF\x11\xE0")
    }

    /// Whether a compound file has a stream of this name.
    pub(crate) fn has_stream(&self, name: &str) -> bool {
        let name: Vec<u8> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
        // Directory entries are 128 bytes long, and start with their name.
        self.bytes.chunks(128).any(|entry| entry.starts_with(&name))
    }

    /// Its start without white space before it, well enough to find ASCII in UTF-8 or UTF-16.
    pub(crate) fn head(&self) -> String {
        let start = self.bytes.iter().copied().take(16 << 10);
        let bytes: Vec<u8> = start.filter(|&byte| byte != 0).collect();
        let text = String::from_utf8_lossy(&bytes);
        text.trim_start_matches(['\u{feff}', '\u{fffd}']).trim_start().into()
    }
}
