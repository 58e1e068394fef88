use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::{Document, ESCAPED, FLAGS, Slot, UNUSUAL, escape};

/// The type of a JSON value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Array => "an array",
            Self::Object => "an object",
        })
    }
}

/// A value or a key of a [`Document`].
#[derive(Debug, Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Document<'a> {
    /// The outermost value.
    pub fn root(&'a self) -> Node<'a> {
        Node { document: self, index: 0 }
    }

    /// The text that was parsed.
    pub fn text(&self) -> &'a str {
        self.text
    }
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> Slot {
        self.document.slots[self.index as usize]
    }

    /// Its type.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.document.text.as_bytes()[self.slot().start as usize] {
            b'"' => Kind::String,
            b'{' => Kind::Object,
            b'[' => Kind::Array,
            b't' | b'f' => Kind::Boolean,
            b'n' => Kind::Null,
            _ => Kind::Number,
        }
    }

    #[inline]
    fn is_container(self) -> bool {
        self.slot().is_container(self.document.text)
    }

    /// Where it is in the text. For an array or an object, that is its opening bracket.
    #[inline]
    pub fn span(self) -> Range<usize> {
        let Slot { start, end } = self.slot();
        let end = if self.is_container() { start + 1 } else { end & !FLAGS };
        start as usize..end as usize
    }

    /// The text of [`span`](Self::span), exactly as written.
    #[inline]
    pub fn spelling(self) -> &'a str {
        &self.document.text[self.span()]
    }

    /// A string's slot.
    #[inline(always)]
    fn string(self) -> Option<Slot> {
        Some(self.slot()).filter(|slot| self.document.text.as_bytes()[slot.start as usize] == b'"')
    }

    /// What stands between a string's quotes, if canonical form may spell it otherwise.
    #[inline]
    pub(super) fn unusual_content(self) -> Option<&'a str> {
        let slot = self.string().filter(|slot| slot.end & UNUSUAL != 0)?;
        Some(&self.document.text[slot.content()])
    }

    /// The value of a string, with U+FFFD for an unpaired surrogate.
    #[inline]
    pub fn as_str(self) -> Option<Cow<'a, str>> {
        let slot = self.string()?;
        let content = &self.document.text[slot.content()];
        Some(if slot.end & ESCAPED == 0 {
            content.into()
        } else {
            escape::unescape(content).into()
        })
    }

    /// The byte after a string's opening quote.
    #[inline]
    pub fn first_byte(self) -> Option<u8> {
        match self.document.text.as_bytes()[self.slot().start as usize..] {
            [b'"', first, ..] => Some(first),
            _ => None,
        }
    }

    /// Whether it is the string `text`.
    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        match self.string() {
            Some(slot) if slot.end & ESCAPED == 0 => {
                self.document.text.as_bytes()[slot.content()] == *text.as_bytes()
            }
            Some(slot) => escape::stands_for(&self.document.text[slot.content()], text),
            None => false,
        }
    }

    /// Whether it is a string that no Rust string can hold.
    pub fn has_unpaired_surrogate(self) -> bool {
        self.unusual_content().is_some_and(escape::has_unpaired_surrogate)
    }

    /// The `f64` nearest to a number; infinite for one that is too large.
    pub fn as_f64(self) -> Option<f64> {
        (self.kind() == Kind::Number).then(|| self.spelling().parse().ok())?
    }

    /// Every value and key inside it, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let end = if self.is_container() { self.slot().end } else { 0 };
        (self.index + 1..end).map(move |index| Self { document: self.document, index })
    }

    #[inline]
    fn children(self, of: Kind) -> Elements<'a> {
        let end = if self.kind() == of { self.slot().end } else { 0 };
        Elements { document: self.document, next: self.index + 1, end }
    }

    /// The elements of an array; nothing for any other value.
    #[inline]
    pub fn elements(self) -> Elements<'a> {
        self.children(Kind::Array)
    }

    /// The keys and values of an object; nothing for any other value.
    #[inline]
    pub fn members(self) -> Members<'a> {
        Members(self.children(Kind::Object))
    }

    /// The value of an object's member.
    #[inline(always)]
    pub fn get(self, key: &str) -> Option<Self> {
        // Not `find`: inlined whole, a literal key is compared without a call.
        for (name, value) in self.members() {
            if name.is(key) {
                return Some(value);
            }
        }
        None
    }

    /// The value at a JSON Pointer below it.
    pub fn at_pointer(self, pointer: &str) -> Option<Self> {
        let mut tokens = pointer.split('/');
        if tokens.next() != Some("") {
            return None;
        }
        let mut node = self;
        for token in tokens {
            node = match node.kind() {
                Kind::Array => node.elements().nth(token.parse().ok()?)?,
                _ => node.get(&token.replace("~1", "/").replace("~0", "~"))?,
            };
        }
        Some(node)
    }

    /// The value of an object's member, if it is a string.
    #[inline(always)]
    pub fn text(self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key)?.as_str()
    }

    /// The elements of an object's member, if it is an array.
    #[inline(always)]
    pub fn list(self, key: &str) -> Elements<'a> {
        self.get(key).map_or(Elements { document: self.document, next: 0, end: 0 }, Self::elements)
    }
}

impl PartialEq for Node<'_> {
    /// Whether two values mean the same, whatever their spelling and order of keys.
    fn eq(&self, other: &Self) -> bool {
        let sorted = |object: &Self| {
            let mut members: Vec<_> =
                object.members().map(|(key, value)| (key.as_str(), value)).collect();
            members.sort_by(|a, b| a.0.cmp(&b.0));
            members
        };
        self.kind() == other.kind()
            && match self.kind() {
                Kind::Object => sorted(self) == sorted(other),
                Kind::Array => self.elements().eq(other.elements()),
                Kind::String => self.as_str() == other.as_str(),
                Kind::Number => self.as_f64() == other.as_f64(),
                Kind::Null | Kind::Boolean => self.spelling() == other.spelling(),
            }
    }
}

/// The elements of an array.
#[derive(Debug, Clone)]
pub struct Elements<'a> {
    document: &'a Document<'a>,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node =
            (self.next < self.end).then_some(Node { document: self.document, index: self.next })?;
        self.next = if node.is_container() { node.slot().end } else { self.next + 1 };
        Some(node)
    }
}

/// The keys and values of an object.
#[derive(Debug, Clone)]
pub struct Members<'a>(Elements<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (Node<'a>, Node<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let key = Node { document: self.0.document, index: self.0.next };
        self.0.next += 1;
        Some((key, self.0.next()?))
    }
}
