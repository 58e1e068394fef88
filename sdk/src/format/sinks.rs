//! Where canonical text goes.

use cuddler_rules::json::Sink;

use crate::files::limits::MAX_FILE_BYTES;

/// Compares the text with a file's as it streams, so a canonical file needs no second copy.
pub(super) struct Comparer<'a> {
    /// What has not been matched yet; `None` after a difference.
    pub(super) rest: Option<&'a [u8]>,
}

impl Sink for Comparer<'_> {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.rest = self.rest.and_then(|rest| {
            let (next, later) = rest.split_at_checked(text.len())?;
            // A key or a value that is copied to where it came from needs no comparing.
            (next.as_ptr() == text.as_ptr() || next == text.as_bytes()).then_some(later)
        });
    }
}

/// Indentation can make deeply nested JSON a hundred times larger.
#[derive(Default)]
pub(super) struct Limited {
    text: String,
    is_over: bool,
}

impl Limited {
    pub(super) fn into_text(self) -> Option<String> {
        (!self.is_over).then_some(self.text)
    }
}

impl Sink for Limited {
    #[inline]
    fn put(&mut self, text: &str) {
        self.is_over |= (self.text.len() + text.len()) as u64 > MAX_FILE_BYTES;
        if !self.is_over {
            self.text.push_str(text);
        }
    }
}
