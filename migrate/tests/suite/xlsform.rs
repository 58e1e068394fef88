#[path = "form_player.rs"]
mod form_player;
mod gates;
mod long_forms;
mod reading;

use cuddler::{AnswerType, Catalog, Rule, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Status;

use self::form_player::{Random, Row, Walked};
use crate::support::{
    assert_contains, import, import_with, outline, refusal, titles, xlsx_parts, zipped,
};

const CHOICES: &str =
    "list name|value|label\nabc|a|A\nabc|b|B\nabc|c|C\nn|1|One\nn|2|Two\nn|-99|Unknown";

/// A workbook of a survey and `CHOICES`. Cells are separated by `|`.
fn form(survey: &str) -> Vec<u8> {
    zipped(xlsx_parts(&[("survey", survey), ("choices", CHOICES)]))
}

fn first_step(catalog: &Catalog) -> &Step {
    &catalog.workflows()[0].steps()[0]
}

#[test]
fn fields_become_typed_questions_and_the_rest_is_text() {
    let survey = " Type |Name|Label|hint\nnote|intro|Welcome\ninteger|age|Age?|In years\ndate|on.day|When?\n\
                  select one from n or_other|size|Size?\nselect_multiple abc|tags|Tags?\nimage|photo|Photo\nwidget|odd|Odd";
    let (catalog, report) = import("a.xlsx", form(survey));
    let step = first_step(&catalog);
    let keys: Vec<_> = step.questions().iter().map(|question| question.output_key()).collect();
    assert_eq!(keys, ["age", "on_day", "size", "size_other", "tags", "photo", "odd"]);
    let values: Vec<_> =
        step.questions()[2].options().iter().map(|option| option.value()).collect();
    assert_eq!(values, ["1", "2", "-99", "other"]);
    assert_eq!(step.questions()[4].answer_type(), AnswerType::SelectMany);
    assert_contains(
        step.instructions().unwrap(),
        &["Welcome", "In years", "on.day", "<UNRESOLVED"],
    );
    assert_eq!(report.count(Status::Unresolved), 1);
}

#[test]
fn a_remembered_answer_copies_the_questions_between() {
    let survey = "type|name|label|bind:relevant\nselect_one n|a|A\ntext|b|B\ntext|c|C|${a} = 1\ntext|d|D|${b} = today()";
    let (catalog, report) = import("a.xlsx", form(survey));
    let step = first_step(&catalog);
    assert_eq!(
        outline(step),
        ["a: b b-2", "b: c", "b-2: d-applies", "c: d-applies", "d-applies: end d", "d: end"]
    );
    assert_contains(step.questions()[4].title(), &["${b} = today()"]);
    assert_eq!(form_player::conditions(&report), [(4, true), (5, false)].into());
}

#[test]
fn groups_are_steps_unless_a_condition_crosses_and_repeats_loop() {
    let survey = "type|name|label|relevant\nbegin group|g|One\ninteger|a|A\nend group\nbegin group|h|Two\n\
                  text|b|B|${a} > 1\nend group\nbegin_repeat|r|Child\ntext|c|C\nend_repeat";
    let (catalog, _) = import("a.xlsx", form(survey));
    assert_eq!(titles(&catalog), ["One", "Child"]);
    assert_eq!(outline(&catalog.workflows()[0].steps()[1]), ["c: r-another", "r-another: c end"]);
}

#[test]
fn one_language_is_asked_and_the_others_are_kept() {
    let bytes = form("type|name|label::English (en)|label::French (fr)\ntext|a|Name?|Nom ?");
    let with = |language| import_with(&Importer::new().language(language), "a.xlsx", &bytes);
    let (catalog, _) = with("fr").unwrap();
    assert_eq!(first_step(&catalog).questions()[0].title(), "Nom ?");
    assert_contains(first_step(&catalog).instructions().unwrap(), &["Name?"]);
    assert_contains(with("de").unwrap_err(), &["\"de\"", "English (en), French (fr)"]);
}

#[test]
fn broken_forms_are_refused_with_their_row() {
    assert_contains(
        refusal("a.xlsx", form("type|name\nbegin group|g\ntext|a")),
        &["row 2", "never ends"],
    );
    assert_contains(
        refusal("a.xlsx", form("type|name\ntext|a\nend group")),
        &["row 3", "never began"],
    );
    assert_contains(refusal("a.xlsx", form("type|name\nstart|a")), &["asks nothing"]);
}

#[test]
fn what_cannot_be_compiled_is_left_to_a_person() {
    let deep = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
    for relevant in [&deep, "${loop}", "${later} = 'x'", "${missing}", "${a} = '"] {
        let survey = format!(
            "type|name|relevant|calculation\ncalculate|loop||${{loop}}\ntext|a|{relevant}\ntext|later"
        );
        let (catalog, report) = import("a.xlsx", form(&survey));
        assert_eq!(outline(first_step(&catalog))[0], "a-applies: later a");
        assert_eq!(form_player::conditions(&report), [(3, false)].into());
    }
}

fn condition(random: &mut Random, earlier: &[Row], depth: usize) -> String {
    let mut part = || condition(random, earlier, depth - 1);
    if depth > 0 {
        let (a, b) = (part(), part());
        return [format!("({a}) and ({b})"), format!("{a} or {b}"), format!("not({a})"), a]
            [random.below(4)]
        .clone();
    }
    let row = &earlier[earlier.len() - 1 - random.below(earlier.len().min(6))];
    let (field, operator) =
        (format!("${{{}}}", row.name), ["=", "!=", "<", "<=", ">", ">="][random.below(6)]);
    let (letter, equality) = (["a", "b", "c"][random.below(3)], ["=", "!="][random.below(2)]);
    match &*row.kind {
        _ if random.below(8) == 0 => format!("{field} {equality} ''"),
        "integer" | "select_one n" => format!("{field} {operator} {}", random.below(3)),
        "select_multiple n" if random.below(2) == 0 => format!("{field} {operator} 1"),
        "select_multiple n" => format!("selected({field}, {})", 1 + random.below(2)),
        "date" => format!("date('2020-02-29') {operator} {field}"),
        kind if kind.starts_with("select") && random.below(3) > 0 => {
            format!("selected({field}, '{letter}')")
        }
        _ => format!("{field} {equality} '{letter}'"),
    }
}

fn generated(random: &mut Random) -> Vec<Row> {
    let kinds = [
        "integer",
        "text",
        "date",
        "select_one n",
        "select_one abc",
        "select_multiple abc",
        "select_multiple n",
        "calculate",
        "begin group",
        "begin group",
        "begin repeat",
    ];
    let (mut rows, mut fields, mut depth) = (Vec::new(), Vec::new(), 0);
    let mut open = Vec::new();
    while rows.len() < 20 || depth > 0 {
        let mut row =
            Row { number: rows.len() + 2, name: format!("f{}x", rows.len()), ..Row::default() };
        if depth > 0 && (rows.len() >= 20 || random.below(4) == 0) {
            (row.kind, depth) = ("end group".into(), depth - 1);
            // Nothing reads a repeat from outside it.
            if let Some(Some(known)) = open.pop() {
                fields.truncate(known);
            }
        } else {
            row.kind = kinds[random.below(if fields.is_empty() { 7 } else { kinds.len() })].into();
            if !fields.is_empty() && random.below(2) == 0 {
                let depth = random.below(3);
                row.relevant = condition(random, &fields, depth);
                if row.kind != "calculate" && random.below(12) == 0 {
                    row.relevant = "today() > 5".into();
                }
            }
            row.is_required = random.below(3) > 0;
            if !row.kind.starts_with("begin") && row.kind != "calculate" && !fields.is_empty() {
                row.is_read_only = random.below(10) == 0;
            }
            if row.is_read_only && row.kind.ends_with("abc") {
                row.default = ["", "a", "b"][random.below(3)].into();
            }
            if row.kind == "calculate" {
                row.calculation = format!("if({}, 'a', 'b')", condition(random, &fields, 1));
            }
            if row.kind.starts_with("begin") {
                depth += 1;
                open.push(row.kind.ends_with("repeat").then_some(fields.len()));
            } else {
                fields.push(row.clone());
            }
        }
        rows.push(row);
    }
    rows
}

struct Played {
    walked: Walked,
    /// `check` cannot see that some gate reads only its own round.
    is_called_stale: bool,
}

/// Imports the rows, and walks form and catalog side by side.
fn play(rows: &[Row], no_copies: bool, walks: u64) -> Played {
    let mut survey = String::from("type|name|relevant|calculation|default|required|read_only\n");
    for Row { kind, name, relevant, calculation, default, is_required, is_read_only, .. } in rows {
        survey += &format!(
            "{kind}|{name}|{relevant}|{calculation}|{default}|{is_required}|{is_read_only}\n"
        );
    }
    let folder = crate::support::folder(&[("a.xlsx", form(&survey))]);
    let walk = || {
        let importer = Importer::new().no_copies(no_copies);
        let import = importer.import([folder.path().join("a.xlsx")]).unwrap();
        let reported = form_player::conditions(import.report());
        let catalog = import.into_draft().unwrap().build().unwrap();
        for warning in catalog.warnings() {
            // Routes to copies can say "not this option", which the rule takes for a slip.
            let is_of_copies = !no_copies
                && warning.rule() == Rule::OverlappingFollowUps
                && !warning.to_string().contains("then `only-if");
            assert!(is_of_copies || warning.rule() == Rule::StaleGate, "{warning}");
        }
        let is_called_stale = catalog.warnings().iter().any(|each| each.rule() == Rule::StaleGate);
        let walked = form_player::compare(rows, &catalog, walks);
        assert!(walked.left_to_a_person.iter().all(|row| !reported[row]));
        Played { walked, is_called_stale }
    };
    let walked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(walk));
    walked.unwrap_or_else(|_| panic!("no_copies = {no_copies}\n{survey}"))
}

fn assert_generated_forms_are_exact(no_copies: bool) {
    let (mut exact, mut supported, mut called_stale) = (0, 0, 0);
    for seed in 0..120 {
        let Played { walked, is_called_stale } = play(&generated(&mut Random(seed)), no_copies, 30);
        called_stale += usize::from(is_called_stale);
        exact += walked.supported.difference(&walked.left_to_a_person).count();
        supported += walked.supported.len();
    }
    assert!(called_stale <= 1, "{called_stale} forms have a needless warning");
    assert!(exact * 100 > supported * 95, "only {exact} of {supported} conditions are exact");
}

#[test]
fn generated_forms_and_their_catalogs_ask_the_same() {
    assert_generated_forms_are_exact(false);
}

#[test]
fn generated_forms_and_their_catalogs_ask_the_same_without_copies() {
    assert_generated_forms_are_exact(true);
}
