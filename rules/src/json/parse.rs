use super::keys::{self, Keys};
use super::{Document, ESCAPED, MAX_DEPTH, Position, Slot, SyntaxError, UNUSUAL};

impl<'a> Document<'a> {
    /// Parses strict JSON (RFC 8259) in which no object repeats a key.
    pub fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        let mut parser = Parser { text, at: 0, slots: Vec::with_capacity(text.len() / 16) };
        parser.document().map_err(|error| *error)?;
        Ok(Self { text, slots: parser.slots })
    }
}

/// Boxed, so that the result of each small step fits a register.
type Parsed<T = ()> = Result<T, Box<SyntaxError>>;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    slots: Vec<Slot>,
}

const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// Moves on by eight bytes at a time, up to the first for which `marks` sets a bit. It may stop
/// short of that near the end.
#[inline(always)]
fn skip(bytes: &[u8], mut at: usize, marks: impl Fn(u64) -> u64) -> usize {
    while let Some(chunk) = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        let marked = marks(u64::from_le_bytes(*chunk));
        if marked != 0 {
            return at + marked.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at
}

/// Marks the first quote, backslash or control character, and perhaps bytes after it.
#[inline(always)]
fn special_bytes(word: u64) -> u64 {
    // Flipping one bit swaps the quote with the space, which puts it next to the control characters.
    let quote_or_control = (word ^ (ONES * 0x02)).wrapping_sub(ONES * 0x21);
    let backslash = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
    (quote_or_control | backslash) & !word & (ONES * 0x80)
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Parsed {
        if self.text.len() >= UNUSUAL as usize {
            return self.fail_with("limit-exceeded", "the text is over 1 GiB".into(), "split it");
        }
        if self.next_token().is_none() {
            return self.fail("the file is empty", "restore its content, or delete it");
        }
        self.value(0)?;
        match self.next_token() {
            None => Ok(()),
            Some(_) => self.unexpected("the end of the file"),
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Skips white space, and returns the byte after it.
    #[inline(always)]
    fn next_token(&mut self) -> Option<u8> {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        let token = loop {
            match bytes.get(at) {
                Some(&byte) if byte > b' ' => break Some(byte),
                // Indentation is a third of a typical file, so skip it eight bytes at a time.
                Some(b'\n') => at = skip(bytes, at + 1, |word| word ^ (ONES * 0x20)),
                Some(b' ' | b'\t' | b'\r') => at += 1,
                other => break other.copied(),
            }
        };
        self.at = at;
        token
    }

    #[inline(always)]
    fn value(&mut self, depth: usize) -> Parsed {
        match self.next_token() {
            Some(b'"') => self.string(),
            Some(b'{') => self.container(b'}', depth),
            Some(b'[') => self.container(b']', depth),
            Some(b'-' | b'0'..=b'9') => self.number(),
            _ => self.word(),
        }
    }

    fn container(&mut self, close: u8, depth: usize) -> Parsed {
        if depth == MAX_DEPTH {
            let cause = format!("values nest deeper than the limit of {MAX_DEPTH}");
            return self.fail_with("limit-exceeded", cause, "flatten them");
        }
        let index = self.slots.len();
        let mut keys = Keys::starting_at(index + 1);
        self.slots.push(Slot { start: self.at as u32, end: 0 });
        self.at += 1;
        while self.next_token() != Some(close) {
            if close == b'}' {
                self.key(&mut keys)?;
            }
            self.value(depth + 1)?;
            match self.next_token() {
                Some(b',') => {
                    let comma = self.at;
                    self.at += 1;
                    if self.next_token() == Some(close) {
                        self.at = comma;
                        return self.fail("JSON allows no trailing comma", "remove the comma");
                    }
                }
                Some(byte) if byte == close => {}
                _ if close == b'}' => return self.unexpected("`,` or `}`"),
                _ => return self.unexpected("`,` or `]`"),
            }
        }
        self.at += 1;
        self.slots[index].end = self.slots.len() as u32;
        Ok(())
    }

    #[inline]
    fn key(&mut self, keys: &mut Keys<'a>) -> Parsed {
        if self.peek() != Some(b'"') {
            return self.unexpected("a key in double quotes");
        }
        let start = self.at;
        self.string()?;
        if keys.repeats(self.text, &self.slots) {
            self.at = start;
            let key = keys::canonical(self.text, self.slots[self.slots.len() - 1]);
            let cause = format!("the key \"{key}\" appears twice in one object");
            return self.fail_with("duplicate-key", cause, "keep one of the two");
        }
        if self.next_token() != Some(b':') {
            return self.unexpected("`:` after the key");
        }
        self.at += 1;
        Ok(())
    }

    #[inline(always)]
    fn string(&mut self) -> Parsed {
        let start = self.at;
        let mut flags = 0;
        self.at += 1;
        loop {
            self.at = skip(self.text.as_bytes(), self.at, special_bytes);
            match self.peek() {
                Some(b'"') => break,
                Some(b'\\') => flags |= self.escape()?,
                None | Some(b'\n' | b'\r') => {
                    self.at = start;
                    let help = "close it with `\"`, and write a line break inside it as `\\n`";
                    return self.fail("this string does not end on its line", help);
                }
                Some(0..0x20) => {
                    let help = "escape it: a tab is `\\t`";
                    return self.fail("a string holds a raw control character", help);
                }
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        self.slots.push(Slot { start: start as u32, end: self.at as u32 | flags });
        Ok(())
    }

    /// Returns the flags that the escape gives its string.
    fn escape(&mut self) -> Parsed<u32> {
        let (length, flags) = match self.rest() {
            [_, b'"' | b'\\' | b'b' | b'f' | b'n' | b'r' | b't', ..] => (2, ESCAPED),
            [_, b'/', ..] => (2, ESCAPED | UNUSUAL),
            [_, b'u', a, b, c, d, ..] if [a, b, c, d].iter().all(|h| h.is_ascii_hexdigit()) => {
                (6, ESCAPED | UNUSUAL)
            }
            _ => return self.fail("JSON has no such escape", "write a backslash as `\\\\`"),
        };
        self.at += length;
        Ok(flags)
    }

    #[inline(never)]
    fn number(&mut self) -> Parsed {
        let start = self.at;
        self.skip_one_of(b"-");
        let starts_with_zero = self.peek() == Some(b'0');
        let whole = self.skip_digits();
        let mut valid = whole == 1 || (whole > 1 && !starts_with_zero);
        if self.skip_one_of(b".") {
            valid &= self.skip_digits() > 0;
        }
        if self.skip_one_of(b"eE") {
            self.skip_one_of(b"+-");
            valid &= self.skip_digits() > 0;
        }
        if !valid || self.peek() == Some(b'.') {
            self.at = start;
            let help = "write it like 0, -12 or 1.5e3, or put it in quotes if it is text";
            return self.fail("this is not a JSON number", help);
        }
        self.slots.push(Slot { start: start as u32, end: self.at as u32 });
        Ok(())
    }

    fn skip_one_of(&mut self, bytes: &[u8]) -> bool {
        let found = self.peek().is_some_and(|byte| bytes.contains(&byte));
        self.at += usize::from(found);
        found
    }

    fn skip_digits(&mut self) -> usize {
        let count = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        count
    }

    #[inline(never)]
    fn word(&mut self) -> Parsed {
        let words = ["true", "false", "null"];
        let Some(word) = words.iter().find(|word| self.rest().starts_with(word.as_bytes())) else {
            return self.unexpected("a value");
        };
        self.slots.push(Slot { start: self.at as u32, end: (self.at + word.len()) as u32 });
        self.at += word.len();
        Ok(())
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Parsed {
        let rest = &self.text[self.at..];
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| rest.starts_with(prefix));
        match rest.chars().next() {
            None => self.fail(
                &format!("the file ends where {expected} should be"),
                "it may have been cut short; restore the rest",
            ),
            _ if starts(&["<<<<<<<", "=======", ">>>>>>>", "|||||||"]) => {
                self.fail("the file has a merge conflict marker", "resolve the conflict")
            }
            _ if starts(&["//", "/*", "#"]) => self.fail("JSON allows no comment", "remove it"),
            Some(found) => self.fail(
                &format!("expected {expected}, found {found:?}"),
                match found {
                    '\'' | '“' | '”' | '‘' | '’' => "JSON uses straight double quotes",
                    '"' | '{' | '[' if expected.contains(',') => "a comma may be missing before it",
                    _ if found.is_whitespace() => "replace it with an ordinary space",
                    _ if found.is_alphabetic() => "text needs double quotes",
                    _ => "correct the JSON here",
                },
            ),
        }
    }

    #[cold]
    fn fail<T>(&self, cause: &str, help: &'static str) -> Parsed<T> {
        self.fail_with("invalid-json", cause.into(), help)
    }

    #[cold]
    fn fail_with<T>(&self, code: &'static str, cause: String, help: &'static str) -> Parsed<T> {
        let position = Position::after(&self.text[..self.at]);
        Err(Box::new(SyntaxError { code, cause, help, offset: self.at, position }))
    }
}
