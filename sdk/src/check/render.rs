//! Diagnostics for a terminal and for GitHub Actions.

use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cuddler_rules::printable;

use crate::error::MOST_SHOWN;
use crate::origin::FilePlace;
use crate::source::Lines;
use crate::{Diagnostic, Origin, Severity, files};

/// Whether [`render`] writes terminal escapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Color {
    /// Plain text.
    Never,
    /// Colours and bold type.
    Always,
}

/// Renders diagnostics as `check` shows them to people: each with its source line and a caret.
///
/// A line of Rust is shown only in a program that Cargo runs. After 200, errors first, it gives a count.
///
/// ```
#[doc = crate::examples::set_up!(step)]
/// use cuddler::check::{Color, render};
///
/// let error = review.title("").build().unwrap_err();
/// assert!(render(error.diagnostics(), Color::Never).starts_with("error["));
/// ```
pub fn render(diagnostics: &[Diagnostic], color: Color) -> String {
    let renderer = if color == Color::Always { Renderer::styled() } else { Renderer::plain() };
    let mut shown: Vec<&Diagnostic> = diagnostics.iter().collect();
    if shown.len() > MOST_SHOWN {
        shown.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
    }
    let mut text = String::new();
    for diagnostic in shown.iter().take(MOST_SHOWN) {
        text += &renderer.render(&[group(diagnostic)]);
        text += "\n\n";
    }
    if let more @ 1.. = shown.len().saturating_sub(MOST_SHOWN) {
        text += &format!("… and {more} more\n");
    }
    text
}

/// The renderer passes most control characters on, so each text is escaped before it gets there.
fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let rule = printable::line(diagnostic.rule_id());
    let title = level.primary_title(printable::line(&diagnostic.message)).id(rule);
    let mut group = with_place(Group::with_title(title), &diagnostic.origin);
    if let Some(related) = &diagnostic.related {
        group = group.element(Level::NOTE.message(format!("see also {related}")));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(printable::line(help)));
    }
    group
}

fn with_place<'a>(group: Group<'a>, origin: &'a Origin) -> Group<'a> {
    let heading = annotate_snippets::Origin::path(origin.to_string());
    let in_code = place_in_code(origin);
    let Some(FilePlace {
        path,
        pointer,
        line_and_column: Some((line, column)),
        excerpt: Some((excerpt, span)),
    }) = origin.file_place().or(in_code.as_ref())
    else {
        return group.element(heading);
    };
    let before = printable::block(&excerpt[..span.start]);
    let marked = printable::block(&excerpt[span.clone()]);
    let after = printable::block(&excerpt[span.end..]);
    let pointer = pointer.as_deref().filter(|pointer| !pointer.is_empty());
    let label = pointer.map(|pointer| printable::line(pointer).into_owned());
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(format!("{before}{marked}{after}"))
        .line_start(*line)
        .annotation(caret.label(label));
    // The renderer counts the column in the excerpt, which is wrong if that was cut or escaped.
    if before.chars().count() + 1 == *column {
        group.element(snippet.path(printable::line(path).into_owned()))
    } else {
        group.element(heading).element(snippet)
    }
}

/// Cargo has just compiled what it runs, so its sources are the right ones. Anywhere else, a file
/// of that name may be another program's.
fn place_in_code(origin: &Origin) -> Option<FilePlace> {
    if !origin.is_in_code() {
        return None;
    }
    let (path, (line, column)) = (origin.file()?, origin.line_and_column()?);
    // The path starts at the workspace, which is the package's folder or one above it.
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR")?);
    let file = package.ancestors().map(|folder| folder.join(path)).find(|file| file.is_file())?;
    let text = String::from_utf8(files::read(&file).ok()?).ok()?;
    let text = text.lines().nth(line.checked_sub(1)?)?;
    let start = offset_of_column(text, column)?;
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '#');
    let name = text[start..].split(|c| !is_in_name(c)).next()?.trim_end_matches(':');
    let place = Lines::new(text).place(path, start..start + name.len());
    Some(FilePlace { line_and_column: Some((line, column)), ..place })
}

/// The compiler counts a tab as four columns.
fn offset_of_column(line: &str, column: usize) -> Option<usize> {
    let mut reached = 1;
    for (offset, c) in line.char_indices() {
        if reached >= column {
            return Some(offset);
        }
        reached += if c == '\t' { 4 } else { 1 };
    }
    None
}

/// One workflow command, on one line.
pub(super) fn github(diagnostic: &Diagnostic) -> String {
    let data = |text: &str| printable::line(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let Diagnostic { origin, severity, .. } = diagnostic;
    let mut command = format!("::{severity} ");
    let mut message = data(&diagnostic.message);
    match origin.file() {
        Some(file) => command += &format!("file={},", property(file.trim_start_matches("./"))),
        None => message += &format!(" ({})", data(&origin.to_string())),
    }
    if let Some((line, column)) = origin.line_and_column() {
        command += &format!("line={line},col={column},");
    }
    command += &format!("title={}::{message}", property(diagnostic.rule_id()));
    if let Some(help) = &diagnostic.help {
        command += &format!("%0Ahelp: {}", data(help));
    }
    command + "\n"
}
