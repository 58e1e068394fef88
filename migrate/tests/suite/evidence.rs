//! Each kind of evidence for a procedure, in a document where it tips the scales.

use cuddler_migrate::report::Status;

use crate::support::{import, titles};

/// The first step's title, with `?` after it if a marker asks for the steps to be confirmed.
fn verdict(body: &str) -> String {
    let (catalog, report) = import("a.md", format!("# Till\n\nQuiet.\n\nBusy.\n\n{body}\n"));
    let doubt = if report.count(Status::Unresolved) > 0 { "?" } else { "" };
    format!("{}{doubt}", titles(&catalog)[0])
}

const THINGS: &str = "1. Notes\n2. Coins\n";
const COMMANDS: &str = "1. Open up\n2. Lock up\n";

#[test]
fn the_more_steps_are_marked_the_more_they_weigh() {
    let named = format!("## Procedure\n{COMMANDS}");
    assert_eq!(verdict(&format!("{named}## Step 1: Notes\n## Step 2: Coins")), "Notes?");
    assert_eq!(verdict(&format!("{COMMANDS}\nStep 1: Notes\n\nStep 2: Coins")), "Notes");
    assert_eq!(verdict(&format!("{COMMANDS}## 1. Notes\n## 2. Coins")), "Notes?");
    assert_eq!(verdict(&format!("{THINGS}\nOr:\n\n- [ ] Keys\n- [ ] Bags")), "Keys?");
    assert_eq!(verdict(&format!("- Keys\n- Bags\n- Pens\n\nOr:\n\n{THINGS}")), "Notes?");
    assert_eq!(verdict("- Keys\n- Bags\n- Pens\n## Notes taken\n## Coins\n## Cards"), "Coins?");
    assert_eq!(verdict("## Procedure\n- Open up\n- Lock up"), "Open up");
    assert_eq!(verdict("## Procedure\nOpen up\n\nLock up"), "Open up?");
}

#[test]
fn commands_length_and_an_announcement_speak_for_a_list() {
    assert_eq!(verdict(THINGS), "Notes?");
    assert_eq!(verdict(COMMANDS), "Open up");
    assert_eq!(verdict(&format!("Follow these steps:\n\n{THINGS}")), "Notes");
    assert_eq!(verdict(&format!("{THINGS}\nOr:\n\n1. Keys\n2. Bags\n3. Pens")), "Keys?");
    assert_eq!(verdict("1. Open up"), "Open up?");
}

#[test]
fn headings_speak_for_or_against_what_is_under_them() {
    assert_eq!(verdict(&format!("## Procedure\n{THINGS}")), "Notes");
    assert_eq!(verdict(&format!("## Procedure\n### Evenings\n{THINGS}")), "Notes");
    assert_eq!(verdict(&format!("## Materials\n{COMMANDS}")), "Open up?");
    assert_eq!(verdict(&format!("## Troubleshooting\n### Evenings\n{COMMANDS}")), "Open up?");
    assert_eq!(verdict("## Overview\nStep 1: Notes\n\nStep 2: Coins"), "Notes");
}

#[test]
fn sections_with_things_to_do_are_steps() {
    assert_eq!(verdict(&format!("## Mornings\n{COMMANDS}## Evenings\n{COMMANDS}")), "Mornings?");
    let rival = format!("## Procedure\n{THINGS}");
    assert_eq!(verdict(&format!("## 1. Mornings\n## 2. Evenings\n{rival}")), "Notes?");
    let numbered = "## 1. Mornings\n- Open up\n## 2. Evenings\n- Lock up\n";
    assert_eq!(verdict(&format!("{numbered}{rival}")), "Mornings?");

    let idle = "## Winter\n## Summer\n## Spring\n## Autumn\n";
    let busy = |count: usize| format!("## Desk\n{COMMANDS}").repeat(count);
    assert_eq!(verdict(&(busy(3) + idle)), "Open up?");
    assert_eq!(verdict(&(busy(4) + idle + "## Night\n## Noon\n")), "Desk?");
}

#[test]
fn a_list_that_only_points_to_steps_or_details_one_is_not_the_procedure() {
    assert_eq!(
        verdict(&format!("1. [Open it](#a)\n2. [Lock it](#b)\n\nOr:\n\n{THINGS}")),
        "Notes?"
    );
    assert_eq!(verdict("## 1. Evenings\n## 2. Procedure\n- Open up\n- Lock up"), "Open up");
    assert_eq!(
        verdict(&format!("## 1. Mornings\n### Steps\n{COMMANDS}## 2. Evenings")),
        "Mornings?"
    );
}

#[test]
fn a_code_or_one_numbering_through_the_sections_marks_the_steps() {
    let coded: String = (1..=5).map(|n| format!("## A{n} Coins\n- Count them\n")).collect();
    assert_eq!(verdict(&format!("## Staff\nTwo.\n{coded}")), "A1 Coins");
    assert_eq!(verdict(&format!("## Mornings\n{COMMANDS}## Evenings\n3. Go\n4. Call")), "Open up");
}

#[test]
fn sections_of_prose_or_code_are_steps_unless_they_leave_work_out() {
    let sections =
        "## Open up\nTurn the key.\n## Count cash\n```\ncount\n```\n## Lock up\nPull it.\n";
    assert_eq!(verdict(sections), "Open up");
    let inner = format!("## Mornings\n### Door\n{COMMANDS}### Desk\n{COMMANDS}");
    assert_eq!(verdict(&format!("{inner}## Noon\nWait.\n## Evenings\n{COMMANDS}")), "Mornings?");
}

#[test]
fn a_remedy_speaks_for_a_list_and_a_side_procedure_against_it() {
    assert_eq!(verdict(&format!("## Resolution\n{THINGS}")), "Notes");
    assert_eq!(verdict(&format!("## Rollback steps\n{COMMANDS}## Steps\n{THINGS}")), "Notes");
}

#[test]
fn a_title_speaks_less_than_a_heading_and_never_against() {
    let first = |source: String| titles(&import("a.md", source).0)[0].to_owned();
    assert_eq!(first(format!("# Till process\n{THINGS}## Evenings\n{COMMANDS}")), "Open up");
    let (_, report) = import("a.md", format!("# Till equipment\n\nQuiet.\n\n{COMMANDS}"));
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn a_list_may_be_announced_as_things() {
    assert_eq!(verdict(&format!("The rules of this process include:\n\n{COMMANDS}")), "Open up?");
}

#[test]
fn bullets_convince_where_they_are_the_only_work() {
    let bullets = "- Open up\n- Count cash\n- Lock up\n";
    assert_eq!(verdict(bullets), "Open up");
    assert_eq!(verdict(&format!("{bullets}\nCall us.\n\nWrite to us.")), "Open up?");
}

#[test]
fn numbered_questions_with_nothing_to_do_are_chapters() {
    let others = "## B. Who is it for?\nAll.\n## C. Fees\nNone.";
    assert_eq!(verdict(&format!("## A. How does it go?\n{COMMANDS}{others}")), "Open up");
}
