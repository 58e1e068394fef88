//! What a form says and a catalog only keeps as text. Whatever is not listed as harmless is reported.

use cuddler::AnswerType;

use super::cell::{fixed_truth, straightened};
use super::choices::ListRow;
use super::columns::{Columns, Meaning};
use super::constraint;
use super::field::{Field, Kind};
use crate::ledger::Doubt;
use crate::pattern::{Pattern, compiled};
use crate::workbook::Row;

/// The columns of the survey that the reader follows or reports itself.
const READ_COLUMNS: &[&str] = &[
    "type",
    "name",
    "label",
    "relevant",
    "calculation",
    "trigger",
    "default",
    "read_only",
    "disabled",
];

/// They hold words for people, or say how answers are stored or sent.
const HARMLESS_COLUMNS: &[&str] = &[
    "hint",
    "guidance_hint",
    "constraint_message",
    "required_message",
    "noapperrorstring",
    "no_app_error_string",
    "rows",
    "compact_tag",
    "sms_field",
    "sms_option",
    "note",
    "notes",
    "comment",
    "comments",
    "description",
    "changelog",
    "publishable",
    "response_note",
];

const MEDIA_COLUMNS: &[&str] = &["image", "big-image", "audio", "video"];

/// They change the layout, but not the question or its answers. Some take a number, as `w3` does.
const HARMLESS_APPEARANCES: &[&str] = &[
    "minimal",
    "quick",
    "compact",
    "quickcompact",
    "columns",
    "columns-pack",
    "no-buttons",
    "likert",
    "horizontal",
    "horizontal-compact",
    "vertical",
    "autocomplete",
    "autocomplete_chars",
    "search",
    "field-list",
    "table-list",
    "list",
    "list-nolabel",
    "label",
    "no-collapse",
    "w",
    "multiline",
    "numbers",
    "thousands-sep",
    "masked",
    "counter",
    "picker",
    "rating",
    "no-ticks",
    "no-calendar",
];

/// The settings that the reader follows, and those that name, store or lay out a form.
const HARMLESS_SETTINGS: &[&str] = &[
    "form_title",
    "default_language",
    "clean_text_values",
    "allow_choice_duplicates",
    "form_id",
    "set_form_id",
    "id_string",
    "name",
    "version",
    "instance_name",
    "instance_id",
    "instance_xmlns",
    "omit_instanceid",
    "namespaces",
    "attribute",
    "public_key",
    "submission_url",
    "auto_send",
    "auto_delete",
    "client_editable",
    "style",
    "flat",
    "prefix",
    "delimiter",
    "sms_keyword",
    "sms_separator",
];

const AFTER_GAP: &str = "it is imported, though pyxform stops at the 61 empty rows above it";
const FOREIGN: &str = "it has no label in the chosen language, so that of another is used";

/// Emphasis, headings, links, tags and entities, which a player does not show as they are written.
static MARKUP: Pattern = Pattern::new(|| {
    compiled(r"\*[^\s*][^*\n]*\*|\b_[^\s_][^\n]*_\b|(?m:^#+ )|\]\(|</[a-zA-Z]|<br\b|&#?\w+;")
});

pub(super) fn in_field<'a>(sheet: &Columns<'a>, field: &mut Field<'a>, language: Option<&str>) {
    let row = field.row;
    let answer = if let Kind::Ask(ask) = &field.kind { Some(ask.answer) } else { None };
    for cell in &row.cells {
        if let Some(column) = sheet.meaning(cell)
            && let Some(reason) = in_cell(column, &cell.text, answer)
        {
            field.approximate(reason);
        }
    }
    for column in READ_COLUMNS.iter().filter(|column| **column != "label") {
        if sheet.is_ambiguous(row, column) {
            field.approximate(format!("two columns give its `{column}`, and the first is used"));
        }
    }
    if matches!(field.kind, Kind::Begin { .. }) && sheet.cell(row, "calculation").is_some() {
        field.approximate("its calculation is kept as text");
    }
    if let Some(reason) = field.label.and_then(|label| in_label(&label.text)) {
        field.approximate(reason);
    }
    match field.label {
        Some(label) if sheet.is_foreign(label, language) => field.approximate(FOREIGN),
        None if field.is_asked() => field.approximate("it has no label, so its name is asked"),
        _ => {}
    }
    if sheet.is_after_gap(row) {
        field.approximate(AFTER_GAP);
    }
}

fn in_cell(column: &Meaning<'_>, text: &str, answer: Option<AnswerType>) -> Option<String> {
    let reason = match &*column.name {
        name if READ_COLUMNS.contains(&name) || HARMLESS_COLUMNS.contains(&name) => return None,
        name if MEDIA_COLUMNS.contains(&name) => return Some(media(name)),
        "required" if fixed_truth(text).is_some() => return None,
        "required" => "when it is required is kept as text",
        "constraint" => return Some(constraint::reason(&straightened(text), answer)),
        "choice_filter" => "every choice is offered; the filter is kept as text",
        "repeat_count" => "its count is kept as text, and not enforced",
        "parameters" if is_harmless_parameter(text) => return None,
        "parameters" => "its parameters are kept as text, and not followed",
        "appearance" => {
            let word = text.split_whitespace().find(|word| !is_harmless_appearance(word))?;
            return Some(format!("its appearance `{word}` is kept as text, and not followed"));
        }
        _ => {
            return Some(format!(
                "the column `{}` is kept as text, and not followed",
                column.header
            ));
        }
    };
    Some(reason.into())
}

fn is_harmless_parameter(text: &str) -> bool {
    text == "randomize=false"
        || text.strip_prefix("rows=").is_some_and(|n| n.parse::<u32>().is_ok())
}

fn is_harmless_appearance(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches('-');
    HARMLESS_APPEARANCES.contains(&&*stem.to_lowercase())
}

fn media(column: &str) -> String {
    format!("the file of its {column} is named in the instructions, and not shown")
}

fn in_label(label: &str) -> Option<&'static str> {
    if label.contains("${") {
        Some("its label names an answer, which is not filled in")
    } else if label.contains(['*', '_', '#', ']', '<', '&']) && MARKUP.is_match(label) {
        Some("the markup in its label stays as it is written")
    } else {
        None
    }
}

/// Any other column of a choice is only there for filters, which their selects report.
pub(super) fn in_choice(sheet: &Columns<'_>, choice: &ListRow<'_>) -> Vec<Doubt> {
    let mut reasons = Vec::new();
    if choice.is_repeat {
        reasons.push("an earlier choice of its list has this name, so they are one option".into());
    }
    for column in choice.row.cells.iter().filter_map(|cell| sheet.meaning(cell)) {
        if MEDIA_COLUMNS.contains(&&*column.name) {
            reasons.push(media(&column.name));
        }
    }
    reasons.extend(in_label(choice.label).map(String::from));
    if choice.is_foreign {
        reasons.push(FOREIGN.into());
    }
    if sheet.is_after_gap(choice.row) {
        reasons.push(AFTER_GAP.into());
    }
    reasons.into_iter().map(Doubt::Approximated).collect()
}

pub(super) fn in_settings(sheet: &Columns<'_>, row: &Row) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for column in row.cells.iter().filter_map(|cell| sheet.meaning(cell)) {
        if !HARMLESS_SETTINGS.contains(&&*column.name) {
            let reason =
                format!("the setting `{}` is kept as text, and not followed", column.header);
            doubts.push(Doubt::Approximated(reason));
        }
    }
    doubts
}
