use cuddler::prelude::*;
use cuddler_tests::sample::{self, workflow};
use serde_json::json;

use crate::assert_contains;
use crate::builders::outline;

#[derive(Choice, Debug, PartialEq)]
enum Channel {
    /// E-mail
    Mail,
    LiveChat,
    #[cuddler(value = "tel", label = "Phone")]
    Telephone,
}

type Note = Option<LongText>;

/// Take the
/// request
///
/// One paragraph,
/// wrapped.
///
/// - a list
/// - stays
#[derive(Step, Debug, PartialEq)]
#[cuddler(id = "take", instructions = include_str!("data/notes.md"), script = include_bytes!("data/notes.md"))]
struct TakeRequest {
    /// How did it come?
    #[route(Channel::Mail | Channel::Telephone => channels, Channel::LiveChat => r#complete)]
    channel: Channel,
    /// Is it complete?
    #[route(true => channels, false => complete)]
    r#complete: Option<bool>,
    /// How may we reply?
    #[route(Channel::Telephone => seats, _ => due)]
    channels: Option<Vec<Channel>>,
    /// How many seats?
    #[route(0 | 100..=200 => complete, 250.. => due, _ => due)]
    #[cuddler(output_key = "seat_count")]
    seats: Option<u8>,
    /// When is it due?
    #[route(.."2027-01-01" => r#type, _ => complete)]
    due: Option<Date>,
    #[cfg(any())]
    /// Never compiled
    absent: String,
    #[route("other" => note, _ => complete)]
    #[cuddler(title = "What type?", conversation(assistant = "Type?", user = "Other"))]
    #[cuddler(guidance(instruction = "Listen.", output = "A word."))]
    r#type: Option<String>,
    /// Anything else?
    note: Note,
}

/// Count
#[derive(Step, Debug)]
struct Count {
    /// Which item?
    item: String,
    /// Another?
    #[route(true => item, false => complete)]
    again: bool,
}

const VERSION: &str = "1.2.3";
const TYPED_VERSION: Version = version!("2.0.0");

/// Intake
///
/// Takes requests.
#[derive(Workflow)]
#[cuddler(version = VERSION)]
struct Intake {
    take: TakeRequest,
    #[cuddler(only_if(TakeRequest::channels = Channel::Mail | Channel::Telephone), only_if(TakeRequest::seats = 5..))]
    count: Count,
}

#[derive(Workflow)]
#[cuddler(name = "Stock", description = "Counts stock.", version = TYPED_VERSION)]
struct Stock(Count);

/// Desk
///
/// All our work.
#[derive(Catalog)]
#[cuddler(version = "1.0.0", source_repository = "https://example.com/desk", plugin_manifest = include_str!("data/plugin.json"))]
struct Desk(Intake, Stock);

#[test]
fn arms_become_rules_and_the_last_one_the_default() {
    let expected = [
        "channel: channels channels complete",
        "complete: channels end",
        "channels: seats due",
        "seats: end end due",
        "due: type end",
        "type: note end",
        "note: end",
    ];
    let step = TakeRequest::step();
    assert_eq!(outline(&step), expected);
    let condition =
        |id, rule: usize| step.question(id).unwrap().routes()[rule].condition().to_string();
    assert_eq!(condition("channel", 1), "is \"tel\"");
    assert_eq!(condition("channels", 0), "includes \"tel\"");
    assert_eq!(condition("seats", 1), "is at least 100 and is at most 200");
    assert_eq!(condition("due", 0), "is before \"2027-01-01\"");
}

#[test]
fn doc_comments_and_settings_become_text() {
    let step = TakeRequest::step();
    assert_eq!((step.id().as_str(), step.title()), ("take", "Take the request"));
    assert_eq!(step.summary(), Some("One paragraph, wrapped.\n\n- a list\n- stays"));
    assert_eq!(step.instructions().map(str::as_bytes), step.script());
    let options: Vec<_> =
        step.questions()[0].options().iter().map(|o| (o.value(), o.label())).collect();
    assert_eq!(options, [("mail", "E-mail"), ("live-chat", "Live chat"), ("tel", "Phone")]);
    let asked = step.question("type").unwrap();
    assert_eq!(asked.conversations()[0], [Message::assistant("Type?"), Message::user("Other")]);
    assert_eq!(asked.guidance()[..], [Guidance::new("Listen.", "", "A word.")]);
    assert_eq!(
        (Channel::Telephone.value(), Channel::from_value("mail")),
        ("tel", Some(Channel::Mail))
    );
}

#[test]
fn a_derived_workflow_equals_one_built_from_its_derived_steps() {
    let count = (Count::step().into_builder())
        .only_if(id!("take"), id!("channels"), [Channel::Mail, Channel::Telephone])
        .only_if(id!("take"), id!("seats"), 5..);
    let built = workflow("intake", [TakeRequest::step()]).step(count);
    let built = built.name("Intake").description("Takes requests.").version(version!("1.2.3"));
    assert_eq!(built.build().unwrap(), Intake::workflow());
}

#[test]
fn a_catalog_shares_a_step_and_carries_its_extras() {
    let catalog = Desk::catalog();
    assert_eq!(catalog.workflow("stock").unwrap().steps(), [Count::step()]);
    assert_eq!(catalog.workflows()[1].version(), TYPED_VERSION);
    assert_contains(catalog.adjuncts()[0].json(), &["$schema", "\"limit\": 1.50"]);
    assert!(catalog.warnings().is_empty());
    assert!(sample::catalog([Stock::workflow().into_builder()]).build().is_ok());
}

#[test]
fn outputs_parse_into_the_struct() {
    let outputs = json!({"channel": "mail", "channels": ["tel"], "seat_count": 7.0, "due": "2026-05-01", "type": "other", "note": "Hi"});
    let expected = TakeRequest {
        channel: Channel::Mail,
        r#complete: None,
        channels: Some(vec![Channel::Telephone]),
        seats: Some(7),
        due: Some(date!("2026-05-01")),
        r#type: Some("other".into()),
        note: Some("Hi".into()),
    };
    assert_eq!(TakeRequest::from_outputs(&outputs).unwrap(), expected);
    assert_eq!(TakeRequest::from_outputs(outputs.to_string()).unwrap(), expected);
}

#[test]
fn outputs_that_no_path_gives_are_refused_with_the_reason() {
    for (outputs, reason) in [
        (json!({"channel": "mail"}), "`channels` is missing"),
        (json!({"channel": "mial"}), "did you mean `mail`?"),
        (json!({"channel": "live-chat", "complete": "no", "note": "x"}), "`note` is not asked"),
        (json!({"channel": "live-chat", "complete": "no", "nte": "x"}), "did you mean `note`?"),
        (json!({"channel": "live-chat", "complete": false}), "has no option false"),
        (
            json!({"channel": "tel", "channels": ["tel"], "seat_count": 150.5}),
            "does not fit the type",
        ),
        (json!([]), "must be a JSON object"),
    ] {
        assert_contains(TakeRequest::from_outputs(&outputs).unwrap_err(), &[reason]);
    }
}

#[test]
fn the_last_answers_of_a_loop_must_leave_it() {
    let schema = Count::step().output_schema();
    for (outputs, is_valid) in [
        (json!({"item": "a", "again": "no"}), true),
        (json!({"item": "a", "again": "yes"}), false),
        (json!({"item": "a"}), false),
        (json!({"item": 1, "again": "no"}), false),
    ] {
        assert_eq!(Count::from_outputs(&outputs).is_ok(), is_valid, "{outputs}");
        assert_eq!(jsonschema::is_valid(&schema, &outputs), is_valid, "{outputs}");
    }
    assert_eq!(Intake::workflow().steps()[1].output_schema(), schema);
}

#[test]
fn the_last_answer_in_a_loop_decides_what_follows_it() {
    /// Review
    #[derive(Step, Debug, PartialEq)]
    struct Review {
        /// How do we reply?
        #[route(Channel::LiveChat => channel, Channel::Mail => address, Channel::Telephone => number)]
        channel: Channel,
        /// To which address?
        #[route(_ => complete)]
        #[cuddler(output_key = "contact")]
        address: Option<String>,
        /// On which number?
        #[cuddler(output_key = "contact")]
        number: Option<u32>,
    }

    let schema = Review::step().output_schema();
    for (outputs, expected) in [
        (json!({"channel": "mail", "contact": "a@b"}), Some((Some("a@b".into()), None))),
        (json!({"channel": "tel", "contact": 7}), Some((None, Some(7)))),
        (json!({"channel": "tel", "contact": "a@b"}), None),
        (json!({"channel": "mail"}), None),
        (json!({"channel": "live-chat", "contact": 7}), None),
    ] {
        assert_eq!(jsonschema::is_valid(&schema, &outputs), expected.is_some(), "{outputs}");
        let parsed = Review::from_outputs(&outputs).ok().map(|all| (all.address, all.number));
        assert_eq!(parsed, expected, "{outputs}");
    }
}

#[test]
fn answer_types_implement_serde_and_schemars() {
    let value = json!([12.5, "2028-02-29", "text"]);
    let parsed: (Percentage, Date, LongText) = serde_json::from_value(value.clone()).unwrap();
    assert_eq!(serde_json::to_value(parsed).unwrap(), value);
    assert!(serde_json::from_str::<Percentage>("101").is_err());
    assert!(serde_json::from_str::<Date>("\"2027-02-29\"").is_err());
    assert_eq!(schemars::schema_for!(Percentage).get("maximum"), Some(&json!(100)));
}

#[test]
fn integers_that_may_have_lost_digits_are_refused() {
    /// Measure
    #[derive(Step, Debug)]
    struct Measure {
        /// How many?
        count: i128,
    }

    let count = |text| Measure::from_outputs(format!(r#"{{"count": {text}}}"#).as_str());
    assert_eq!(count("9007199254740993").unwrap().count, 9_007_199_254_740_993);
    assert_eq!(count("9007199254740.0").unwrap().count, 9_007_199_254_740);
    for text in ["9007199254740993.0", "18446744073709551617", "-1e30"] {
        assert_contains(count(text).unwrap_err(), &["does not fit"]);
    }
}

#[test]
fn markdown_blocks_keep_their_lines() {
    /// Blocks
    ///
    /// Do this:
    /// 1) first
    /// 2) second
    ///
    /// Head
    /// ====
    /// Text
    /// ----
    /// - item
    ///   ```text
    ///   code
    ///   ```
    ///
    /// After
    #[derive(Step)]
    struct Blocks {
        /// Done?
        done: bool,
    }

    let summary = "Do this:\n1) first\n2) second\n\nHead\n====\nText\n----\n- item\n  ```text\n  code\n  ```\n\nAfter";
    assert_eq!(Blocks::step().summary(), Some(summary));
}

#[test]
fn settings_may_name_self_and_replace_docs_that_are_not_literals() {
    #[doc = concat!("Not ", "used")]
    #[derive(Step)]
    #[cuddler(title = Self::TITLE, summary = "A summary.")]
    struct Named {
        #[doc = concat!("Not ", "used")]
        #[cuddler(title = "Done?")]
        done: bool,
        /// Sure?
        ///
        #[doc = concat!("Not ", "used")]
        sure: bool,
    }

    impl Named {
        const TITLE: &str = "A title";
    }

    assert_eq!(Named::step().title(), "A title");
}

#[test]
#[forbid(unreachable_patterns)]
fn patterns_may_come_from_macros() {
    macro_rules! skips {
        ($type:ty, $pattern:pat, $answer:expr) => {{
            /// Routed
            #[derive(Step)]
            struct Routed {
                /// Which?
                #[route($pattern => complete, _ => notes)]
                answer: $type,
                /// Why?
                notes: Option<String>,
            }
            Routed::from_outputs(json!({"answer": $answer})).is_ok()
        }};
    }

    assert!(skips!(f64, 3.14.., 4));
    assert!(!skips!(f64, 3.14.., 3));
    assert!(skips!(u8, 50.0.., 255));
    assert!(skips!(i8, -128 | 127, -128));
    assert!(skips!(Channel, <Channel>::Mail, "mail"));
    assert!(skips!(Vec<Channel>, Channel::Mail | Channel::LiveChat | Channel::Telephone, ["tel"]));
}
