//! A reader who follows a Markdown page by its words must be asked what a session asks.

use std::collections::{BTreeSet, HashMap};

use cuddler::builder::QuestionBuilder;
use cuddler::prelude::*;
use cuddler::run::Session;
use cuddler::{AnswerType, Comparison, Condition, Guidance, Rule};
use cuddler_tests::plan::{Dice, dice};
use cuddler_tests::random::seeded;
use cuddler_tests::sample::{self, empty_step, id};
use proptest::prelude::*;
use serde_json::json;

const LAYERS: usize = 7;
const VALUES: [&str; 3] = ["a", "b", "c"];

fn is_many(layer: usize) -> bool {
    layer % 3 == 1
}

/// Each layer is one question in up to three copies, with up to three gates ahead of it.
fn catalog(dice: &mut Dice) -> Catalog {
    let mut wanted = BTreeSet::from([(0, 3)]);
    let mut questions: Vec<QuestionBuilder> = Vec::new();
    let mut asked = Vec::new();
    while let Some((layer, slot)) = wanted.pop_first() {
        let mut target = |dice: &mut Dice| {
            let is_gate = slot < 3;
            let to = layer + usize::from(!is_gate || dice.one_in(2)) + usize::from(dice.one_in(4));
            if !is_gate && layer > 0 && dice.one_in(20) {
                return Next::goto(id("n0-3"));
            }
            let slot = if to > layer && dice.one_in(3) { dice.below(3) } else { 3 + dice.below(3) };
            if to >= LAYERS {
                return Next::Complete;
            }
            wanted.insert((to, slot));
            Next::goto(id(format!("n{to}-{slot}")))
        };
        let name = id(format!("n{layer}-{slot}"));
        let mut question;
        if slot < 3 {
            let (source, read): &(usize, Id) = &asked[dice.below(2).min(asked.len() - 1)];
            let value = VALUES[dice.below(2)];
            let test = if is_many(*source) {
                json!({"includes": [value]})
            } else {
                json!({"equals": value})
            };
            let input =
                json!({"onlyIf": {"stepId": "s", "questionId": read.as_str(), "anyOf": [test]}});
            question = Question::of_type(AnswerType::SelectOne, name, "A gate?")
                .options([("yes", "Yes"), ("no", "No")])
                .guidance(Guidance::new("Do not ask the user.", input.to_string(), "yes or no"))
                .when(Condition::new(Comparison::Equals, "no"), target(dice));
        } else {
            let kind = if is_many(layer) { AnswerType::SelectMany } else { AnswerType::SelectOne };
            question = Question::of_type(kind, name.clone(), format!("Q{layer}"))
                .options(VALUES.map(|value| (value, value)))
                .output_key(format!("q{layer}"));
            for rule in 0..dice.below(if is_many(layer) { 5 } else { 3 }) {
                let condition = match rule {
                    _ if !is_many(layer) => Condition::new(Comparison::Equals, VALUES[rule]),
                    0 => Condition::new(Comparison::Includes, "a").and(Comparison::Includes, "c"),
                    _ => Condition::new(Comparison::Includes, VALUES[rule - 1]),
                };
                question = question.when(condition, target(dice));
            }
            asked.push((layer, name));
        }
        questions.push(question.otherwise(target(dice)));
    }
    let draft = sample::catalog([sample::workflow("flow", [empty_step("s").ask_all(questions)])]);
    Rule::ALL.iter().fold(draft, |draft, &rule| draft.allow(rule)).build().unwrap()
}

struct Card<'a> {
    anchor: &'a str,
    /// `None` for a branch.
    title: Option<&'a str>,
    lines: Vec<&'a str>,
}

fn cards(page: &str) -> Vec<Card<'_>> {
    let mut cards = Vec::new();
    for part in page.split("### <a id=\"").skip(1) {
        let mut lines = part.lines().filter(|line| !line.is_empty());
        let heading = lines.next().unwrap();
        let title = heading.rsplit(' ').next().filter(|word| word.starts_with('Q'));
        cards.push(Card {
            anchor: heading.split('"').next().unwrap(),
            title,
            lines: lines.collect(),
        });
    }
    cards
}

/// The last answer to each title.
type Answers = HashMap<String, Vec<&'static str>>;

struct Sentence<'a> {
    words: Vec<String>,
    answers: &'a Answers,
    /// What a test without a subject is about.
    subject: String,
}

fn holds(text: &str, subject: &str, answers: &Answers) -> bool {
    let mut words = Vec::new();
    let spaced = text.replace("](#", " #").replace('(', " ( ").replace(')', " ) ");
    let mut parts = spaced.split_whitespace().peekable();
    while let Some(part) = parts.next() {
        if part.starts_with('#') {
            parts.next();
        } else if part == "(" && parts.next_if(|next| next.starts_with("1.")).is_some() {
            parts.find(|&part| part == ")");
        } else {
            words.push(part.trim_matches(|c: char| "[*“”.,:".contains(c)).to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words.reverse();
    let mut sentence = Sentence { words, answers, subject: subject.to_lowercase() };
    let holds = sentence.any();
    assert_eq!(sentence.words, [""; 0], "in {text}");
    holds
}

impl Sentence<'_> {
    fn take(&mut self, word: &str) -> bool {
        self.words.pop_if(|next| next == word).is_some()
    }

    /// Takes a word that joins one value to the next.
    fn take_joint(&mut self, word: &str) -> bool {
        matches!(&self.words[..], [.., value, _] if VALUES.contains(&value.as_str()))
            && self.take(word)
    }

    fn any(&mut self) -> bool {
        let mut holds = self.all();
        while self.take("or") {
            holds |= self.all();
        }
        holds
    }

    fn all(&mut self) -> bool {
        let mut holds = self.test();
        while self.take("and") {
            holds &= self.test();
        }
        holds
    }

    fn test(&mut self) -> bool {
        if self.take("not") {
            return !self.test();
        }
        if self.take("(") {
            let holds = self.any();
            assert!(self.take(")"));
            return holds;
        }
        let subject =
            self.words.pop_if(|word| word.starts_with('q')).unwrap_or(self.subject.clone());
        let answer = self.answers.get(&subject);
        if self.take("was") && self.take("asked") {
            return answer.is_some();
        }
        if self.take("any") && self.take("other") && self.take("answer") {
            return true;
        }
        let mut is_denied = false;
        for word in ["is", "does", "not", "include", "includes", "neither"] {
            is_denied |= self.take(word) && word.starts_with('n');
        }
        let mut holds = false;
        loop {
            let mut has_all = true;
            loop {
                let value = self.words.pop().unwrap();
                has_all &= answer.is_some_and(|answer| answer.contains(&value.as_str()));
                if !self.take_joint("and") {
                    break;
                }
            }
            holds |= has_all;
            if !self.take_joint("or") && !self.take_joint("nor") {
                return holds != is_denied;
            }
        }
    }
}

/// The card that some words lead to.
fn target(cards: &[Card<'_>], words: &str, at: usize) -> usize {
    match words.rsplit_once("](#") {
        Some((_, link)) => {
            cards.iter().position(|card| link.starts_with(&format!("{})", card.anchor))).unwrap()
        }
        None if words.contains("again") => at,
        None if words.contains("is skipped") => at + 1,
        None => cards.len(),
    }
}

fn way_out(cards: &[Card<'_>], at: usize, answers: &Answers) -> usize {
    let (subject, mut is_in_case) = (cards[at].title.unwrap_or_default(), true);
    let fits = |words: &str| match words.strip_prefix("**If** ") {
        Some(condition) => holds(condition, "", answers),
        None if ["Then", "Otherwise"].contains(&words) || words.starts_with("**In any") => true,
        None => holds(words, subject, answers),
    };
    for line in &cards[at].lines {
        if let Some((words, onward)) = line.strip_prefix("- ").and_then(|way| way.split_once(" → "))
        {
            if (is_in_case || words.starts_with("**")) && fits(words) {
                return target(cards, onward, at);
            }
        } else if line.starts_with("**I") {
            is_in_case = fits(line);
        }
    }
    assert!(cards[at].lines.iter().all(|line| !line.contains('→')), "no way fits");
    at + 1
}

fn follow(catalog: &Catalog, page: &str, dice: &mut Dice) {
    let (cards, mut session) = (cards(page), Session::new(&catalog.workflows()[0]));
    let (mut at, mut answers, mut has_looped) = (0, Answers::new(), false);
    let mut seen = vec![false; cards.len()];
    'cards: for _ in 0..60 {
        let Some(card) = cards.get(at) else { break };
        for line in card.lines.iter().filter_map(|line| line.strip_prefix("**Only if** ")) {
            match line.split_once(" Otherwise ") {
                Some((condition, onward)) if !holds(condition, "", &answers) => {
                    at = target(&cards, onward, at);
                    continue 'cards;
                }
                Some(_) => {}
                None => assert!(holds(line, "", &answers), "{line} with {answers:?} in {page}"),
            }
        }
        if let Some(title) = card.title {
            let asked = session.current().map(|(_, question)| question.title().to_owned());
            assert_eq!(asked.as_deref(), Some(title), "{answers:?} in {page}");
            let mut chosen = vec![VALUES[dice.below(3)]];
            if is_many(title[1..].parse().unwrap()) {
                chosen = Vec::from_iter(VALUES.into_iter().filter(|_| dice.one_in(2)));
                session.answer(json!(chosen)).unwrap();
            } else {
                session.answer(chosen[0]).unwrap();
            }
            answers.insert(title.to_lowercase(), chosen);
            seen[at] = true;
        }
        at = way_out(&cards, at, &answers);
        has_looped |= seen.get(at) == Some(&true);
    }
    if at == cards.len() {
        assert!(session.current().is_none(), "{answers:?} in {page}");
    }
    for (card, _) in cards.iter().zip(seen).filter(|(_, seen)| !seen && !has_looped) {
        let lines = card.lines.iter().filter(|line| !line.contains(" Otherwise "));
        for line in lines.filter_map(|line| line.strip_prefix("**Only if** ")) {
            assert!(!holds(line, "", &answers), "{line} is not enough: {answers:?} in {page}");
        }
    }
}

fn cases() -> u32 {
    std::env::var("PAGES_CASES").map_or(100, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn a_page_allows_just_the_paths_that_its_step_does(mut dice in dice()) {
        let catalog = catalog(&mut dice);
        let page = super::markdown(&catalog);
        prop_assert!(!page.contains("A gate?"));
        for _ in 0..20 {
            follow(&catalog, &page, &mut dice);
        }
    }
}
