//! Labels that are set downwards, one letter to a line.

use std::collections::{BTreeMap, HashSet};

use crate::document::pdf::page::Page;

/// Moves them to the page's side text, so that their letters join no line.
pub(super) fn set_aside(page: &mut Page) {
    let mut columns = BTreeMap::<i32, Vec<(usize, char)>>::new();
    for (index, span) in page.spans.iter().enumerate() {
        if let Some(letter) = span.text.trim().parse().ok().filter(char::is_ascii_alphabetic) {
            columns.entry(span.left.round() as i32).or_default().push((index, letter));
        }
    }
    // Centred letters start a little apart.
    let mut stacks: Vec<Vec<(usize, char)>> = Vec::new();
    let mut last = i32::MIN;
    for (left, letters) in columns {
        match stacks.last_mut() {
            Some(stack) if left <= last + 3 => stack.extend(letters),
            _ => stacks.push(letters),
        }
        last = left;
    }

    let mut taken = HashSet::new();
    for mut stack in stacks {
        let span = |(index, _): &(usize, char)| &page.spans[*index];
        stack.sort_by(|a, b| span(b).y.total_cmp(&span(a).y));
        for letters in stack.chunk_by(|a, b| span(a).y - span(b).y < 1.35 * span(a).size) {
            let word: String = letters.iter().map(|(_, letter)| letter).collect();
            if is_word(&word) {
                page.side_text.push(word);
                taken.extend(letters.iter().map(|(index, _)| *index));
            }
        }
    }
    let mut indices = 0..;
    page.spans.retain(|_| indices.next().is_some_and(|index| !taken.contains(&index)));
}

/// Not the letters of a list, nor a column of Y and N.
fn is_word(letters: &str) -> bool {
    let distinct = letters.bytes().collect::<HashSet<_>>().len();
    let least = if letters.contains(char::is_lowercase) { 3 } else { 5 };
    letters.len() >= 4 && distinct >= least && !letters.to_lowercase().as_bytes().is_sorted()
}
