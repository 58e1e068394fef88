mod cases;
mod lists;
mod runs;
mod structure;
mod tables;

use cuddler::Catalog;
use cuddler_migrate::report::{Report, Status};

use crate::support::{assert_contains, import, refusal, titles, zipped};

const STYLES: &str = r#"
    <w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
    <w:style w:styleId="Task"><w:basedOn w:val="Level"/>
      <w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Level"><w:basedOn w:val="Task"/>
      <w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
    <w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>"#;
const NUMBERING: &str = r#"
    <w:abstractNum w:abstractNumId="0">
      <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
      <w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
    </w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>"#;

/// Each extra part is its name, its root element and its content. It replaces a usual part.
fn docx(body: &str, extra: &[(&str, &str, &str)]) -> Vec<u8> {
    const W: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    let body = format!("<w:body>{body}</w:body>");
    let parts = [
        ("document.xml", "w:document", &*body),
        ("styles.xml", "w:styles", STYLES),
        ("numbering.xml", "w:numbering", NUMBERING),
    ];
    let usual = parts.iter().filter(|part| extra.iter().all(|other| other.0 != part.0));
    zipped(usual.chain(extra).map(|(name, root, content)| {
        let spaces =
            format!(r#"xmlns:w="{W}" xmlns:mc="urn:mc" xmlns:r="urn:r" xmlns:w14="urn:w14""#);
        (format!("word/{name}"), format!("<{root} {spaces}>{content}</{root}>"))
    }))
}

fn run(text: &str) -> String {
    format!("<w:r><w:t>{}</w:t></w:r>", text.replace('\t', "</w:t><w:tab/><w:t>"))
}

fn plain(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

fn bold(text: &str) -> String {
    plain(text).replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>")
}

fn styled(style: &str, text: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{}</w:p>"#, run(text))
}

fn item(list: u8, level: u8, text: &str) -> String {
    let number = format!(r#"<w:ilvl w:val="{level}"/><w:numId w:val="{list}"/>"#);
    format!("<w:p><w:pPr><w:numPr>{number}</w:numPr></w:pPr>{}</w:p>", run(text))
}

fn table(rows: &[&[String]]) -> String {
    let row =
        |cells: &&[String]| format!("<w:tr><w:tc>{}</w:tc></w:tr>", cells.join("</w:tc><w:tc>"));
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).collect::<String>())
}

fn two_steps() -> String {
    [bold("Procedure"), item(1, 0, "Fill"), item(1, 0, "Boil")].concat()
}

fn read(body: &[String]) -> Catalog {
    import("kettle.docx", docx(&body.concat(), &[])).0
}

fn questions(catalog: &Catalog, step: usize) -> Vec<&str> {
    catalog.workflows()[0].steps()[step].questions().iter().map(|it| it.title()).collect()
}

/// A run with these properties.
fn formatted(properties: &str, text: &str) -> String {
    run(text).replace("<w:r>", &format!("<w:r><w:rPr>{properties}</w:rPr>"))
}

/// An item of the first list, with more properties and any content.
fn step(properties: &str, content: &[String]) -> String {
    let list = "<w:numPr><w:numId w:val='1'/></w:numPr>";
    format!("<w:p><w:pPr>{list}{properties}</w:pPr>{}</w:p>", content.concat())
}

/// Imports `body` as what follows the steps Fill and Boil.
fn after_two_steps(body: &[String], extra: &[(&str, &str, &str)]) -> (Catalog, Report) {
    import("kettle.docx", docx(&(two_steps() + &body.concat()), extra))
}

fn instructions(catalog: &Catalog, step: usize) -> &str {
    catalog.workflows()[0].steps()[step].instructions().unwrap()
}

/// The reasons of all items with this status, one a line.
fn reasons(report: &Report, status: Status) -> String {
    let items = report.files()[0].items().iter().filter(|item| item.status() == status);
    items.filter_map(|item| item.reason()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_procedure_may_change_its_list_and_be_interrupted() {
    let catalog = read(&[
        bold("Procedure"),
        item(1, 0, "Fill"),
        item(1, 1, "Open the lid"),
        item(1, 1, "Pour"),
        bold("WARNING"),
        plain("Steam scalds."),
        item(2, 0, "Boil"),
        bold("References"),
        item(2, 0, "The manual"),
    ]);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_eq!(questions(&catalog, 0), ["Open the lid", "Pour"]);
    assert_contains(catalog.workflows()[0].steps()[0].instructions().unwrap(), &["Steam scalds."]);
}

#[test]
fn headings_come_from_inherited_and_translated_styles_and_never_from_the_contents() {
    let catalog = read(&[
        styled("Verzeichnis1", "1.\tOne\t2"),
        styled("Verzeichnis1", "2.\tTwo\t2"),
        styled("Verzeichnis1", "3.\tThree\t3"),
        styled("berschrift1", "Kettle"),
        styled("Task", "Fill"),
        plain("Use cold water."),
        styled("Task", "Boil"),
    ]);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
}

#[test]
fn typed_markers_nest_and_wrapped_sentences_join() {
    let lines = [
        "PROCEDURE",
        "1.\tFill",
        "a. Open the lid",
        "i. Press the catch",
        "b. Pour until the water reaches the upper one of the two",
        "marks",
        "2.Boil",
        "1.5 litres take four minutes.",
    ];
    let catalog = read(&lines.map(plain));
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_contains(questions(&catalog, 0).join("\n"), &["Open the lid", "of the two marks"]);
}

#[test]
fn every_kind_of_checkbox_is_a_question() {
    let boxes = [
        "<w:sdt><w:sdtPr><w14:checkbox/></w:sdtPr><w:sdtContent/></w:sdt>",
        r#"<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox/></w:ffData></w:fldChar>
           <w:fldChar w:fldCharType="end"/></w:r>"#,
        r#"<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>"#,
    ];
    let labels = ["Lid shut", "Cord dry", "Base level"];
    let line = |(it, label)| format!("<w:p>{it}{}</w:p>", run(label));
    let catalog = read(&[two_steps(), boxes.into_iter().zip(labels).map(line).collect()]);
    assert_eq!(questions(&catalog, 1), labels);
}

#[test]
fn layout_tables_are_unwrapped_and_data_tables_kept() {
    let data = table(&[&[bold("Tea"), bold("Heat")], &[plain("Green"), plain("80")]]);
    let catalog = read(&[data, table(&[&[plain("Kitchen"), two_steps()]])]);
    assert_eq!(titles(&catalog), ["Fill", "Boil"]);
    assert_contains(format!("{catalog:?}"), &["| Green | 80 |", "Kitchen"]);
}

#[test]
fn text_beside_the_body_is_kept_once_and_deleted_text_is_reported() {
    let text_box = format!("<w:pict><w:txbxContent>{}</w:txbxContent></w:pict>", plain("Boxed."));
    let body = format!(
        r#"<w:p><w:hyperlink r:id="a">{guide}</w:hyperlink><w:ins>{inserted}</w:ins>
        <w:del><w:r><w:delText>Obsolete</w:delText></w:r></w:del>
        <w:r><w:fldChar w:fldCharType="begin"/><w:instrText>HYPERLINK "https://example.org/b"</w:instrText>
        <w:fldChar w:fldCharType="separate"/><w:t>field</w:t><w:fldChar w:fldCharType="end"/>
        <w:drawing><w:docPr descr="A kettle"/><w:blip/></w:drawing><mc:AlternateContent>
        <mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback>
        </mc:AlternateContent></w:r></w:p>{steps}"#,
        guide = run("guide"),
        inserted = run(" inserted "),
        steps = two_steps(),
    );
    let note = |kind, text| format!(r#"<w:{kind} w:id="2">{}</w:{kind}>"#, plain(text));
    let link = r#"<Relationship Id="a" Target="https://example.org/a"/>"#;
    let parts = [
        ("_rels/document.xml.rels", "Relationships", link),
        ("header1.xml", "w:hdr", &plain("Above")),
        ("footer2.xml", "w:ftr", &plain("Below")),
        ("footnotes.xml", "w:footnotes", &note("footnote", "Small")),
        ("endnotes.xml", "w:endnotes", &note("endnote", "Late")),
        ("comments.xml", "w:comments", &note("comment", "Sure")),
    ];
    let (catalog, report) = import("kettle.docx", docx(&body, &parts));
    let text = format!("{catalog:?}");
    assert_contains(
        &text,
        &["[guide](https://example.org/a) inserted [field](https://example.org/b)"],
    );
    assert_contains(&text, &["A kettle", "Above", "Below", "Footnote 2: Small", "Late", "Sure"]);
    assert_eq!((text.matches("Boxed").count(), text.matches("Obsolete").count()), (1, 0));
    assert_contains(format!("{report:?}"), &["Obsolete", "holds no images"]);
}

#[test]
fn bad_files_are_refused_with_the_cause_and_the_fix() {
    let compound = |stream: &str| {
        let mut bytes = b"\xD0\xCF\x11\xE0".to_vec();
        bytes.resize(512, 0);
        bytes.extend(stream.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
        bytes
    };
    let whole = docx(&two_steps(), &[]);
    for (bytes, expected) in [
        (compound("WordDocument"), "old Word file"),
        (compound("EncryptedPackage"), "encrypted"),
        (b"%PDF-1.7".to_vec(), "a PDF"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (docx("<w:p>", &[]), "damaged"),
        (docx(&("<w:sdt>".repeat(255) + &"</w:sdt>".repeat(255)), &[]), "256 levels"),
        (zipped((0..=100_000).map(|index| (index, String::new()))), "100,000 entries"),
    ] {
        assert_contains(refusal("kettle.docx", bytes), &[expected, "help:"]);
    }
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    let deep =
        format!("<w:p>{}{}{}</w:p>", "<w:ins>".repeat(250), run("Deep"), "</w:ins>".repeat(250));
    assert_contains(format!("{:?}", read(&[deep, two_steps()])), &["Deep"]);
}

#[test]
fn raised_and_lowered_text_keeps_its_meaning() {
    // `^` and `_` start a run that is raised or lowered, and `|` a plain one.
    let line = |text: &str| {
        let start = |position| {
            format!(r#"</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="{position}"/></w:rPr><w:t>"#)
        };
        let text = text.replace('^', &start("superscript")).replace('_', &start("subscript"));
        item(1, 0, &text.replace('|', &start("baseline")))
    };
    let lines =
        ["Dilute to 10^-^3| in H_2|O", "Note V_max| on the 2^nd| day", "Use 2^n^+1| of Foo^®"];
    let catalog = read(&[bold("Procedure"), lines.map(line).concat()]);
    assert_eq!(
        titles(&catalog),
        ["Dilute to 10⁻³ in H₂O", "Note V_max on the 2nd day", "Use 2^(n+1) of Foo®"]
    );
}

#[test]
fn an_equation_is_written_on_one_line_and_reported() {
    let math = "<oMath><r><t>3</t></r><f><num><r><t>1</t></r></num><den><r><t>n+2</t></r></den></f></oMath>";
    let step = item(1, 0, "Add ").replace("</w:p>", &format!("{math}</w:p>"));
    let (catalog, report) = import("kettle.docx", docx(&(two_steps() + &step), &[]));
    assert_eq!((titles(&catalog)[2], report.count(Status::Approximated)), ("Add 3(1/(n+2))", 1));
}

#[test]
fn the_title_is_in_the_report() {
    let (_, report) = import("kettle.docx", docx(&(styled("Title", "Tea") + &two_steps()), &[]));
    let first = &report.files()[0].items()[0];
    assert_eq!((first.text(), first.place().to_string()), ("Tea", "paragraph 1".into()));
}
