//! Which procedure a document has, when a marker asks, and how a named section settles it.

use cuddler::{Catalog, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Report, Status};

use crate::support::{assert_contains, case, import, import_with, titles};

/// The steps of each workflow.
fn steps(catalog: &Catalog) -> Vec<String> {
    let titles = |steps: &[Step]| steps.iter().map(Step::title).collect::<Vec<_>>().join(", ");
    catalog.workflows().iter().map(|workflow| titles(workflow.steps())).collect()
}

/// What the marker about the choice says.
fn doubt(report: &Report) -> Option<&str> {
    let items = report.files()[0].items().iter().filter(|it| it.status() == Status::Unresolved);
    items.filter_map(|item| item.reason()).find(|reason| reason.contains("--section"))
}

#[track_caller]
fn assert_sure(source: &str, expected: &[&str]) {
    let (catalog, report) = import("a.md", source);
    assert_eq!(steps(&catalog), expected, "{source}");
    assert_eq!(doubt(&report), None, "{source}");
}

#[track_caller]
fn marker(source: &str) -> String {
    doubt(&import("a.md", source).1).expect(source).into()
}

#[track_caller]
fn section(heading: &str, source: &str) -> Catalog {
    let (catalog, report) = import_with(&Importer::new().section(heading), "a.md", source).unwrap();
    assert_eq!(doubt(&report), None, "{heading}");
    catalog
}

const OPEN: &str = "1. Open up\n2. Count cash\n";
const CLOSE: &str = "1. Bag cash\n2. Lock up\n3. Turn off\n";

#[test]
fn templates_under_a_procedure_are_not_its_steps() {
    let (catalog, report) = case("prose/templates-beat-procedure.md");
    let expected = [
        "Applicant writes to the office.",
        "Applicant signs the agreement.",
        "The office opens the account.",
    ];
    assert_eq!((titles(&catalog), doubt(&report)), (expected.into(), None));
}

#[test]
fn sibling_problems_are_a_workflow_each() {
    let (catalog, report) = case("prose/sibling-procedures.md");
    let workflows: Vec<_> =
        catalog.workflows().iter().map(|it| (it.name(), it.steps().len())).collect();
    let expected = [
        ("Till problems: T-01: Drawer stuck", 3),
        ("Till problems: T-02: Short cash", 3),
        ("Till problems: T-03: Double charge", 4),
    ];
    assert_eq!((workflows, doubt(&report)), (expected.into(), None));
}

#[test]
fn headings_that_count_by_a_code_are_steps() {
    let (catalog, report) = case("prose/coded-headings.md");
    let expected =
        ["MO1 - Build the crisis team", "MO2 - Food & Drink", "MO3 - Return to the playbook"];
    assert_eq!((titles(&catalog), doubt(&report)), (expected.into(), None));
    assert_sure(
        "## Part A: Soak\nFill it.\n## Part B: Dry\nWipe it.",
        &["Part A: Soak, Part B: Dry"],
    );
}

#[test]
fn a_summary_gives_the_titles_and_its_sections_the_text() {
    let (catalog, report) = case("prose/summary-list.txt");
    let expected =
        ["Preparation: get ready", "Containment: limit the damage", "Recovery: return to normal"];
    assert_eq!((titles(&catalog), doubt(&report)), (expected.into(), None));
    let texts = ["Fill the sandbags.", "Close the gates.", "Dry the floor."];
    for (step, own) in catalog.workflows()[0].steps().iter().zip(texts) {
        let held = texts.map(|text| step.instructions().unwrap().contains(text));
        assert_eq!(held, texts.map(|text| text == own));
    }
}

#[test]
fn a_table_of_contents_is_no_summary() {
    let source = format!("# Till\n1. Purpose\n2. Procedure\n## Purpose\nA.\n## Procedure\n{OPEN}");
    assert_sure(&source, &["Open up, Count cash"]);
    let links = "# Till\n- [Open up](#a)\n- [Count cash](#b)\n- [Lock up](#c)\n";
    let sections = "## Open up\nTurn it.\n## Count cash\nWeigh it.\n## Lock up\nPull it.";
    assert_sure(&format!("{links}{sections}"), &["Open up, Count cash, Lock up"]);
}

#[test]
fn prose_becomes_steps_with_a_marker() {
    let (catalog, report) = case("prose/prose-only.md");
    assert_eq!(titles(&catalog).len(), 4);
    assert_contains(doubt(&report).unwrap(), &["--section \"Certificate swap\""]);
}

#[test]
fn numbers_are_followed_however_they_are_written() {
    for source in [
        "## 1 Open up\n## 2 Count cash\n## 3 Lock up",
        "## 1️⃣ Open up\n## 2️⃣ Count cash\n## 3️⃣ Lock up",
        "## 🔑 1. Open up\n## 💶 2. Count cash\n## 🔒 3. Lock up",
        "## Step 1: Open up\n### Step 2: Count cash\n**Step 3: Lock up**",
        "## 1. Open up\n### 2. Count cash\n## 3. Lock up",
        "1. Open up\n2.\u{a0}Count cash\n3.Lock up",
        "1. Open up\n   1.Door\n   2.Lights\n2. Count cash\n3. Lock up",
        "**1. Open up**\n\n**2.** Count cash\n\n**3. Lock up**",
        "# Till\n## Mornings\n1. Open up\n2. Count cash\n## Evenings\n3. Lock up",
        "# 1 Purpose\nA.\n# 2 Scope\nB.\n# 3 Procedure\n1. Open up\n2. Count cash\n3. Lock up",
    ] {
        assert_eq!(steps(&import("a.md", source).0), ["Open up, Count cash, Lock up"], "{source}");
    }
    let amounts = "## 1 Week before\n- [ ] Book\n## 2 Days before\n- [ ] Pack";
    assert_sure(amounts, &["1 Week before, 2 Days before"]);
}

#[test]
fn plain_words_over_lists_that_start_afresh_are_headings() {
    let source = format!("## Procedure\nMornings\n\n{OPEN}\nEvenings:\n\n{CLOSE}");
    assert_sure(&source, &["Mornings, Evenings"]);
}

#[test]
fn steps_may_follow_a_procedure_heading_of_their_own_level() {
    let source = "# Till\n## Staffing\nTwo.\n## Procedure\n## Open up\n## Count cash\n## Lock up";
    assert_eq!(steps(&import("a.md", source).0), ["Open up, Count cash, Lock up"]);
}

#[test]
fn usual_phases_are_steps_and_an_introduction_is_none() {
    let phases = ["Detection, Containment, Recovery"];
    assert_sure(
        "# Leak\n## Detection\n- Look\n## Containment\n- Seal\n## Recovery\n- Dry",
        &phases,
    );
    assert_sure(
        "# Leak\n## 1. Description\nWet.\n## 2. Detection\n## 3. Containment\n## 4. Recovery",
        &phases,
    );
}

#[test]
fn ways_and_occasions_are_a_workflow_each() {
    let both = ["Open up, Count cash", "Bag cash, Lock up, Turn off"];
    for (first, second) in [("Method 1", "Method 2"), ("Windows", "Linux"), ("If early", "If late")]
    {
        assert_sure(&format!("# Till\n## {first}\n{OPEN}## {second}\n{CLOSE}"), &both);
    }
    assert_sure(&format!("# Till\n\nTo start:\n\n{OPEN}\nTo finish:\n\n{CLOSE}"), &both);
    let nested =
        format!("# Till\n## Scenario 1\n### Steps\n{OPEN}## Scenario 2\n### Steps\n{CLOSE}");
    assert_sure(&nested, &both);
}

#[test]
fn what_serves_a_procedure_is_no_rival() {
    for heading in ["Rollback steps", "Verification", "Troubleshooting", "Before you begin"] {
        assert_sure(&format!("## Steps\n{OPEN}## {heading}\n{CLOSE}"), &["Open up, Count cash"]);
    }
    let problems = format!("## Steps\n{OPEN}## Common problems\n### Jam\n{CLOSE}### Gap\n{CLOSE}");
    assert_sure(&problems, &["Open up, Count cash"]);
}

#[test]
fn a_close_choice_names_its_rivals_and_the_section_settles_it() {
    let source = format!("# Till\n## Procedure\n{OPEN}## Shutdown\n{CLOSE}");
    assert_contains(marker(&source), &["under \"Shutdown\"", "--section \"Procedure\""]);
    assert_eq!(steps(&section("Procedure", &source)), ["Open up, Count cash"]);
    assert_eq!(steps(&section("Shutdown", &source)), ["Bag cash, Lock up, Turn off"]);
}

#[test]
fn each_kind_of_doubt_is_marked() {
    let sections = format!("# Till\n## Mornings\n{OPEN}## Evenings\n{CLOSE}");
    assert_contains(marker(&sections), &["sections were taken", "--section \"Till\""]);
    assert_eq!(steps(&section("Till", &sections)), ["Mornings, Evenings"]);
    let phases = format!("# Till\n## Diagnosis steps\n{OPEN}## Resolution steps\n{CLOSE}");
    assert_contains(marker(&phases), &["a workflow each"]);
    assert_contains(marker("# Till\n\nFirst.\n\n3. Open up\n4. Lock up"), &["do not start at 1"]);
    let part =
        format!("# Till\n## Keys\nGet the keys.\n## Drawer\n{CLOSE}## Door\nIt shuts itself.");
    assert_contains(marker(&part), &["\"Till\"", "\"Drawer\""]);
}

#[test]
fn steps_that_are_left_out_are_marked() {
    let phase = format!("# Till\n## Triage checklist\n{OPEN}## Mitigation\nA new till helps.");
    assert_contains(marker(&phase), &["\"Till\""]);
    let case = format!("### First\n{OPEN}### Steps\n{CLOSE}");
    assert_contains(marker(&format!("# Till\n## Case 1\n{case}## Case 2\n{case}")), &["First"]);
    let announced = format!("# Till\nTo start:\n- Keys\n- Bags\n- Pens\n## Evenings\n{CLOSE}");
    assert_contains(marker(&announced), &["under \"Till\""]);
}

#[test]
fn the_chapters_of_a_policy_are_marked() {
    let chapters = "## 1. Cash\n- Count it\n## 2. Keys\n- Keep them";
    assert_sure(&format!("# Closing\n{chapters}"), &["Cash, Keys"]);
    assert_contains(marker(&format!("# Shop policy\n{chapters}")), &["chapters"]);
}

#[test]
fn a_section_is_matched_as_people_type_it() {
    let source = format!("# Till\n## 4.1 Start-up\n{OPEN}## T-02: End of day (late)\n{CLOSE}");
    for typed in ["4.1 Start-up", "start up", "STARTUP:", "## Start-up", "7. Start-up", "4.1"] {
        assert_eq!(steps(&section(typed, &source)), ["Open up, Count cash"], "{typed}");
    }
    for typed in ["end of day late", "T-02"] {
        assert_eq!(steps(&section(typed, &source)), ["Bag cash, Lock up, Turn off"], "{typed}");
    }
}

#[test]
fn a_repeated_heading_is_told_apart_by_the_one_above() {
    let source = format!("# Till\n## Mornings\n### Steps\n{OPEN}## Evenings\n### Steps\n{CLOSE}");
    assert_eq!(steps(&section("Mornings / Steps", &source)), ["Open up, Count cash"]);
    let both = section("steps", &source);
    let names: Vec<_> = both.workflows().iter().map(|workflow| workflow.name()).collect();
    assert_eq!(names, ["Till: Mornings", "Till: Evenings"]);
}

#[test]
fn a_section_wins_over_a_title_of_the_same_words() {
    let source = format!("# Closing\n## Opening\n{OPEN}## Closing\n{CLOSE}");
    assert_eq!(steps(&section("Closing", &source)), ["Bag cash, Lock up, Turn off"]);
    assert_contains(marker(&source), &["a heading of their own"]);
}

#[test]
fn a_section_gives_all_its_steps_and_no_others() {
    let through = format!("# Till\n## Mornings\n{OPEN}## Evenings\n3. Bag cash\n4. Lock up");
    assert_eq!(steps(&section("Mornings", &through)), ["Open up, Count cash"]);
    assert_eq!(steps(&section("Evenings", &through)), ["Bag cash, Lock up"]);
    let afresh = format!("## Materials\n{OPEN}\nIt is late now.\n\n{CLOSE}");
    assert_eq!(titles(&section("Materials", &afresh)).len(), 5);
    let titled = format!("---\ntitle: Till\n---\n## Mornings\n{OPEN}## Evenings\n{CLOSE}");
    assert_eq!(steps(&section("till", &titled)), ["Mornings, Evenings"]);
}

#[test]
fn another_sections_checklist_is_kept_and_not_asked() {
    let catalog = section("Fire", "## Fire\n- [ ] Call\n- [ ] Leave\n## Flood\n- [ ] Pump");
    let last = &catalog.workflows()[0].steps()[1];
    assert_eq!(last.questions().len(), 1);
    assert_contains(last.instructions().unwrap(), &["Pump"]);
}

#[test]
fn a_section_that_is_missing_or_empty_is_refused() {
    let refusal = |heading: &str, source: &str| {
        import_with(&Importer::new().section(heading), "a.md", source).unwrap_err().to_string()
    };
    let source = format!("# Till\n## Mornings\n{OPEN}## Evenings\n");
    for typed in ["Nights", "", "?"] {
        let listed = "\"Till\", \"Mornings\", \"Evenings\"";
        assert_contains(
            refusal(typed, &source),
            &["a.md", &format!("no heading \"{typed}\""), listed],
        );
    }
    assert_contains(refusal("Evenings", &source), &["line 5", "nothing stands under"]);
    assert_contains(refusal("Nights", OPEN), &["no headings"]);
}
