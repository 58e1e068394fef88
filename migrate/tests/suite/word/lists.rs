//! Automatic numbers and their labels.

use cuddler::Catalog;
use cuddler_migrate::report::{Report, Status};

use super::{bold, docx, instructions, item, reasons};
use crate::support::{assert_contains, import, titles};

fn level(depth: u8, format: &str, text: &str, more: &str) -> String {
    format!(
        "<w:lvl w:ilvl='{depth}'>{more}<w:numFmt w:val='{format}'/><w:lvlText w:val='{text}'/></w:lvl>"
    )
}

/// Imports one item at each of `depths`.
fn listed(levels: &[String], depths: &[u8]) -> (Catalog, Report) {
    let numbering = format!(
        "<w:abstractNum w:abstractNumId='0'>{}</w:abstractNum>
        <w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>",
        levels.concat()
    );
    let items =
        depths.iter().enumerate().map(|(at, depth)| item(1, *depth, &format!("Open tap {at}")));
    let body = bold("Procedure") + &items.collect::<String>();
    import("taps.docx", docx(&body, &[("numbering.xml", "w:numbering", &numbering)]))
}

const FROM_ONE: &str = "<w:start w:val='1'/>";

#[test]
fn a_level_restarts_only_after_the_level_that_it_names() {
    let levels = [
        level(0, "decimal", "%1.", FROM_ONE),
        level(1, "upperLetter", "%2.", FROM_ONE),
        level(2, "lowerLetter", "(%3)", "<w:lvlRestart w:val='1'/>"),
    ];
    let text = format!("{:?}", listed(&levels, &[0, 1, 2, 1, 2, 0, 1, 2]).0);
    assert_contains(text, &["(b) Open tap 4", "(a) Open tap 7"]);
}

#[test]
fn numbers_are_shown_in_their_format_or_reported() {
    for (format, start, expected, approximated) in [
        ("upperRoman", "<w:start w:val='48'/>", "(XLIX)", 0),
        ("decimalZero", FROM_ONE, "(02)", 0),
        ("decimal", "", "(1)", 0),
        ("iroha", FROM_ONE, "(2)", 2),
    ] {
        let (catalog, report) = listed(&[level(0, format, "(%1)", start)], &[0, 0]);
        assert_contains(instructions(&catalog, 1), &[expected]);
        assert_eq!(reasons(&report, Status::Approximated).matches(format).count(), approximated);
    }
}

#[test]
fn words_and_signs_of_a_label_reach_the_text() {
    for (text, expected) in [
        ("%1. Never:", "Never: Open tap 0"),
        ("CAUTION %1:", "CAUTION 1: Open tap 0"),
        ("Step %1:", "Open tap 0"),
    ] {
        assert_eq!(titles(&listed(&[level(0, "decimal", text, FROM_ONE)], &[0, 0]).0)[0], expected);
    }
    let cross = level(1, "bullet", "\u{f0fb}", "<w:rPr><w:rFonts w:hAnsi='Wingdings'/></w:rPr>");
    let (catalog, _) = listed(&[level(0, "decimal", "%1.", FROM_ONE), cross], &[0, 1, 0]);
    assert_contains(instructions(&catalog, 0), &["✗ Open tap 1"]);
}
