//! Diffs of texts for people, by line or by word.

use std::ops::Range;
use std::time::{Duration, Instant};

use cuddler_rules::printable;
use similar::algorithms::{Capture, Compact, Replace, myers};
use similar::{DiffOp, DiffTag};

/// Past this, a diff is coarser, but still right.
const MOST_TIME: Duration = Duration::from_secs(1);

/// The unchanged lines around a hunk.
const CONTEXT: usize = 2;

/// `similar`'s own entry points would compile each of its algorithms into every user's build.
fn operations(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut found = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + MOST_TIME);
    let Ok(()) = myers::diff_deadline(&mut found, old, 0..old.len(), new, 0..new.len(), deadline);
    found.into_inner().into_inner().into_ops()
}

/// The hunks of a unified diff, without its file header. Control characters are escaped.
pub(crate) fn unified(old: &str, new: &str) -> String {
    let old = Vec::from_iter(old.split_inclusive('\n'));
    let new = Vec::from_iter(new.split_inclusive('\n'));
    let mut text = String::new();
    for hunk in similar::group_diff_ops(operations(&old, &new), CONTEXT) {
        let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
        let before = hunk_range(first.old_range().start..last.old_range().end);
        let after = hunk_range(first.new_range().start..last.new_range().end);
        text += &format!("@@ -{before} +{after} @@\n");
        for operation in &hunk {
            for line in operation.iter_changes(&old, &new) {
                text += &format!("{}{}", line.tag(), line.value());
                if !text.ends_with('\n') {
                    text += "\n\\ No newline at end of file\n";
                }
            }
        }
    }
    printable::message(&text)
}

fn hunk_range(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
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
    let operations = operations(&old, &new);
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
