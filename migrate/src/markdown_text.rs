//! Plain text on its way into Markdown instructions.

/// Escapes `text` so that Markdown shows it as it is. Words stay whole, and so does a marker.
pub(crate) fn escaped(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // Indentation would make it a code block.
        let line = line.trim_start_matches([' ', '\t']);
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        for (index, c) in line.char_indices() {
            let (before, after) = (&line[..index], &line[index + c.len_utf8()..]);
            let is_special = match c {
                '\\' | '`' | '*' | '[' | ']' | '|' | '~' => true,
                '_' => {
                    !(before.ends_with(char::is_alphanumeric)
                        && after.starts_with(char::is_alphanumeric))
                }
                '<' | '&' => {
                    after.starts_with(|c: char| c.is_alphabetic() || "/!?#".contains(c))
                        && !after.starts_with("UNRESOLVED")
                }
                '#' | '>' | '-' | '+' | '=' => index == 0,
                '.' | ')' => index == digits && digits > 0 && after.starts_with(' '),
                _ => false,
            };
            markdown.extend(is_special.then_some('\\'));
            markdown.push(c);
        }
    }
    markdown
}

/// `text` on one line, with single spaces and without invisible characters.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(['\u{200b}', '\u{feff}'], "").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A code block whose fence nothing in `code` can close.
pub(crate) fn fenced(language: &str, code: &str) -> String {
    let mark = if language.contains('`') { '~' } else { '`' };
    let fence = mark.to_string().repeat(longest_run(code, mark).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end_matches('\n'))
}

pub(crate) fn longest_run(text: &str, mark: char) -> usize {
    text.split(|c| c != mark).map(str::len).max().unwrap_or(0)
}
