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
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // The command is to be pasted, so it holds no name that a shell could take for more.
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        let name = if is_plain && !name.starts_with('-') { &name } else { "FILE" };
        let markdown = Path::new(name).with_extension("md");
        let help = format!(
            "convert it with `pandoc --from {} --to gfm {name} --output {}`",
            self.pandoc,
            markdown.display()
        );
        refusal(self.name, &help)
    }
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
    // Many programs export a page under the name of a workbook or a text.
    let head = source.head().to_ascii_lowercase();
    if head.starts_with("<!doctype html") || head.starts_with("<html") {
        return Err(HTML.refusal(&source.path));
    }
    Ok(())
}

/// Refuses the files that no reader could take, whichever the user asks for.
pub(crate) fn check_bytes(source: &Source) -> Result<(), Refusal> {
    const SAVE_AS_DOCX: &str = "open it in Word or LibreOffice, and save it as .docx";
    let (bytes, extension) = (&source.bytes, source.extension());
    if archive::is_zip(bytes) {
        let mime = archive::entry(bytes, "mimetype")?.unwrap_or_default();
        if mime.ends_with(b"opendocument.text") {
            return Err(refusal("an OpenDocument text (.odt)", SAVE_AS_DOCX));
        }
    } else if source.is_compound() {
        if source.has_stream("EncryptedPackage") {
            return Err(Refusal::encrypted());
        }
        if source.has_stream("WordDocument") || extension == "doc" {
            return Err(refusal("an old Word file (.doc)", SAVE_AS_DOCX));
        }
        if !source.has_stream("Workbook") && !source.has_stream("Book") {
            return by_name(&source.path).map_or(Ok(()), Err);
        }
    } else if bytes.starts_with(b"%PDF") {
        return Ok(());
    } else if bytes.starts_with(b"{\\rtf") {
        return Err(refusal("rich text (.rtf)", SAVE_AS_DOCX));
    } else if matches!(extension.as_str(), "docx" | "xlsx" | "ods") {
        return Err(Refusal::damaged("it is not the archive that its name promises"));
    }
    Ok(())
}
