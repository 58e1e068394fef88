use std::io::Read;
use std::path::Path;

use cuddler_migrate::{Importer, report::Status};
use serde_json::Value;

use crate::{corpus, files, import, plain_digits, words};

#[test]
#[ignore = "needs the corpus"]
fn markdown_files_keep_their_words_and_steps() {
    measure("markdown", |path| std::fs::read_to_string(path).unwrap());
}

#[test]
#[ignore = "needs the corpus"]
fn word_files_keep_their_words_and_steps() {
    measure("docx", word_text);
}

#[test]
#[ignore = "needs the corpus"]
#[cfg(feature = "pdf")]
fn pdf_files_keep_their_words_and_steps() {
    measure("pdf", pdf_text);
}

/// The text that the library finds in a PDF, without what the report lists as dropped.
#[cfg(feature = "pdf")]
fn pdf_text(path: &Path) -> String {
    let mut items = pdf_inspector::extract_text_with_positions(path).unwrap();
    items.retain(|item| matches!(item.item_type, pdf_inspector::types::ItemType::Text));
    let text: Vec<String> = items.into_iter().map(|item| item.text).collect();
    let report = Importer::new().import([path]).unwrap().report().clone();
    let dropped = report.files()[0].items().iter().filter(|item| item.status() == Status::Dropped);
    let dropped = words(&dropped.map(|item| item.text()).collect::<Vec<_>>().join(" "));
    words(&text.join(" ")).difference(&dropped).cloned().collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs the corpus"]
#[cfg(feature = "html")]
fn web_pages_keep_their_words_and_steps() {
    measure("html", page_text);
}

/// The text of a page's own content, read without the importer.
#[cfg(feature = "html")]
fn page_text(path: &Path) -> String {
    let page = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let content = &page[page.find("<h1").unwrap_or(0)..];
    let ends = ["</article>", "</main>", "<footer", "class=\"sphinxsidebar"];
    let end = ends.iter().filter_map(|end| content.find(end)).min().unwrap_or(content.len());
    let markup = regex::Regex::new(r"<sup>o</sup>|<[^>]*>?|&#?\w+;").unwrap();
    let inline = regex::Regex::new(r"</?(?:em|span|strong)\b[^>]*>").unwrap();
    let content = content[..end].replace("<sup>th</sup>", "th");
    markup.replace_all(&inline.replace_all(&content, ""), " ").into_owned()
}

fn measure(folder: &str, source_text: fn(&Path) -> String) {
    let labels = std::fs::read(corpus().join("expected-steps.json")).unwrap();
    let labels: Value = serde_json::from_slice(&labels).unwrap();
    let (mut labelled, mut matched, mut least_kept, mut refused) = (0, 0, 100.0_f64, 0);
    // The labels are the source's steps, which a loop would merge.
    let importer = Importer::new().keep_steps_apart(true);
    for path in files(folder) {
        let name = format!("{folder}/{}", path.file_name().unwrap().to_string_lossy());
        let Ok(imported) = import(&importer, &path).inspect_err(|error| println!("{error}")) else {
            refused += 1;
            continue;
        };
        let (source, found) = (words(&source_text(&path)), words(&imported.text));
        let mut lost: Vec<_> = source.difference(&found).collect();
        // A PDF has pieces of words, which the importer joins.
        lost.retain(|piece| folder != "pdf" || !found.iter().any(|word| word.contains(*piece)));
        let kept = 100.0 - 100.0 * lost.len() as f64 / source.len() as f64;
        least_kept = least_kept.min(kept);
        let workflows = imported.catalog.workflows();
        let titles: Vec<&str> =
            workflows.iter().flat_map(|each| each.steps()).map(|step| step.title()).collect();
        let (count, items) = (workflows.len(), titles.len());
        println!("{name}: {count} workflows, {items} steps, {kept:.1}% of words, lost {lost:?}");
        let [approximated, unresolved] =
            [Status::Approximated, Status::Unresolved].map(|status| imported.report.count(status));
        println!("  {approximated} approximated, {unresolved} unresolved");
        if let Some(expected) = labels[&name]["steps"].as_array() {
            let agrees =
                |(title, label): (&&str, &Value)| start_alike(title, label.as_str().unwrap());
            let is_match =
                titles.len() == expected.len() && titles.iter().zip(expected).all(agrees);
            labelled += 1;
            matched += usize::from(is_match);
            if !is_match {
                println!("  differs from its {} labels: {titles:?}", expected.len());
            }
        }
    }
    println!("{folder}: steps match in {matched} of {labelled}; least kept {least_kept:.1}%");
    assert_eq!(refused, 0);
    assert!(least_kept >= 99.0);
    assert!(matched * 10 >= labelled * 9);
}

/// The letters and digits of one begin those of the other.
pub(crate) fn start_alike(title: &str, label: &str) -> bool {
    let letters = |text: &str| {
        // A label has the raised letter that a title gives as a degree sign.
        let text = plain_digits(text).to_lowercase().replace("°c", "oc");
        text.replace(|c: char| !c.is_alphanumeric(), "")
    };
    let (title, label) = (letters(title), letters(label));
    !title.is_empty() && (title.starts_with(&label) || label.starts_with(&title))
}

/// The text runs of a Word document's body, read without the importer.
fn word_text(path: &Path) -> String {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut xml = String::new();
    archive.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let (mut text, mut paragraph) = (String::new(), None);
    for node in document.descendants() {
        // A text box puts its own paragraphs in the middle of another.
        let own = node.ancestors().find(|outer| outer.tag_name().name() == "p");
        if std::mem::replace(&mut paragraph, own) != own {
            text.push(' ');
        }
        text.push_str(match node.tag_name().name() {
            "t" => node.text().unwrap_or_default(),
            "tab" | "br" | "cr" | "sym" | "noBreakHyphen" => " ",
            _ => "",
        });
    }
    text
}
