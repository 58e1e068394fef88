//! Titles, which begin with the source's own words. The full text stays in the instructions.

use super::nodes::Node;

/// The title of the step that is made of `nodes`.
pub(super) fn of_step(nodes: &[Node]) -> String {
    // A heading that says only "Step 1" is titled by what follows it.
    match nodes.iter().find(|node| node.wording().contains(char::is_alphanumeric)) {
        Some(node) if node.level().is_some() => shortened(node.wording(), 160),
        Some(node) => {
            shortened(first_sentence(without_tag(bold_line(node).unwrap_or(node.wording()))), 120)
        }
        None => (nodes.iter().map(|node| node.text.as_str()).find(|text| !text.is_empty()))
            .unwrap_or("Untitled step")
            .into(),
    }
}

/// The wording of a first line that is all bold, which is a title even with no empty line after it.
fn bold_line(node: &Node) -> Option<&str> {
    let (line, _) = node.markdown.split_once('\n')?;
    let bold = line.trim_end_matches([' ', '\\']).strip_prefix("**")?.strip_suffix("**")?;
    let wording =
        super::marker::without_number(node.text.get(..bold.len()).filter(|plain| *plain == bold)?);
    wording.contains(char::is_alphabetic).then_some(wording)
}

/// `Notify them.` in `(optional): Notify them.`, which is what `Step 3 (optional):` leaves.
fn without_tag(text: &str) -> &str {
    let rest = text.strip_prefix('(').and_then(|rest| rest.split_once("): ")).map(|(_, rest)| rest);
    rest.filter(|rest| rest.contains(char::is_alphabetic)).unwrap_or(text)
}

pub(super) fn of_question(text: &str) -> String {
    shortened(text, 300)
}

pub(crate) fn first_sentence(text: &str) -> &str {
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
