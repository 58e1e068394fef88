//! The text of a cell as pyxform, which compiles forms for ODK's players, passes it on.

use std::borrow::Cow;

use super::expression::number;

/// With straight quotes, and plain spaces for no-break ones.
pub(super) fn straightened(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace('\u{a0}', " ").into()
}

/// One space for each run of them, even between quotes.
pub(super) fn single_spaced(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("  ") {
        return text;
    }
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    words.join(" ").into()
}

/// What a word for yes or no says.
pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    match text {
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "true()" => Some(true),
        "no" | "No" | "NO" | "false" | "False" | "FALSE" | "false()" => Some(false),
        _ => None,
    }
}

/// Whether an expression holds, if it is just a word for yes or no, or a number.
pub(super) fn fixed_truth(expression: &str) -> Option<bool> {
    yes_or_no(expression).or_else(|| Some(number(expression)? != 0.0))
}

/// Whether a default is surely the value itself, and no expression that gives one.
pub(super) fn is_literal(default: &str) -> bool {
    number(default).is_some()
        || !default.contains(['+', '-', '*', '|', '[', '(', '$'])
            && !default.split(' ').any(|word| word == "div" || word == "mod")
}
