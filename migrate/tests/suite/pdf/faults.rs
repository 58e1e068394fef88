//! Scans, and files that are damaged, encrypted or too large.

use cuddler::ErrorKind;
use cuddler_migrate::Importer;
use cuddler_migrate::report::Status;
use cuddler_tests::random;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use super::writer::{Page, deflated, of_streams, page, pdf, stream};
use super::{FULL_LINE, items, procedure, read, text};
use crate::support::{assert_contains, import, import_with, refusal};

const DEFLATED: &str = "/Filter /FlateDecode";

fn two_steps() -> Page {
    procedure().item(72.0, "2.", "Close the valve.")
}

#[test]
fn a_file_without_text_is_refused_with_the_cause() {
    let scan = pdf([page().scanned(), page().scanned()]);
    assert_contains(refusal("a.pdf", scan), &["a.pdf", "a scan", "2 pages", "OCR"]);
    assert_contains(refusal("a.pdf", pdf([page()])), &["blank"]);
    let cover = pdf([page().heading("Annual report"), page().scanned()]);
    assert_contains(refusal("a.pdf", cover), &["page 2 is a scan"]);
    let recognised = page().scanned().raw("BT 3 Tr /R 10 Tf 72 700 Td (1. Open it.) Tj ET");
    assert_contains(refusal("a.pdf", pdf([recognised])), &["a scan"]);
}

#[test]
fn a_scanned_page_gets_a_marker_and_a_blank_one_does_not() {
    let (catalog, report) = read([two_steps(), page().scanned(), page()]);
    assert_contains(text(&catalog, 1), &["<UNRESOLVED: page 2 is a scan"]);
    assert_eq!(report.count(Status::Unresolved), 1);
    assert_eq!(items(&report, Status::Dropped), ["page 3: page 3"]);
}

#[test]
fn a_page_that_breaks_off_gets_a_marker() {
    let whole = stream("", two_steps().content.as_bytes());
    let more = page().item(72.0, "3.", FULL_LINE).item(72.0, "4.", "Go home.").content;
    let packed = deflated(more.as_bytes());
    let cut = stream(DEFLATED, &packed[..packed.len() - 12]);
    for broken in [cut, stream("", b"BT (never closed"), b"<< /Length".to_vec()] {
        let (catalog, _) = import("a.pdf", of_streams(vec![whole.clone(), broken], ""));
        let last = catalog.workflows()[0].steps().len() - 1;
        assert_contains(text(&catalog, last), &["<UNRESOLVED: page 2 is damaged"]);
    }
}

#[test]
fn a_damaged_or_encrypted_file_is_refused() {
    let whole = pdf([two_steps()]);
    let with =
        |old: &str, new: &str| String::from_utf8_lossy(&whole).replace(old, new).into_bytes();
    let key = "ab".repeat(32);
    let lock = format!(
        "/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>"
    );
    for (bytes, expected) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (b"not a PDF at all".to_vec(), "damaged"),
        (Vec::new(), "damaged"),
        (with("/Count 1", "/Count 2"), "pages are missing"),
        (with("/Kids [9 0 R", "/Kids [2 0 R"), "pages are missing"),
        (of_streams(vec![stream("", &b"[".repeat(100_000))], ""), "damaged"),
        (of_streams(vec![stream("", two_steps().content.as_bytes())], &lock), "encrypted"),
    ] {
        assert_contains(refusal("a.pdf", bytes), &["a.pdf", expected, "help:"]);
    }
}

#[test]
fn what_inflates_past_the_limit_is_refused() {
    let large = stream(DEFLATED, &deflated(&vec![b' '; 65 << 20]));
    assert_contains(refusal("a.pdf", of_streams(vec![large], "")), &["limit of 64 MiB"]);
}

/// The file around the commands stays whole, so that the damage reaches the layout.
#[test]
fn damaged_drawing_commands_give_a_valid_catalog_or_a_refusal() {
    const SPLINTERS: [&str; 12] =
        ["0", "-1", "0.001", "700", "99999999999", "(1.)", "()", "(\\255)", "/S", "cm", "re", "Q"];
    let whole = two_steps()
        .item(72.0, "3.", FULL_LINE)
        .line(92.0, "bench.")
        .row("R 10", &[(72.0, "Step"), (150.0, "Action"), (400.0, "4")])
        .row("R 10", &[(72.0, "1"), (150.0, "Mix"), (400.0, "5")])
        .grid(&[70, 140, 390, 500], &[620, 606, 590])
        .content;
    let cases = std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap());
    let mutations = prop::collection::vec((0..3_u8, any::<Index>(), any::<Index>()), 1..8);
    let imported = std::cell::Cell::new(0);
    let outcome = TestRunner::new(random::seeded(cases)).run(&mutations, |mutations| {
        let mut words: Vec<&str> = whole.split([' ', '\n']).collect();
        for (action, at, other) in mutations {
            let (at, from) = (at.index(words.len()), other.index(words.len()));
            match action {
                0 => words.swap(at, from),
                1 => words[at] = words[from],
                _ => words[at] = other.get::<&str>(&SPLINTERS),
            }
        }
        let file = pdf([page().raw(&words.join(" ")), page().raw(&whole)]);
        match import_with(&Importer::new(), "a.pdf", file) {
            Ok(_) => imported.set(imported.get() + 1),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Invalid),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(imported.get() * 2 > cases, "few damaged files reach the layout");
}
