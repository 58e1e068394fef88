//! The files under `cases/office`.

use cuddler_migrate::report::Status;

use super::{instructions, reasons};
use crate::support::{assert_contains, case, titles};

#[test]
fn a_struck_value_is_in_no_title() {
    let (catalog, report) = case("office/struck-text.docx");
    assert_eq!(titles(&catalog)[1], "Hold the milk at 72 degrees.");
    assert_contains(instructions(&catalog, 1), &["at ~~63~~72 degrees"]);
    assert_eq!(report.count(Status::Approximated), 1);
}

#[test]
fn a_deleted_paragraph_mark_joins_two_steps() {
    assert_eq!(
        titles(&case("office/tracked-join.docx").0),
        ["Switch off the fryer.", "Do not drain the oil while it is hot.", "Wipe the basket."]
    );
}

#[test]
fn text_that_is_moved_up_is_an_exponent() {
    assert_eq!(titles(&case("office/superscript.docx").0)[1], "Dilute to 10⁶ cells per ml.");
}

#[test]
fn a_style_may_set_the_symbol_font() {
    assert_eq!(titles(&case("office/symbol-font.docx").0)[1], "Weigh 50 μg of the standard.");
}

#[test]
fn a_merged_cell_reaches_all_of_its_rows() {
    let (catalog, _) = case("office/vmerge.docx");
    for (step, owner) in ["Clerk", "Controller", "Controller", "Clerk"].iter().enumerate() {
        assert_contains(instructions(&catalog, step), &[&format!("Owner: {owner}")]);
    }
}

#[test]
fn a_row_may_start_further_right() {
    let (catalog, _) = case("office/grid-before.docx");
    assert_contains(
        instructions(&catalog, 1),
        &["|  | Adult | Child |", "| Inshore | 100 N | 50 N |"],
    );
}

#[test]
fn the_label_of_a_list_is_part_of_the_text() {
    let (catalog, _) = case("office/warning-label.docx");
    assert_eq!(titles(&catalog), ["Open the valve.", "Close the valve."]);
    let labelled = ["WARNING: Hot steam may escape.", "CAUTION: Wear gloves."];
    assert_contains(instructions(&catalog, 0), &labelled);
}

#[test]
fn legal_numbers_are_digits_and_need_not_restart() {
    let text = format!("{:?}", case("office/legal-numbering.docx").0);
    assert_contains(
        text,
        &["1.1 Open the valve", "1.2 Close the valve", "II. Finish", "2.3 Drain"],
    );
}

#[test]
fn a_list_around_a_paragraph_or_a_cell_keeps_its_options() {
    let (catalog, report) = case("office/block-dropdown.docx");
    for step in 0..3 {
        assert_contains(instructions(&catalog, step), &["Choose an item. (Pass / Fail)"]);
    }
    assert_eq!(reasons(&report, Status::Approximated).matches("drop-down").count(), 3);
}

#[test]
fn the_main_part_may_have_another_name() {
    assert_eq!(titles(&case("office/document2.docx").0), ["Open the valve.", "Close the valve."]);
}

#[test]
fn the_tasks_of_a_diagram_are_kept_in_order() {
    let (catalog, report) = case("office/smartart.docx");
    assert_eq!(titles(&catalog).len(), 3);
    let tasks = "- Isolate the pump\n   - Drain the line\n   - Replace the seal";
    assert_contains(instructions(&catalog, 1), &[tasks]);
    assert_eq!(report.count(Status::Approximated), 3);
}

#[test]
fn a_reading_follows_its_word() {
    let (catalog, _) = case("office/ruby.docx");
    assert_eq!(titles(&catalog), ["金庫を閉める。", "照明を消す。", "鍵を返す。"]);
    assert_contains(instructions(&catalog, 0), &["金庫(きんこ)を閉める。"]);
}

#[test]
fn a_value_in_a_nested_table_keeps_its_row_and_column() {
    let (catalog, _) = case("office/nested-table.docx");
    assert_eq!(titles(&catalog)[0], "Set the oven as follows.");
    let rows = "Loaf: Rye, Degrees: 220, Minutes: 50; Loaf: Spelt, Degrees: –, Minutes: 35";
    assert_contains(instructions(&catalog, 0), &[rows]);
}
