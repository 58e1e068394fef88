//! Diagnostics for a terminal and for GitHub Actions.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::error::MOST_SHOWN;
use crate::{Diagnostic, Severity};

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
    let mut text: String = shown
        .iter()
        .take(MOST_SHOWN)
        .map(|each| renderer.render(&[group(each)]) + "\n\n")
        .collect();
    if let more @ 1.. = shown.len().saturating_sub(MOST_SHOWN) {
        text += &format!("… and {more} more\n");
    }
    text
}

fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut group =
        Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.rule.id()));
    let origin = &diagnostic.origin;
    let place = origin
        .file_place()
        .and_then(|place| Some((place, place.excerpt.as_ref()?, place.line_and_column?)));
    let pointer = origin.pointer().filter(|pointer| !pointer.is_empty());
    group = match place {
        Some((place, (text, span), (line, column))) => {
            let caret = AnnotationKind::Primary.span(span.clone()).label(pointer);
            let snippet = Snippet::source(text).line_start(line).annotation(caret);
            // The renderer counts the column in the excerpt, which is wrong if that was cut short.
            if text[..span.start].chars().count() + 1 == column {
                group.element(snippet.path(&place.path))
            } else {
                group.element(annotate_snippets::Origin::path(origin.to_string())).element(snippet)
            }
        }
        None => group.element(annotate_snippets::Origin::path(origin.to_string())),
    };
    let related =
        diagnostic.related.iter().map(|related| Level::NOTE.message(format!("see also {related}")));
    group.elements(
        related.chain(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help)))),
    )
}

/// The renderer passes a note's control characters on to the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub(super) fn github(diagnostic: &Diagnostic) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file =
        data(diagnostic.origin.file().unwrap_or_default()).replace(':', "%3A").replace(',', "%2C");
    let position = diagnostic
        .origin
        .line_and_column()
        .map(|(line, column)| format!(",line={line},col={column}"));
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}"));
    let message = data(&format!("{}{}", diagnostic.message, help.unwrap_or_default()));
    let file = file.trim_start_matches("./");
    format!(
        "::{} file={file}{},title={}::{message}\n",
        diagnostic.severity,
        position.unwrap_or_default(),
        diagnostic.rule
    )
}
