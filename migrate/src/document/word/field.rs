//! Fields, which have a code and, mostly, the result that Word last showed for it.

use std::rc::Rc;

use crate::ledger::Doubt;
use crate::pattern::{Pattern, compiled};
use crate::word_list::lists;

/// The fields that have begun and not ended, outermost first. They may span paragraphs.
#[derive(Default)]
pub(super) struct Fields(Vec<Field>);

#[derive(Default)]
pub(super) struct Field {
    code: String,
    /// Its code is over, and what follows is its result.
    is_separated: bool,
    has_result: bool,
    /// It stands in the code of another field, which shows none of it.
    is_argument: bool,
    link: Option<Rc<str>>,
    is_contents: bool,
}

/// What Word shows for a field beyond its saved result.
pub(super) enum Shown<'f> {
    Nothing,
    Text(&'f str),
    Symbol { symbol: char, font: Option<&'f str> },
    Ruby { base: &'f str, reading: &'f str },
    Unknown { text: &'f str, doubt: Doubt },
}

impl Fields {
    pub(super) fn begin(&mut self) {
        let (is_contents, is_argument) = (self.is_contents(), self.is_in_code());
        self.0.push(Field { is_contents, is_argument, ..Field::default() });
    }

    pub(super) fn add_code(&mut self, code: &str) {
        if let Some(field) = self.0.last_mut().filter(|field| !field.is_separated) {
            field.code += code;
        }
    }

    pub(super) fn separate(&mut self) {
        if let Some(field) = self.0.last_mut().filter(|field| !field.is_separated) {
            field.is_separated = true;
            field.link = link(&field.code);
            field.is_contents |= first_word(&field.code).0 == "TOC";
        }
    }

    pub(super) fn note_result(&mut self) {
        if let Some(field) = self.0.last_mut().filter(|field| field.is_separated) {
            field.has_result = true;
        }
    }

    pub(super) fn end(&mut self) -> Option<Field> {
        let field = self.0.pop()?;
        if field.has_result {
            self.note_result();
        }
        Some(field)
    }

    /// Ends the codes that are open, so that one without an end cannot hide the rest of the
    /// document. Returns what they held.
    pub(super) fn cut_codes(&mut self) -> String {
        let mut codes = String::new();
        for field in self.0.iter_mut().rev().take_while(|field| field.hides()) {
            (field.is_separated, field.is_argument) = (true, false);
            codes += &field.code;
        }
        codes
    }

    pub(super) fn is_in_code(&self) -> bool {
        self.0.last().is_some_and(Field::hides)
    }

    pub(super) fn is_contents(&self) -> bool {
        self.0.last().is_some_and(|field| field.is_contents)
    }

    pub(super) fn link(&self) -> Option<&Rc<str>> {
        self.0.last()?.link.as_ref()
    }
}

/// These show nothing of the text, or are read from their settings.
const SILENT: &str = "ADDIN ADVANCE ASK BARCODE BIBLIOGRAPHY FORMCHECKBOX FORMDROPDOWN FORMTEXT \
    HYPERLINK INDEX NEXT NEXTIF NUMPAGES PAGE PAGEREF PRINT PRIVATE RD SECTION SECTIONPAGES SET \
    SKIPIF TA TC TOA TOC XE";

static RUBY: Pattern =
    Pattern::new(|| compiled(r"\\o(?:\\a[cdlr])?\(\\s\\up ?[0-9]+\(([^()]+)\)[,;]([^()]+)\)\s*$"));

impl Field {
    fn hides(&self) -> bool {
        !self.is_separated || self.is_argument
    }

    pub(super) fn shown(&self) -> Shown<'_> {
        let (name, arguments) = first_word(&self.code);
        let name = name.to_ascii_uppercase();
        let unknown = |doubt| Shown::Unknown { text: "", doubt };
        let is_silent =
            name.is_empty() || lists(SILENT, &name) || (name == "SEQ" && arguments.contains("\\h"));
        match name.as_str() {
            "DATE" | "TIME" => unknown(Doubt::Approximated(
                "Word shows the current date or time here; the saved one is kept".into(),
            )),
            _ if self.has_result || is_silent => Shown::Nothing,
            "MACROBUTTON" | "GOTOBUTTON" => Shown::Text(first_word(arguments).1),
            "SYMBOL" => symbol(arguments).unwrap_or_else(|| unknown(self.without_value())),
            "EQ" => equation(arguments),
            "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" | "LISTNUM" => unknown(Doubt::Approximated(
                format!("Word computes a number here ({name}), which is left out"),
            )),
            // Showing nothing is one of its results.
            "IF" if self.is_separated => Shown::Nothing,
            _ => unknown(self.without_value()),
        }
    }

    fn without_value(&self) -> Doubt {
        const LONGEST_CODE: usize = 60;
        let code = self.code[..self.code.floor_char_boundary(LONGEST_CODE)].trim();
        Doubt::Unresolved(format!(
            "the field `{code}` has no saved value; update it in Word, or write what it shows"
        ))
    }
}

/// The first word, which may be in quotes, and what follows it.
fn first_word(code: &str) -> (&str, &str) {
    let code = code.trim();
    let split = match code.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => code.split_once(char::is_whitespace).unwrap_or((code, "")),
    };
    (split.0, split.1.trim_start())
}

fn switch<'c>(arguments: &'c str, name: &str) -> Option<&'c str> {
    arguments.split_once(name).map(|(_, rest)| first_word(rest).0)
}

/// The target in a code such as `HYPERLINK "https://example.org" \l "part"`.
fn link(code: &str) -> Option<Rc<str>> {
    let (name, arguments) = first_word(code);
    if !name.eq_ignore_ascii_case("HYPERLINK")
        || arguments.is_empty()
        || arguments.starts_with('\\')
    {
        return None;
    }
    let (page, switches) = first_word(arguments);
    Some(
        switch(switches, "\\l").map_or_else(|| page.into(), |part| format!("{page}#{part}").into()),
    )
}

/// The character in arguments such as `109 \f "Symbol"`.
fn symbol(arguments: &str) -> Option<Shown<'_>> {
    let (number, switches) = first_word(arguments);
    let code = match number.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => number.parse().ok()?,
    };
    let symbol = char::from_u32(code).filter(|c| !c.is_control())?;
    Some(Shown::Symbol { symbol, font: switch(switches, "\\f") })
}

/// Word also writes the reading of a word as an equation.
fn equation(arguments: &str) -> Shown<'_> {
    if let Some(found) = RUBY.captures(arguments) {
        let (_, [reading, base]) = found.extract();
        return Shown::Ruby { base, reading };
    }
    let reason = "an EQ field is kept as its code; write the formula that it shows";
    Shown::Unknown { text: arguments, doubt: Doubt::Unresolved(reason.into()) }
}
