#[path = "../suite/form_player.rs"]
mod form_player;

use std::path::Path;

use calamine::Reader;
use cuddler::Step;
use cuddler_migrate::Importer;

use self::form_player::Row;
use crate::{files, import, words};

fn shown(cell: &calamine::Data) -> String {
    match cell {
        calamine::Data::Bool(_) => cell.to_string().to_uppercase(),
        _ => cell.to_string().trim().into(),
    }
}

/// The survey's fields, and the text of all its cells but for the types.
fn survey(path: &Path) -> (Vec<Row>, String) {
    let range = calamine::open_workbook_auto(path).unwrap().worksheet_range("survey").unwrap();
    let header: Vec<String> = range.headers().unwrap();
    let column =
        |names: &[&str]| header.iter().position(|each| names.contains(&each.to_lowercase().trim()));
    let relevant = ["relevant", "relevance", "bind:relevant", "bind::relevant"];
    let columns = [
        &["type"][..],
        &["name"],
        &relevant,
        &["calculation", "calculate", "bind:calculate"],
        &["disabled"],
        &["default"],
        &["required"],
        &["read_only", "read only"],
    ]
    .map(column);
    let (mut rows, mut text) = (Vec::new(), String::new());
    for (index, cells) in range.rows().enumerate().skip(1) {
        let [kind, name, relevant, calculation, disabled, default, required, read_only] =
            columns.map(|column| column.map(|at| shown(&cells[at])).unwrap_or_default());
        for (at, cell) in cells.iter().enumerate() {
            if let calamine::Data::String(cell) = cell
                && Some(at) != columns[0]
                && !kind.starts_with("end")
            {
                text.extend([cell, "\n"]);
            }
        }
        let name = if name.is_empty() { format!("row_{}", index + 1) } else { name };
        if !kind.is_empty() && disabled != "yes" {
            let is_yes = |text: String| ["yes", "true"].contains(&&*text.to_lowercase());
            let (is_required, is_read_only) = (is_yes(required), is_yes(read_only));
            let number = index + 1;
            rows.push(Row {
                number,
                kind,
                name,
                relevant,
                calculation,
                default,
                is_required,
                is_read_only,
            });
        }
    }
    (rows, text)
}

/// Counts of conditions, and of what the catalog has.
#[derive(Default)]
struct Tally {
    all: usize,
    exact: usize,
    supported: usize,
    /// Exact ones that the walks have seen both hold and fail.
    seen_both_ways: usize,
    questions: usize,
    gates: usize,
}

/// A condition is exact if the catalog asks no person about it, and every walk agrees with the form.
fn measure(path: &Path, importer: &Importer, tally: &mut Tally) {
    let (imported, (rows, text)) = (import(importer, path).unwrap(), survey(path));
    let lost = &words(&text) - &words(&imported.text);
    assert!(lost.is_empty(), "{path:?} loses {lost:?}");

    let walked = form_player::compare(&rows, &imported.catalog, 100);
    let reported = form_player::conditions(&imported.report);
    for Row { number, relevant, .. } in rows.iter().filter(|row| !row.relevant.is_empty()) {
        let (is_asked, is_supported) =
            (walked.left_to_a_person.contains(number), walked.supported.contains(number));
        let is_exact = is_supported && !is_asked;
        assert!(!is_asked || !reported[number], "{path:?}: row {number} is reported as exact");
        if is_supported && !is_exact {
            println!("  {}, row {number}: {relevant}", path.file_name().unwrap().display());
        }
        let is_seen_both_ways = walked.held.contains(number) && walked.failed.contains(number);
        tally.all += 1;
        tally.exact += usize::from(is_exact);
        tally.supported += usize::from(is_supported);
        tally.seen_both_ways += usize::from(is_exact && is_seen_both_ways);
    }
    for question in imported.catalog.workflows()[0].steps().iter().flat_map(Step::questions) {
        *if question.gate().is_some() { &mut tally.gates } else { &mut tally.questions } += 1;
    }
}

#[test]
#[ignore = "needs the corpus"]
fn forms_keep_every_field_and_ask_what_their_catalogs_ask() {
    for no_copies in [false, true] {
        let mut tally = Tally::default();
        println!("XLSForm, no_copies = {no_copies}; supported conditions that are not exact:");
        for path in files("xlsform") {
            measure(&path, &Importer::new().no_copies(no_copies), &mut tally);
        }
        let Tally { all, exact, supported, seen_both_ways, questions, gates } = tally;
        println!(
            "{exact} of {supported} supported conditions exact, among {all} in all; \
             {seen_both_ways} seen to hold and to fail; {questions} questions, {gates} gates"
        );
        assert!(exact * 100 >= supported * 97);
    }
}
