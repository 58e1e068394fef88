#[path = "../suite/form_player.rs"]
mod form_player;

use std::path::Path;

use calamine::Reader;
use cuddler::{Question, Step};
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

#[test]
#[ignore = "needs the corpus"]
fn forms_keep_every_field_and_their_exact_conditions_agree() {
    let (mut exact, mut all) = (0, 0);
    for path in files("xlsform") {
        let (imported, (rows, text)) = (import(&Importer::new(), &path).unwrap(), survey(&path));
        let lost = &words(&text) - &words(&imported.text);
        assert!(lost.is_empty(), "{path:?} loses {lost:?}");

        let conditions = form_player::conditions(&imported.report);
        assert_eq!(conditions.len(), rows.iter().filter(|row| !row.relevant.is_empty()).count());
        let own = conditions.values().filter(|exact| **exact).count();
        let steps = imported.catalog.workflows()[0].steps();
        println!(
            "{}: {own} of {} conditions exact; {} rows, {} steps, {} questions",
            path.file_name().unwrap().display(),
            conditions.len(),
            rows.len(),
            steps.len(),
            steps.iter().map(Step::questions).map(<[Question]>::len).sum::<usize>(),
        );
        assert!(form_player::compare(&rows, &imported.catalog, &imported.report, 100) > 0);
        (exact, all) = (exact + own, all + conditions.len());
    }
    println!("pooled: {exact} of {all} conditions exact");
    assert!(exact * 100 >= all * 60);
}
