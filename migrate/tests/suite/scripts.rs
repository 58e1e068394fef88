//! What a migration script can do.

use cuddler::prelude::*;
use cuddler_migrate::outline::{Block, Content, ListItem, Outline};
use cuddler_migrate::report::Place;
use cuddler_migrate::{Import, Importer, SourceKind};
use cuddler_tests::assert_contains;
use cuddler_tests::files::{scratch, tree};

use crate::support::{case_path, folder};

const TWO_LISTS: &str = "# Closing\n\n## Procedure\n\n1. Count the till.\n2. Lock the door.\n\n\
                         ## On Sundays\n\n- ACTION: Empty the bins.\n- They are heavy.\n- ACTION: Set the alarm.\n";

fn built(import: Import) -> Catalog {
    import.into_draft().unwrap().build().unwrap()
}

fn titles(catalog: &Catalog) -> Vec<&str> {
    catalog.workflows()[0].steps().iter().map(Step::title).collect()
}

#[test]
fn bytes_import_as_the_file_would() {
    for case in ["office/struck-text.docx", "office/number-format.xlsx", "markdown/alerts.md"] {
        let (path, importer) = (case_path(case), Importer::new().id(id!("same")));
        let given =
            importer.import_bytes([(path.file_name().unwrap(), std::fs::read(&path).unwrap())]);
        let (one, other) = (scratch(), scratch());
        built(importer.import([&path]).unwrap()).emit(&one).unwrap();
        built(given.unwrap()).emit(&other).unwrap();
        assert!(tree(&one) == tree(&other), "{case}");
    }
    let refused = Importer::new().import_bytes([("a.docx", "no archive")]).unwrap_err();
    assert_contains(refused, &["a.docx", "damaged"]);
}

#[test]
fn a_script_names_and_versions_the_catalog() {
    let importer = Importer::new().name("Shop routines").version(version!("2.1.0"));
    let catalog = built(importer.import_bytes([("closing.md", TWO_LISTS)]).unwrap());
    assert_eq!((catalog.name(), catalog.version()), ("Shop routines", version!("2.1.0")));
}

#[test]
fn an_outline_has_headings_lists_tables_and_places() {
    let outline = Outline::from_bytes(
        "a.md",
        format!("{TWO_LISTS}\n| Who | When |\n|-|-|\n| **Cashier** | Daily |\n"),
    )
    .unwrap();
    let seen = outline.blocks.iter().map(|block| match &block.content {
        Content::Heading { level, text } => format!("{}: h{level} {}", block.place, text.plain()),
        Content::List { items, .. } => format!("{}: {} items", block.place, items.len()),
        Content::Table(rows) => {
            format!("{}: {} {}", block.place, rows[1][0].plain(), rows[1][0].markdown())
        }
        other => panic!("{other:?}"),
    });
    assert_eq!(
        Vec::from_iter(seen).join("; "),
        "line 1: h1 Closing; line 3: h2 Procedure; line 5: 2 items; line 8: h2 On Sundays; line 10: 3 items; \
         line 14: Cashier **Cashier**"
    );
    assert!(!Outline::read(case_path("office/struck-text.docx")).unwrap().blocks.is_empty());
    assert_contains(
        Outline::read(case_path("office/number-format.xlsx")).unwrap_err(),
        &["no document", "`Table`"],
    );
}

#[test]
fn a_script_chooses_the_procedure() {
    let import = |edit: fn(&mut Outline)| {
        let importer = Importer::new().on_outline(move |_, outline| edit(outline));
        built(importer.import_bytes([("closing.md", TWO_LISTS)]).unwrap())
    };
    assert_eq!(titles(&import(|_| ())), ["Count the till.", "Lock the door."]);
    assert_eq!(titles(&import(|outline| outline.choose_section("on sundays"))).len(), 3);

    let chosen = import(|outline| {
        outline.choose_steps(|block| {
            block.text().is_some_and(|text| text.plain().starts_with("ACTION"))
        });
    });
    assert_eq!(titles(&chosen), ["ACTION: Empty the bins.", "ACTION: Set the alarm."]);
    assert_contains(
        chosen.workflows()[0].steps()[0].instructions().unwrap(),
        &["Count the till.", "They are heavy."],
    );
    assert_eq!(chosen.warnings(), []);
}

#[test]
fn a_reader_of_a_script_gets_the_rules_and_the_report() {
    let importer = Importer::new().keep_going(true).reader(".Tasks", |bytes| {
        let lines = (1..).zip(str::from_utf8(bytes)?.lines());
        let items = lines.map(|(line, task)| ListItem::new(Place::line(line), task)).collect();
        let mut outline = Outline::default();
        outline.blocks.push(Block::new(Place::line(1), Content::List { is_ordered: true, items }));
        Ok(outline)
    });
    let sources = folder(&[
        ("a.TASKS", "Weigh the *flour*. If it is damp, stop.\nMix the dough."),
        ("b.md", TWO_LISTS),
    ]);
    std::fs::write(sources.path().join("c.tasks"), b"\xff").unwrap();
    let import = importer.import([&sources]).unwrap();
    let [a, b, c] = import.report().files() else { panic!() };
    assert_eq!((a.kind(), b.kind()), (Some(SourceKind::Custom), Some(SourceKind::Markdown)));
    assert_eq!(a.items().last().unwrap().place().to_string(), "line 2");
    assert_contains(c.refusal().unwrap(), &["c.tasks", "utf-8"]);

    let catalog = built(import);
    assert_eq!(titles(&catalog), ["Weigh the *flour*.", "Mix the dough."]);
    assert!(catalog.workflows()[0].steps()[1].questions()[0].gate().is_some());
}

#[test]
fn a_script_lists_the_markers_and_settles_each() {
    let sop = "1. Pay <UNRESOLVED: whom?>.\n2. File it.\n\n   <UNRESOLVED: where?>\n";
    let mut draft = Importer::new().import_bytes([("pay.md", sop)]).unwrap().into_draft().unwrap();
    let markers = draft.markers();
    let places = Vec::from_iter(
        markers.iter().map(|marker| (marker.step().unwrap().as_str(), marker.text())),
    );
    assert_eq!(
        places,
        [("pay-unresolved-whom", "<UNRESOLVED: whom?>"), ("file-it", "<UNRESOLVED: where?>")]
    );

    draft.settle(&markers[0], "the supplier").unwrap();
    draft.settle(&markers[1], "").unwrap();
    assert_contains(
        draft.settle(&markers[1], "").unwrap_err(),
        &["no longer there", "pay/file-it"],
    );
    let catalog = draft.build().unwrap();
    assert_eq!((titles(&catalog)[0], catalog.warnings()), ("Pay the supplier.", &[][..]));
}

#[test]
fn the_summary_is_a_few_lines_with_the_worst_first() {
    let vague = |n: usize| {
        (format!("{n:02}.md"), "Check the oven.\n\nWipe the trays.\n\nSweep the floor.\n".into())
    };
    let sources = (0..30).map(vague).chain([("z.docx".to_owned(), "no archive".to_owned())]);
    let summary =
        Importer::new().keep_going(true).import_bytes(sources).unwrap().report().to_string();
    let lines = Vec::from_iter(summary.lines());
    assert!(
        lines[0].starts_with("refused: z.docx") && lines[2].starts_with("unresolved: 00.md"),
        "{summary}"
    );
    assert_eq!(lines[22], "… and 10 more, which the full report lists");
    assert!(lines[23].starts_with("imported 30 of 31 files"), "{summary}");
}
