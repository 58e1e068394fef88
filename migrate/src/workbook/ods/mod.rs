//! OpenDocument spreadsheets. calamine gives neither their looks nor the text that they show.

mod styles;
mod table;
mod text;

use std::collections::{BTreeMap, HashMap};

use roxmltree::Node;

use self::styles::Styles;
use self::table::Table;
use super::Values;
use super::budget::Budget;
use super::content::Look;
use super::sheet::Sheet;
use super::tree::{attribute, child, children, descendants, name};
use super::validation::{self, Input, List, Names, Validation};
use crate::pattern::{Pattern, compiled};
use crate::refusal::Refusal;
use crate::source::{archive, xml};

pub(super) fn read(
    bytes: &[u8],
    values: Values,
    budget: &mut Budget,
) -> Result<Vec<Sheet>, Refusal> {
    let part = |name| {
        let part = archive::entry(bytes, name)?.unwrap_or_else(|| b"<missing/>".into());
        String::from_utf8(part).map_err(Refusal::damaged)
    };
    if part("META-INF/manifest.xml")?.contains(":encryption-data") {
        return Err(Refusal::encrypted());
    }
    let (common, content) = (part("styles.xml")?, part("content.xml")?);
    let (common, content) = (xml::parse(&common)?, xml::parse(&content)?);
    let Some(body) = descendants(content.root(), "spreadsheet").next() else {
        return Err(Refusal::damaged("it has no sheets"));
    };
    let mut styles = Styles::default();
    styles.add(common.root());
    styles.add(content.root());
    let mut rules = HashMap::new();
    for rule in children(body, "content-validations").flat_map(|rules| rules.children()) {
        rules.extend(attribute(rule, "name").map(|name| (name, rule)));
    }
    let mut names = Names::default();
    define(&mut names, body, None);
    let (mut sheets, mut validations) = (Vec::new(), Vec::new());
    let margins = margins(common.root(), &styles);
    for table in children(body, "table") {
        define(&mut names, table, attribute(table, "name"));
        let mut validated = BTreeMap::new();
        let sheet = Table::read(table, &styles, values, &mut validated, budget)?;
        for (name, areas) in validated {
            if let Some(&rule) = rules.get(name.as_str()) {
                validations.push(Validation { sheet: sheets.len(), areas, input: input(rule) });
            }
        }
        budget.spend(margins.len(), margins.iter().map(String::len).max().unwrap_or(0))?;
        sheets.push(Sheet { margins: margins.clone(), ..sheet });
    }
    validation::apply(validations, &names, &mut sheets, budget)?;
    Ok(sheets)
}

fn define(names: &mut Names, parent: Node<'_, '_>, sheet: Option<&str>) {
    for named in children(parent, "named-expressions").flat_map(|all| all.children()) {
        let formula = attribute(named, "cell-range-address").or(attribute(named, "expression"));
        if let Some((name, formula)) = attribute(named, "name").zip(formula) {
            names.define(sheet, name, formula.trim_start_matches("of:").into());
        }
    }
}

fn input(rule: Node<'_, '_>) -> Input {
    let mut input = Input::default();
    let condition = attribute(rule, "condition").unwrap_or_default().trim();
    let argument = condition.split_once("cell-content-is-in-list(");
    if let Some(formula) = argument.and_then(|(_, rest)| rest.strip_suffix(')')) {
        input.list = Some(list(formula));
    } else if !condition.is_empty() {
        input.has_limits = true;
        let words = condition.trim_start_matches("of:").replace("cell-content-", "");
        input.remarks.push(words.replace("cell-content()", "is ").replace("()", ""));
    }
    if let Some(help) = child(rule, "help-message") {
        input.remarks.extend(attribute(help, "title").map(str::to_owned));
        input.remarks.push(text::paragraphs(help, Look::default(), &Styles::default()).text);
        input.remarks.retain(|remark| !remark.is_empty());
    }
    input
}

static LITERAL: Pattern = Pattern::new(|| compiled(r#""((?:[^"]|"")*)"|(-?[0-9]+(?:\.[0-9]+)?)"#));

/// `"Good";"Worn"` and `1;2` are options, and anything else is a formula.
fn list(formula: &str) -> List {
    if LITERAL.replace_all(formula, "").contains(|c| c != ';' && c != ' ') {
        return List::Formula(formula.into());
    }
    let options = LITERAL.captures_iter(formula).filter_map(|found| found.get(1).or(found.get(2)));
    List::Options(options.map(|option| option.as_str().replace("\"\"", "\"")).collect())
}

/// The lines of the pages' headers and footers, but for those with a page number or other field.
fn margins(root: Node<'_, '_>, styles: &Styles<'_>) -> Vec<String> {
    let is_text = |node: Node<'_, '_>| {
        matches!(name(node), "" | "p" | "span" | "s" | "a" | "tab" | "line-break")
    };
    let mut lines = Vec::new();
    for margin in descendants(root, "master-page").flat_map(|page| page.children()) {
        if attribute(margin, "display") == Some("false") {
            continue;
        }
        for region in margin.descendants() {
            if region.children().flat_map(|child| child.descendants()).all(is_text) {
                lines.push(text::paragraphs(region, Look::default(), styles).into_note());
            }
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.dedup();
    lines
}
