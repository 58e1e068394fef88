//! Documents that we know and do not read. Each is named, with a way to convert it.

use std::path::Path;

use crate::refusal::Refusal;
use crate::source::{self, Source, archive};

/// In a folder these are refused, and so stop an import that is not to keep going.
pub(crate) const REFUSED_EXTENSIONS: &[&str] = &["doc", "odt", "rtf"];

/// A format that would give nonsense if it were read as plain text.
struct Convertible {
    name: &'static str,
    extensions: &'static [&'static str],
    /// What `pandoc --from` calls it.
    pandoc: &'static str,
}

const HTML: Convertible =
    Convertible { name: "HTML", extensions: &["htm", "html", "xhtml"], pandoc: "html" };

const CONVERTIBLE: &[Convertible] = &[
    HTML,
    Convertible { name: "reStructuredText", extensions: &["rest", "rst"], pandoc: "rst" },
    Convertible { name: "AsciiDoc", extensions: &["adoc", "asciidoc"], pandoc: "asciidoc" },
    Convertible { name: "an Org document", extensions: &["org"], pandoc: "org" },
    Convertible { name: "LaTeX", extensions: &["latex", "tex"], pandoc: "latex" },
    Convertible { name: "Textile", extensions: &["textile"], pandoc: "textile" },
    Convertible { name: "MediaWiki text", extensions: &["mediawiki", "wiki"], pandoc: "mediawiki" },
    Convertible { name: "an EPUB book", extensions: &["epub"], pandoc: "epub" },
    Convertible { name: "a Jupyter notebook", extensions: &["ipynb"], pandoc: "ipynb" },
];

impl Convertible {
    fn refusal(&self, path: &Path) -> Refusal {
        let name = pasteable_name(path);
        let markdown = Path::new(&name).with_extension("md");
        let help = format!(
            "convert it with `pandoc --from {} --to gfm {name} --output {}`",
            self.pandoc,
            markdown.display()
        );
        refusal(self.name, &help)
    }
}

/// A command is to be pasted, so it holds no name that a shell could take for more.
fn pasteable_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    if is_plain && !name.starts_with('-') { name.into() } else { "FILE".into() }
}

/// For the formats of word processors, whose numbering and tables survive best as `.docx`.
fn save_as_docx(format: &str, path: &Path) -> Refusal {
    let command = format!("soffice --headless --convert-to docx {}", pasteable_name(path));
    refusal(format, &format!("save it as .docx in Word or LibreOffice, or run `{command}`"))
}

#[cfg(not(feature = "html"))]
pub(crate) fn html(path: &Path) -> Refusal {
    HTML.refusal(path)
}

fn refusal(format: &str, help: &str) -> Refusal {
    Refusal::new(format!("it is {format}, which we do not read"), help)
}

/// Why a document with this name is not read.
pub(crate) fn by_name(path: &Path) -> Option<Refusal> {
    let extension = source::extension(path);
    let format = CONVERTIBLE.iter().find(|format| format.extensions.contains(&extension.as_str()));
    if let Some(format) = format {
        return Some(format.refusal(path));
    }
    let format = match extension.as_str() {
        "odp" | "ppt" | "pptx" => "a presentation",
        "key" | "numbers" | "pages" if path.is_file() && is_archive(path) => "an Apple iWork file",
        "vsd" | "vsdx" => "a Visio drawing",
        "one" => "a OneNote section",
        "mht" | "mhtml" => "a web archive",
        "xlsb" => "a binary workbook",
        _ => return None,
    };
    Some(refusal(format, "export its text as .docx, .xlsx or Markdown"))
}

fn is_archive(path: &Path) -> bool {
    cuddler::__files::read_start(path, 4).is_ok_and(|start| archive::is_zip(&start))
}

/// Why a file that no reader recognises is not taken for plain text.
pub(crate) fn check_text(source: &Source) -> Result<(), Refusal> {
    if let Some(refusal) = by_name(&source.path) {
        return Err(refusal);
    }
    if archive::is_zip(&source.bytes) {
        return Err(refusal(
            "an archive but no Word document or workbook",
            "save it as .docx or .xlsx, or unpack it",
        ));
    }
    // Confluence exports a web archive under this name.
    if source.extension() == "doc" && source.head().contains("multipart/related") {
        return Err(refusal("a web archive", "open it in Word, and save it as .docx"));
    }
    Ok(())
}

/// Refuses the files that no reader could take, whichever the user asks for.
pub(crate) fn check_bytes(source: &Source) -> Result<(), Refusal> {
    let (bytes, extension) = (&source.bytes, source.extension());
    if archive::is_zip(bytes) {
        let mime = archive::entry(bytes, "mimetype")?.unwrap_or_default();
        if mime.ends_with(b"opendocument.text") {
            return Err(save_as_docx("an OpenDocument text (.odt)", &source.path));
        }
    } else if source.is_compound() {
        if source.has_stream("EncryptedPackage") {
            return Err(Refusal::encrypted());
        }
        if source.has_stream("WordDocument") || extension == "doc" {
            return Err(save_as_docx("an old Word file (.doc)", &source.path));
        }
        if !source.has_stream("Workbook") && !source.has_stream("Book") {
            return by_name(&source.path).map_or(Ok(()), Err);
        }
    } else if bytes.starts_with(b"%PDF") {
        return Ok(());
    } else if bytes.starts_with(b"{\\rtf") {
        return Err(save_as_docx("rich text (.rtf)", &source.path));
    } else if matches!(extension.as_str(), "docx" | "xlsx" | "ods") {
        return Err(Refusal::damaged("it is not the archive that its name promises"));
    }
    Ok(())
}
