//! Units of measurement, as the source writes them.

use super::sentence::{Sentence, Word, lists};

/// In lower case.
const SYMBOLS: &str = "mm cm m km µm μm um nm ft mg g kg µg μg ug ng lb lbs oz ml l µl μl ul dl \
    gal cc °c °f ºc ºf ℃ ℉ ° % pa kpa mpa hpa bar mbar psi psig mmhg torr v mv kv vdc vac ma w kw \
    kwh ω kω hz khz mhz rpm bpm ms s sec min h hr hrs ppm ppb ntu cfu db lux mol mmol n·m kb mb gb \
    tb usd eur gbp $ € £ m² m³ cm² cm³ mph lpm gpm cfm µs μs";
/// In the singular.
const NAMES: &str = "millimetre millimeter centimetre centimeter metre meter kilometre kilometer \
    micron inch inches foot feet mile milligram gram kilogram microgram tonne ton pound ounce \
    millilitre milliliter microlitre microliter litre liter gallon degree celsius centigrade \
    fahrenheit kelvin percent volt millivolt amp ampere milliamp watt ohm hertz newton pascal \
    millisecond second minute hour day week month year byte kilobyte megabyte gigabyte dollar \
    euro decibel";

fn is_unit(text: &str) -> bool {
    let is_simple = |part: &str| {
        lists(SYMBOLS, part) || lists(NAMES, part) || lists(NAMES, part.trim_end_matches('s'))
    };
    matches!(text, "A" | "C" | "F" | "K" | "N")
        || text.len() < 24 && text.to_lowercase().split('/').all(is_simple)
}

/// The unit that these words start with, such as "mm" or "degrees Celsius".
fn leading(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Option<String> {
    let mut count = usize::from(is_unit(words.first()?.text));
    while count > 0 && words[count - 1].mark.is_none() {
        match &words[count..] {
            [next, ..] if words[count - 1].is("degree degrees °") && is_unit(next.text) => {
                count += 1
            }
            [per, next, ..] if per.is("per") && is_unit(next.text) => count += 2,
            _ => break,
        }
    }
    (count > 0).then(|| sentence.quote(&words[..count]).into())
}

/// The unit in "in mm", "(mm)" or "to the nearest 0.1 g".
pub(super) fn named(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Option<String> {
    for (index, word) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        let unit = if let Some(remark) = word.remark() {
            let inner = Sentence::new(remark.strip_prefix("in ").unwrap_or(remark));
            leading(&inner, &inner.words).filter(|unit| remark.ends_with(unit) && unit != "s")
        } else if word.is("in") {
            leading(sentence, rest)
        } else if word.is("nearest") {
            leading(sentence, rest).or_else(|| after_number(sentence, rest))
        } else {
            None
        };
        if unit.is_some() {
            return unit;
        }
    }
    None
}

/// The unit in "2 to 8 °C" or "10mm". There is none if the numbers have different ones.
pub(super) fn after_number(sentence: &Sentence<'_>, words: &[Word<'_>]) -> Option<String> {
    let mut found = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(last_digit) = word.text.rfind(|c: char| c.is_ascii_digit()) else { continue };
        match &word.text[last_digit + 1..] {
            "" => found.extend(leading(sentence, &words[index + 1..])),
            suffix if is_unit(suffix) => found.push(suffix.into()),
            _ => {}
        }
    }
    found.dedup();
    // In "500 g ± 2%" the reading is not in percent.
    found.pop().filter(|_| found.is_empty())
}

/// The unit in the label of a blank, as in "Mass (kg)", "Mass in kg" or "Mass: ___ kg".
pub(crate) fn of_label(label: &str) -> Option<String> {
    match label.rsplit_once("___") {
        Some((_, after)) => {
            Some(after.trim_matches([' ', '.'])).filter(|it| is_unit(it)).map(Into::into)
        }
        None => {
            let sentence = Sentence::new(label);
            named(&sentence, &sentence.words)
        }
    }
}
