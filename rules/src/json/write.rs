use super::{Kind, Node, Sink, escape};

/// Writes JSON in the canonical layout, that of `JSON.stringify(x, null, 2)`.
#[derive(Debug)]
pub struct Writer<S> {
    sink: S,
    depth: usize,
    /// Nothing has been written in the innermost open container.
    empty: bool,
}

impl<S: Sink> Writer<S> {
    /// A writer at the start of a file.
    pub fn new(sink: S) -> Self {
        Self { sink, depth: 0, empty: true }
    }

    /// Opens an object with `{`, or an array with `[`.
    #[inline(always)]
    pub fn open(&mut self, bracket: char) {
        self.sink.put(bracket.encode_utf8(&mut [0; 4]));
        self.depth += 1;
        self.empty = true;
    }

    /// Closes an object with `}`, or an array with `]`.
    #[inline(always)]
    pub fn close(&mut self, bracket: char) {
        self.depth -= 1;
        if !self.empty {
            self.new_line(false);
        }
        self.sink.put(bracket.encode_utf8(&mut [0; 4]));
        self.empty = false;
    }

    /// Starts the next element of an array.
    pub fn element(&mut self) {
        self.new_line(!self.empty);
        self.empty = false;
    }

    fn new_line(&mut self, comma: bool) {
        const BREAK: &str = ",\n                                ";
        let at_once = (2 + 2 * self.depth).min(BREAK.len());
        self.sink.put(&BREAK[usize::from(!comma)..at_once]);
        for _ in at_once / 2..=self.depth {
            self.sink.put("  ");
        }
    }

    /// Starts the next member of an object.
    pub fn key(&mut self, key: &str) {
        self.element();
        self.string(key);
        self.sink.put(": ");
    }

    /// Starts the next member of an object, with a parsed key.
    pub fn copy_key(&mut self, key: Node<'_>) {
        self.element();
        self.copy_scalar(key);
        self.sink.put(": ");
    }

    /// Writes a string.
    pub fn string(&mut self, text: &str) {
        self.sink.put("\"");
        text.chars().for_each(|c| escape::spell(c, &mut self.sink));
        self.sink.put("\"");
    }

    /// Writes a number, `true`, `false` or `null` as it is spelled here.
    pub fn literal(&mut self, spelling: &str) {
        self.sink.put(spelling);
    }

    /// Writes a parsed value, keeping the order of its keys and the spelling of its numbers.
    pub fn copy(&mut self, value: Node<'_>) {
        match value.kind() {
            Kind::Object => {
                self.open('{');
                for (key, value) in value.members() {
                    self.copy_key(key);
                    self.copy(value);
                }
                self.close('}');
            }
            Kind::Array => {
                self.open('[');
                for element in value.elements() {
                    self.element();
                    self.copy(element);
                }
                self.close(']');
            }
            _ => self.copy_scalar(value),
        }
    }

    #[inline(always)]
    fn copy_scalar(&mut self, value: Node<'_>) {
        match value.unusual_content() {
            Some(content) => {
                self.sink.put("\"");
                escape::respell(content, &mut self.sink);
                self.sink.put("\"");
            }
            None => self.sink.put(value.spelling()),
        }
    }

    /// Ends the file.
    pub fn finish(mut self) -> S {
        self.sink.put("\n");
        self.sink
    }
}
