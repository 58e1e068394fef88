//! The version that a source gives itself.

use cuddler::Version;

const LABELS: &str = "version|version no|version number|version #|ver|revision|revision no|\
    revision number|revision #|rev|rev no|rev #|document version|doc version|document revision|\
    sop version|procedure version|protocol version|current version|versión|versão|版本";

pub(crate) fn is_label(label: &str) -> bool {
    let label = label.trim().trim_end_matches([':', '.']).to_lowercase().replace('.', "");
    LABELS.split('|').any(|entry| entry == label)
}

/// The version that a text starts with, such as `3.2`, `v3` or `Rev. 03`. A date is none.
pub(crate) fn leading(text: &str) -> Option<Version> {
    let text =
        text[..text.floor_char_boundary(40)].trim_matches([' ', '"', '\'', '[']).to_lowercase();
    let prefixes = ["version", "revision", "rev", "ver", "v"];
    let rest = prefixes.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(&text);
    let mut words = rest.trim_start_matches(['.', ' ']).split([' ', ':', ',', ';', ']', '"']);
    let number = words.next()?.trim_end_matches('.');
    let is_day = words.next().is_some_and(|word| {
        let months = "jan feb mar apr may jun jul aug sep oct nov dec".split(' ');
        !number.contains('.') && months.into_iter().any(|month| word.starts_with(month))
    });
    let mut parts = Vec::new();
    for part in number.split('.') {
        let is_digits = part.len() <= 3 && part.bytes().all(|byte| byte.is_ascii_digit());
        parts.push(part.parse::<u64>().ok().filter(|_| is_digits)?);
    }
    let part = |index: usize| parts.get(index).copied().unwrap_or(0);
    (parts.len() <= 3 && !is_day && parts.iter().any(|part| *part > 0))
        .then(|| Version::new(part(0), part(1), part(2)))
}

/// The version in a line such as `Version: 3.2` or `Revision 2`.
pub(crate) fn stated(line: &str) -> Option<Version> {
    let at = line.find(|c: char| c == ':' || c.is_ascii_digit())?;
    let label = line[..at].trim_end().trim_end_matches(" v");
    leading(line[at..].trim_start_matches(':')).filter(|_| is_label(label))
}
