//! Numbers as people write them.

/// A number with more digits than this keeps its power of ten.
const MOST_DIGITS: i64 = 30;

/// A JSON number without its exponent: `2.5e-7` is `0.00000025`. Any other text stays as it is.
pub(super) fn number(spelling: &str) -> String {
    let Some((mantissa, exponent)) = spelling.split_once(['e', 'E']) else {
        return spelling.to_owned();
    };
    let exponent = match exponent.parse::<i64>() {
        Ok(exponent) if (-MOST_DIGITS..=MOST_DIGITS).contains(&exponent) => exponent,
        _ => return format!("{mantissa} × 10^{}", exponent.trim_start_matches('+')),
    };
    let (sign, mantissa) = mantissa.split_at(usize::from(mantissa.starts_with('-')));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = "0".repeat(MOST_DIGITS as usize);
    let digits = format!("{zeros}{whole}{fraction}{zeros}");
    let (whole, fraction) = digits.split_at(whole.len() + (MOST_DIGITS + exponent) as usize);
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));

    let mut words = String::from(sign);
    if whole.is_empty() {
        words.push('0');
    }
    for (index, digit) in whole.char_indices() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            words.push(',');
        }
        words.push(digit);
    }
    if !fraction.is_empty() {
        words.extend([".", fraction]);
    }
    words
}
