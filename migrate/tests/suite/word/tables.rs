//! Cells on the grid.

use cuddler::Catalog;
use cuddler_migrate::report::{Report, Status};

use super::{after_two_steps, bold, docx, formatted, instructions, plain, reasons, table};
use crate::support::{assert_contains, import, titles};

/// Cells are separated by `|`. A cell that starts with `v` and a space starts a vertical merge,
/// `^` continues one, each `>` at its end widens it, and `~` before it strikes it through.
fn grid(settings: &str, rows: &[&str]) -> String {
    let cell = |text: &str| {
        let span = 1 + text.matches('>').count();
        let (merge, text) = match text.trim_end_matches('>') {
            "^" => ("<w:vMerge/>", ""),
            text => {
                text.strip_prefix("v ").map_or(("", text), |it| ("<w:vMerge w:val='restart'/>", it))
            }
        };
        let run =
            text.strip_prefix('~').map_or(formatted("", text), |it| formatted("<w:strike/>", it));
        format!("<w:tc><w:tcPr><w:gridSpan w:val='{span}'/>{merge}</w:tcPr><w:p>{run}</w:p></w:tc>")
    };
    let row = |row: &&str| format!("<w:tr>{}</w:tr>", row.split('|').map(cell).collect::<String>());
    format!("<w:tbl>{settings}{}</w:tbl>", rows.iter().map(row).collect::<String>())
}

fn shown(table: String) -> String {
    instructions(&after_two_steps(&[table], &[]).0, 1).into()
}

fn as_procedure(table: &str, extra: &[(&str, &str, &str)]) -> (Catalog, Report) {
    import("kettle.docx", docx(&(bold("Procedure") + table), extra))
}

#[test]
fn a_wide_cell_holds_for_each_column_that_it_covers() {
    let table = grid("", &["Tea|Cup|Pot", "Green|80>", "Black|95|100"]);
    assert_contains(shown(table), &["| Green | 80 | 80 |"]);
    let table = grid("", &["Tea>|Cup|Pot", "Green|Fine|80>"]);
    assert_contains(shown(table), &["| Tea |  | Cup | Pot |", "| Green | Fine | 80 | 80 |"]);
    let old = grid("", &["Tea|Cup|Pot", "Green|80|hidden"]).replace(
        "</w:tcPr><w:p><w:r><w:rPr></w:rPr><w:t>hid",
        "<w:hMerge/></w:tcPr><w:p><w:r><w:t>hid",
    );
    assert_contains(shown(old), &["| Green | 80 Hidden text: hidden | 80 Hidden"]);
}

#[test]
fn borders_that_miss_by_a_hair_make_no_column() {
    let widths = ["900", "15", "3000", "2000"].map(|width| format!("<w:gridCol w:w='{width}'/>"));
    let settings = format!("<w:tblGrid>{}</w:tblGrid>", widths.concat());
    let table = grid(&settings, &["Tea|Cup>|Pot", "Green>|80|85", "Rare teas>>>"]);
    assert_contains(shown(table), &["| Tea | Cup | Pot |", "| Green | 80 | 85 |"]);
}

#[test]
fn a_header_of_two_rows_labels_each_value() {
    let table = grid("", &["v Step|v Action|Limit>", "^|^|Min|Max", "1|Fill|2|5", "2|Boil|90|99"]);
    let (catalog, _) = as_procedure(&table, &[]);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_contains(instructions(&catalog, 0), &["Limit Min: 2", "Limit Max: 5"]);
}

#[test]
fn a_step_that_is_merged_over_two_rows_is_one_step() {
    let rows = ["Step|Action|Owner", "v 1|v Fill the kettle|Cook", "^|^|Waiter", "2|Boil|Cook"];
    let (catalog, _) = as_procedure(&grid("", &rows), &[]);
    assert_eq!(titles(&catalog), ["Fill the kettle", "Boil"]);
    assert_contains(instructions(&catalog, 0), &["Cook", "Waiter"]);
}

#[test]
fn struck_and_hidden_rows_are_no_steps() {
    for second in ["~2|~Shake|~Cook", "2|~Shake|~Cook"] {
        let table = grid("", &["Step|Action|Owner", "1|Fill|Cook", second, "3|Boil|Cook"]);
        let (catalog, report) = as_procedure(&table, &[]);
        assert_eq!((titles(&catalog), report.count(Status::Unresolved)), (vec!["Fill", "Boil"], 0));
    }
    let table = grid("", &["Step|Owner", "Fill|Cook", "Boil|Cook", "Shake|Cook"]);
    let (start, last) = table.rsplit_once("<w:tr>").unwrap();
    let (catalog, _) =
        as_procedure(&format!("{start}<w:tr><w:trPr><w:hidden/></w:trPr>{last}"), &[]);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_contains(instructions(&catalog, 1), &["Hidden text: Shake"]);
}

#[test]
fn a_table_style_reaches_the_rows_that_it_names() {
    let styles = "<w:style w:type='table' w:styleId='Base'>
        <w:tblStylePr w:type='lastRow'><w:rPr><w:strike/></w:rPr></w:tblStylePr></w:style>
        <w:style w:type='table' w:styleId='Own'><w:basedOn w:val='Base'/></w:style>";
    for (look, count) in [("w:val='0040'", 2), ("w:lastRow='0'", 3)] {
        let settings = format!("<w:tblPr><w:tblStyle w:val='Own'/><w:tblLook {look}/></w:tblPr>");
        let table = grid(&settings, &["Step|Action", "1|Fill", "2|Boil", "3|Shake"]);
        let (catalog, _) = as_procedure(&table, &[("styles.xml", "w:styles", styles)]);
        assert_eq!(titles(&catalog), ["Fill", "Boil", "Shake"][..count]);
    }
}

#[test]
fn a_nested_table_without_a_header_keeps_positions() {
    let inner = grid("", &["Cup|80|2", "Pot||4"]);
    let outer = table(&[&[bold("Tea"), bold("Brew")], &[plain("Green"), inner]]);
    assert_contains(shown(outer), &["| Green | Cup / 80 / 2; Pot / – / 4 |"]);
}

#[test]
fn a_crossed_cell_is_reported() {
    let crossed = "<w:tcBorders><w:tl2br w:val='single'/></w:tcBorders></w:tcPr>";
    let table = grid("", &["Tea|Cup", "Green|80"]).replace("</w:tcPr>", crossed);
    let (_, report) = after_two_steps(&[table], &[]);
    assert_contains(reasons(&report, Status::Approximated), &["diagonal line"]);
}

#[test]
fn a_wide_value_in_a_form_stands_once() {
    let form = grid("", &["Model|K2>>", "Made|2020|Volts|230"]);
    let form = form.replacen("<w:rPr>", "<w:rPr><w:b/>", 1);
    assert_contains(shown(form), &["| **Model** | K2 |  |  |"]);
}

#[test]
fn a_number_cell_keeps_what_else_it_holds() {
    let hidden = format!("<w:t>2</w:t></w:r>{}", formatted("<w:vanish/>", "Ask first"));
    let table =
        grid("", &["Step|Action", "1|Fill", "2|Boil"]).replace("<w:t>2</w:t></w:r>", &hidden);
    assert_contains(instructions(&as_procedure(&table, &[]).0, 1), &["Hidden text: Ask first"]);
}
