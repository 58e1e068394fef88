//! Raised and lowered text as plain text, so that 10⁶ never reads as 106.

/// Where text stands against its line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    Raised,
    Lowered,
}

const PLAIN: &str = "0123456789+-−–=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

impl Script {
    /// Unicode's own characters where it has them all, else `^(text)` or `_(text)`. Neighbouring
    /// runs are joined before they come here.
    pub(crate) fn write(self, text: &str) -> String {
        let core = text.trim();
        if core.is_empty() || self.means_the_same_on_the_line(core) {
            return text.to_owned();
        }
        let (before, after) = text.split_once(core).unwrap_or_default();
        let sign = match self {
            Script::Raised => '^',
            Script::Lowered => '_',
        };
        match self.characters(core) {
            Some(characters) => format!("{before}{characters}{after}"),
            None => format!("{before}{sign}({core}){after}"),
        }
    }

    /// The endings of 1st and 2nd, and signs that stand high by themselves.
    fn means_the_same_on_the_line(self, text: &str) -> bool {
        let is_ending = ["st", "nd", "rd", "th", "TM"].contains(&text);
        let is_high = text.chars().all(|c| "®™©°º*†‡′″'’.,".contains(c) || RAISED.contains(c));
        self == Script::Raised && (is_ending || is_high)
    }

    fn characters(self, text: &str) -> Option<String> {
        let forms = match self {
            Script::Raised => RAISED,
            Script::Lowered => LOWERED,
        };
        let mut written = String::new();
        for character in text.chars() {
            let at = PLAIN.chars().position(|plain| plain == character)?;
            written.extend(forms.chars().nth(at));
        }
        Some(written)
    }
}
