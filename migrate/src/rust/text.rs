//! Users' text in Rust source, where it must stay text.

/// A string literal. Control and invisible characters are escaped.
pub(super) fn literal(text: &str) -> String {
    // `\0` before a digit would look like an octal escape.
    let escaped = |part: &str| {
        format!("{part:?}")
            .get(1..)
            .and_then(|rest| rest.strip_suffix('"'))
            .unwrap_or_default()
            .to_owned()
    };
    format!("\"{}\"", text.split('\0').map(escaped).collect::<Vec<_>>().join("\\u{0}"))
}

/// Builders and derives turn CRLF into LF, so such text needs `Text::verbatim`.
pub(super) fn is_verbatim(text: &str) -> bool {
    text.contains("\r\n")
}

/// Whether a doc comment's paragraph gives back exactly this text, and no lint minds it.
pub(super) fn fits_paragraph(text: &str) -> bool {
    let is_list_item =
        text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['.', ')']);
    let is_plain = |c: char| {
        matches!(c, ' ' | '"' | '\'' | '\\') || (!c.is_whitespace() && c.escape_debug().len() == 1)
    };
    text.starts_with(|c: char| c.is_alphanumeric() || "(\"'“¿¡".contains(c))
        && !is_list_item
        && !text.ends_with(' ')
        && !text.contains("  ")
        && !text.contains("[^")
        && text.chars().all(is_plain)
}

/// Whether it is short enough for a doc comment, and each of its paragraphs fits one.
pub(super) fn fits_docs(text: &str) -> bool {
    text.len() <= 400 && text.split("\n\n").all(fits_paragraph)
}

/// A doc comment of text that fits one.
pub(super) fn docs(text: &str, indent: &str) -> String {
    const WIDTH: usize = 99;
    let mut comment = String::new();
    for (index, paragraph) in text.split("\n\n").enumerate() {
        comment.extend((index > 0).then(|| format!("{indent}///\n")));
        let mut line = format!("{indent}///");
        for (index, word) in paragraph.split(' ').enumerate() {
            // A line that started with punctuation or a number could be taken for Markdown.
            if index > 0
                && word.starts_with(char::is_alphabetic)
                && line.chars().count() + 1 + word.chars().count() > WIDTH
            {
                comment += &(std::mem::replace(&mut line, format!("{indent}///")) + "\n");
            }
            line.extend([" ", word]);
        }
        comment += &(line + "\n");
    }
    comment
}

/// `#[cuddler(…)]` on one line if that fits, or else one attribute for each setting.
pub(super) fn settings(settings: &[String], indent: &str) -> String {
    let attribute = |content: &String| format!("{indent}#[cuddler({content})]\n");
    match settings.join(", ") {
        all if all.len() <= 70 && !all.is_empty() => attribute(&all),
        _ => settings.iter().map(attribute).collect(),
    }
}

/// A longer chain of calls is hard to read, and in the end overflows the compiler's stack.
pub(super) const LONGEST_CHAIN: usize = 100;

/// `start`, then each call on a line of its own.
pub(super) fn chain(start: &str, calls: &[String], indent: &str) -> String {
    calls.iter().fold(start.to_owned(), |code, call| format!("{code}\n{indent}.{call}"))
}
