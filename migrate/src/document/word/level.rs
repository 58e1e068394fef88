//! One level of an automatic list.

use std::rc::Rc;

use roxmltree::Node;

use super::element::{Element, content};
use super::headings::is_notice;
use super::marker::Numeral;
use super::properties::Toggle;
use super::styles::Styles;
use super::{known, symbols};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It has neither a number nor a bullet.
    Blank,
    Bullet(char),
    Number(Numeral),
}

#[derive(Clone)]
pub(super) struct Level {
    pub(super) kind: Kind,
    /// Such as `%1.%2)`.
    pub(super) template: String,
    /// What it says beyond a number or a bullet, such as `WARNING:`.
    pub(super) words: String,
    pub(super) start: u32,
    /// How many of the highest levels make it start again, if not all above it do.
    pub(super) restarting_levels: Option<u8>,
    /// It shows the numbers of all levels as digits.
    pub(super) is_legal: bool,
    pub(super) indent: Option<i32>,
    pub(super) style: Option<String>,
    pub(super) doubt: Option<Rc<str>>,
}

/// As bullets, these warn or forbid.
const SIGNS: [char; 10] = ['!', '⚠', '☠', '⛔', '🚫', '✗', '✘', '❌', '❗', '👎'];

impl Level {
    pub(super) fn read(node: Node<'_, '_>, styles: &Styles) -> Self {
        const MOST_CHARS: usize = 255;
        let look = styles.own(node);
        let text = node.value("lvlText").unwrap_or_default().trim().chars().take(MOST_CHARS);
        let mut doubt = look.doubt.clone().or(known::unknown_property(node).map(Into::into));
        if look.is_struck() || look.has(Toggle::Hidden) {
            doubt = Some("its list strikes through or hides the number, which is kept".into());
        }
        let alternatives = node.child("AlternateContent").into_iter().flat_map(content);
        let format = alternatives.chain([node]).find_map(|parent| parent.child("numFmt"));
        let (kind, template, words) = match format.and_then(|it| it.attr("val")) {
            Some(name @ ("bullet" | "none")) => {
                let shown = |c| symbols::in_font(c, look.font_of(c)).unwrap_or(c);
                let text: String = match name {
                    "bullet" => text.map(shown).collect(),
                    _ => text.collect(),
                };
                let is_word = text.contains(char::is_alphanumeric) && text.chars().count() > 1;
                let glyph = text.chars().next().filter(|_| name == "bullet");
                let words = if is_word || text.contains(SIGNS) { text } else { String::new() };
                (glyph.map_or(Kind::Blank, Kind::Bullet), String::new(), words)
            }
            name => {
                let numeral = format.map_or(Some(Numeral::Decimal), numeral);
                if numeral.is_none() {
                    let name: String = name.unwrap_or_default().chars().take(40).collect();
                    doubt =
                        Some(format!("its number is shown in digits, and not as `{name}`").into());
                }
                let (template, words) = number_and_words(&text.collect::<String>());
                (Kind::Number(numeral.unwrap_or(Numeral::Decimal)), template, words)
            }
        };
        // Word leaves out a start of zero, which only digits can show.
        let has_zero = matches!(kind, Kind::Number(Numeral::Decimal | Numeral::Padded(_)));
        Self {
            kind,
            template,
            words,
            start: node.number("start").unwrap_or((!has_zero).into()),
            restarting_levels: node.number("lvlRestart"),
            is_legal: node.switch("isLgl") == Some(true),
            indent: look.indent,
            style: node.value("pStyle").map(Into::into),
            doubt,
        }
    }
}

/// That of a `numFmt` element, if we can show it.
fn numeral(format: Node<'_, '_>) -> Option<Numeral> {
    Some(match format.attr("val")? {
        "decimal" | "decimalHalfWidth" | "decimalFullWidth" | "decimalFullWidth2" => {
            Numeral::Decimal
        }
        "decimalZero" => Numeral::Padded(2),
        "lowerLetter" => Numeral::LowerLetter,
        "upperLetter" => Numeral::UpperLetter,
        "lowerRoman" => Numeral::LowerRoman,
        "upperRoman" => Numeral::UpperRoman,
        "custom" => match format.attr("format")?.split(',').next()? {
            first @ ("01" | "001" | "0001" | "00001") => Numeral::Padded(first.len()),
            _ => return None,
        },
        _ => return None,
    })
}

/// Splits `%1. Optional:` and `CAUTION %1:`. In `Step %1:` the word is part of the number.
fn number_and_words(template: &str) -> (String, String) {
    let (Some(first), Some(last)) = (template.find('%'), template.rfind('%')) else {
        let words = if is_notice(template) { template } else { "" };
        return (template.into(), words.into());
    };
    let end = template[last..].find(char::is_whitespace).map_or(template.len(), |at| last + at);
    let (number, after) = template.split_at(end);
    if is_notice(template.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '%')) {
        (number[first..].into(), template.into())
    } else if after.contains(char::is_alphabetic) || after.contains(SIGNS) {
        (number.into(), after.into())
    } else {
        (template.into(), String::new())
    }
}
