//! Documents that we do not read are named, and never taken for plain text.

use cuddler_migrate::Importer;

use crate::support::{assert_contains, folder, import_path, refusal};

#[test]
fn a_file_named_alone_is_refused_with_the_command_that_converts_it() {
    let text = "Steps\n=====\n\n1. Open up\n2. Lock up\n";
    assert_contains(refusal("a.rst", text), &["`pandoc --from rst --to gfm a.rst --output a.md`"]);
    assert_contains(refusal("a.ADOC", text), &["AsciiDoc", "pandoc --from asciidoc"]);
    assert_contains(refusal("a b;c.org", text), &["--to gfm FILE --output FILE.md"]);
}

#[test]
fn a_folders_summary_counts_the_documents_left_unread() {
    let steps = "1. Open up\n2. Lock up\n";
    let sources = folder(&[("a.md", steps), ("b.rst", steps), ("c.adoc", steps), ("d.png", "")]);
    let (_, report) = import_path(&Importer::new(), &sources).unwrap();
    assert_contains(report, &["pandoc --from rst", "2 documents left unread"]);
}
