//! A lossless view of JSON text.
//!
//! A parsed [`Document`] is a flat list of offsets into the text: eight bytes a value, and no
//! allocation for each. So every value knows its position, and numbers and unpaired surrogates
//! keep their spelling. General JSON libraries give up one of these or the other.

mod decode;
mod error;
mod escape;
mod keys;
mod node;
mod parse;
mod write;

pub use decode::decode;
pub use error::{Position, SyntaxError};
pub use node::{Elements, Kind, Members, Node};
pub use write::{Sink, Writer};

/// How deep arrays and objects may nest.
pub const MAX_DEPTH: usize = 128;

/// Parsed JSON with no repeated keys.
#[derive(Debug)]
pub struct Document<'a> {
    text: &'a str,
    slots: Vec<Slot>,
}

/// One value or key, in document order. The byte at `start` tells its kind.
#[derive(Debug, Clone, Copy)]
struct Slot {
    start: u32,
    /// For a container, the index of the slot after its content. Otherwise the offset of its
    /// end, plus any of a string's [`FLAGS`].
    end: u32,
}

/// The string has a backslash.
const ESCAPED: u32 = 1 << 31;
/// The string has a `\u` or `\/` escape, which canonical form may spell otherwise.
const UNUSUAL: u32 = 1 << 30;
const FLAGS: u32 = ESCAPED | UNUSUAL;

impl Slot {
    #[inline]
    fn is_container(self, text: &str) -> bool {
        matches!(text.as_bytes()[self.start as usize], b'{' | b'[')
    }

    /// What stands between a string's quotes.
    #[inline]
    fn content(self) -> std::ops::Range<usize> {
        self.start as usize + 1..(self.end & !FLAGS) as usize - 1
    }
}

/// Appends one key or index to a JSON Pointer.
pub fn pointer_child(pointer: &str, key: impl ToString) -> String {
    format!("{pointer}/{}", key.to_string().replace('~', "~0").replace('/', "~1"))
}
