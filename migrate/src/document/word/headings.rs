//! Finds the headings of a document that has no heading styles.

use std::collections::HashMap;

use super::lists;
use super::marker::{Family, Marker, has_checkbox};
use super::piece::{Paragraph, Piece, Role};

/// Headings that look alike are of one level.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    size: Option<u16>,
    number: Option<Family>,
    is_step: bool,
    has_colon: bool,
}

pub(crate) fn infer(pieces: &mut Vec<Piece>) {
    const DEEPEST: u8 = 6;
    let paragraphs = || pieces.iter().filter_map(Piece::paragraph);
    // A lone styled heading is the document's title.
    if paragraphs().filter(|it| matches!(it.role, Role::Heading(_))).count() > 1 {
        return;
    }
    let is_section = numbered_sections(pieces);
    let goes_on = lists::successors(pieces);
    let (mut above, mut list_end) = (Vec::<Look>::new(), 0);
    for (index, piece) in std::mem::take(pieces).into_iter().enumerate() {
        let Piece::Paragraph(mut paragraph) = piece else {
            pieces.push(piece);
            continue;
        };
        let length = label_length(&paragraph).filter(|_| match &paragraph.marker {
            Some(_) => is_section[index],
            None => index >= list_end || !is_notice(&paragraph.text.raw()),
        });
        let Some(length) = length else {
            list_end = list_end.max(goes_on[index].unwrap_or(0));
            pieces.push(Piece::Paragraph(paragraph));
            continue;
        };
        let text = paragraph.text.split_off(length);
        let look = Look::of(&paragraph);
        let same = above.iter().position(|other| *other == look);
        let smaller = above.iter().position(|other| look.outranks(*other));
        above.truncate(same.or(smaller).unwrap_or(DEEPEST.into()));
        above.push(look);
        let level = u8::try_from(above.len() + 1).unwrap_or(DEEPEST).min(DEEPEST);

        let rest = Paragraph { text, marker: None, place: paragraph.place.clone(), ..paragraph };
        pieces.push(Piece::Paragraph(Paragraph { role: Role::Heading(level), ..paragraph }));
        if !rest.text.is_blank() {
            pieces.push(Piece::Paragraph(rest));
        }
    }
}

impl Look {
    fn of(heading: &Paragraph) -> Self {
        let text = heading.text.raw().to_lowercase();
        let mut words = text.split_whitespace();
        let is_step = matches!(words.next(), Some("step" | "phase" | "stage" | "part"))
            && words.next().is_some_and(|word| word.starts_with(char::is_numeric));
        let number = heading.marker.as_ref().map(|it| it.family);
        let has_colon = number.is_none() && !is_step && text.trim_end().ends_with([':', '：']);
        Self { size: heading.size, number, is_step, has_colon }
    }

    /// Where size does not decide, `Preparation:` goes under `Method`.
    fn outranks(self, other: Self) -> bool {
        let is_of_kind = (self.number, self.is_step) == (other.number, other.is_step);
        match self.size.zip(other.size) {
            Some((own, other)) if own != other => own > other,
            _ => is_of_kind && (other.has_colon || !self.has_colon),
        }
    }
}

/// Which pieces are items of a numbered list that consists of labels with text under them.
fn numbered_sections(pieces: &[Piece]) -> Vec<bool> {
    let successors = lists::successors(pieces);
    let mut is_section = vec![false; pieces.len()];
    let mut firsts = HashMap::new();
    for (index, next) in successors.iter().enumerate() {
        let Some(next) = *next else { continue };
        let first = firsts.get(&index).copied().unwrap_or(index);
        firsts.insert(next, first);
        if first == index {
            let items: Vec<_> = std::iter::successors(Some(index), |at| successors[*at]).collect();
            let is_label = |at: &usize| pieces[*at].paragraph().and_then(label_length).is_some();
            if items.iter().all(is_label) && items.windows(2).any(|pair| pair[1] > pair[0] + 1) {
                items.into_iter().for_each(|at| is_section[at] = true);
            }
        }
    }
    is_section
}

/// The length of the short, bold or capitalised label that the paragraph is or starts with.
fn label_length(paragraph: &Paragraph) -> Option<usize> {
    const MOST_WORDS: usize = 12;
    const MOST_CHARS: usize = 90;
    if paragraph.role != Role::Body || !paragraph.marker.as_ref().is_none_or(Marker::is_ordered) {
        return None;
    }
    let text = paragraph.text.raw();
    let is_capitals =
        !text.contains(char::is_lowercase) && text.matches(char::is_uppercase).count() > 3;
    let bold = if is_capitals { text.len() } else { paragraph.text.bold_length() };
    // A form's heading is often followed by a hint in brackets, which may be bold too.
    let is_short = |label: &str| {
        label.split_whitespace().count() <= MOST_WORDS && label.trim().chars().count() <= MOST_CHARS
    };
    let is_whole = text[bold..].trim().trim_matches(':').is_empty();
    let length = if is_whole && is_short(&text) {
        text.len()
    } else {
        text.find('(').filter(|at| text[..*at].trim_end().len() <= bold)?
    };
    let (label, rest) = (text[..length].trim(), text[length..].trim_end_matches(['.', ':', ' ']));
    let is_sentence = label.ends_with(['.', '!', '?', ',', '。']) || label.contains("___");
    let has_value =
        label.split_once(':').is_some_and(|(name, value)| !value.is_empty() && is_notice(name));
    (is_short(label)
        && label.contains(char::is_alphabetic)
        && (rest.is_empty() || rest.contains(')'))
        && !(is_sentence || has_value || has_checkbox(label)))
    .then_some(length)
}

pub(crate) fn is_notice(label: &str) -> bool {
    let label = label.trim_start().to_lowercase();
    ["note", "warning", "caution", "danger", "important", "tip"]
        .iter()
        .any(|it| label.starts_with(it))
}
