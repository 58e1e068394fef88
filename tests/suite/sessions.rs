//! A session as a service holds it: typed answers, saving and resuming, and a model's replies.

#[allow(dead_code, unreachable_pub, clippy::duplicate_mod)]
#[path = "../../examples/service/main.rs"]
mod service;

use std::error::Error as _;
use std::num::NonZeroU32;
use std::path::PathBuf;

use cuddler::prelude::*;
use cuddler::run::{Reply, Run, SavedSession, Session, Worker};
use cuddler::{Error, ErrorKind};
use cuddler_tests::assert_contains;
use cuddler_tests::authored::Procedure;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::golden::assert_pinned;
use cuddler_tests::outside::checkout;
use cuddler_tests::plan::dice;
use cuddler_tests::random::seeded;
use cuddler_tests::sample::{self, catalog_of, empty_step, step};
use proptest::test_runner::TestCaseError;
use serde_json::{Value, json};

#[derive(Choice, Debug, PartialEq)]
enum Peril {
    Fire,
    Theft,
}

struct Email(String);

impl cuddler::Answer for Email {
    type Base = String;

    fn from_answer(text: String) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self(text))
    }

    fn to_answer(&self) -> String {
        self.0.clone()
    }
}

/// Report
#[derive(Step)]
struct Report {
    /// How many items?
    #[cuddler(range = 1..=5000)]
    items: u32,
    /// What happened?
    perils: Vec<Peril>,
    /// Is that wrong?
    #[route(true => items, false => complete)]
    wrong: bool,
}

/// Police
#[derive(Step)]
struct Police {
    /// When did you call?
    on: Date,
    /// What came first?
    first: Peril,
    /// What share is lost?
    share: Percentage,
    /// What did you say?
    story: LongText,
    /// Where do we write?
    email: Email,
}

/// Claim
///
/// Settle one claim.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Claim {
    report: Report,
    #[cuddler(only_if(report.perils = Peril::Theft))]
    police: Option<Police>,
}

/// Survey
///
/// Count a loss.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Survey(Report);

/// Insurance
///
/// How we handle claims.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct Insurance(Claim, Survey);

fn start(catalog: &Catalog) -> Session<'_> {
    Session::new(&catalog.workflows()[0])
}

fn resumed<'a>(session: &Session<'_>, catalog: &'a Catalog) -> Session<'a> {
    let text = session.save(catalog).unwrap().to_json();
    Session::resume(catalog, &SavedSession::from_json(text).unwrap()).unwrap()
}

fn history(session: &Session<'_>) -> Vec<String> {
    session
        .history()
        .map(|it| format!("{}/{} {}", it.step().id(), it.question().id(), it.value()))
        .collect()
}

/// After a loop and a gate, with a conversation and a failed attempt at the current question.
fn under_way(catalog: &Catalog) -> Session<'_> {
    let mut session = start(catalog);
    for typed in ["2", "fire", "y", "3", "theft", "n"] {
        session.answer_text(typed).unwrap();
    }
    session.say("On Monday.").unwrap();
    assert_eq!(session.reply(json!({"ask": "Which?"})).unwrap(), Reply::Asked("Which?".into()));
    session.say("The first of February.").unwrap();
    assert!(matches!(session.reply("soon").unwrap(), Reply::Rejected(_)));
    session
}

#[test]
fn typed_answers_end_in_the_workflows_type() -> Result<(), Error> {
    let catalog = Insurance::catalog();
    let mut session = start(&catalog);
    session.answer_typed(2_u8)?;
    session.answer_typed(vec![Peril::Fire, Peril::Theft])?;
    session.answer(false)?;
    assert_contains(session.finish::<Claim>().err().unwrap(), &["not finished", "claim/police/on"]);
    session.answer_typed(date!("2027-01-31"))?;
    assert_contains(session.answer_typed(true).unwrap_err(), &["no option \"yes\""]);
    session.answer_typed(Peril::Theft)?;
    session.answer_typed(Percentage::new(12.5).unwrap())?;
    assert_contains(session.answer_typed(Peril::Fire).unwrap_err(), &["needs a long-text answer"]);
    session.answer_typed(LongText::from("It\nwent."))?;
    session.answer_typed(Email("desk@example.org".into()))?;

    let Claim { report, police } = session.finish()?;
    let police = police.unwrap();
    assert_eq!((report.items, report.wrong, police.first), (2, false, Peril::Theft));
    assert_eq!((police.share.get(), &*police.email.0), (12.5, "desk@example.org"));
    assert_contains(session.finish::<Survey>().err().unwrap(), &["session of `claim`", "`survey`"]);
    assert_eq!((session.request(), session.schema()), (None, None));
    assert_contains(session.say("more").unwrap_err(), &["already complete"]);
    assert_contains(session.reply(1).unwrap_err(), &["already complete"]);
    Ok(())
}

#[test]
fn text_is_read_as_at_the_prompt_and_history_has_every_round() -> Result<(), Error> {
    let catalog = Insurance::catalog();
    let mut session = start(&catalog);
    assert_eq!(session.schema().unwrap()["maximum"].as_f64(), Some(5000.0));
    let long = "1".repeat((1 << 20) + 1);
    for (typed, cause) in
        [("1,234", "could mean"), ("0", "out of range"), ("2.5", "whole"), (&long, "1 MiB")]
    {
        assert_contains(session.answer_text(typed).unwrap_err(), &[cause]);
    }
    session.answer(0)?;
    assert_contains(session.why_asked_again().unwrap(), &["0 is out of range"]);
    for typed in ["\u{feff}1 200\r\n", "2, 1", "Y"] {
        session.answer_text(typed)?;
    }
    let why = "Asking again, as the answer to \"Is that wrong?\" was \"Yes\".";
    assert_eq!(session.why_asked_again().unwrap(), why);
    assert_eq!(session.request().unwrap()["askedAgain"], why);
    session.answer_text("7")?;
    assert_eq!(
        history(&session),
        [
            "report/items 0",
            "report/items 1200",
            r#"report/perils ["fire","theft"]"#,
            r#"report/wrong "yes""#,
            "report/items 7"
        ]
    );
    Ok(())
}

proptest::proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_session_resumed_at_every_question_asks_what_the_conditions_say(mut dice in dice()) {
        let procedure = Procedure::roll(&mut dice);
        let (Ok(catalog), Some(mut asked)) =
            (sample::catalog([procedure.builder()]).build(), procedure.evaluate(&mut dice))
        else {
            return Err(TestCaseError::reject("it does not build, or does not end"));
        };
        asked.truncate(12);
        let mut session = start(&catalog);
        for each in &asked {
            assert_eq!(session.current().unwrap().1.id().as_str(), each.question);
            session.answer(each.answer.clone()).unwrap();
            session = resumed(&session, &catalog);
        }
        for each in asked.iter().rev() {
            assert_eq!(session.back().as_ref(), Some(&each.answer));
        }
        assert_eq!(session.back(), None);
    }
}

#[test]
fn a_derived_catalogs_session_resumes_with_its_folder_and_its_package() -> Result<(), Error> {
    for catalog in [Insurance::catalog(), sample::rich().build()?] {
        let (out, mut session) = (scratch(), start(&catalog));
        session.answer_text("1")?;
        let saved: SavedSession =
            serde_json::from_value(serde_json::to_value(session.save(&catalog)?).unwrap()).unwrap();
        let (id, version) = (saved.catalog_id(), saved.catalog_version());
        assert_eq!(saved.workflow_id(), session.workflow().id());
        Feed::at(out.path().join("feed")).publish(&catalog)?;
        let package = out.path().join(format!("feed/packages/{id}/{id}-{version}.zip"));
        for path in [catalog.emit(&out)?.folder(), &package] {
            let loaded = Catalog::load(path)?;
            assert_eq!(Session::resume(&loaded, &saved)?.request(), session.request());
            assert_eq!(session.save(&loaded)?, saved);
        }
    }
    Ok(())
}

#[test]
fn another_or_a_changed_catalog_is_refused() -> Result<(), Error> {
    let catalog = Insurance::catalog();
    let saved = under_way(&catalog).save(&catalog)?;
    let edited = || catalog.clone().into_builder();
    for (other, words) in [
        (catalog_of([step("s")]), "another catalog, `ops`"),
        (edited().version(version!("1.1.0")).build()?, "changed to version 1.1.0"),
        (edited().name("Cover").build()?, "under the same version"),
    ] {
        let error = Session::resume(&other, &saved).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Refused);
        assert_contains(error, &["saved for `insurance` 1.0.0", words]);
    }
    let (one, other) = (catalog_of([step("s")]), catalog_of([step("t")]));
    assert_contains(start(&one).save(&other).unwrap_err(), &["differs there"]);
    Ok(())
}

#[test]
fn a_tampered_or_later_session_is_refused() {
    let catalog = Insurance::catalog();
    let saved = serde_json::to_value(under_way(&catalog).save(&catalog).unwrap()).unwrap();
    let leftover = json!({"step": "report", "question": "items", "value": 1, "leftover": true});
    for (pointer, value, words) in [
        ("/answers/0/value", json!("two"), "answer 1, to `report/items`"),
        ("/answers/0/value", json!(0), "lead to claim/report/items"),
        ("/answers/1/question", json!("nothing"), "answer 2"),
        ("/answers/4/value", json!(["fire"]), "it is complete"),
        ("/answers/5", leftover, "no earlier round"),
        ("/answers", json!(7), "invalid type"),
        ("/workflow", json!("gone"), "no workflow `gone`"),
        ("/transcript/0/role", json!("system"), "unknown variant"),
        ("/transcript/0/role", json!("assistant"), "does not begin with the user"),
        ("/failedAttempts/0/outcome", json!("accepted"), "did not fail"),
        ("/sessionVersion", json!("1"), "not a saved session"),
        ("", json!({"sessionVersion": 7, "all": "new"}), "has version 7"),
    ] {
        let mut tampered = saved.clone();
        *tampered.pointer_mut(pointer).unwrap() = value;
        let read = SavedSession::from_json(tampered.to_string());
        assert_contains(read.and_then(|it| Session::resume(&catalog, &it)).unwrap_err(), &[words]);
    }
    let later = serde_json::from_str::<SavedSession>(r#"{"sessionVersion": 2}"#);
    assert_contains(later.unwrap_err(), &["has version 2", "upgrade"]);
    assert_contains(SavedSession::from_json(&saved.to_string()[..40]).unwrap_err(), &["damaged"]);
}

#[test]
fn what_a_file_left_from_an_earlier_round_survives_saving() -> Result<(), Error> {
    let why = Question::short_text(id!("why"), "Why?").otherwise(Next::goto(id!("ok")));
    let review = empty_step("s").ask(Question::yes_no(id!("ok"), "OK?").when(false, why));
    let (catalog, out) = (catalog_of([review, step("t")]), scratch());
    let answers = json!({"s": {"ok": "yes", "why": "late"}, "t": {"note": "n"}});
    files::write(out.path().join("a.json"), answers.to_string());
    let session = Run::new(&catalog, "flow")?.answers_file(out.path().join("a.json")).finish()?;
    assert_eq!(resumed(&session, &catalog).outputs(), answers);
    Ok(())
}

fn stored() -> PathBuf {
    checkout().join("tests/golden/stored-v2")
}

#[test]
fn a_saved_session_is_written_as_released_and_still_opens() -> Result<(), Error> {
    let catalog = Insurance::catalog();
    let original = under_way(&catalog);
    assert_pinned(stored(), [("session.json", original.save(&catalog)?.to_json())]);

    let saved = SavedSession::from_json(files::text(stored().join("session.json")))?;
    let mut session = Session::resume(&catalog, &saved)?;
    assert_eq!((history(&session), session.request()), (history(&original), original.request()));
    assert_eq!(session.transcript()[1], Message::assistant("Which?"));
    assert_eq!(session.reply("2027-02-01")?, Reply::Answered);
    assert!(session.transcript().is_empty());
    assert_eq!([session.back(), session.back()], [Some(json!("2027-02-01")), Some(json!("no"))]);
    Ok(())
}

#[test]
fn a_reply_may_be_under_the_output_key_with_nulls_beside_it() {
    let catalog = Insurance::catalog();
    let reply_to = |output: Value| {
        let mut session = start(&catalog);
        session.say("Four.").unwrap();
        (session.reply(output).unwrap(), session.outputs())
    };
    for output in [json!({"items": 4}), json!({"items": 4, "ask": null, "cannotAnswer": null})] {
        assert_eq!(reply_to(output), (Reply::Answered, json!({"report": {"items": 4}})));
    }
    assert_eq!(reply_to(json!({"items": null, "ask": "Of?"})).0, Reply::Asked("Of?".into()));
    assert_eq!(reply_to(json!({"cannotAnswer": "no"})).0, Reply::Declined("no".into()));
    for (output, words) in [
        (json!({"items": null}), "is null, but must be a number"),
        (json!({"items": 2.5}), "not a whole number"),
        (json!({"item": 4}), "must be a number"),
        (json!({"items": 4, "ask": "Sure?"}), "both answers and asks"),
        (json!({"ask": " "}), "must be a question"),
        (json!({"ask": 7}), "must be a question"),
    ] {
        let (Reply::Rejected(reason), _) = reply_to(output) else { panic!("{words}") };
        assert_contains(reason, &[words]);
    }
}

#[test]
fn a_model_that_asks_or_fails_for_ever_loses_nothing() -> Result<(), Error> {
    let catalog = Insurance::catalog();
    let mut session = start(&catalog);
    let ask = json!({"ask": "More?"});
    assert_contains(&session.request().unwrap()["howToReply"], &["cannotAnswer", "cannot ask"]);
    assert!(matches!(session.reply(&ask)?, Reply::Rejected(why) if why.contains("Session::say")));
    for left in (1..=10).rev() {
        session.say("Some.")?;
        assert_eq!(session.request().unwrap()["howToReply"]["asksLeft"], left);
        assert_eq!(session.reply(&ask)?, Reply::Asked("More?".into()));
        session = resumed(&session, &catalog);
    }
    session.say("Four.")?;
    assert_contains(session.reply(&ask).unwrap_err(), &["claim/report/items", "limit is 10"]);
    assert!(matches!(session.reply("many")?, Reply::Rejected(_)));
    assert_contains(session.reply("").unwrap_err(), &["used all its attempts", "attempt 3"]);

    let mut calls = 0;
    let error = session.consult(|_| {
        calls += 1;
        Ok("four".parse::<u8>()?)
    });
    assert!(error.unwrap_err().source().unwrap().is::<std::num::ParseIntError>());
    assert_eq!((calls, session.transcript().len()), (3, 21));
    assert_eq!(session.consult(|_| Ok(4))?, Reply::Answered);
    Ok(())
}

#[test]
fn a_closure_converses_retries_and_declines_as_a_command_does() -> Result<(), Error> {
    let (catalog, journal, mut requests) = (Insurance::catalog(), scratch(), Vec::new());
    let run = || Run::new(&catalog, "survey").unwrap().journal(&journal);
    let mut script =
        [r#"{"ask": "Boxes of?"}"#, "lots", "12", r#"{"cannotAnswer": "unclear"}"#].into_iter();
    let typed = "two boxes\nsix\nit is gone\n".as_bytes();
    let declined =
        run().prompts(typed, std::io::sink()).converse(true).finish_with("old", |request| {
            requests.push(request.clone());
            Ok(script.next().ok_or("the script has ended")?)
        });
    assert_contains(declined.unwrap_err(), &["survey/report/perils", "cannot answer: unclear"]);
    assert_eq!(requests[2]["failedAttempts"][0]["output"], "lots");

    let mut session = Session::new(&catalog.workflows()[1]);
    session.say("two boxes")?;
    assert_eq!(session.request().unwrap(), requests[0]);

    let (mut notices, mut script) = (Vec::new(), [json!(["theft"]), json!("no")].into_iter());
    let typed = "stolen\nit is right\n".as_bytes();
    let run = run().prompts(typed, std::io::sink()).converse(true);
    let session =
        run.on_notice(|it| notices.push(it.to_owned())).finish_with("new", |request| {
            requests.push(request.clone());
            Ok(script.next().ok_or("the script has ended")?)
        })?;
    assert_eq!(requests[4]["transcript"][1], json!({"role": "user", "content": "stolen"}));
    assert_eq!(session.finish::<Survey>()?.0.perils, [Peril::Theft]);
    assert_eq!(notices, ["reusing 1 answer from another worker, `old`"]);
    Ok(())
}

#[test]
fn a_run_that_is_set_up_wrongly_says_so_and_attempts_can_be_set() {
    let catalog = Insurance::catalog();
    let run = || Run::new(&catalog, "claim").unwrap();
    let once = run().attempts(NonZeroU32::MIN).finish_with("w", |_| Err::<u8, _>("down".into()));
    let message = once.unwrap_err().to_string();
    assert!(
        message.contains("attempt 1: the worker failed: down") && !message.contains("attempt 2")
    );
    for wrong in [
        run().converse(true).finish_with("w", |_| Ok(1)),
        run().converse(true).prompts(std::io::empty(), std::io::sink()).finish(),
        run().worker(Worker::new("true")).finish_with("w", |_| Ok(1)),
    ] {
        assert_eq!(wrong.unwrap_err().kind(), ErrorKind::Usage);
    }
}

#[test]
fn instructions_are_plain_text_at_a_prompt() -> Result<(), Error> {
    let markdown = "Owner: Desk\nDue: today\n\n# Before you *start*\n\nRead **the** [form](https://example.org/f) \
        for <name> &amp; `a_b`, not ~~c~~.\n\n3. One\n   - inner\n     more\n4. Two\n\n```sh\nls *\n```\n\n\
        | A | B |\n|---|---|\n| 1 | &#27; |\n\n> <https://example.org>";
    let (catalog, mut said) = (catalog_of([step("s").instructions(markdown)]), Vec::new());
    Run::new(&catalog, "flow")?.prompts("n\n".as_bytes(), &mut said).finish()?;
    let plain = "Owner: Desk\nDue: today\n\nBefore you start\n\nRead the form (https://example.org/f) \
        for <name> & a_b, not ~~c~~.\n\n3. One\n   - inner\n     more\n4. Two\n\n    ls *\n\n\
        A | B\n1 | \\u{1b}\n\n    https://example.org\n\nWhat is note?";
    assert_contains(String::from_utf8(said).unwrap(), &[plain]);
    Ok(())
}

#[test]
fn the_service_example_goes_from_a_feed_to_typed_answers() {
    let purchase = service::run(scratch().path()).unwrap();
    assert_eq!(purchase.request.lines[0].quantity, 2);
    assert_eq!(purchase.approve.decision, service::catalog::Decision::Rejected);
    assert_eq!(purchase.order, None);
}
