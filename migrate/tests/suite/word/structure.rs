//! Packages, joined paragraphs, drawings, and markup that is not known.

use cuddler_migrate::report::Status;

use super::{
    after_two_steps, docx, formatted, instructions, plain, reasons, run, step, styled, table,
};
use crate::support::{assert_contains, import, refusal, titles, zipped};

#[test]
fn parts_are_found_by_their_relationships_whatever_the_file_is_called() {
    let part =
        |root: &str, content: &str| format!("<w:{root} xmlns:w='urn:w'>{content}</w:{root}>");
    let relations = |all: &[(&str, &str)]| {
        let one = |(kind, target): &(&str, &str)| {
            format!("<Relationship Id='{kind}' Type='urn:x/{kind}' Target='{target}'/>")
        };
        format!("<Relationships>{}</Relationships>", all.iter().map(one).collect::<String>())
    };
    let parts =
        [("styles", "../look.xml"), ("numbering", "/Lists.xml"), ("header", "my%20top.xml")];
    let body = [styled("berschrift1", "Kettle"), styled("Task", "Fill"), styled("Task", "Boil")];
    let file = zipped([
        ("_rels/.rels", relations(&[("officeDocument", "text/main.xml")])),
        ("text/_rels/main.xml.rels", relations(&parts)),
        ("text/main.xml", part("document", &body.concat())),
        ("look.xml", part("styles", super::STYLES)),
        ("lists.xml", part("numbering", super::NUMBERING)),
        ("text/my top.xml", part("hdr", &plain("Above"))),
        ("word/document.xml", part("document", &plain("Stale"))),
    ]);
    let (catalog, _) = import("kettle.bin", file);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_contains(instructions(&catalog, 0), &["Header: Above", r"## 1\. Fill"]);
}

#[test]
fn a_damaged_part_is_named() {
    let file = docx(&super::two_steps(), &[("styles.xml", "w:styles", "<w:style>")]);
    assert_contains(refusal("kettle.docx", file), &["word/styles.xml", "damaged"]);
}

#[test]
fn text_runs_on_over_a_mark_that_is_not_shown() {
    for mark in ["<w:del/>", "<w:moveFrom/>", "<w:vanish/>"] {
        let mark = format!("<w:rPr>{mark}</w:rPr>");
        let last =
            format!("<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", step("", &[run("0 ml")]));
        let (catalog, report) =
            after_two_steps(&[step(&mark, &[run("Add 1")]), step(&mark, &[]), last], &[]);
        assert_eq!(titles(&catalog), ["Fill", "Boil", "Add 10 ml"]);
        assert_contains(instructions(&catalog, 2), &["3. Add"]);
        assert_eq!(report.count(Status::Approximated), 0);
    }
    let unended = step("<w:rPr><w:del/></w:rPr>", &[run("Pour")]);
    assert_eq!(titles(&after_two_steps(&[unended], &[]).0)[2], "Pour");
}

#[test]
fn a_large_first_letter_is_part_of_its_word() {
    let letter = formatted("<w:position w:val='-10'/>", "N");
    let frame = format!("<w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr>{letter}</w:p>");
    let (catalog, _) = after_two_steps(&[frame, plain("ever boil it dry.")], &[]);
    assert_contains(instructions(&catalog, 1), &["Never boil it dry."]);
}

#[test]
fn markup_that_is_not_known_is_never_mapped() {
    let cell =
        |content: String| table(&[&[plain("Tea"), plain("Cup")], &[plain("Green"), content]]);
    for body in [
        step("", &[run("Pour"), "<w:r><w:novel/></w:r>".into()]),
        step("", &[formatted("<w:novel/>", "Pour")]),
        step("<w:novel/>", &[run("Pour")]),
        step("<w:pStyle w:val='New'/>", &[run("Pour")]),
        step("", &[run("Pour")]).replace("<w:p>", "<w:p w:novel='1'>"),
        format!("<w:novel>{}</w:novel>", step("", &[run("Pour")])),
        "<w:novel/>".into(),
        cell("<w:tcPr><w:novel/></w:tcPr>".to_owned() + &plain("80")),
        cell(plain("80")).replace("</w:tr>", "<w:novel/></w:tr>"),
    ] {
        let styles = "<w:style w:styleId='New'><w:rPr><w:novel/></w:rPr></w:style>";
        let (_, report) = after_two_steps(&[body], &[("styles.xml", "w:styles", styles)]);
        assert_contains(reasons(&report, Status::Approximated), &["`novel` is not read"]);
    }
    let harmless = formatted("<w:u w:val='single'/><w:lang w:val='en'/>", "Pour");
    let (_, report) =
        after_two_steps(&[step("<w:keepNext/>", &[harmless, "<w:proofErr/>".into()])], &[]);
    assert_eq!(report.count(Status::Approximated), 0);
}

#[test]
fn an_alternative_that_needs_more_than_we_know_gives_way() {
    let choice = "<w:r><mc:AlternateContent><mc:Choice Requires='w99'><w:novel/></mc:Choice>
        <mc:Fallback><w:t>🛑</w:t></mc:Fallback></mc:AlternateContent></w:r>";
    let (catalog, report) = after_two_steps(&[step("", &[run("Press "), choice.into()])], &[]);
    assert_eq!((titles(&catalog)[2], report.count(Status::Approximated)), ("Press 🛑", 0));
}

#[test]
fn every_kind_of_drawing_is_kept_or_reported() {
    let drawn = |drawing: &str| {
        let line = step("", &[run("Press"), format!("<w:r>{drawing}</w:r>")]);
        after_two_steps(&[line], &[])
    };
    let (catalog, _) = drawn("<w:pict><shape><textpath string='Only when cold'/></shape></w:pict>");
    assert_contains(instructions(&catalog, 2), &["Only when cold"]);
    for (drawing, status, reason) in [
        (
            "<w:drawing><inline><blip/></inline></w:drawing>",
            Status::Approximated,
            "among its words",
        ),
        ("<w:drawing><anchor><wsp/></anchor></w:drawing>", Status::Dropped, "arrows"),
        ("<w:object><OLEObject ProgID='Equation.3'/></w:object>", Status::Unresolved, "Equation.3"),
        ("<w:drawing><relIds r:dm='none'/></w:drawing>", Status::Unresolved, "diagram"),
    ] {
        assert_contains(reasons(&drawn(drawing).1, status), &[reason]);
    }
}

#[test]
fn a_diagram_follows_its_connections_even_in_a_circle() {
    let point = |id, text| format!("<pt modelId='{id}'><t><p><r><t>{text}</t></r></p></t></pt>");
    let link = |from, to, order| format!("<cxn srcId='{from}' destId='{to}' srcOrd='{order}'/>");
    let points = [point(3, "Dry"), point(2, "Use soap"), point(1, "Wash"), point(0, "")].concat();
    let links = [link(0, 3, 1), link(0, 1, 0), link(1, 2, 0), link(2, 1, 0)].concat();
    let relation = "<Relationship Id='d' Type='urn:x/diagramData' Target='data.xml'/>";
    let parts = [
        ("data.xml", "dataModel", &*(points + &links)),
        ("_rels/document.xml.rels", "Relationships", relation),
    ];
    let drawing = "<w:r><w:drawing><relIds r:dm='d'/></w:drawing></w:r>".to_owned();
    let (catalog, _) = after_two_steps(&[step("", &[run("Clean"), drawing])], &parts);
    assert_contains(instructions(&catalog, 2), &["   - Wash\n     - Use soap\n   - Dry"]);
}

#[test]
fn a_footnote_stands_in_the_step_that_refers_to_it() {
    let note = |id, text| format!("<w:footnote w:id='{id}'>{}</w:footnote>", plain(text));
    let notes = note(2, "Not on Sundays.") + &note(3, "Of no step.");
    let reference = "<w:r><w:footnoteReference w:id='2'/></w:r>".to_owned();
    let body = [step("", &[run("Descale"), reference]), step("", &[run("Rinse")])];
    let (catalog, _) = after_two_steps(&body, &[("footnotes.xml", "w:footnotes", &notes)]);
    assert_eq!(titles(&catalog), ["Fill", "Boil", "Descale", "Rinse"]);
    assert_contains(instructions(&catalog, 2), &["(footnote 2)", "Footnote 2: Not on Sundays."]);
    assert_contains(instructions(&catalog, 0), &["Footnote 3: Of no step."]);
}
