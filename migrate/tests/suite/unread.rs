//! Documents that we do not read are named, and never taken for plain text.

use cuddler_migrate::Importer;

use crate::support::{assert_contains, case_path, folder, import_path, refusal, zipped};

#[test]
fn a_file_named_alone_is_refused_with_the_command_that_converts_it() {
    let text = "Steps\n=====\n\n1. Open up\n2. Lock up\n";
    assert_contains(refusal("a.rst", text), &["`pandoc --from rst --to gfm a.rst --output a.md`"]);
    assert_contains(refusal("a.ADOC", text), &["AsciiDoc", "pandoc --from asciidoc"]);
    assert_contains(refusal("a b;c.org", text), &["--to gfm FILE --output FILE.md"]);
}

#[test]
fn lists_that_only_their_own_format_numbers_are_not_read_as_text() {
    for (name, command) in [
        ("autonumber.rst", "pandoc --from rst --to gfm autonumber.rst --output autonumber.md"),
        ("list.adoc", "pandoc --from asciidoc --to gfm list.adoc --output list.md"),
    ] {
        let error = import_path(&Importer::new(), case_path(&format!("prose/{name}"))).unwrap_err();
        assert_contains(error, &[command]);
    }
}

#[test]
fn other_word_processors_files_come_with_the_command_that_makes_a_docx() {
    let odt = zipped([("mimetype", "application/vnd.oasis.opendocument.text")]);
    let files = [
        ("a.odt", odt),
        ("a.rtf", b"{\\rtf1 1. Open}".into()),
        ("a.doc", b"\xD0\xCF\x11\xE0".into()),
    ];
    for (name, bytes) in files {
        let command = format!("`soffice --headless --convert-to docx {name}`");
        assert_contains(refusal(name, bytes), &[&command]);
    }
}

#[test]
#[cfg(not(feature = "html"))]
fn without_its_feature_a_web_page_is_refused() {
    assert_contains(refusal("a.html", "<ol><li>Open up</ol>"), &["pandoc --from html"]);
}

#[test]
fn a_folders_summary_counts_the_documents_left_unread() {
    let steps = "1. Open up\n2. Lock up\n";
    let sources = folder(&[("a.md", steps), ("b.rst", steps), ("c.adoc", steps), ("d.png", "")]);
    let (_, report) = import_path(&Importer::new(), &sources).unwrap();
    assert_contains(report, &["pandoc --from rst", "2 documents left unread"]);
}
