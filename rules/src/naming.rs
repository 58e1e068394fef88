//! How one name is derived from another. Emitted bytes depend on these, so they never change.

/// Splits at punctuation, before a capital that follows a small letter or digit, and before the
/// last capital of an acronym: `HTTPServer2Name` is `HTTP`, `Server2`, `Name`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let chars: Vec<(usize, char)> = run.char_indices().collect();
        let mut start = 0;
        for (index, &(offset, c)) in chars.iter().enumerate().skip(1) {
            let before_small = chars.get(index + 1).is_some_and(|next| next.1.is_lowercase());
            if c.is_uppercase() && (!chars[index - 1].1.is_uppercase() || before_small) {
                words.push(&run[start..offset]);
                start = offset;
            }
        }
        words.push(&run[start..]);
    }
    words
}

/// `CaptureContext` and `capture_context` become `capture-context`.
pub fn kebab_case(name: &str) -> String {
    words(name).join("-").to_lowercase()
}

/// `TechSupport` becomes `Tech support`. An acronym keeps its capitals.
pub fn sentence_case(name: &str) -> String {
    let is_acronym = |word: &str| word.chars().filter(|c| c.is_uppercase()).count() > 1;
    let words: Vec<String> = (words(name).into_iter())
        .map(|word| if is_acronym(word) { word.to_owned() } else { word.to_lowercase() })
        .collect();
    let sentence = words.join(" ");
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// The default output key of a question: `customer-name` becomes `customerName`.
pub fn output_key(id: &str) -> String {
    let mut key = String::with_capacity(id.len());
    let mut after_hyphen = false;
    for c in id.chars() {
        if c != '-' {
            key.push(if after_hyphen { c.to_ascii_uppercase() } else { c });
        }
        after_hyphen = c == '-';
    }
    key
}

/// The key of a question inside a group: `home` and `street` give `homeStreet`.
pub fn nested_key(group: &str, key: &str) -> String {
    format!("{group}{}", output_key(&format!("-{key}")))
}

/// The id of the yes/no question ahead of an optional one.
pub fn has_id(id: &str) -> String {
    format!("has-{id}")
}

/// What follows a round's number in the id of the question that asks for another.
pub const AGAIN: &str = "again";

/// The most rounds that a repeat may have. Each is written out.
pub const MOST_ROUNDS: usize = 100;

/// The id under which a feed lists a step's script.
pub fn asset_id(workflow: &str, step: &str) -> String {
    format!("{workflow}-{step}-script")
}

/// A 128-bit FNV-1a hash of the parts joined together, by which derived code finds repeated ids.
pub const fn fingerprint(mut parts: &[&str]) -> u128 {
    let mut hash: u128 = 0x6c62272e07bb014262b821756295c58d;
    while let [part, later @ ..] = parts {
        let mut rest = part.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = (hash ^ *byte as u128).wrapping_mul(0x1000000000000000000013b);
            rest = tail;
        }
        parts = later;
    }
    hash
}
