use cuddler::prelude::*;
use cuddler::run::{Run, Session};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::sample::{catalog_of, empty_step};
use serde_json::{Value, json};

use crate::assert_contains;

/// Count
#[derive(Step)]
struct Count {
    /// How many?
    items: u32,
    /// Count again?
    #[route(true => items, false => complete)]
    again: bool,
}

/// Restock
#[derive(Step)]
struct Restock {
    /// When?
    on: Date,
}

/// Stock
///
/// Keep the shelf full.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Stock(Count, #[cuddler(only_if(Count::items = ..5))] Restock);

#[test]
fn a_session_follows_loops_gates_and_going_back() -> Result<(), cuddler::Error> {
    let workflow = Stock::workflow();
    let mut session = Session::new(&workflow);
    assert_contains(session.answer("many").unwrap_err(), &["must be a number"]);
    [json!(2), json!("yes"), json!(9), json!("no")]
        .into_iter()
        .try_for_each(|value| session.answer(value))?;
    assert!(session.current().is_none());
    assert_eq!(session.outputs(), json!({"count": {"items": 9, "again": "no"}}));

    assert_eq!([session.back(), session.back()], [Some(json!("no")), Some(json!(9))]);
    [json!(3), json!("no"), json!("2027-01-31")]
        .into_iter()
        .try_for_each(|value| session.answer(value))?;
    let printed: Value = serde_json::from_str(&session.to_json()).unwrap();
    assert_eq!(Count::from_outputs(&printed["count"])?.items, 3);
    assert_eq!(Restock::from_outputs(&printed["restock"])?.on, date!("2027-01-31"));
    Ok(())
}

/// The answer that typing gives, and what the prompt said.
fn typed(question: impl Into<Question>, input: &str) -> (Value, String) {
    let (catalog, mut said) = (catalog_of([empty_step("s").ask(question)]), Vec::new());
    let answer = Run::new(&catalog, "flow")
        .unwrap()
        .prompts(input.as_bytes(), &mut said)
        .finish()
        .unwrap()
        .outputs()["s"]["q"]
        .take();
    (answer, String::from_utf8(said).unwrap())
}

#[test]
fn ordinary_spellings_work_at_a_prompt() {
    let of = |answer_type: AnswerType| {
        let options = [("mail", "E-mail"), ("chat", "Live chat, staffed"), ("no", "No")]
            .into_iter()
            .filter(|_| answer_type.has_options());
        Question::of_type(answer_type, id!("q"), "Q?").options(options)
    };
    for (answer_type, input, expected) in [
        (AnswerType::Percentage, "45 %", json!(45)),
        (AnswerType::Percentage, "12,5%", json!(12.5)),
        (AnswerType::Number, "-1,234.5", json!(-1234.5)),
        (AnswerType::Number, "1\u{a0}000 000", json!(1_000_000)),
        (AnswerType::SelectOne, " e-MAIL ", json!("mail")),
        (AnswerType::SelectOne, "2", json!("chat")),
        (AnswerType::SelectOne, "N", json!("no")),
        (AnswerType::SelectMany, "live chat, staffed; 1", json!(["mail", "chat"])),
        (AnswerType::SelectMany, "3 1", json!(["mail", "no"])),
        (AnswerType::SelectMany, "none", json!([])),
        (AnswerType::Date, "31/1/2027", json!("2027-01-31")),
        (AnswerType::Date, "March 2nd, 2027", json!("2027-03-02")),
        (AnswerType::LongText, "one\r\ntwo\r\n", json!("one\ntwo")),
    ] {
        assert_eq!(typed(of(answer_type), &format!("{input}\n")).0, expected, "{input}");
    }
    let (answer, said) = typed(of(AnswerType::Number).unit("mW"), "3 MW\n4 mW\n");
    assert_eq!(answer, 4);
    assert_contains(said, &["is not a number"]);
}

#[test]
fn what_is_ambiguous_or_wrong_is_asked_again() {
    let (answer, said) =
        typed(Question::date(id!("q"), "Q?"), ":back\n01/02/2027\n30.2.2027\n1 Feb 2027\n");
    assert_eq!(answer, "2027-02-01");
    assert_contains(said, &["first question", "could mean 2027-02-01 or 2027-01-02", "not a date"]);
    assert_contains(
        typed(Question::percentage(id!("q"), "Q?"), "1,234\n101\nNaN\n1\n").1,
        &["could mean", "from 0 to 100", "not a number"],
    );
    let by_value =
        Question::select_one(id!("q"), "Q\u{1b}[2J?").options([("2", "Low"), ("1", "High")]);
    let (answer, said) = typed(by_value, "1\n");
    assert!(answer == "1" && !said.contains('\u{1b}'));
}

#[test]
fn a_journal_cut_at_any_byte_resumes_without_asking_again() {
    let catalog =
        cuddler_tests::sample::catalog([Stock::workflow().into_builder()]).build().unwrap();
    let run = |folder: &std::path::Path, lines: &[&str]| {
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        Run::new(&catalog, "stock")
            .unwrap()
            .journal(folder)
            .prompts(input.as_bytes(), std::io::sink())
            .finish()
            .unwrap()
            .to_json()
    };
    let (whole, lines) = (scratch(), ["7", ":back", "-2.5", "no", "2027-01-31"]);
    let expected = run(whole.path(), &lines);
    let events = files::text(whole.path().join("events.jsonl"));
    for end in 0..events.len() {
        let (folder, kept) = (scratch(), &events[..end]);
        files::write(folder.path().join("events.jsonl"), kept);
        let recorded = events[..=end].matches('\n').count().saturating_sub(1).min(lines.len());
        assert_eq!(run(folder.path(), &lines[recorded..]), expected, "cut at {end}");
        assert!(files::text(folder.path().join("events.jsonl")).starts_with(kept));
        assert_eq!(run(folder.path(), &[]), expected, "cut at {end}, the second time");
    }
}
