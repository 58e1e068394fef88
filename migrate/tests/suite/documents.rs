use cuddler::{AnswerType, Catalog, Step};
use cuddler_migrate::report::{Report, Status};

use crate::support::{assert_contains, import, outline, refusal, titles};

fn step(catalog: &Catalog, index: usize) -> &Step {
    &catalog.workflows()[0].steps()[index]
}

fn instructions(catalog: &Catalog, index: usize) -> &str {
    step(catalog, index).instructions().unwrap()
}

fn questions(step: &Step) -> Vec<(&str, AnswerType)> {
    step.questions().iter().map(|question| (question.title(), question.answer_type())).collect()
}

fn noted(report: &Report, status: Status) -> Vec<&str> {
    let items = report.files()[0].items().iter().filter(|item| item.status() == status);
    items.map(|item| item.text()).collect()
}

#[test]
fn steps_are_found_however_they_are_written() {
    for source in [
        "1. Open up\n2. Count cash\n3. Lock up\n",
        "1. Open up\n1. Count cash\n\nMind the coins.\n\n1. Lock up\n",
        "1.Open up\n2.Count cash\n3.Lock up\n",
        "1. Open up\n- a remark\n2. Count cash\n5. Lock up\n",
        "- [ ] 1. Open up\n- [x] 2. Count cash\n- [ ] 3. Lock up\n",
        "☐ Open up\n☐ Count cash\n☐ Lock up\n",
        "## 1. Open up\n1. a\n2. b\n##\u{a0}2. Count cash\n## 3. Lock up\n",
        "## Step 1\nOpen up\n## Step 2\nCount cash\n## Step 3\nLock up\n",
        "**Step 1:** Open up\n**Step 2:** Count cash\n**Step 3:** Lock up\n",
        "**1. Open up**\n\nText.\n\n**2. Count cash**\n\n**3. Lock up**\n",
        "## Steps\n### Open up\nText.\n### Count cash\n### Lock up\n## References\n",
        "## 1. Open up\n### Checklist\n1. Open\n2. Check\n## 2. Count cash\n## 3. Lock up\n",
        "## Procedure\n- Open up\n- Count cash\n- Lock up\n",
        "| Step | Action | Who |\n|-|-|-|\n| 1 | Open up | A |\n| 2 | Count cash | B |\n| 3 | Lock up | A |\n",
        "## Materials\n1. Key\n2. Bag\n3. Pen\n4. Ink\n## Method\n1. Open up\n2. Count cash\n3. Lock up\n",
        "# 1. Purpose\nA.\n# 2. Scope\nB.\n# 3. Procedure\n3.1 Open up\n\n3.2 Count cash\n\n3.3 Lock up\n# 4. Records\n",
        "1. Purpose\n2. Scope\n3. Procedure\n   1. Open up\n   2. Count cash\n   3. Lock up\n",
        "```\n## Step 1: No\n## Step 2: No\n```\n<!--\n1. No\n-->\n1. Open up\n2. Count cash\n3. Lock up\n",
    ] {
        let (catalog, _) = import("till.md", source);
        assert_eq!(titles(&catalog), ["Open up", "Count cash", "Lock up"], "{source}");
    }
}

#[test]
fn plain_text_has_headings_markers_and_wrapped_lines() {
    let source = "Closing the till\n================\n\nMATERIALS\n1. Key\n2. Bag\n\nPROCEDURE\n\
        1) Count the cash in the drawer and write the total\nin the *red* book. Take care.\n\
        \x20  a. Notes\n   b. Coins\n\x1b[1m2) Lock up\x1b[0m\n";
    let (catalog, _) = import("till.txt", source);
    assert_eq!(catalog.workflows()[0].name(), "Closing the till");
    let first = "Count the cash in the drawer and write the total in the *red* book.";
    assert_eq!(titles(&catalog), [first, "Lock up"]);
    assert_eq!(outline(step(&catalog, 0)), ["notes: coins", "coins: end"]);
    assert_contains(instructions(&catalog, 0), &["1. Key", r"\*red\* book. Take care."]);
}

#[test]
fn checklist_items_and_sub_steps_are_asked_also_in_admonitions() {
    let source = "## 1. Prepare\n1. Wash\n2. Dry\n\n!!! warning \"Hot\"\n\n    - [ ] Gloves on\n\n## 2. Bake\n";
    let (catalog, _) = import("a.md", source);
    assert_eq!(outline(step(&catalog, 0)), ["wash: dry", "dry: gloves-on", "gloves-on: end"]);
    assert_eq!(step(&catalog, 0).questions()[2].options().len(), 3);
    assert_eq!(outline(step(&catalog, 1)), ["done: end"]);
}

#[test]
fn questions_blanks_boxes_and_parameters_are_typed() {
    let source = "## Parameters\n- **site** (required): Where\n## Steps\n### 1. Inspect\n\
        How many crates came?\n\nWhat went wrong?\n\nName: ______ Date: ___/___\n\n\
        Checked on date: ______\n\nSeal intact ☐ Yes ☐ No\n\nDamage: ☐ Wet ☐ Torn\n### 2. File\n";
    let (catalog, report) = import("a.md", source);
    assert_eq!(
        questions(step(&catalog, 0)),
        [
            ("site (required): Where", AnswerType::ShortText),
            ("How many crates came?", AnswerType::Number),
            ("What went wrong?", AnswerType::LongText),
            ("Name", AnswerType::ShortText),
            ("Date", AnswerType::Date),
            ("Checked on date", AnswerType::Date),
            ("Seal intact", AnswerType::SelectOne),
            ("Damage", AnswerType::SelectMany),
        ]
    );
    assert_eq!(noted(&report, Status::Approximated), ["Damage: ☐ Wet ☐ Torn"]);
}

#[test]
fn an_optional_step_gets_a_gate() {
    let (catalog, _) = import("a.md", "1. Wash\n2. _Optional:_ Polish\n3. 打蜡 (可选)\n");
    assert_eq!(outline(step(&catalog, 0)), ["done: end"]);
    for index in [1, 2] {
        assert_eq!(outline(step(&catalog, index)), ["applies: end done", "done: end"]);
    }
}

#[test]
fn branching_prose_that_is_no_route_is_kept_and_reported() {
    let (catalog, report) = import("a.md", "1. Rinse\n2. If dirty, it smells\n3. Repeat twice\n");
    assert_eq!(noted(&report, Status::Approximated), ["If dirty, it smells", "Repeat twice"]);
    assert_eq!(instructions(&catalog, 2), "3. Repeat twice\n");
}

#[test]
fn the_text_around_a_procedure_is_kept() {
    let source = "---\ntitle: \"Till\"\nowner: Ada\n---\nHow we close the till at night.\n\n\
        1. See the [rota][r]\n\n   ```sh\n   rota --today\n   ```\n2. Lock up\n\n## References\nThe handbook\n\n\
        [r]: https://example.com/rota\n[unused]: https://example.com/old\n";
    let (catalog, _) = import("a.md", source);
    assert_eq!(catalog.workflows()[0].name(), "Till");
    assert_eq!(
        catalog.workflows()[0].description(),
        "How we close the till at night.\n\nowner: Ada"
    );
    let kept =
        ["title: \"Till\"", "[rota](https://example.com/rota)", "   ```sh\n   rota --today\n"];
    assert_contains(instructions(&catalog, 0), &kept);
    assert_contains(instructions(&catalog, 1), &["The handbook", "https://example.com/old"]);
}

#[test]
fn several_procedures_are_several_workflows() {
    let source =
        "# Shop\n## Opening steps\n1. Unlock\n2. Count\n## Closing steps\n1. Count\n2. Lock\n";
    let (catalog, _) = import("a.md", source);
    let names: Vec<_> = catalog.workflows().iter().map(|each| each.name()).collect();
    assert_eq!(names, ["Shop: Opening steps", "Shop: Closing steps"]);
}

#[test]
fn repeated_and_foreign_titles_get_distinct_ids() {
    let (catalog, _) = import("a.md", "1. Résumé check\n2. 审批\n3. 审批\n");
    assert_eq!(step(&catalog, 0).id().as_str(), "resume-check");
    assert_ne!(step(&catalog, 1).id(), step(&catalog, 2).id());
}

#[test]
fn a_doubtful_procedure_is_marked() {
    let (catalog, report) = import("a.md", "## Mornings\nQuiet.\n## Evenings\nBusy.\n");
    assert_eq!(noted(&report, Status::Unresolved), ["Mornings"]);
    assert_contains(instructions(&catalog, 0), &["<UNRESOLVED: "]);
}

#[test]
fn a_text_without_a_procedure_or_past_the_nesting_limit_is_refused() {
    for source in ["", "A fine day.\n", "# Diary\n\nA fine day.\n"] {
        assert_contains(refusal("a.md", source), &["no procedure", "numbered list"]);
    }
    assert_contains(refusal("a.md", ">".repeat(300) + " deep"), &["line 1", "256"]);
}

proptest::proptest! {
    #![proptest_config(cuddler_tests::random::seeded(48))]

    #[test]
    fn any_text_imports_or_has_no_procedure(
        source in r"((1\. |- |- \[ \] |## |Step 2|> |    |☐ |\| |\*\*|!!! |```)?(é|Yes|No|\?|____|☐|\||\*\*| |审|\u{200b}|Steps){0,4}\n){1,12}",
        name in r"a\.(md|txt)",
    ) {
        let importer = cuddler_migrate::Importer::new();
        if let Err(error) = crate::support::import_with(&importer, &name, &source) {
            let message = error.to_string();
            proptest::prop_assert!(!message.contains("no valid workflow"), "{message}");
        }
    }
}

#[test]
fn an_aside_in_mid_sentence_does_not_make_a_step_optional() {
    let source = "## Steps\n\n1. File the contract and the release (if applicable) in the safe.\n2. Tell the team (if applicable).\n";
    let (catalog, _) = crate::support::import("a.md", source);
    let steps = catalog.workflows()[0].steps();
    assert_eq!([steps[0].questions().len(), steps[1].questions().len()], [1, 2]);
    assert_eq!(steps[0].id(), "file-contract-and-release-if-applicable");
}

#[test]
fn a_bold_line_is_a_title_and_its_tag_is_not_part_of_it() {
    let source =
        "**Step 1: Find the user**\nSearch by mail.\n\n**Step 2 (optional):** Notify the desk.\n";
    let (catalog, _) = crate::support::import("a.md", source);
    assert_eq!(crate::support::titles(&catalog), ["Find the user", "Notify the desk."]);
    assert_eq!(catalog.workflows()[0].steps()[1].questions().len(), 2);
}

#[test]
fn a_lone_list_needs_no_marker_but_a_second_one_gets_a_warning() {
    assert!(
        crate::support::import("a.md", "# Sign-off\n\n1. Do a.\n2. Do b.\n")
            .0
            .warnings()
            .is_empty()
    );
    let source = "## Procedure\n\n1. Put on gloves.\n2. Wipe bench.\n\n## Shutdown\n\n1. Switch off hood.\n2. Lock the door.\n";
    crate::support::assert_contains(
        crate::support::import("a.md", source).1,
        &["line 8 may begin another procedure"],
    );
}

#[test]
fn a_title_keeps_the_meaning_of_sup_and_sub() {
    let (catalog, _) = import("a.md", "1. Count 10<sup>2</sup> cells\n2. Add CO<sub>2</sub>\n");
    assert_eq!(titles(&catalog), ["Count 10² cells", "Add CO₂"]);
}

#[test]
fn a_blank_is_labelled_by_its_own_sentence() {
    let source = "STEPS\n\n1) Record the temperature.\n   Temperature (°C): _____\n2) Copy the Serial No. Left: ____\n3) Lock up.\n";
    let (catalog, _) = import("fridge.txt", source);
    assert_eq!(questions(step(&catalog, 0)), [("Temperature (°C)", AnswerType::Number)]);
    assert_eq!(questions(step(&catalog, 1))[0].0, "Copy the Serial No. Left");
}
