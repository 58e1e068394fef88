//! Diffs of texts for people, by line or by word.

use std::time::{Duration, Instant};

use cuddler_rules::printable;
use similar::{Algorithm, DiffTag};

/// Past this, a diff is coarser, but still right.
const MOST_TIME: Duration = Duration::from_secs(1);

/// The hunks of a unified diff, without its file header. Control characters are escaped.
pub(crate) fn unified(old: &str, new: &str) -> String {
    let diff = similar::TextDiff::configure().timeout(MOST_TIME).diff_lines(old, new);
    printable::message(&diff.unified_diff().context_radius(2).to_string())
}

/// A stretch of two texts.
pub(crate) enum Stretch {
    Same(String),
    /// One of the two may be empty.
    Replaced {
        old: String,
        new: String,
    },
}

/// Both texts in full, cut where their words start and cease to differ.
pub(crate) fn by_word(old: &str, new: &str) -> Vec<Stretch> {
    let (old, new) = (Vec::from_iter(tokens(old)), Vec::from_iter(tokens(new)));
    let deadline = Some(Instant::now() + MOST_TIME);
    let operations = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    let mut stretches = Vec::new();
    for (index, operation) in operations.iter().enumerate() {
        let (before, after) =
            (old[operation.old_range()].concat(), new[operation.new_range()].concat());
        // A space that two changed words share would cut one change into many.
        let is_gap = before == " " && index > 0 && index + 1 < operations.len();
        if operation.tag() == DiffTag::Equal && !is_gap {
            stretches.push(Stretch::Same(before));
        } else if let Some(Stretch::Replaced { old, new }) = stretches.last_mut() {
            old.push_str(&before);
            new.push_str(&after);
        } else {
            stretches.push(Stretch::Replaced { old: before, new: after });
        }
    }
    stretches
}

/// The words of a text, and each character between them. In a script that has no spaces, each
/// character is a word.
pub(crate) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut chars = text.char_indices();
        let is_word = is_part_of_word(chars.next()?.1);
        let goes_on = |c: char| is_mark(c) || (is_word && is_part_of_word(c));
        let end = chars.find(|&(_, c)| !goes_on(c)).map_or(text.len(), |(end, _)| end);
        let token;
        (token, text) = text.split_at(end);
        Some(token)
    })
}

fn is_part_of_word(c: char) -> bool {
    let has_no_spaces = matches!(c,
        '\u{e00}'..='\u{109f}' // Thai, Lao, Tibetan and Burmese
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' // Han and kana
        | '\u{20000}'..='\u{3ffff}'
    );
    c.is_alphanumeric() && !has_no_spaces
}

/// Whether it is drawn as one with the character before it.
fn is_mark(c: char) -> bool {
    matches!(c,
        '\u{300}'..='\u{36f}' | '\u{e31}' | '\u{e34}'..='\u{e3a}' | '\u{e47}'..='\u{e4e}'
        | '\u{200d}' | '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}'
    )
}
