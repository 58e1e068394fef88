//! The text of a node or an arrow, as the chart shows it.

use crate::document::markdown;
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::pattern::{Pattern, compiled};

static ENTITY: Pattern = Pattern::new(|| compiled(r"&?#(?:([0-9]+)|([a-zA-Z]+));"));
static ICON: Pattern = Pattern::new(|| compiled(r"fa[bklrs]?:fa-[a-z0-9-]+"));

pub(super) fn shown(source: &str) -> String {
    let text = within(source.trim(), '"');
    let mut text = one_line(&within(text, '`').replace("\\n", " "));
    if text.contains(":fa-") {
        text = one_line(&ICON.replace_all(&text, ""));
    }
    if text.contains(';') {
        let as_html = |found: &regex::Captures<'_>| match found.get(1) {
            Some(number) => format!("&#{};", number.as_str()),
            None => format!("&{};", &found[2]),
        };
        text = ENTITY.replace_all(&text, as_html).into_owned();
    }
    if text.contains(['<', '&', '`']) || text.contains("**") {
        text = without_markup(&text).unwrap_or(text);
    }
    text
}

/// `text` without the `mark` at both of its ends.
fn within(text: &str, mark: char) -> &str {
    let inner = text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
    inner.filter(|inner| !inner.contains(mark)).unwrap_or(text)
}

/// Labels take the tags and the emphasis that a line of Markdown does. Struck text keeps its marks.
fn without_markup(text: &str) -> Option<String> {
    // An invisible first word keeps `1.` or `>` from opening a block.
    let outline = markdown::outline(&format!("\u{200b} {text}"), &mut Ledger::default()).ok()?;
    let inline = outline.blocks.first()?.text().filter(|inline| !inline.has_struck_text)?;
    Some(one_line(&inline.plain))
}

pub(super) fn is_start(text: &str) -> bool {
    is_one_of(
        text,
        "start|begin|start here|start process|process start|inicio|início|début|anfang|开始|開始|시작",
    )
}

pub(super) fn is_end(text: &str) -> bool {
    is_one_of(
        text,
        "end|stop|done|finish|finished|end process|process end|end of process|fin|fim|ende|结束|終了|종료",
    )
}

pub(super) fn is_yes_or_no(text: &str) -> bool {
    is_one_of(
        text,
        "yes|no|y|n|true|false|ja|nein|oui|non|sí|si|sim|não|是|否|はい|いいえ|예|아니오",
    )
}

/// Whether an arrow's label says when it is taken, and not what passes along it.
pub(super) fn is_condition(label: &str) -> bool {
    let first = label.split([' ', ',']).next().unwrap_or_default();
    is_yes_or_no(first)
        || is_one_of(
            first,
            "if|else|otherwise|when|unless|not|fail|fails|failed|failure|error|rejected",
        )
}

pub(super) fn is_legend(title: &str) -> bool {
    is_one_of(title, "legend|key|note|notes")
}

fn is_one_of(text: &str, words: &str) -> bool {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    words.split('|').any(|word| word == text)
}
