//! Conditions that gates decide, and the constraints that a script can make bounds.

use cuddler::run::Session;
use cuddler::{Catalog, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Report;
use serde_json::{Value, json};

use super::form_player::conditions;
use super::{first_step, form};
use crate::support::{assert_contains, import, import_with, outline, titles};

fn without_copies(survey: &str) -> (Catalog, Report) {
    import_with(&Importer::new().no_copies(true), "a.xlsx", form(survey)).unwrap()
}

/// Gives the answers in turn, and requires that they are to these keys and end the form. Does so
/// with copies and without.
#[track_caller]
fn assert_asks(survey: &str, keys: &str, answers: Value) {
    for (catalog, _) in [import("a.xlsx", form(survey)), without_copies(survey)] {
        let (mut session, mut asked) = (Session::new(&catalog.workflows()[0]), Vec::new());
        for answer in answers.as_array().unwrap() {
            asked.extend(session.current().map(|(_, question)| question.output_key()));
            assert!(session.answer(answer.clone()).is_ok(), "{answer} after {asked:?}");
        }
        asked.extend(session.current().map(|(_, question)| question.output_key()));
        assert_eq!(asked.join(" "), keys);
    }
}

#[test]
fn without_copies_each_question_stands_once() {
    let survey = "type|name|relevant\nselect_one n|a\ntext|b\ntext|c|${a} = 1\ntext|d|${a} = 1\n\
                  text|e|${b} = today()";
    let (catalog, report) = without_copies(survey);
    assert_eq!(
        outline(first_step(&catalog)),
        [
            "a: b",
            "b: only-if",
            "only-if: e-applies c",
            "c: d",
            "d: e-applies",
            "e-applies: end e",
            "e: end"
        ]
    );
    assert_eq!(conditions(&report), [(4, true), (5, true), (6, false)].into());
}

#[test]
fn without_copies_a_conditional_group_is_a_conditional_step() {
    let survey = "type|name|label|relevant\nbegin group|g|One\ninteger|a|A\nend group\n\
                  begin group|h|Two|${a} >= 18\ntext|b|B\nend group";
    let (catalog, _) = without_copies(survey);
    assert_eq!(titles(&catalog), ["One", "Two"]);
    let step: &Step = &catalog.workflows()[0].steps()[1];
    assert_eq!(outline(step), ["only-if: end b", "b: end"]);
    assert_contains(step.questions()[0].title(), &["Does this step apply?", "at least 18"]);
}

#[test]
fn copies_keep_their_ids_beside_gates() {
    let survey = "type|name|relevant\nselect_one n|a\ntext|b\ntext|c|${a} = 1\n\
                  begin repeat|r\ntext|d|${b} = 'x'\nend repeat";
    let (catalog, _) = import("a.xlsx", form(survey));
    let steps = catalog.workflows()[0].steps();
    assert_eq!(outline(&steps[0]), ["a: b b-2", "b: c", "b-2: end", "c: end"]);
    assert_eq!(
        outline(&steps[1]),
        ["only-if: r-another d", "d: r-another", "r-another: only-if end"]
    );
    assert_asks(survey, "a b d r_another", json!(["2", "x", "", "no"]));
}

#[test]
fn a_round_does_not_read_the_answers_of_the_round_before() {
    let survey = "type|name|relevant|calculation\nselect_one abc|mode\nbegin repeat|r\ninteger|age\n\
                  text|name\nselect_one abc|job|${age} >= 15 or ${mode} = 'c'\n\
                  calculate|works||${job} = 'a'\ntext|town\ntext|firm|${works}\nend repeat";
    assert_asks(
        survey,
        "mode age name job town firm r_another age name town r_another",
        json!(["a", 30, "", "a", "", "", "yes", 7, "", "", "no"]),
    );
}

#[test]
fn a_required_text_is_empty_only_if_it_was_skipped() {
    let survey = "type|name|required|relevant\nselect_one abc|a\ntext|b|yes|${a} = 'a'\n\
                  begin repeat|r\ntext|c||${b} != ''\nend repeat";
    assert_asks(survey, "a b c r_another", json!(["a", "x", "", "no"]));
    assert_asks(survey, "a r_another", json!(["b", "no"]));
}

#[test]
fn a_calculation_follows_what_a_person_said_of_its_group() {
    let survey = "type|name|relevant|calculation\nbegin group|g|today() > 5\ninteger|a\n\
                  calculate|low||not(${a} > 5)\ntext|b|${low}\nend group\ntext|c|${low}";
    assert_asks(survey, "g_applies a b c", json!(["yes", 1, "", ""]));
    assert_asks(survey, "g_applies a", json!(["yes", 9]));
    assert_asks(survey, "g_applies", json!(["no"]));
}

#[test]
fn a_question_that_its_conditions_rule_out_together_is_only_text() {
    let survey = "type|name|label|relevant\nselect_one abc|a\ninteger|b||${a} = 'a'\n\
                  text|c|Lost|${b} > 1 and ${a} = 'b'";
    for (catalog, report) in [import("a.xlsx", form(survey)), without_copies(survey)] {
        assert_eq!(outline(first_step(&catalog)), ["a: b end", "b: end"]);
        assert_contains(first_step(&catalog).instructions().unwrap(), &["never shows", "Lost"]);
        assert_eq!(conditions(&report), [(3, true), (4, true)].into());
    }
}

#[test]
fn gates_read_more_kinds_of_comparison() {
    for (kind, relevant, meets, fails) in [
        ("select_one_from_file towns.csv", "selected(${a}, 'other')", json!("other"), json!("ely")),
        ("integer", "selected(${a}, '-99')", json!(-99), json!(9)),
        ("integer", "${a} = 'none' or ${a} > 3", json!(4), json!(3)),
        (
            "select_multiple abc",
            "${a} != '-99' and selected(${a}, 'b')",
            json!(["b"]),
            json!(["a"]),
        ),
        ("select_multiple abc", "count-selected(${a}) >= 1", json!(["c"]), json!([])),
        ("select_multiple n", "${a} >= 1", json!(["2"]), json!(["1", "2"])),
        ("text", "string-length(${a}) < 1", json!(""), json!("x")),
    ] {
        let survey = format!("type|name|relevant\n{kind}|a\ntext|z|{relevant}");
        assert_asks(&survey, "a z", json!([meets, ""]));
        assert_asks(&survey, "a", json!([fails]));
    }
}

#[test]
fn a_person_decides_what_gates_cannot() {
    let pairs = Vec::from_iter((0..7).map(|n| format!("(${{a{n}}} = 1 and ${{b{n}}} = 1)")));
    let fields =
        String::from_iter((0..14).map(|n| format!("integer|{}{}\n", ["a", "b"][n / 7], n % 7)));
    for (survey, cause) in [
        ("begin repeat|r\ntext|a\nend repeat\ntext|z|${a} = 'x'".into(), "outside its repeat"),
        ("text|z|${a} = 'x'\ntext|a".into(), "given later"),
        (format!("{fields}text|z|{}", pairs.join(" or ")), "too many gates"),
    ] {
        let (_, report) = without_copies(&format!("type|name|relevant\n{survey}"));
        let mut items = report.files()[0].items().iter();
        let condition = items.find(|item| item.text().starts_with("relevant: ")).unwrap();
        assert_contains(condition.reason().unwrap(), &[cause]);
    }
}

#[test]
fn a_simple_constraint_is_reported_with_its_bounds() {
    for (kind, constraint, bounds) in [
        ("integer", ". >= 0 and . <= 120", Some("at least 0, at most 120")),
        ("decimal", "(.<9.5) and (-1 < .)", Some("more than -1, less than 9.5")),
        ("integer", ". > '0'", Some("more than 0")),
        ("date", ". <= date(“2020-02-29”)", Some("at most 2020-02-29")),
        ("integer", ". >= 0 or . = -99", None),
        ("integer", ". > 0 and . > 5", None),
        ("integer", ". != 0", None),
        ("integer", ". < ${a}", None),
        ("date", ". <= today()", None),
        ("text", ". > 0", None),
    ] {
        let survey = format!("type|name|label|constraint\n{kind}|a|A|{constraint}");
        let expected = match bounds {
            Some(bounds) => {
                format!(
                    "its constraint is a simple range ({bounds}), kept as text and not enforced"
                )
            }
            None => "its constraint is kept as text, and not enforced".into(),
        };
        let (_, report) = import("a.xlsx", form(&survey));
        assert_eq!(report.files()[0].items()[0].reason(), Some(&*expected), "{constraint}");
    }
}
