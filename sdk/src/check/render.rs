//! Diagnostics for a terminal and for GitHub Actions.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cuddler_rules::printable;

use crate::error::MOST_SHOWN;
use crate::origin::FilePlace;
use crate::{Diagnostic, Origin, Severity};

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
/// After 200, errors first, it gives a count.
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
    let title = level.primary_title(printable::line(&diagnostic.message)).id(diagnostic.rule.id());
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
    let Some(FilePlace {
        path,
        pointer,
        line_and_column: Some((line, column)),
        excerpt: Some((excerpt, span)),
    }) = origin.file_place()
    else {
        return group.element(heading);
    };
    let before = printable::block(&excerpt[..span.start]);
    let marked = printable::block(&excerpt[span.clone()]);
    let after = printable::block(&excerpt[span.end..]);
    let label = pointer.as_deref().filter(|pointer| !pointer.is_empty()).map(printable::line);
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(format!("{before}{marked}{after}"))
        .line_start(*line)
        .annotation(caret.label(label));
    // The renderer counts the column in the excerpt, which is wrong if that was cut or escaped.
    if before.chars().count() + 1 == *column {
        group.element(snippet.path(printable::line(path)))
    } else {
        group.element(heading).element(snippet)
    }
}

/// One workflow command, on one line.
pub(super) fn github(diagnostic: &Diagnostic) -> String {
    let data = |text: &str| printable::line(text).replace('%', "%25");
    let file = diagnostic.origin.file().unwrap_or_default().trim_start_matches("./");
    let file = data(file).replace(':', "%3A").replace(',', "%2C");
    let mut command = format!("::{} file={file}", diagnostic.severity);
    if let Some((line, column)) = diagnostic.origin.line_and_column() {
        command += &format!(",line={line},col={column}");
    }
    command += &format!(",title={}::{}", diagnostic.rule, data(&diagnostic.message));
    if let Some(help) = &diagnostic.help {
        command += &format!("%0Ahelp: {}", data(help));
    }
    command + "\n"
}
