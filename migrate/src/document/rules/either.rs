//! Questions that name their own answers: "Was this paid by card or out of pocket?"

const PAIRS: [&str; 12] = [
    "internal external",
    "new existing",
    "new used",
    "on off",
    "open closed",
    "left right",
    "domestic international",
    "full partial",
    "major minor",
    "permanent temporary",
    "planned unplanned",
    "public private",
];
const MOST_WORDS: usize = 5;

/// `None` where "or" may as well ask about both at once, as in "Are there leaks or cracks?"
pub(super) fn options(question: &str) -> Option<Vec<String>> {
    let question = question.rsplit(". ").next()?.trim_end_matches(['?', '？', ' ']);
    let (before, last) = question.split_once(" or ")?;
    let says = |list: &[&str]| {
        question.split(' ').any(|word| list.contains(&word.to_lowercase().as_str()))
    };
    if last.contains(" or ")
        || last.contains(',')
        || says(&["any", "ever", "there", "not", "either", "why", "what"])
    {
        return None;
    }
    let before = before.trim_end_matches(',');
    let listed = match before.split_once(": ") {
        Some((_, listed)) => listed,
        None => alternatives(before, last)?,
    };
    let options: Vec<String> =
        listed.split(", ").chain([last]).map(|it| it.trim().into()).collect();
    let is_short = |option: &String| (1..=MOST_WORDS).contains(&option.split_whitespace().count());
    options.iter().all(is_short).then_some(options)
}

/// The end of `before` that stands on a par with `last`.
fn alternatives<'a>(before: &'a str, last: &str) -> Option<&'a str> {
    let word = before.rsplit(' ').next()?;
    if PAIRS.contains(&format!("{word} {last}").as_str())
        || PAIRS.contains(&format!("{last} {word}").as_str())
    {
        return Some(word);
    }
    let opener = last.split(' ').next()?;
    let head = before.split(", ").next()?;
    // "By post or by hand", "a repair or a replacement"
    if ["by", "via", "in", "on", "at", "from", "to", "a", "an"].contains(&opener) {
        let article = || {
            head.rfind(" a ")
                .or(head.rfind(" an "))
                .filter(|_| opener.starts_with('a') && opener != "at")
        };
        if let Some(start) = head.rfind(&format!(" {opener} ")).or_else(article) {
            let is_about_kind =
                !opener.starts_with('a') || ["Is ", "Was "].iter().any(|it| before.starts_with(it));
            return is_about_kind.then(|| &before[start + 1..]);
        }
    }
    let start = [" by ", " via "].iter().find_map(|word| Some(head.rfind(word)? + word.len()))?;
    // "Approved by the owner or a deputy" names who may, and asks for neither.
    let listed = &before[start..];
    (!["the ", "a ", "an ", "your "].iter().any(|article| listed.starts_with(article)))
        .then_some(listed)
}
