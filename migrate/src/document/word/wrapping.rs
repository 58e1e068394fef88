//! Joins sentences that were broken by hand.

use super::piece::{Paragraph, Piece, Role};

pub(crate) fn joined(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined = Vec::with_capacity(pieces.len());
    let mut ending = Ending::default();
    for piece in pieces {
        let Piece::Paragraph(next) = piece else {
            joined.push(piece);
            continue;
        };
        let before = std::mem::replace(&mut ending, Ending::of(&next));
        match joined.last_mut() {
            Some(Piece::Paragraph(last)) if before.runs_into(&next) => last.text.join(next.text),
            _ => joined.push(Piece::Paragraph(next)),
        }
    }
    joined
}

/// How a line ends.
#[derive(Default)]
struct Ending {
    /// It is about as wide as a page, and stops in the middle of a sentence.
    is_full: bool,
    is_open: bool,
}

impl Ending {
    fn of(line: &Paragraph) -> Self {
        const FULL_LINE: usize = 45;
        let text = line.text.raw();
        let is_open = !text.trim_end().ends_with(['.', ':', '!', '?', '。', '：', '_', '☐']);
        let is_full = is_open && line.role == Role::Body && text.chars().count() >= FULL_LINE;
        Self { is_full, is_open }
    }

    fn runs_into(&self, next: &Paragraph) -> bool {
        let text = next.text.raw();
        let word = text.split_whitespace().next().unwrap_or_default();
        let is_address = word.contains("://") || word.contains('@') || word.starts_with("www.");
        let goes_on = word.starts_with(char::is_lowercase) && !is_address;
        match next.role {
            _ if next.marker.is_some() => false,
            Role::Body => goes_on && (self.is_full || (next.follows_break && self.is_open)),
            _ => next.follows_break,
        }
    }
}
