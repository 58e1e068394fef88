use cuddler::{AnswerType, Catalog, Step};
use cuddler_migrate::Importer;
use cuddler_migrate::report::Status;
use cuddler_migrate::table::{Role, Table, TableOptions};
use proptest::prelude::*;

use crate::support::{
    assert_contains, folder, import, import_with, outline, refusal, titles, xlsx_parts, zipped,
};

fn steps(catalog: &Catalog) -> &[Step] {
    catalog.workflows()[0].steps()
}

fn with(options: TableOptions, name: &str, bytes: impl AsRef<[u8]>) -> Catalog {
    import_with(&Importer::new().table(options), name, bytes).unwrap().0
}

fn ods(rows: &str) -> Vec<u8> {
    crate::sheets::book::ods("", &format!("<table:table table:name='S'>{rows}</table:table>"))
}

#[test]
fn the_classic_sheet_is_read_however_it_is_saved() {
    let plain = "Step,Action,Owner\n1,Open the café,Ann\n2,Count the till,Bo\n";
    let utf16 = plain.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let titled = format!("Opening\n\n{}", plain.replace("\n2", "\n,,\n STEP ,action,Owner\n2"));
    let declared = format!("sep=:\r\n{}", plain.replace(',', ":"));
    for bytes in
        [plain.into(), plain.replace(',', ";").into(), utf16, titled.into(), Vec::from(declared)]
    {
        let (catalog, _) = import("opening.txt", bytes);
        assert_eq!(titles(&catalog), ["Open the café", "Count the till"]);
        assert_contains(steps(&catalog)[1].instructions().unwrap(), &["**Owner:** Bo"]);
    }
}

#[test]
fn sections_are_steps_and_every_type_is_known() {
    let csv = "No,Question,Type,Options\nFirst,,,\n1,A,Select one,01;2.00\n2,B,multi-select,x|y\n\
               3,C,Number,\nSecond,,,\n4,D,text,\n5,E,Long text,\n6,F,DATE,\n7,G,%,\n";
    let catalog = with(TableOptions::new().column(Role::Question, "question"), "a.csv", csv);
    assert_eq!(titles(&catalog), ["First", "Second"]);
    let all = steps(&catalog).iter().flat_map(Step::questions);
    use AnswerType::*;
    assert_eq!(
        all.map(|question| question.answer_type()).collect::<Vec<_>>(),
        [SelectOne, SelectMany, Number, ShortText, LongText, Date, Percentage]
    );
    let options = steps(&catalog)[0].questions()[0].options();
    assert_eq!(options.iter().map(|option| option.value()).collect::<Vec<_>>(), ["01", "2.00"]);
}

#[test]
fn routes_join_rows_and_loop() {
    let csv = "Step,Action,If yes,If no,Next\n1,Start,,,2\n2,Test,,,\n3,Good?,Go to step 5,4,\n\
               4,Repair,,,2\n5,Pack,,,\n6,Ship,,,End\n";
    let (catalog, report) = import("a.csv", csv);
    assert_eq!(titles(&catalog), ["Start", "Test", "Ship"]);
    assert_eq!(
        outline(&steps(&catalog)[1]),
        ["test: good", "good: pack repair", "repair: test", "pack: end"]
    );
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn a_route_is_never_guessed() {
    let (catalog, report) =
        import("a.csv", "Id,Task,If no,Next\n1,Good?,9,\n2,Spin,,2\n3,Leave,,end\n4,Lost,,\n");
    assert_eq!(report.count(Status::Unresolved), 3);
    assert_contains(steps(&catalog)[0].instructions().unwrap(), &["<UNRESOLVED", "names no row"]);
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let csv = "Site,Task,Activity\nNorth,Sweep,Clean up\nSouth,Mop,Wash\n";
    assert_contains(refusal("a.csv", csv), &["row 1", "--column \"step=Task\""]);
    let options = TableOptions::new().column(Role::Step, "task").column(Role::Workflow, "A");
    let catalog = with(options, "a.csv", csv);
    assert_eq!((catalog.workflows().len(), titles(&catalog)), (2, vec!["Sweep"]));
    assert_contains(refusal("a.csv", "Task,Owner\n\n\"Mop,Bo\nDry,Al\n"), &["row 3", "quote"]);
}

#[test]
fn xlsx_keeps_merges_comments_and_lists() {
    let row = |number: u32, cells: &[(&str, &str)]| {
        let cell = |(column, text): &(&str, &str)| {
            format!("<c r='{column}{number}' t='inlineStr'><is><t>{text}</t></is></c>")
        };
        format!("<row r='{number}'>{}</row>", cells.iter().map(cell).collect::<String>())
    };
    let sheet = format!(
        "<worksheet><dimension ref='A1:XFD1048576'/><sheetData>{}{}{}{}</sheetData><mergeCells>\
         <mergeCell ref='B2:B3'/></mergeCells><dataValidations><dataValidation type='list' \
         sqref='C2:C3'><formula1>\"Good,Worn\"</formula1></dataValidation></dataValidations></worksheet>",
        row(1, &[("A", "Check"), ("B", "Owner"), ("C", "Result")]),
        row(2, &[("A", "Tyres"), ("B", "Ann")]),
        row(3, &[("A", "Brakes")]),
        row(1_048_576, &[("XFD", "stray")]),
    );
    let relation = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='r1' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let bytes = zipped([
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_str()),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='r'><sheets><sheet name='S' r:id='r1'/></sheets></workbook>",
        ),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/s.xml")),
        ("xl/worksheets/s.xml", &sheet),
        ("xl/worksheets/_rels/s.xml.rels", &relation("comments", "../c.xml")),
        ("xl/c.xml", "<comments><comment ref='A3'><t>Both axles</t></comment></comments>"),
    ]);
    let (catalog, _) = import("a.xlsx", bytes);
    let step = &steps(&catalog)[0];
    assert_eq!(step.questions()[1].options()[1].label(), "Worn");
    assert_contains(
        step.instructions().unwrap(),
        &["Brakes\n\n- **Owner:** Ann\n- Both axles", "stray"],
    );
}

#[test]
fn ods_is_read_unless_it_repeats_past_the_limit() {
    let row = |repeats: u32, text: &str| {
        format!(
            "<table:table-row table:number-rows-repeated='{repeats}'><table:table-cell \
             table:number-columns-repeated='{repeats}' office:value-type='string'><text:p>{text}\
             </text:p></table:table-cell></table:table-row>"
        )
    };
    assert_eq!(titles(&import("a.ods", ods(&(row(1, "Task") + &row(1, "Mop")))).0), ["Mop"]);
    assert_contains(refusal("a.ods", ods(&row(9000, "x"))), &["10 million"]);
}

#[test]
fn scripts_read_rows_by_header() {
    let folder = folder(&[("a.csv", "Plan\n\nWhat; Due By \nMop;\n")]);
    let table = Table::read(folder.path().join("a.csv"), &TableOptions::new()).unwrap();
    let row = table.rows().next().unwrap();
    assert_eq!(row.get("WHAT"), Some("Mop"));
    assert_contains(row.require("due by").unwrap_err(), &["a.csv, row 4", "blank"]);
}

proptest! {
    #![proptest_config(cuddler_tests::random::seeded(48))]

    #[test]
    fn any_routes_give_a_valid_catalog(rows in prop::collection::vec("(|[1-7]|end),(|[1-7]),(|[1-7]),(|date|y/n/na)", 1..7)) {
        let rows: String = (1..).zip(rows).map(|(id, row)| format!("{id},Work {id} done,{row}\n")).collect();
        let (catalog, _) = import("a.csv", format!("Id,Task,If yes,If no,Next,Type\n{rows}"));
        prop_assert!(!steps(&catalog).is_empty());
    }
}

#[test]
fn punctuation_tells_sections_and_options_apart() {
    let (catalog, _) =
        crate::support::import("a.csv", "Section,Check,Options\nC,Compile,\nC++,Grade?,A+;A-\n");
    assert_eq!(crate::support::titles(&catalog), ["C", "C++"]);
    assert_eq!(catalog.workflows()[0].steps()[1].questions()[0].options()[1].value(), "A-");
}

#[test]
fn remarks_long_headers_and_long_workflow_names_are_kept() {
    let long = |end| format!("{}{end}", "very ".repeat(50));
    let csv = format!(
        "Workflow,Question,Type,{}\n{},Weight?,Number (kg),x\n",
        long("wide"),
        long("named")
    );
    let (catalog, _) = import("a.csv", csv);
    assert_contains(steps(&catalog)[0].instructions().unwrap(), &["Number (kg)"]);
    assert_contains(catalog.workflows()[0].description(), &["very wide", "very named"]);
}

#[test]
fn a_half_is_rounded_as_a_spreadsheet_shows_it() {
    let mut parts = xlsx_parts(&[("S", "Task|Doses\nGive|2.5")]);
    parts[0].1 = parts[0].1.replace("<c><v>", "<c s='1'><v>");
    let styles = "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='1'/></cellXfs></styleSheet>";
    parts.push(("xl/styles.xml".into(), styles.into()));
    let (catalog, _) = import("a.xlsx", zipped(parts));
    assert_eq!(steps(&catalog)[0].instructions(), Some("- **Doses:** 3"));
}

#[test]
fn a_title_is_not_repeated_in_the_description() {
    let (catalog, _) = import(
        "close.csv",
        "Month-end close\nRun on day one\nStep,Owner\nPost accruals,A\nLock period,B\n",
    );
    let workflow = &catalog.workflows()[0];
    assert_eq!((workflow.name(), workflow.description()), ("Month-end close", "Run on day one"));
}
