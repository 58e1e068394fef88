//! A passage as sentences of words. The few words of other languages that we know become English.

use crate::word_list::lists;
use std::borrow::Cow;
use std::ops::Range;

/// Searches within a sentence are not linear, so a longer one is cut.
const MOST_WORDS: usize = 200;

const CHINESE: [(&str, &str); 22] = [
    ("如果", "if"),
    ("若", "if"),
    ("否则", "otherwise"),
    ("则", "then"),
    ("请", "please"),
    ("跳转到", "go"),
    ("跳转至", "go"),
    ("跳到", "go"),
    ("跳至", "go"),
    ("转到", "go"),
    ("转至", "go"),
    ("返回", "go"),
    ("回到", "go"),
    ("跳过", "skip"),
    ("重复", "repeat"),
    ("直到", "until"),
    ("直至", "until"),
    ("步骤", "step"),
    ("第", "step"),
    ("至", "to"),
    ("到", "to"),
    ("并", "and"),
];

struct Word<'a> {
    /// In lower case. A mark of punctuation is a word too.
    key: Cow<'a, str>,
    bytes: Range<usize>,
    is_translated: bool,
}

pub(super) struct Sentence<'a> {
    passage: &'a str,
    words: Vec<Word<'a>>,
}

impl<'a> Sentence<'a> {
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    /// Empty beyond either end.
    pub(super) fn at(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| &word.key)
    }

    pub(super) fn before(&self, index: usize) -> &str {
        self.at(index.wrapping_sub(1))
    }

    pub(super) fn is(&self, index: usize, list: &str) -> bool {
        lists(list, self.at(index))
    }

    pub(super) fn find(&self, mut among: Range<usize>, list: &str) -> Option<usize> {
        among.find(|index| self.is(*index, list))
    }

    /// The first word from `index` on that is not in the list.
    pub(super) fn past(&self, mut index: usize, list: &str) -> usize {
        while self.is(index, list) {
            index += 1;
        }
        index
    }

    /// Whether there is punctuation at `index`, or nothing.
    pub(super) fn is_break(&self, index: usize) -> bool {
        !self.at(index).starts_with(char::is_alphanumeric)
    }

    pub(super) fn is_capitalised(&self, index: usize) -> bool {
        let word = self.words.get(index);
        word.is_some_and(|word| self.passage[word.bytes.start..].starts_with(char::is_uppercase))
    }

    pub(super) fn is_english(&self) -> bool {
        self.words.iter().all(|word| !word.is_translated)
    }

    pub(super) fn ends_with(&self, mark: &str) -> bool {
        self.before(self.len()) == mark
    }

    /// The source's own text of these words, without the punctuation around them.
    pub(super) fn text(&self, words: Range<usize>) -> &'a str {
        let end = words.end.min(self.len());
        if words.start >= end {
            return "";
        }
        // Quotation marks and signs are no words, so it reaches to the words on both sides.
        let from = self.words[words.start.saturating_sub(1)].bytes.clone();
        let from = if words.start == 0 { from.start } else { from.end };
        let to = self.words.get(end).map_or(self.words[end - 1].bytes.end, |it| it.bytes.start);
        let is_edge = |c: char| c.is_whitespace() || ",.;:!?，。；：？→–—".contains(c);
        let text = self.passage[from..to].trim_matches(is_edge).trim_end_matches(['(', ' ']);
        if text.contains('(') { text } else { text.trim_end_matches([')', '.']) }
    }

    pub(super) fn whole(&self) -> &'a str {
        self.text(0..self.len())
    }

    /// Whether the first of these words opens a new sentence, or another case of this one.
    fn ends_before(&self, rest: &[Word<'_>]) -> bool {
        let key = |index: usize| rest.get(index).map_or("", |word| &word.key);
        let (last, next) = (self.before(self.len()), &self.passage[rest[0].bytes.start..]);
        let is_spaced = !self.passage[..rest[0].bytes.start].ends_with(['.', '!', '?']);
        let is_abbreviation = last == "." && self.is(self.len().wrapping_sub(2), "g e vs approx");
        let opens_other_case = matches!(key(0), "otherwise" | "else")
            || key(0) == "if" && lists("yes no not so", key(1)) && key(2) != "already";
        match last {
            "" => false,
            "." | "!" | "?" => {
                let goes_on = next.starts_with(char::is_lowercase) && key(0) != "if";
                is_spaced && !is_abbreviation && !goes_on && key(0) != ")"
            }
            ";" => opens_other_case || key(0) == "if",
            "," | "(" | "-" | "or" | "but" if opens_other_case => self.len() > 2,
            "," | "or" | "but" if key(0) == "if" => {
                self.at(0) == "if" && self.find(0..self.len(), "step stop").is_some()
            }
            // Lines that end without a full stop run together.
            _ if next.starts_with("If ") || next.starts_with("Otherwise") => {
                self.len() > 2 && !self.is_break(self.len() - 1)
            }
            _ => self.len() >= MOST_WORDS,
        }
    }
}

pub(super) fn split(passage: &str) -> Vec<Sentence<'_>> {
    let mut words = words(passage).into_iter();
    let mut all = Vec::new();
    let mut sentence = Sentence { passage, words: Vec::new() };
    while !words.as_slice().is_empty() {
        if sentence.len() > MOST_WORDS || sentence.ends_before(words.as_slice()) {
            all.push(std::mem::replace(&mut sentence, Sentence { passage, words: Vec::new() }));
        }
        sentence.words.extend(words.next());
    }
    all.extend((sentence.len() > 0).then_some(sentence));
    all
}

fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (mut length, mut is_translated) = (first.len_utf8(), false);
        let key: Cow<'_, str> = if is_ideograph(first) {
            let known = CHINESE.iter().find(|(word, _)| rest.starts_with(word));
            (length, is_translated) = (known.map_or(length, |(word, _)| word.len()), true);
            known.map_or(&rest[..length], |(_, english)| english).into()
        } else if first.is_alphanumeric() {
            length = word_length(rest);
            let word = lower_case(&rest[..length]);
            // In mid-sentence these are other words: "the level falls", "se cierra".
            let is_ambiguous = lists("falls se", &rest[..length]);
            let english = translation(&word).filter(|_| !is_ambiguous);
            is_translated = english.is_some();
            english.map_or(word, Cow::from)
        } else if rest.starts_with("->") || rest.starts_with("=>") {
            length = 2;
            "→".into()
        } else {
            match first {
                // As in `a != b`, or in an address.
                '!' | '?' if rest[1..].starts_with(|c: char| c == '=' || c.is_alphanumeric()) => {
                    "".into()
                }
                '.' | '!' | '?' | ',' | ';' | ':' | '(' | ')' | '&' => rest[..1].into(),
                '-' | '–' | '—' | '~' | '～' => "-".into(),
                '→' | '⇒' | '➔' => "→".into(),
                '。' => ".".into(),
                '，' => ",".into(),
                '；' => ";".into(),
                '：' => ":".into(),
                '？' => "?".into(),
                _ => "".into(),
            }
        };
        if !key.is_empty() {
            words.push(Word { key, bytes: start..start + length, is_translated });
        }
        start += length;
    }
    words
}

fn is_ideograph(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

/// `don't`, `re-run`, `2.a` and `main.rs` are one word each, but `4-6` is three.
fn word_length(text: &str) -> usize {
    let is_part = |c: char| c.is_alphanumeric() && !is_ideograph(c);
    let mut previous = ' ';
    for (index, c) in text.char_indices() {
        let next = || text[index + c.len_utf8()..].chars().next().unwrap_or(' ');
        let goes_on = match c {
            '\'' | '’' | '-' => previous.is_alphabetic() && next().is_alphabetic(),
            '.' => is_part(next()) && (previous.is_numeric() || index > 1),
            '_' => true,
            _ => is_part(c),
        };
        if !goes_on {
            return index;
        }
        previous = c;
    }
    text.len()
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return word.into();
    }
    word.to_lowercase().replace('’', "'").into()
}

/// German, French, Spanish and Portuguese.
fn translation(word: &str) -> Option<&'static str> {
    Some(match word {
        "wenn" | "falls" | "si" | "s'il" | "se" | "sofern" => "if",
        "andernfalls" | "ansonsten" | "sonst" | "sinon" | "senão" => "otherwise",
        "ja" | "oui" | "sí" => "yes",
        "nein" => "no",
        "schritt" | "étape" | "l'étape" | "paso" | "passo" | "etapa" => "step",
        "schritte" | "étapes" | "pasos" | "passos" | "etapas" => "steps",
        "gehen" | "gehe" | "weiter" | "fahren" | "springen" | "kehren" | "zurück" | "passez"
        | "passer" | "allez" | "aller" | "revenez" | "retournez" | "vaya" | "pase" | "vuelva"
        | "volver" | "regrese" | "continúe" | "vá" | "volte" => "go",
        "überspringen" | "ignorez" | "omita" | "pule" => "skip",
        "wiederholen" | "wiederhole" | "répétez" | "répéter" | "repita" | "repetir" => "repeat",
        "und" => "and",
        _ => return None,
    })
}

/// A quick test that spares most passages from being split.
pub(super) fn may_branch(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_sign = |word: &str| {
        matches!(word, "if" | "unless" | "otherwise" | "else" | "case" | "event" | "yes" | "no")
            || matches!(word, "step" | "steps" | "go" | "goto" | "skip" | "jump" | "next")
            || matches!(word, "proceed" | "continue" | "repeat" | "over" | "beginning")
            || matches!(word, "stop" | "halt" | "abort" | "end" | "ends" | "procedure" | "done")
            || matches!(word, "nothing" | "finished" | "exit" | "workflow" | "process")
            || translation(word).is_some()
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_sign) || text.contains(['步', '若', '如', '否'])
}
