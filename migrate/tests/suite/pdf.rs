//! PDF files, which the tests write themselves.

mod faults;
mod writer;

use cuddler::Catalog;
use cuddler_migrate::report::{Report, Status};

use self::writer::{Page, page, pdf};
use crate::support::{assert_contains, import, titles};

const FULL_LINE: &str = "Carry the sealed flask to the balance in the weighing room, and keep it upright all the way to the";

fn read(pages: impl IntoIterator<Item = Page>) -> (Catalog, Report) {
    import("sop.pdf", pdf(pages))
}

fn procedure() -> Page {
    page().heading("Procedure").item(72.0, "1.", "Open the valve.")
}

fn text(catalog: &Catalog, step: usize) -> &str {
    catalog.workflows()[0].steps()[step].instructions().unwrap()
}

/// Each as `place: text`.
fn items(report: &Report, status: Status) -> Vec<String> {
    let items = report.files()[0].items().iter().filter(|item| item.status() == status);
    items.map(|item| format!("{}: {}", item.place(), item.text())).collect()
}

#[test]
fn a_step_is_joined_across_lines_and_pages_without_headers_and_footers() {
    let framed = |page: Page, number: u32| {
        let footer = format!("Page {number} of 2");
        page.at(72.0, 760.0, "R 9", "Acme SOP 12").at(280.0, 40.0, "R 9", &footer)
    };
    let second = page().line(92.0, "Mettler bench.").item(72.0, "3.", "Close the valve.");
    let (catalog, report) =
        read([framed(procedure().item(72.0, "2.", FULL_LINE), 1), framed(second, 2)]);
    let joined = format!("{FULL_LINE} Mettler bench.");
    assert_eq!(titles(&catalog), ["Open the valve.", &joined, "Close the valve."]);
    assert_eq!(
        items(&report, Status::Dropped),
        [
            "page 1: Acme SOP 12",
            "page 1: Page 1 of 2",
            "page 2: Acme SOP 12",
            "page 2: Page 2 of 2"
        ]
    );
    assert!(items(&report, Status::Mapped).contains(&"page 2: Close the valve.".into()));
    assert_contains(report.to_json(), &["\"page\": 2"]);
}

#[test]
fn a_step_at_the_top_of_each_page_is_no_header() {
    let step = |label: &str, text: &str| page().heading(label).line(72.0, text);
    let (catalog, report) = read([step("Step 1", "Open the valve."), step("Step 2", "Drain it.")]);
    assert_eq!(titles(&catalog), ["Open the valve.", "Drain it."]);
    assert_eq!(report.count(Status::Dropped), 0);
}

#[test]
fn a_table_of_contents_is_dropped_though_its_numbers_are_stale() {
    let contents = page()
        .heading("Contents")
        .line(72.0, "1. Open the tank .................. 7")
        .row("R 10", &[(72.0, "2. Drain the tank"), (520.0, "9")]);
    let body = page().heading("1 Open the tank").line(72.0, "Turn the wheel.");
    let (catalog, report) = read([contents, body.heading("2 Drain the tank").line(72.0, "Wait.")]);
    assert_eq!(titles(&catalog), ["Open the tank", "Drain the tank"]);
    assert_eq!(report.count(Status::Dropped), 3);
}

#[test]
fn indents_tell_apart_lists_of_one_kind() {
    let (catalog, _) = read([procedure()
        .item(92.0, "a.", "Set the dials:")
        .item(112.0, "1.", "Turn the left one.")
        .item(112.0, "2.", "Turn the right one.")
        .item(72.0, "2.", "Close the valve.")]);
    assert_eq!(titles(&catalog), ["Open the valve.", "Close the valve."]);
}

#[test]
fn a_deep_item_that_names_a_workflow_heads_no_procedure() {
    let (catalog, _) = read([page()
        .item(72.0, "1.", "Planning")
        .item(92.0, "a.", "Write the plan:")
        .item(112.0, "i.", "Workflow design:")
        .item(132.0, "1.", "Choose the camera.")
        .item(132.0, "2.", "Choose the views.")
        .item(72.0, "2.", "Imaging")]);
    assert_eq!(titles(&catalog), ["Planning", "Imaging"]);
}

#[test]
fn bare_numbers_are_steps_and_bold_lines_do_not_part_them() {
    let (catalog, _) = read([page()
        .heading("Protocol")
        .item(52.0, "1", "Thaw the sample.")
        .skip()
        .row("B 10", &[(72.0, "Keep it on ice")])
        .skip()
        .item(52.0, "2", "Spin it down.")]);
    assert_eq!(titles(&catalog), ["Thaw the sample.", "Spin it down."]);
    assert_contains(text(&catalog, 0), &["**Keep it on ice**"]);
}

#[test]
fn a_wrapped_number_and_a_listing_start_no_step() {
    let (catalog, _) = read([procedure()
        .item(72.0, "2.", "Carry the sealed flask to the balance in the weighing room, and use the tare that you got in step")
        .line(92.0, "1. Then wait.")
        .skip()
        .row("M 10", &[(92.0, "3. not a step")])
        .item(72.0, "3.", "Close the valve.")]);
    assert_eq!(titles(&catalog).len(), 3);
    assert_contains(text(&catalog, 1), &["in step 1. Then wait.", "```\n   3. not a step"]);
}

#[test]
fn only_a_typesetters_hyphen_is_removed() {
    let start =
        "Carry the sealed flask from the bench in the weighing room all the way down to the large";
    let (catalog, _) = read([procedure()
        .item(72.0, "2.", &format!("{start} centri-"))
        .line(92.0, "fuge.")
        .item(72.0, "3.", &format!("{start} cross-"))
        .line(92.0, "flow centrifuge, for a cross-flow run.")]);
    assert_contains(text(&catalog, 1), &["large centrifuge."]);
    assert_contains(text(&catalog, 2), &["large cross-flow centrifuge"]);
}

#[test]
fn a_soft_hyphen_joins_its_word() {
    let hyphen = "/Span << /ActualText <FEFF00AD> >> BDC (-) Tj EMC";
    let (catalog, _) = read([procedure()
        .raw(&format!("BT /R 10 Tf 72 648 Td (2. {FULL_LINE} centri) Tj {hyphen} ET"))
        .skip()
        .line(84.0, "fuge.")]);
    assert_contains(text(&catalog, 1), &["the centrifuge."]);
}

#[test]
fn columns_are_read_in_turn() {
    let row = |page: Page, [a, left, b, right]: [&str; 4]| {
        page.row("R 10", &[(72.0, a), (92.0, left), (320.0, b), (340.0, right)])
    };
    let top = row(page().heading("Procedure"), ["1.", "Open the valve.", "3.", "Rinse the tank."]);
    let (catalog, _) = read([row(top, ["2.", "Drain the tank.", "4.", "Close the valve."])]);
    assert_eq!(
        titles(&catalog),
        ["Open the valve.", "Drain the tank.", "Rinse the tank.", "Close the valve."]
    );
}

#[test]
fn a_table_of_steps_goes_on_over_pages_and_its_numbers_may_be_centred() {
    let table = |number: &str, [first, second]: [&str; 2]| {
        page()
            .grid(&[70, 110, 220, 400], &[712, 695, 650])
            .row("B 10", &[(74.0, "Step"), (114.0, "Action"), (224.0, "Tool")])
            .at(114.0, 680.0, "R 10", first)
            .at(114.0, 660.0, "R 10", second)
            .at(74.0, 670.0, "R 10", number)
            .at(224.0, 670.0, "R 10", &format!("Key {number}0"))
    };
    let (catalog, _) = read([
        table("1", ["Open the valve on", "the left."]),
        table("2", ["Close the valve on", "the right."]),
    ]);
    assert_eq!(titles(&catalog), ["Open the valve on the left.", "Close the valve on the right."]);
    assert_contains(text(&catalog, 1), &["Tool", "Key 20"]);
}

#[test]
fn a_table_of_steps_needs_no_borders() {
    let (catalog, _) = read([page()
        .row("B 10", &[(72.0, "Step"), (114.0, "Action"), (300.0, "Tool")])
        .row("R 10", &[(72.0, "1"), (114.0, "Open the valve on"), (300.0, "Wrench")])
        .line(114.0, "the left.")
        .row("R 10", &[(72.0, "2"), (114.0, "Close the valve."), (300.0, "Pliers")])]);
    assert_eq!(titles(&catalog), ["Open the valve on the left.", "Close the valve."]);
}

#[test]
fn level_lines_alone_part_the_rows_of_a_table() {
    let (catalog, _) = read([page()
        .row("B 10", &[(72.0, "Step"), (114.0, "Action")])
        .line(114.0, "Open the valve on")
        .row("R 10", &[(72.0, "1"), (114.0, "the left.")])
        .line(114.0, "Close the valve on")
        .row("R 10", &[(72.0, "2"), (114.0, "the right.")])
        .raw("70 696 m 300 696 l 70 670 m 300 670 l S")]);
    assert_eq!(titles(&catalog), ["Open the valve on the left.", "Close the valve on the right."]);
}

#[test]
fn numbers_may_share_a_cell_with_their_steps_or_stand_in_the_margin() {
    let table = page()
        .grid(&[70, 300, 400], &[712, 697, 684, 670])
        .row("B 10", &[(74.0, "Task"), (304.0, "Initials")])
        .item(74.0, "1.", "Open the valve.")
        .item(74.0, "2.", "Close the valve.");
    let margin = page()
        .row("R 10", &[(72.0, "Step 1"), (140.0, "Open the valve.")])
        .row("R 10", &[(72.0, "Step 2"), (140.0, "Close the valve.")]);
    for page in [table, margin] {
        assert_eq!(titles(&read([page]).0), ["Open the valve.", "Close the valve."]);
    }
}

#[test]
fn symbols_and_exponents_keep_their_meaning() {
    let (catalog, report) = read([procedure()
        .raw("BT /R 10 Tf 72 648 Td (2. Add 5 ) Tj /S 10 Tf (m) Tj /R 10 Tf (l of dye.) Tj ET")
        .raw("BT /R 10 Tf 72 635 Td (3. Add 10) Tj /R 6 Tf 4 Ts (6) Tj /R 10 Tf 0 Ts ( cells.) Tj ET")
        .at(92.0, 622.0, "W 10", "o")
        .at(112.0, 622.0, "R 10", "Lid is shut")]);
    assert_eq!(titles(&catalog)[1..], ["Add 5 μl of dye.", "Add 10⁶ cells."]);
    assert_contains(text(&catalog, 2), &["[ ] Lid is shut"]);
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn an_exponent_that_is_raised_far_stays_with_its_number() {
    let (catalog, _) = read([procedure()
        .raw("BT /R 14 Tf 72 640 Td (2. Add 10) Tj /R 9 Tf 6 Ts (6) Tj /R 14 Tf 0 Ts ( cells now.) Tj ET")
        .at(72.0, 620.0, "R 14", "3. Close the valve and the lid.")]);
    assert_eq!(titles(&catalog)[1], "Add 10⁶ cells now.");
}

#[test]
fn a_struck_step_is_shown_and_not_asked() {
    let steps = procedure().item(72.0, "2.", "Vent the tank.").item(72.0, "3.", "Close the valve.");
    let (catalog, _) = read([steps.raw("92 651 m 155 651 l S")]);
    assert_eq!(titles(&catalog), ["Open the valve.", "Close the valve."]);
    assert_contains(text(&catalog, 0), &["~~Vent the tank.~~"]);
}

#[test]
fn stamps_and_upright_labels_join_no_step() {
    let mut steps = procedure().item(72.0, "2.", "Close the valve.");
    for (index, letter) in ["W", "a", "t", "e", "r"].into_iter().enumerate() {
        steps = steps.at(40.0, 661.0 - 13.0 * index as f32, "R 10", letter);
    }
    let (catalog, report) = read([steps.raw("BT /B 40 Tf .7 .7 -.7 .7 200 650 Tm (DRAFT) Tj ET")]);
    assert_eq!(titles(&catalog), ["Open the valve.", "Close the valve."]);
    assert_contains(text(&catalog, 1), &["Also on page 1: Water"]);
    assert_eq!(items(&report, Status::Dropped), ["page 1: DRAFT"]);
}
