//! A sheet reads as a person sees it, and whatever may not is reported.

pub(crate) mod book;

use cuddler::{Catalog, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Report, Status};
use cuddler_migrate::table::{Role, Table, TableOptions};

use self::book::{Book, merge, ods, relation};
use crate::support::{
    assert_contains, case, case_path, folder, import, import_path, import_with, outline, refusal,
    titles, xlsx_parts, zipped,
};

fn book(rows: &str) -> Book<'_> {
    Book { rows, ..Book::default() }
}

fn both(book: &Book<'_>) -> [(Catalog, Report); 2] {
    book.files().map(|(name, bytes)| import(name, bytes))
}

/// The description and all the instructions.
fn prose(catalog: &Catalog) -> String {
    let workflow = &catalog.workflows()[0];
    let instructions: Vec<_> = workflow.steps().iter().filter_map(Step::instructions).collect();
    format!("{}\n{}", workflow.description(), instructions.join("\n"))
}

fn options(catalog: &Catalog) -> Vec<&str> {
    let question = &catalog.workflows()[0].steps()[0].questions()[0];
    question.options().iter().map(|option| option.label()).collect()
}

/// How many items are approximated, and how many unresolved.
fn doubts(report: &Report) -> [usize; 2] {
    [Status::Approximated, Status::Unresolved].map(|status| report.count(status))
}

/// An xlsx file whose sheet ends with `xml`.
fn with_setting(rows: &str, xml: &str) -> Vec<(String, String)> {
    let mut parts = book(rows).xlsx_parts();
    parts[0].1 = parts[0].1.replace("</worksheet>", &format!("{xml}</worksheet>"));
    parts
}

/// How the cell `<c s='1' {cell}</c>` reads in a number format, and whether that is exact.
fn formatted(cell: &str, code: &str) -> (String, bool) {
    let mut parts = xlsx_parts(&[("S", "Task|Value\nRead|7")]);
    parts[0].1 = parts[0].1.replace("<c><v>7.0</v>", &format!("<c s='1' {cell}"));
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts><cellXfs>\
         <xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>"
    );
    parts.push(("xl/styles.xml".into(), styles));
    let folder = folder(&[("a.xlsx", zipped(parts))]);
    let table = Table::read(folder.path().join("a.xlsx"), &TableOptions::new()).unwrap();
    let text = table.rows().next().unwrap().get("value").unwrap_or_default().into();
    (text, table.warnings().is_empty())
}

#[test]
fn struck_text_is_in_no_title_and_a_struck_task_is_no_step() {
    let rows = "No|Task|Owner\n1|Heat to {struck:63} 72 degrees|Al\n2|~Fax it|Bo\n~3|~File it|~Cy\n4|Cool|~Di";
    for (catalog, report) in both(&book(rows)) {
        assert_eq!(titles(&catalog), ["Heat to 72 degrees", "Cool"]);
        let kept = [
            "**Task:** ~~63~~",
            "~~2 · Fax it · Bo~~",
            "~~3 · File it · Cy~~",
            "**Owner:** ~~Di~~",
        ];
        assert_contains(prose(&catalog), &kept);
        assert_eq!(doubts(&report), [4, 0]);
    }
    assert_eq!(titles(&case("office/struck-text.xlsx").0), ["Count the float", "Lock the safe"]);
}

#[test]
fn a_run_with_its_own_look_owes_nothing_to_a_struck_cell() {
    let (catalog, _) = import("a.xlsx", zipped(book("Task\n~Mop{plain:Sweep}").xlsx_parts()));
    assert_eq!(titles(&catalog), ["Sweep"]);
}

#[test]
fn what_hangs_on_struck_text_gets_a_marker() {
    for rows in ["No|Task|Next\n1|Mop|2\n2|~Wax|\n3|Dry|", "Section|Task\nHall|Mop\n~Yard|Sweep"] {
        for (_, report) in both(&book(rows)) {
            assert_eq!(report.count(Status::Unresolved), 1, "{rows}");
        }
    }
}

#[test]
fn raised_lowered_and_symbol_text_keeps_its_meaning() {
    let rows = "Task\nDilute to 10{up:-}{up:6} in H{down:2}O\nAdd 50 {symbol:m}g\nPress \u{e123}";
    for (catalog, report) in both(&book(rows)) {
        assert_eq!(titles(&catalog), ["Dilute to 10⁻⁶ in H₂O", "Add 50 μg", "Press \u{fffd}"]);
        assert_eq!(doubts(&report), [1, 0]);
    }
    assert_eq!(titles(&case("office/superscript.xlsx").0)[1], "Dilute to 10⁶ cells per ml");
}

#[test]
fn a_number_reads_as_it_is_shown() {
    for (value, code, shown) in [
        ("1.005", "0.00", "1.01"),
        ("-2.5", "0", "-3"),
        ("-4", "0.0\" °C\"", "-4.0 °C"),
        ("2.5", "General\" kg\"", "2.5 kg"),
        ("-2.5", "General\" kg\"", "-2.5 kg"),
        ("5", "0\\ \\m\\l", "5 ml"),
        ("30", "0\" days\"", "30 days"),
        ("-1200", "#,##0;(#,##0)", "(1,200)"),
        ("9.5", "#,##0.00\\ [$€-407]", "9.50 €"),
        ("12", "_(\"$\"* #,##0.00_)", "$12.00"),
        ("2500000", "0.0,,\" M\"", "2.5 M"),
        ("0.00012", "0.0E+00", "1.2E-04"),
        ("0.0001", "0.0E+00\" mol\"", "1.0E-04 mol"),
        ("1.25", "# ?/?\" in\"", "1 1/4 in"),
        ("2.5", "\"max \"General", "max 2.5"),
        ("2.5", "≤[Red]General", "≤2.5"),
        ("-1.25", "# ?/?", "-1 1/4"),
        ("1", "[=1]\"Yes\";\"No\"", "Yes"),
        ("0.30000000000000004", "General", "0.3"),
        ("45352", "dd/mm/yy", "2024-03-01"),
    ] {
        assert_eq!(formatted(&format!("><v>{value}</v>"), code), (shown.into(), true), "{code}");
    }
    assert_eq!(formatted("t='str'><v>2-3</v>", "@\" kg\""), ("2-3 kg".into(), true));
    let money = ["£2,500.00", "25 kg", "00420"];
    assert_contains(prose(&case("office/number-format.xlsx").0), &money);
    let values = |name| {
        let table = Table::read(case_path(name), &TableOptions::new()).unwrap();
        table.rows().filter_map(|row| row.get("limit")).collect::<Vec<_>>().join("|")
    };
    assert_eq!(values("office/formats.ods"), "15%|10:30|€5.00|1.10");
    assert_eq!(
        values("office/formats.xlsx"),
        "15%|15.5%|15%|15%|15%|2.5 mg|$1,234.50|0.33|1/2|1.10|15.00 %|2024-03-01|10:30|2024-03-01 10:30|=1+1"
    );
}

#[test]
fn a_format_that_is_not_followed_is_reported() {
    for (value, code, read) in [
        ("2e15", "0\" g\"", "2000000000000000"),
        ("0.0625", "[mm]\" min\"", "01:30"),
        ("45352", "mmmm", "2024-03-01"),
        ("5", ";;;", ""),
        ("-5", "[>9]0.0;0", "-5"),
        ("0", "#", "0"),
    ] {
        assert_eq!(formatted(&format!("><v>{value}</v>"), code), (read.into(), false), "{code}");
    }
}

#[test]
fn a_drop_down_list_gives_its_options_or_a_marker() {
    let rows = "No|Check|Result\n1|Tyres|\n2|Brakes|";
    for list in [
        ["\"Good,\"&amp;\"Worn\"", "\"Good\";\"Worn\""],
        ["Lists!$A$1:$A$2", "[$Lists.$A$1:.$A$2]"],
        ["'lists'!$A:$A", "[$'Lists'.$A$1:$'Lists'.$A$9]"],
        ["grades", "Grades"],
        ["INDIRECT(\"Grades\")", "INDIRECT(\"Lists.A1:A2\")"],
    ] {
        for (catalog, report) in both(&Book { list: Some(list), ..book(rows) }) {
            assert_eq!(
                (options(&catalog), doubts(&report)),
                (vec!["Good", "Worn"], [0, 0]),
                "{list:?}"
            );
        }
    }
    for list in [
        ["INDIRECT(B2)", "INDIRECT([.B2])"],
        ["$A2:$B2", "[.$A2:.$B2]"],
        ["Gone!A1:A2", "[Gone.A1:.A2]"],
    ] {
        for (catalog, report) in both(&Book { list: Some(list), ..book(rows) }) {
            assert_eq!((options(&catalog), doubts(&report)), (vec![], [0, 2]), "{list:?}");
        }
    }
    assert_eq!(options(&case("office/dropdown-formula.xlsx").0), ["Sound", "Worn", "Failed"]);
}

#[test]
fn a_list_may_stand_in_a_hidden_column_or_in_a_table() {
    let rows = "No|Check|Result|Fair\n1|Tyres||Poor\n2|Brakes|";
    let list = Some(["$D$1:$D$2", "[.$D$1:.$D$2]"]);
    for (catalog, _) in both(&Book { list, hidden_columns: &[3], ..book(rows) }) {
        assert_eq!(options(&catalog), ["Fair", "Poor"]);
    }
    let mut parts = Book { list: Some(["INDIRECT(\"T[Grade]\")", ""]), ..book(rows) }.xlsx_parts();
    let table =
        "<table displayName='T' ref='A1:A2' headerRowCount='0'><tableColumn name='Grade'/></table>";
    parts.push(("xl/_rels/Lists.xml.rels".into(), relation("table", "t.xml")));
    parts.push(("xl/t.xml".into(), table.into()));
    assert_eq!(options(&import("a.xlsx", zipped(parts)).0), ["Good", "Worn"]);
}

#[test]
fn other_lists_limits_and_prompts_are_kept_as_text() {
    let list = Some(["Grades", "Grades"]);
    for (catalog, report) in both(&Book { list, ..book("No|Task|Tread\n1|Look|\n2|Feel|Good") }) {
        assert_contains(prose(&catalog), &["**Tread:** one of Good, Worn"]);
        assert_eq!(doubts(&report), [1, 0]);
    }
    let limits = "<dataValidations><dataValidation type='decimal' sqref='B2' prompt='When cold'>\
                  <formula1>2</formula1><formula2>4</formula2></dataValidation></dataValidations>";
    let (catalog, _) = import("a.xlsx", zipped(with_setting("Task|Bar\nGauge", limits)));
    assert_contains(prose(&catalog), &["**Bar:** a number from 2 to 4; When cold"]);
}

#[test]
fn a_formula_without_a_value_and_an_error_get_markers() {
    for (catalog, report) in both(&book("Task|Limit\n=UPPER(X)|\nWeigh|#REF!\nPack|")) {
        assert_eq!(titles(&catalog), ["=UPPER(X)", "Weigh", "Pack"]);
        assert_contains(
            prose(&catalog),
            &["A2 is a formula with no saved value", "B3 shows an error"],
        );
        assert_eq!(doubts(&report), [0, 2]);
    }
    assert_eq!(doubts(&import("a.csv", "Task,Limit\nWeigh,#DIV/0!\n").1), [0, 1]);
    assert_eq!(formatted("t='str'><f>T(1)</f><v/>", "General"), (String::new(), true));
    assert_eq!(formatted("><f>1-1</f><v>0</v>", "General"), ("0".into(), true));
    let (catalog, report) = case("office/uncached-formula.xlsx");
    assert_eq!((titles(&catalog).len(), report.count(Status::Unresolved)), (3, 1));
}

#[test]
fn hidden_rows_are_not_asked() {
    let rows = "Section|Task\nHall|Mop\nYard|Fax\n|Sweep\n|Rake";
    for (catalog, report) in both(&Book { hidden_rows: &[3], ..book(rows) }) {
        assert_eq!(titles(&catalog), ["Hall", "Yard"]);
        assert_eq!(catalog.workflows()[0].steps()[1].questions().len(), 2);
        assert_contains(prose(&catalog), &["(hidden: Yard · Fax)"]);
        assert_eq!(doubts(&report), [1, 0]);
    }
    for (_, report) in both(&Book { filtered_rows: &[4], ..book(rows) }) {
        assert_eq!(doubts(&report), [0, 1]);
    }
    assert_eq!(
        titles(&case("office/hidden-cells.xlsx").0),
        ["Export the ledger", "Upload the ledger"]
    );
}

#[test]
fn a_visible_column_wins_unless_the_user_names_the_hidden_one() {
    let book = Book { hidden_columns: &[0], ..book("Action|Task\nFax it|Mail it") };
    let importer = Importer::new().table(TableOptions::new().column(Role::Step, "Action"));
    for (name, bytes) in book.files() {
        let (catalog, report) = import(name, &bytes);
        assert_eq!((titles(&catalog), doubts(&report)), (vec!["Mail it"], [1, 0]));
        assert_contains(prose(&catalog), &["**Action:** (hidden: Fax it)"]);
        assert_eq!(titles(&import_with(&importer, name, bytes).unwrap().0), ["Fax it"]);
    }
}

#[test]
fn hidden_routes_get_a_marker_and_hidden_sheets_are_dropped() {
    let list = Some(["Grades", "Grades"]);
    let rows = "Task|Next\nMop|end\nDry";
    for (catalog, report) in both(&Book { hidden_columns: &[1], list, ..book(rows) }) {
        assert_contains(prose(&catalog), &["<UNRESOLVED: column B is hidden"]);
        assert_eq!(report.count(Status::Dropped), 1);
    }
}

#[test]
fn a_text_box_stays_with_its_row() {
    for (catalog, report) in both(&Book { text_box: Some("Hot!"), ..book("Task\nOpen\nPour") }) {
        assert_eq!(catalog.workflows()[0].steps()[1].instructions(), Some("- Hot!"));
        assert_eq!(doubts(&report), [1, 0]);
    }
    assert_contains(prose(&case("office/text-box.xlsx").0), &["DANGER: unplug the saw"]);
}

#[test]
fn a_second_table_keeps_its_own_headers() {
    for (rows, kept, markers) in [
        (
            "Task|Owner\nMop|Al\nDry|Bo\n\nSpares\nPart|Qty\nHead|2",
            "**Part:** Head · **Qty:** 2",
            0,
        ),
        ("No|Task\n1|Mop\n2|Dry\n\nRoom|Floor\nHall|Oak", "**Room:** Hall · **Floor:** Oak", 1),
        ("Task|Owner\nMop|Al\nDry|Bo\n\n*Room|*Floor\nHall|Oak", "**Floor:** Oak", 1),
        ("No|Task\n1|Mop\n\nPart|Qty\nHead|Two\n\n2|Dry", "**Qty:** Two", 0),
        ("No|Task\n1|Mop\n2|Dry\n\nOwner|Description|Status\nAl|First|Old", "**Status:** Old", 0),
        ("No|Task|Owner\n1|Mop|Al\n2|Dry|Al\n\nOwner|Action\nBo|Wax", "**Action:** Wax", 1),
    ] {
        for (catalog, report) in both(&book(rows)) {
            assert_eq!(titles(&catalog), ["Mop", "Dry"], "{rows}");
            assert_contains(prose(&catalog), &[kept]);
            assert_eq!(report.count(Status::Unresolved), markers, "{rows}");
        }
    }
    let (catalog, _) = case("office/second-table.xlsx");
    assert_eq!(titles(&catalog), ["Open the guard", "Change the blade", "Close the guard"]);
    assert_contains(prose(&catalog), &["**Supplier:** Acme"]);
}

#[test]
fn a_blank_row_alone_starts_no_table() {
    let (catalog, report) = import("a.csv", "Task,Owner\nMop,Al\n\nDry,Bo\nWax,Cy\n");
    assert_eq!((titles(&catalog), doubts(&report)), (vec!["Mop", "Dry", "Wax"], [0, 0]));
}

#[test]
fn a_table_beside_the_tasks_is_reported() {
    let (_, report) = import("a.csv", "Task,,Part,Price\nMop,,Head,2\nDry\n");
    assert_eq!(doubts(&report), [1, 0]);
}

#[test]
fn a_header_of_two_rows_labels_each_value() {
    let labelled = ["**Limit Min:** 2", "**Limit Max:** 4"];
    let beside = [merge("A1:A2"), merge("B1:C1")];
    let above = [merge("B1:C1")];
    let mut imports = vec![import("a.csv", "Task,Limit,\n,Min,Max\nGauge,2,4\n")];
    imports.extend(both(&Book { merged: &beside, ..book("Task|Limit|\n|Min|Max\nGauge|2|4") }));
    imports.extend(both(&Book { merged: &above, ..book("|Limit|\nTask|Min|Max\nGauge|2|4") }));
    for (catalog, report) in imports {
        assert_eq!((titles(&catalog), report.count(Status::Mapped)), (vec!["Gauge"], 3));
        assert_contains(prose(&catalog), &labelled);
    }
    assert_contains(prose(&case("office/two-row-header.xlsx").0), &labelled);
    let (catalog, _) = import("a.csv", "Task,Limit,\n,Min.,Max.\nGauge,2,4\n");
    assert_contains(prose(&catalog), &["**Limit Max.:** 4"]);
    let (catalog, _) = import("a.csv", "No,Task,Mass\n-,,kg\n1,Weigh,2\n");
    assert_contains(prose(&catalog), &["**Mass kg:** 2"]);
    let (catalog, _) = import("a.csv", "Check,Result,\n,Pass,Fail\nTyres,,\n");
    assert_eq!(options(&catalog), ["Pass", "Fail"]);
}

#[test]
fn a_merged_cell_holds_for_all_that_it_covers() {
    let rows = "Task|Min|Max|Owner\nOld|||Al\nGauge|3|9|\nNote|||";
    let merged = [merge("B3:C3"), merge("D2:D4")];
    for (catalog, _) in both(&Book { merged: &merged, hidden_rows: &[2], ..book(rows) }) {
        assert_contains(
            prose(&catalog),
            &["**Min / Max:** 3\n- **Owner:** Al\n- **Max:** (hidden: 9)"],
        );
        assert_eq!(
            catalog.workflows()[0].steps()[1].instructions(),
            Some("Owner: Al\n\n- **Owner:** Al")
        );
    }
    let rows = "No|Task|If yes|If no\n1|Wet?|2|3\n2|Warm?|4|\n3|Wait\n4|Go";
    for (catalog, _) in both(&Book { merged: &[merge("C3:D3")], ..book(rows) }) {
        assert_eq!(outline(&catalog.workflows()[0].steps()[0])[1], "warm: go");
    }
}

#[test]
fn what_is_not_read_is_reported() {
    for setting in [
        "<conditionalFormatting sqref='A2'><cfRule dxfId='0'/></conditionalFormatting>",
        "<oleObjects/>",
    ] {
        let (_, report) = import("a.xlsx", zipped(with_setting("Task\nMop\nDry", setting)));
        assert_eq!(doubts(&report), [1, 0], "{setting}");
    }
    let row = |cell| {
        format!("<table:table-row><table:table-cell>{cell}</table:table-cell></table:table-row>")
    };
    let rows = [
        "<text:p>Task</text:p>",
        "<text:p>Mop<text:odd/></text:p>",
        "<draw:frame><draw:image/></draw:frame>",
    ];
    let body = format!("<table:table table:name='S'>{}</table:table>", rows.map(row).concat());
    assert_eq!(doubts(&import("a.ods", ods("", &body)).1), [2, 0]);
    let (catalog, report) = case("office/plain.xls");
    assert_eq!((titles(&catalog), doubts(&report)), (vec!["Mop", "Dry"], [3, 0]));
}

#[test]
fn the_text_of_a_page_header_is_kept() {
    let header = "<headerFooter><oddHeader>&amp;C&amp;B&amp;14Draft&amp;RPage &amp;P</oddHeader></headerFooter>";
    let (catalog, _) = import("a.xlsx", zipped(with_setting("Task\nMop", header)));
    assert_eq!(catalog.workflows()[0].description(), "Draft");
}

#[test]
fn an_empty_column_is_named_as_the_cause() {
    let error = import_path(&Importer::new(), case_path("office/empty-column.csv")).unwrap_err();
    assert_contains(error, &["row 1", "\"Action\" is empty"]);
}

#[test]
fn metadata_is_no_name() {
    let name = |catalog: Catalog| catalog.workflows()[0].name().to_lowercase();
    assert_eq!(name(case("office/metadata-rows.csv").0), "metadata rows");
    for (above, expected) in [
        ("Generated on 7 May", "floors"),
        ("Last updated: 7 May\nHall", "hall"),
        ("SOP: Hall", "sop: hall"),
    ] {
        assert_eq!(
            name(import("floors.csv", format!("{above}\nTask,Owner\nMop,Al\n")).0),
            expected
        );
    }
}

#[test]
fn an_inch_mark_closes_no_quote_in_silence() {
    let error = import_path(&Importer::new(), case_path("office/quote-and-inch.csv")).unwrap_err();
    assert_contains(error, &["row 3", "quote is not closed"]);
    assert_contains(
        refusal("a.csv", "Task;Owner\n\"Mop;Al\nCut 2\" off;Bo\n"),
        &["row 2", "quote"],
    );
    let (_, report) = import("a.csv", "No,Task,Owner\n1,\"Mop,Al\n2,Cut to 2\",Bo\n");
    assert_contains(&report.files()[0].warnings()[0], &["row 2", "look like rows"]);
    assert_eq!(doubts(&report), [1, 0]);
    let (_, report) =
        import("a.csv", "No,Task,Owner\n1,\"Mop, then\ndry, and wax\",Bo\n2,Cut 2\" off,Al\n");
    assert_eq!((report.files()[0].warnings().len(), doubts(&report)), (0, [0, 0]));
}
