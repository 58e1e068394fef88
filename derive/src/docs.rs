//! Doc comments as text.

use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use crate::context::Context;
use crate::settings::Settings;

#[derive(Default)]
pub(crate) struct Docs {
    /// The first paragraph, on one line.
    pub(crate) first: Option<String>,
    pub(crate) rest: Option<String>,
    /// Part of the comment could not be read, and that has been reported.
    pub(crate) is_faulty: bool,
}

impl Docs {
    /// `keys` are the settings that replace the first paragraph and, if it is used, the rest.
    pub(crate) fn read(
        context: &mut Context,
        attributes: &[Attribute],
        settings: &Settings,
        keys: &[&str],
    ) -> Self {
        let mut lines: Vec<String> = Vec::new();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("doc")) {
            let Meta::NameValue(doc) = &attribute.meta else { continue };
            let mut value = &doc.value;
            while let Expr::Group(group) = value {
                value = &group.expr;
            }
            let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = value else {
                let has_first =
                    lines.iter().skip_while(|line| line.is_empty()).any(String::is_empty);
                let unset: Vec<&str> = (keys.iter().copied().skip(has_first.into()))
                    .filter(|key| !settings.has(key))
                    .collect();
                if unset.is_empty() {
                    break;
                }
                let message = format!(
                    "this doc comment is not a literal, so its text cannot be read; set `{}` in `#[cuddler(…)]`",
                    unset.join("` and `")
                );
                context.error(value, message);
                return Self { is_faulty: true, ..Self::default() };
            };
            lines.extend(comment_lines(&text.value()));
        }
        let written = || lines.iter().filter(|line| !line.is_empty());
        let indent = written().map(|line| line.len() - line.trim_start_matches(' ').len()).min();
        let mut lines = (lines.iter())
            .map(|line| line.get(indent.unwrap_or(0)..).unwrap_or(""))
            .skip_while(|line| line.is_empty());
        let first: Vec<&str> =
            lines.by_ref().take_while(|line| !line.is_empty()).map(str::trim).collect();
        let text = |text: String| (!cuddler_rules::syntax::is_blank(&text)).then_some(text);
        Self { first: text(first.join(" ")), rest: text(unwrap(lines)), is_faulty: false }
    }
}

/// The lines of one comment, less the column of stars that a block comment may have.
fn comment_lines(comment: &str) -> Vec<String> {
    let lines: Vec<&str> = comment.split('\n').map(str::trim_end).collect();
    let starred =
        lines[1..].iter().all(|line| line.is_empty() || line.trim_start().starts_with('*'));
    let clean = |(index, line): (usize, &&str)| match line.trim_start().strip_prefix('*') {
        Some(rest) if starred && index > 0 => rest.to_owned(),
        _ => (*line).to_owned(),
    };
    lines.iter().enumerate().map(clean).collect()
}

/// Joins lines that were only wrapped. Paragraphs and Markdown's line-based blocks stay.
fn unwrap<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    let (mut in_fence, mut can_continue) = (false, false);
    for line in lines {
        let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        let is_underline =
            ['=', '-'].iter().any(|&mark| line.trim_start().chars().all(|c| c == mark));
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let stands_alone =
            line.is_empty() || is_underline || is_fence || in_fence || line.starts_with(['#', '|']);
        let starts_block =
            ["- ", "* ", "+ ", ">", " "].iter().any(|marker| line.starts_with(marker))
                || (after_number.len() < line.len()
                    && [". ", ") "].iter().any(|end| after_number.starts_with(end)));
        text.push(if can_continue && !stands_alone && !starts_block { ' ' } else { '\n' });
        text.push_str(line);
        in_fence ^= is_fence;
        can_continue = !stands_alone;
    }
    text.trim_matches('\n').to_owned()
}
