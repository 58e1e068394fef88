//! JSON Schema has no bounds for dates, and need not assert formats, so both become patterns.

/// Every real date, leap years included.
pub(in crate::answers) const ANY: &str = concat!(
    "^(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)",
    "|(?:[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)$"
);

/// Matches `date` and every later one: those that share a prefix with it, then have a higher digit.
pub(super) fn from(date: &str) -> String {
    let later = (date.bytes().enumerate())
        .filter(|(_, digit)| (b'0'..=b'8').contains(digit))
        .map(|(index, digit)| format!("{}[{}-9]", &date[..index], char::from(digit + 1)));
    format!("^(?:{})", later.chain([date.to_owned()]).collect::<Vec<_>>().join("|"))
}
