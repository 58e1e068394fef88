//! Titles, which begin with the source's own words. The full text stays in the instructions.

use super::nodes::Node;

/// The title of the step that is made of `nodes`.
pub(super) fn of_step(nodes: &[Node]) -> String {
    // A heading that says only "Step 1" is titled by what follows it.
    match nodes.iter().find(|node| node.wording().contains(char::is_alphanumeric)) {
        Some(node) if node.level().is_some() => shortened(node.wording(), 160),
        Some(node) => shortened(first_sentence(node.wording()), 120),
        None => (nodes.iter().map(|node| node.text.as_str()).find(|text| !text.is_empty()))
            .unwrap_or("Untitled step")
            .into(),
    }
}

pub(super) fn of_question(text: &str) -> String {
    shortened(text, 300)
}

pub(super) fn first_sentence(text: &str) -> &str {
    const ABBREVIATIONS: [&str; 12] =
        ["eg", "ie", "vs", "etc", "approx", "no", "dr", "mr", "ms", "mrs", "fig", "cf"];
    let head = &text[..text.floor_char_boundary(600)];
    let mut brackets = 0_usize;
    for (index, c) in head.char_indices() {
        let (sentence, rest) = text.split_at(index + c.len_utf8());
        match c {
            '(' => brackets += 1,
            ')' => brackets = brackets.saturating_sub(1),
            '。' | '！' | '？' if brackets == 0 => return sentence,
            '.' | '!' | '?' if brackets == 0 => {
                let word = text[..index].rsplit(' ').next().unwrap_or_default().to_lowercase();
                let is_abbreviation = word.len() < 2 && !word.starts_with(char::is_numeric)
                    || word.len() < 5 && word.contains('.')
                    || ABBREVIATIONS.contains(&word.as_str());
                let next = rest.strip_prefix(' ');
                if !is_abbreviation && next.is_some_and(|it| !it.starts_with(char::is_lowercase)) {
                    return sentence;
                }
            }
            _ => {}
        }
    }
    text
}

pub(super) fn shortened(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => {
            let end = text[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
            format!("{}…", &text[..end])
        }
        None => text.trim_end_matches([':', '：', ' ']).into(),
    }
}
