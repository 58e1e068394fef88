//! A form is read as pyxform and ODK Collect read it, and what differs is reported.

use cuddler::{AnswerType, Catalog, Comparison, Question};
use cuddler_migrate::report::{Item, Report, Status};

use super::form_player::conditions;
use super::{CHOICES, first_step, form};
use crate::support::{assert_contains, case, import, outline, xlsx_parts, zipped};

/// The report's line for the field of this name, or for another row that starts so.
#[track_caller]
fn item<'a>(report: &'a Report, start: &str) -> &'a Item {
    report.files()[0].items().iter().find(|item| item.text().starts_with(start)).expect(start)
}

#[track_caller]
fn assert_approximated(report: &Report, start: &str, reason: &str) {
    let item = item(report, start);
    assert_eq!(item.status(), Status::Approximated, "{item:?}");
    assert_contains(item.reason().unwrap(), &[reason]);
}

fn routes(catalog: &Catalog) -> Vec<String> {
    catalog.workflows()[0].steps().iter().flat_map(outline).collect()
}

fn routes_of(survey: &str) -> Vec<String> {
    routes(&import("a.xlsx", form(survey)).0)
}

fn values(question: &Question) -> Vec<&str> {
    question.options().iter().map(|option| option.value()).collect()
}

/// What the routes of the first question compare its answer with.
fn tests(catalog: &Catalog) -> Vec<(Comparison, &str)> {
    let routes = first_step(catalog).questions()[0].routes().iter();
    let tests = routes.flat_map(|route| route.condition().comparisons());
    tests.map(|(comparison, operand)| (comparison, operand.as_str().unwrap())).collect()
}

fn with_sheet(survey: &str, name: &str, rows: &str) -> (Catalog, Report) {
    import("a.xlsx", zipped(xlsx_parts(&[("survey", survey), ("choices", CHOICES), (name, rows)])))
}

#[test]
fn a_read_only_field_holds_its_default() {
    let (catalog, report) = case("xlsform/readonly-default.xlsx");
    assert_eq!(routes(&catalog), ["done: end"]);
    assert_approximated(&report, "a:", "read-only");
    assert_approximated(&report, "z:", "no answers make the form show it");
    assert_eq!(conditions(&report), [(3, true)].into());

    for header in ["read_only", "Read Only", "readonly", "bind::readonly"] {
        let survey = format!(
            "type|name|{header}|default|relevant\ninteger|n|true()|7\ntext|t|TRUE\ntext|open|no\n\
             text|a|||${{n}} > 5 and ${{t}} = ''\ntext|b|||${{n}} < 5 or ${{t}} != ''"
        );
        assert_eq!(routes_of(&survey), ["open: a", "a: end"], "{header}");
    }
}

#[test]
fn a_read_only_field_is_shown_and_holds_its_default_only_while_relevant() {
    let survey = "type|name|read_only|default|relevant\nselect_one abc|a\n\
                  select_one n|fixed|yes|2|${a} = 'a'\ntext|z|||${fixed} = 2";
    let (catalog, _) = import("a.xlsx", form(survey));
    assert_eq!(routes(&catalog), ["a: fixed end", "fixed: z", "z: end"]);
    assert_eq!(values(&first_step(&catalog).questions()[1]), ["2"]);
}

#[test]
fn a_read_only_group_and_a_note_take_no_answers() {
    let survey = "type|name|read_only|relevant\ntext|a\nbegin group|g|yes\ntext|b\nend group\n\
                  text|y||${b} != ''\nnote|n||${a} = 'x'\ntext|z||${n} != ''";
    assert_eq!(routes_of(survey), ["a: n end", "n: end"]);
}

#[test]
fn a_value_that_cannot_be_known_is_left_to_a_person() {
    for (columns, cells) in [
        ("read_only|default", "yes|today()"),
        ("read_only|default", "yes|${a}"),
        ("read_only|appearance", "yes|ex:org.example.scale"),
        ("read_only", "${a} = 'x'"),
        ("label|trigger", "B|${a}"),
        ("trigger|default", "${a}|x"),
        ("bind::type", "int"),
    ] {
        let survey = format!(
            "type|name|relevant|hint|{columns}\ntext|a\ntext|b||Help|{cells}\ntext|z|${{b}} = 'x'"
        );
        let (_, report) = import("a.xlsx", form(&survey));
        assert_eq!(conditions(&report), [(4, false)].into(), "{cells}");
        assert_eq!(item(&report, "b:").status(), Status::Approximated, "{cells}");
    }
}

#[test]
fn a_triggered_calculation_is_not_exact() {
    let (catalog, report) = case("xlsform/calc-trigger.xlsx");
    assert_eq!(routes(&catalog), ["a: b", "b: z-applies", "z-applies: end z", "z: end"]);
    assert_eq!(conditions(&report), [(5, false)].into());
}

#[test]
fn a_whole_number_field_cuts_off_what_is_calculated() {
    let survey =
        |kind| format!("type|name|calculation|relevant\ntext|a\n{kind}|c|1.5\ntext|z||${{c}} > 1");
    assert_eq!(routes_of(&survey("decimal")), ["a: z", "z: end"]);
    assert_eq!(routes_of(&survey("integer")), ["a: z-applies", "z-applies: end z", "z: end"]);
}

#[test]
fn an_optional_text_or_selection_can_be_empty() {
    let (catalog, report) = case("xlsform/text-empty.xlsx");
    assert_eq!(routes(&catalog), ["t: end z", "z: end"]);
    assert_eq!(tests(&catalog), [(Comparison::Equals, "")]);
    assert_eq!(conditions(&report), [(3, true)].into());

    let (catalog, report) = case("xlsform/multi-none.xlsx");
    assert_eq!(routes(&catalog), ["m: z z z end", "z: end"]);
    assert_eq!(tests(&catalog), ["a", "b", "c"].map(|value| (Comparison::Includes, value)));
    assert_eq!(conditions(&report), [(3, true)].into());
}

#[test]
fn a_test_for_an_empty_answer_that_cannot_be_given_is_reported() {
    for (kind, relevant) in [
        ("integer", "${a} != ''"),
        ("date", "string-length(${a}) > 0"),
        ("select_one abc", "${a}"),
        ("acknowledge", "${a} = 'OK'"),
    ] {
        let survey = |required, relevant: &str| {
            format!("type|name|required|relevant\n{kind}|a|{required}\ntext|z||{relevant}")
        };
        assert_eq!(routes_of(&survey("yes", relevant)), ["a: z", "z: end"]);
        let (catalog, report) = import("a.xlsx", form(&survey("", relevant)));
        assert_eq!(routes(&catalog), ["a: z", "z: end"]);
        assert_eq!(conditions(&report), [(3, true)].into());
        assert_approximated(&report, "a:", "left empty");

        let (catalog, report) = import("a.xlsx", form(&survey("", &format!("not({relevant})"))));
        assert_eq!(routes(&catalog), ["a: z-applies", "z-applies: end z", "z: end"]);
        assert_approximated(&report, "relevant:", "left empty");
    }
    let survey = "type|name|relevant\ninteger|a\ntext|z|${a} != '' and ${a} > 5";
    assert_eq!(routes_of(survey), ["a: end z", "z: end"]);
}

#[test]
fn cells_are_read_as_they_are_stored() {
    let (catalog, _) = case("xlsform/number-format.xlsx");
    assert_eq!(values(&first_step(&catalog).questions()[0]), ["1", "2"]);
    assert_eq!(routes(&catalog), ["n: end z", "z: end"]);
    assert_eq!(tests(&catalog), [(Comparison::Equals, "1")]);

    let (catalog, _) = case("xlsform/merged-relevant.xlsx");
    assert_eq!(routes(&catalog), ["a: z y", "z: y", "y: end"]);
}

#[test]
fn quotes_and_spaces_are_cleaned_unless_a_setting_keeps_them() {
    let (catalog, _) = case("xlsform/smart-quotes.xlsx");
    assert_eq!(routes(&catalog), ["leak: where seen", "where: seen", "seen: end"]);
    assert_eq!(tests(&case("xlsform/two-spaces.xlsx").0), [(Comparison::Equals, "a b")]);

    let survey = "type|name|relevant\ntext|t\ntext|z|${t}\u{a0}= “a \u{a0}b”";
    assert_eq!(tests(&import("a.xlsx", form(survey)).0), [(Comparison::Equals, "a b")]);
    let (catalog, _) = with_sheet(survey, "settings", "clean_text_values\nno");
    assert_eq!(tests(&catalog), [(Comparison::Equals, "a  b")]);
}

#[test]
fn a_disabled_row_is_no_question() {
    let (catalog, report) = case("xlsform/disabled-true.xlsx");
    assert_eq!(routes(&catalog), ["a: end"]);
    assert_approximated(&report, "row: text", "disabled");
}

#[test]
fn what_is_never_relevant_is_not_asked_and_is_empty() {
    let (catalog, report) = case("xlsform/relevant-no.xlsx");
    assert_eq!(routes(&catalog), ["a: end"]);
    assert_contains(first_step(&catalog).instructions().unwrap(), &["never shows", "Z"]);
    assert_eq!(conditions(&report), [(3, true)].into());

    for never in ["FALSE", "false()", "0", "${a} = 'd'"] {
        let survey = format!(
            "type|name|relevant\nselect_one abc|a\nbegin group|g|{never}\ntext|b\nend group\n\
             text|c|${{b}} != ''\ntext|d|${{c}} = ''\ntext|e|Yes"
        );
        assert_eq!(routes_of(&survey), ["a: end", "d: e", "e: end"], "{never}");
    }
}

#[test]
fn old_names_of_types_are_asked() {
    let (catalog, report) = case("xlsform/phone-number.xlsx");
    assert_eq!(routes(&catalog), ["a: z", "z: end"]);
    assert_approximated(&report, "z:", "limits");

    let survey = "type|name\nphonenumber|own\nq int|a\nadd date prompt|b\npercentage|c\n\
                  add select multiple prompt using abc|d";
    let (catalog, _) = import("a.xlsx", form(survey));
    let types: Vec<_> =
        first_step(&catalog).questions().iter().map(Question::answer_type).collect();
    assert_eq!(
        types,
        [AnswerType::Number, AnswerType::Date, AnswerType::Number, AnswerType::SelectMany]
    );
}

#[test]
fn or_other_adds_its_option_to_the_whole_list() {
    let (catalog, _) =
        import("a.xlsx", form("type|name\nselect_one abc|a\nselect_one abc or_other|b"));
    assert_eq!(values(&first_step(&catalog).questions()[0]), ["a", "b", "c", "other"]);
    assert_eq!(routes(&catalog), ["a: b", "b: b-other end", "b-other: end"]);
}

#[test]
fn selected_finds_a_word_within_a_name() {
    let survey = "type|name|relevant\nselect_one l|a\ntext|z|selected(${a}, 'red')";
    let choices = "list_name|name\nl|dark red\nl|blue";
    let (catalog, _) =
        import("a.xlsx", zipped(xlsx_parts(&[("survey", survey), ("choices", choices)])));
    assert_eq!(tests(&catalog), [(Comparison::Equals, "dark red")]);
    assert_eq!(routes(&catalog), ["a: z end", "z: end"]);
}

#[test]
fn a_question_without_a_label_shows_its_hint() {
    let (catalog, _) = import("a.xlsx", form("type|name|label|hint\ntext|a||Your badge number"));
    assert_eq!(first_step(&catalog).questions()[0].title(), "Your badge number");
}

#[test]
fn a_missing_label_or_translation_is_reported() {
    let survey = "type|name|label::English|label::French\nselect_one l|a|Colour?|Couleur ?\n\
                  text|b||Nom ?\ntext|c";
    let choices = "list_name|name|label::english|label::French\nl|red|Red|Rouge\nl|blue||Bleu";
    let (_, report) =
        import("a.xlsx", zipped(xlsx_parts(&[("survey", survey), ("choices", choices)])));
    assert_approximated(&report, "b: Nom ?", "chosen language");
    assert_approximated(&report, "l | blue", "chosen language");
    assert_approximated(&report, "c:", "its name is asked");
    assert_eq!(report.count(Status::Approximated), 3);
}

#[test]
fn what_is_not_followed_is_reported() {
    for (kind, column, cell, reason) in [
        ("text", "relevent", "1 = 2", "`relevent`"),
        ("text", "bind::odk:length", "5", "`bind::odk:length`"),
        ("text", "default", "x", "default"),
        ("text", "required", "1 = 1", "required"),
        ("text", "media::image::French", "a.png", "image"),
        ("text", "label", "Is ${b} well?", "names an answer"),
        ("text", "label", "Do **not** open", "markup"),
        ("text", "label", "10<sup>6</sup> cells", "markup"),
        ("date", "appearance", "no-calendar month-year", "`month-year`"),
        ("range", "parameters", "start=1 end=5", "parameters"),
        ("note", "required", "yes", "stops"),
        ("acknowledge", "required", "no", "unticked"),
        ("select_one abc", "appearance", "label", "heading"),
        ("select_one abc", "appearance", "search('towns')", "as text"),
    ] {
        let (_, report) =
            import("a.xlsx", form(&format!("type|name|{column}\ntext|b\n{kind}|a|{cell}")));
        assert_approximated(&report, "a:", reason);
    }
    let survey = "type|name|label|hint|appearance|required|required_message|notes\n\
                  select_one abc|a|Is a_b or c_d 2 * 3 & < 7?|Help|columns-2 w3|yes|Say|Ours";
    assert_eq!(import("a.xlsx", form(survey)).1.count(Status::Approximated), 0);
}

#[test]
fn rows_and_sheets_that_are_not_followed_are_reported() {
    let gap = "\n".repeat(62);
    let survey =
        format!("type|name\ntext|a\n|lost\nbegin repeat|r\ntext|b\nend group|e{gap}text|late");
    let (_, report) = with_sheet(&survey, "entities", "list_name|label\ntrees|${a}");
    assert_approximated(&report, "row: lost", "no type");
    assert_approximated(&report, "e:", "row 4");
    assert_approximated(&report, "late:", "empty rows");
    assert_approximated(&report, "row: trees", "entity");

    let survey = "type|name\nbegin loop over abc|l\ntext|a\nend loop";
    let (_, report) = with_sheet(survey, "settings", "form_id|add_none_option\nf|yes");
    assert_eq!(item(&report, "l:").status(), Status::Unresolved);
    assert_approximated(&report, "row: f ·", "`add_none_option`");
}
