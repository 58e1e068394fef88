//! "Did you mean …?"

/// The candidate that `word` most likely misspells.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The caps keep a file with many faults among many candidates from taking quadratic time.
    const LONGEST_WORD: usize = 80;
    const MOST_CANDIDATES: usize = 200;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let limit = (word.len() / 3).max(1);
    (candidates.into_iter().take(MOST_CANDIDATES))
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= limit)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Advice for an unknown `word`: the closest candidate, or else the first few.
pub fn advice<'a, I>(word: &str, candidates: I) -> String
where
    I: IntoIterator<Item = &'a str, IntoIter: Clone>,
{
    let candidates = candidates.into_iter();
    match closest(word, candidates.clone()) {
        Some(candidate) => format!("did you mean `{candidate}`?"),
        None => expected(candidates),
    }
}

/// The first few candidates, as what was expected.
pub fn expected<'a>(mut candidates: impl Iterator<Item = &'a str>) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = candidates.by_ref().take(SHOWN).map(|c| format!("`{c}`")).collect();
    match (shown.as_slice(), candidates.next()) {
        ([], _) => "there is nothing that it could name".into(),
        ([only], _) => format!("expected {only}"),
        (_, None) => format!("expected one of {}", shown.join(", ")),
        (_, Some(_)) => format!("expected one of {}, …", shown.join(", ")),
    }
}

/// A user's text in backticks, made safe and short enough for a message.
pub fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(100);
    format!("`{}{}`", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
        .replace("\\'", "'")
}
