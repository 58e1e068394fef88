//! What site generators add to Markdown: front matter and admonitions.

/// The front matter with its delimiters, which may be empty, and the rest.
pub(super) fn split_front_matter(text: &str) -> (&str, &str) {
    let start = text.len() - text.trim_start().len();
    let mut lines = text[start..].split_inclusive('\n');
    let Some(opener) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else {
        return ("", text);
    };
    // Text between two rules is no front matter.
    let first = lines.clone().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let key = first.and_then(|line| line.split_once([':', '='])).map(|(key, _)| key.trim());
    if !key.is_some_and(|key| key.chars().all(|c| c.is_alphanumeric() || "_-.\"".contains(c))) {
        return ("", text);
    }
    let mut end = start + opener.len();
    for line in lines {
        end += line.len();
        if line.trim_end() == opener.trim_end() || line.trim_end() == "..." {
            return text.split_at(end);
        }
    }
    ("", text)
}

pub(super) fn title(front_matter: &str) -> Option<String> {
    front_matter.lines().find_map(|line| {
        let value = line.strip_prefix("title")?.trim_start().strip_prefix([':', '='])?.trim();
        let is_inline = !value.is_empty() && !value.starts_with(['>', '|']);
        is_inline.then(|| value.trim_matches(['"', '\'']).into())
    })
}

/// Turns MkDocs admonitions into quotes, and mends headings. Every line keeps its number.
pub(super) fn as_common_mark(text: &str) -> String {
    const BODY_INDENT: usize = 4;
    let mut markdown = String::with_capacity(text.len());
    let mut admonitions: Vec<usize> = Vec::new();
    let mut fence: Option<&str> = None;
    for line in text.lines() {
        let content = line.trim_start_matches([' ', '\t']);
        let margin = &line[..line.len() - content.len()];
        let indent = margin.len() + 3 * margin.matches('\t').count();
        while !content.is_empty() && admonitions.last().is_some_and(|at| indent < at + BODY_INDENT)
        {
            admonitions.pop();
        }
        let mut column = 0;
        for at in &admonitions {
            markdown.extend([&" ".repeat(at.saturating_sub(column)), "> "]);
            column = at + BODY_INDENT;
        }
        match column {
            0 => markdown.push_str(margin),
            _ => markdown.push_str(&" ".repeat(indent.saturating_sub(column))),
        }

        let marks = &content[..content.len() - content.trim_start_matches(['`', '~']).len()];
        let after_hashes = content.trim_start_matches('#');
        if let Some(opener) = fence {
            fence = fence.filter(|_| !marks.starts_with(opener));
            markdown.push_str(content);
        } else if let Some(label) = admonition_label(content).filter(|_| admonitions.len() < 8) {
            admonitions.push(indent);
            markdown.extend(["> **", &label.replace('"', ""), "**"]);
        } else if content.starts_with('#') && after_hashes.starts_with(['\u{a0}', '\u{3000}']) {
            let hashes = &content[..content.len() - after_hashes.len()];
            markdown.extend([hashes, " ", after_hashes.trim_start()]);
        } else {
            fence = (marks.len() >= 3 && !content[marks.len()..].contains('`')).then_some(marks);
            markdown.push_str(content);
        }
        markdown.push('\n');
    }
    markdown
}

fn admonition_label(line: &str) -> Option<&str> {
    let label = ["!!! ", "??? ", "???+ ", "=== \""].iter().find_map(|mark| line.strip_prefix(mark));
    label.map(str::trim).filter(|label| !label.is_empty())
}
