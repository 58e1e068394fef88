//! What calamine leaves out of a worksheet.

use std::collections::HashMap;
use std::rc::Rc;

use roxmltree::Node;

use super::styles::{RichText, Styles, unescaped};
use crate::pattern::{Pattern, compiled};
use crate::refusal::Refusal;
use crate::source::xml;
use crate::word_list::lists;
use crate::workbook::area::Area;
use crate::workbook::grid::Layout;
use crate::workbook::tree::{attribute, child, children, descendants, is_set, name, number};
use crate::workbook::validation::{Input, List, Validation};

/// The children of a worksheet that are read, here or elsewhere, or that change no word.
const KNOWN: &str = "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr \
    sheetProtection protectedRanges autoFilter sortState customSheetViews mergeCells phoneticPr \
    conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup \
    headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags drawing \
    legacyDrawing webPublishItems tableParts extLst";

/// What all the sheets of a workbook share.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) styles: Styles,
    /// The shared strings whose runs have looks, by their index.
    pub(super) strings: HashMap<usize, Rc<RichText>>,
    /// Its writer asks for all formulas to be calculated when it is opened.
    pub(super) is_uncalculated: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    pub(super) layout: Layout,
    /// By row and column.
    pub(super) cells: HashMap<(usize, usize), Special>,
    /// The targets of `HYPERLINK` formulas, each with its row.
    pub(super) links: Vec<(usize, String)>,
    pub(super) validations: Vec<Validation>,
    pub(super) margins: Vec<String>,
    pub(super) unread: Vec<String>,
}

/// A cell whose value does not tell what it shows.
pub(super) enum Special {
    Rich(Rc<RichText>),
    UnsavedFormula(String),
}

/// Matches wherever rows may hold something for a survey.
static NOTABLE: Pattern =
    Pattern::new(|| compiled(r#"[<:](?:f|rPr)[ />]|hidden=.[1t]|ht=.0(?:\.0*)?["']"#));
static MARGIN_CODE: Pattern =
    Pattern::new(|| compiled(r#"&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|[0-9]+|[A-Za-z&])"#));

impl Survey {
    pub(super) fn of(mut text: String, sheet: usize, shared: &Shared) -> Result<Self, Refusal> {
        // The cells are most of the part, and plain ones need no tree.
        if let Some((start, end)) = text.find("<sheetData>").zip(text.rfind("</sheetData>"))
            && shared.strings.is_empty()
            && text.get(start..end).is_some_and(|cells| !NOTABLE.is_match(cells))
        {
            text.replace_range(start..end, "<sheetData>");
        }
        let document = xml::parse(&text)?;
        let (root, mut survey) = (document.root_element(), Self::default());
        survey.read_rows(root, shared);
        for node in root.children().filter(|node| name(*node) != "sheetData") {
            if node.is_element() && !lists(KNOWN, name(node)) {
                let inner = child(node, "Choice").and_then(|choice| choice.first_element_child());
                survey.unread.push(name(inner.unwrap_or(node)).into());
            }
            for node in node.descendants() {
                survey.read_setting(node, sheet, &shared.styles);
            }
        }
        Ok(survey)
    }

    fn read_setting(&mut self, node: Node<'_, '_>, sheet: usize, styles: &Styles) {
        match name(node) {
            "col" if is_hidden(node, "width") => {
                let index = |end| number(node, end).unwrap_or(1).saturating_sub(1);
                self.layout.hidden_columns.push(index("min")..=index("max"));
            }
            "mergeCell" => self.layout.merged.extend(attribute(node, "ref").and_then(Area::parse)),
            "autoFilter" => self.read_filter(node),
            "conditionalFormatting"
                if children(node, "cfRule").any(|rule| styles.rule_changes_meaning(rule)) =>
            {
                self.layout.conditional_rows.extend(areas(node).into_iter().map(|area| area.rows));
            }
            "dataValidation" => {
                self.validations.push(Validation { sheet, areas: areas(node), input: input(node) });
            }
            "oddHeader" | "oddFooter" | "evenHeader" | "evenFooter" | "firstHeader"
            | "firstFooter" => self.margins.extend(margins(&xml::text_of(node))),
            _ => {}
        }
    }

    /// Of a sheet, or of a table on it.
    pub(super) fn read_filter(&mut self, filter: Node<'_, '_>) {
        if child(filter, "filterColumn").is_some() {
            let area = attribute(filter, "ref").and_then(Area::parse);
            self.layout.folded_rows.extend(area.map(|area| area.rows));
        }
    }

    fn read_rows(&mut self, root: Node<'_, '_>, shared: &Shared) {
        let mut row = 0;
        for node in children(root, "sheetData").flat_map(|data| children(data, "row")) {
            row = number(node, "r").unwrap_or(row + 1);
            if is_hidden(node, "ht") {
                self.layout.hidden_rows.push(row..=row);
                if number(node, "outlineLevel").is_some_and(|level| level > 0) {
                    self.layout.folded_rows.push(row..=row);
                }
            }
            let mut column = 0;
            for cell in children(node, "c") {
                let address = attribute(cell, "r").and_then(Area::parse);
                column = address.map_or(column, |address| *address.columns.start());
                if let Some(special) = special(cell, shared) {
                    self.cells.insert((row, column), special);
                }
                let formula = child(cell, "f").and_then(|formula| formula.text());
                let link = formula.and_then(|it| it.split_once("HYPERLINK(\"")?.1.split_once('"'));
                self.links.extend(link.map(|(target, _)| (row, target.to_owned())));
                column += 1;
            }
        }
    }
}

fn is_hidden(node: Node<'_, '_>, size: &str) -> bool {
    is_set(node, "hidden") || attribute(node, size).is_some_and(|size| size.parse() == Ok(0.0))
}

fn special(cell: Node<'_, '_>, shared: &Shared) -> Option<Special> {
    let (kind, value) = (attribute(cell, "t"), child(cell, "v").map(xml::text_of));
    if let Some(string) = child(cell, "is") {
        let text = RichText::read(string);
        return text.has_looks().then(|| Special::Rich(text.into()));
    }
    if kind == Some("s") {
        return shared.strings.get(&value?.trim().parse().ok()?).cloned().map(Special::Rich);
    }
    let formula = child(cell, "f")?;
    let is_unsaved = match value.as_deref() {
        None => true,
        // Empty text is a result like any other.
        Some("") => kind != Some("str"),
        // Libraries that cannot calculate save a zero.
        Some(value) => value == "0" && shared.is_uncalculated,
    };
    is_unsaved.then(|| Special::UnsavedFormula(xml::text_of(formula)))
}

fn areas(rule: Node<'_, '_>) -> Vec<Area> {
    let cells = attribute(rule, "sqref").or_else(|| child(rule, "sqref")?.text());
    cells.unwrap_or_default().split_whitespace().filter_map(Area::parse).collect()
}

fn input(rule: Node<'_, '_>) -> Input {
    let formula = |name| descendants(rule, name).next().map(xml::text_of).unwrap_or_default();
    let (first, second) = (formula("formula1").trim().to_owned(), formula("formula2"));
    let mut input = Input::default();
    let limit = match attribute(rule, "operator").unwrap_or("between") {
        "between" => format!("from {first} to {second}"),
        "notBetween" => format!("not from {first} to {second}"),
        "equal" => format!("= {first}"),
        "notEqual" => format!("≠ {first}"),
        "lessThan" => format!("< {first}"),
        "lessThanOrEqual" => format!("≤ {first}"),
        "greaterThan" => format!("> {first}"),
        _ => format!("≥ {first}"),
    };
    match attribute(rule, "type").unwrap_or("none") {
        "none" => {}
        "list" => input.list = Some(list(first)),
        "whole" => input.remarks.push(format!("a whole number {limit}")),
        "decimal" => input.remarks.push(format!("a number {limit}")),
        "textLength" => input.remarks.push(format!("text of a length {limit}")),
        "custom" => input.remarks.push(format!("must meet {first}")),
        kind => input.remarks.push(format!("a {kind} within limits")),
    }
    input.has_limits = !input.remarks.is_empty();
    for message in ["promptTitle", "prompt"] {
        input.remarks.extend(attribute(rule, message).filter(|it| !it.is_empty()).map(unescaped));
    }
    input
}

fn list(formula: String) -> List {
    // A long list is often written in pieces.
    let joined = formula.replace("\"&\"", "");
    match joined.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(list) if !list.replace("\"\"", "").contains('"') => {
            let options = list.split(',').map(|option| option.trim().replace("\"\"", "\""));
            List::Options(options.filter(|option| !option.is_empty()).collect())
        }
        _ => List::Formula(formula),
    }
}

/// The left, middle and right texts of a page's header or footer, but for those that count pages.
fn margins(code: &str) -> Vec<String> {
    let text = MARGIN_CODE.replace_all(code, |found: &regex::Captures<'_>| match &found[0] {
        "&L" | "&C" | "&R" => "\n",
        "&&" => "&",
        "&P" | "&N" => "\0",
        _ => "",
    });
    let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric));
    lines.filter(|line| !line.contains('\0')).map(|line| unescaped(line.trim())).collect()
}
