//! Which font shows a character. It matters where a font shows `m` as `μ`.

use std::collections::HashSet;

use roxmltree::Node;

use super::element::Element;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Font {
    /// It shows each character as Unicode has it.
    #[default]
    Text,
    Symbol,
    Wingdings,
    Wingdings2,
    Wingdings3,
    Webdings,
    /// A font of symbols that we have no table for.
    OtherSymbols,
}

impl Font {
    pub(crate) fn named(name: &str) -> Self {
        let first = name.split([';', ',']).next().unwrap_or(name);
        match first.to_ascii_lowercase().replace([' ', '-'], "").trim_end_matches("regular") {
            "symbol" | "symbolmt" | "symbolps" | "standardsymbolsl" | "standardsymbolsps" => {
                Self::Symbol
            }
            "wingdings" => Self::Wingdings,
            "wingdings2" => Self::Wingdings2,
            "wingdings3" => Self::Wingdings3,
            "webdings" => Self::Webdings,
            "mtextra"
            | "marlett"
            | "monotypesorts"
            | "msoutlook"
            | "msreferencespecialty"
            | "bookshelfsymbol7" => Self::OtherSymbols,
            name if name.contains("dingbats") => Self::OtherSymbols,
            _ => Self::Text,
        }
    }
}

/// What a document says about its fonts.
#[derive(Default)]
pub(super) struct Fonts {
    /// The theme's font for headings.
    major: Font,
    minor: Font,
    /// The names of those that the font table gives the character set of symbols.
    of_symbols: HashSet<String>,
}

impl Fonts {
    pub(super) fn read_table(&mut self, table: Node<'_, '_>) {
        // LibreOffice gives these that character set, though they follow Unicode.
        const UNICODE: [&str; 2] = ["OpenSymbol", "StarSymbol"];
        let fonts =
            table.children().filter(|font| matches!(font.value("charset"), Some("02" | "2")));
        let names = fonts.filter_map(|font| font.attr("name")).filter(|it| !UNICODE.contains(it));
        self.of_symbols = names.map(Into::into).collect();
    }

    pub(super) fn read_theme(&mut self, theme: Node<'_, '_>) {
        let font = |kind| {
            let fonts = theme.descendants().find(|node| node.is(kind))?;
            Some(self.named(fonts.child("latin")?.attr("typeface")?))
        };
        [self.major, self.minor] =
            ["majorFont", "minorFont"].map(font).map(Option::unwrap_or_default);
    }

    pub(super) fn named(&self, name: &str) -> Font {
        match Font::named(name) {
            Font::Text if self.of_symbols.contains(name) => Font::OtherSymbols,
            font => font,
        }
    }

    /// Those that an `rFonts` element sets.
    pub(super) fn faces(&self, element: Node<'_, '_>) -> Faces {
        let font = |by_name, by_theme| match element.attr(by_theme) {
            Some("majorAscii" | "majorHAnsi") => Some(self.major),
            Some("minorAscii" | "minorHAnsi") => Some(self.minor),
            Some(_) => Some(Font::Text),
            None => element.attr(by_name).map(|name| self.named(name)),
        };
        Faces {
            ascii: font("ascii", "asciiTheme"),
            high: font("hAnsi", "hAnsiTheme"),
            asian: font("eastAsia", "eastAsiaTheme"),
            complex: font("cs", "cstheme"),
        }
    }
}

/// A run has a font for each range of characters.
#[derive(Clone, Copy, Default)]
pub(super) struct Faces {
    ascii: Option<Font>,
    high: Option<Font>,
    asian: Option<Font>,
    complex: Option<Font>,
}

impl Faces {
    pub(super) fn over(self, base: Self) -> Self {
        Self {
            ascii: self.ascii.or(base.ascii),
            high: self.high.or(base.high),
            asian: self.asian.or(base.asian),
            complex: self.complex.or(base.complex),
        }
    }

    /// `is_complex` says that the run is marked as being of a complex script.
    pub(super) fn font_of(self, c: char, is_complex: bool) -> Font {
        let font = match c {
            // Only a font of symbols has these.
            '\u{f000}'..='\u{f0ff}' => {
                let all = [self.high, self.ascii, self.asian, self.complex];
                all.into_iter().flatten().find(|font| *font != Font::Text)
            }
            _ if is_complex => self.complex,
            '\0'..='\x7f' => self.ascii,
            _ => self.high.or(self.ascii),
        };
        font.unwrap_or_default()
    }
}
