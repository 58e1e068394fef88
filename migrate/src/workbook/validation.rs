//! What may be entered in a cell: drop-down lists, limits and prompts.

use std::collections::HashMap;
use std::sync::Arc;

use super::area::{Area, Reference};
use super::budget::Budget;
use super::sheet::{Cause, Sheet};
use crate::refusal::Refusal;

/// A rule that was applied to whole rows matters only where the table is.
const MOST_COLUMNS: usize = 256;
/// Names may stand for each other in a circle.
const MOST_INDIRECTIONS: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Input {
    pub(crate) list: Option<List>,
    /// Its limits and its prompt, in words.
    pub(crate) remarks: Vec<String>,
    pub(crate) has_limits: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum List {
    Options(Arc<[String]>),
    /// A formula that gives them.
    Formula(String),
}

pub(super) struct Validation {
    /// The index of its sheet.
    pub(super) sheet: usize,
    pub(super) areas: Vec<Area>,
    pub(super) input: Input,
}

/// The formulas that names stand for. A sheet's own name hides that of the workbook.
#[derive(Default)]
pub(super) struct Names(HashMap<(Option<String>, String), String>);

impl Names {
    pub(super) fn define(&mut self, sheet: Option<&str>, name: &str, formula: String) {
        self.0.insert((sheet.map(Into::into), name.to_lowercase()), formula);
    }

    /// The cells that a formula names outright. Nothing is evaluated.
    fn resolve<'a>(&'a self, sheet: &Sheet, mut formula: &'a str) -> Option<Reference> {
        for _ in 0..MOST_INDIRECTIONS {
            formula = formula.trim().trim_start_matches('=');
            let named = |scope| self.0.get(&(scope, formula.to_lowercase()));
            if let Some(meant) = named(sheet.name.clone()).or_else(|| named(None)) {
                formula = meant;
            } else if let Some(text) = indirect_text(formula) {
                formula = text;
            } else {
                return Reference::parse(formula);
            }
        }
        None
    }
}

/// The text in `INDIRECT("…")`.
fn indirect_text(formula: &str) -> Option<&str> {
    let (function, rest) = formula.split_once("(\"")?;
    let text = rest.strip_suffix("\")")?;
    (function.eq_ignore_ascii_case("indirect") && !text.contains('"')).then_some(text)
}

pub(super) fn apply(
    validations: Vec<Validation>,
    names: &Names,
    sheets: &mut [Sheet],
    budget: &mut Budget,
) -> Result<(), Refusal> {
    let mut known: HashMap<(usize, String), Arc<[String]>> = HashMap::new();
    for Validation { sheet, areas, mut input } in validations {
        if let Some(List::Formula(formula)) = &input.list
            && let Some(reference) = names.resolve(&sheets[sheet], formula)
            && !differs_by_row(formula, &reference, &areas)
        {
            let key = (sheet, formula.clone());
            if !known.contains_key(&key) {
                let found = options(&reference, &sheets[sheet], sheets, budget)?;
                known.insert(key.clone(), found.into());
            }
            if !known[&key].is_empty() {
                input.list = Some(List::Options(known[&key].clone()));
            }
        }
        let input = Arc::new(input);
        for area in areas {
            for column in area.columns.take(MOST_COLUMNS) {
                budget.spend(1, 0)?;
                let entry = (*area.rows.end(), input.clone());
                sheets[sheet].inputs.insert((column, *area.rows.start()), entry);
            }
        }
    }
    Ok(())
}

/// Whether it is such as `$D2:$F2`, which names other cells in each row that it applies to.
fn differs_by_row(formula: &str, reference: &Reference, areas: &[Area]) -> bool {
    let row = reference.area.rows.start();
    let before_row = formula.trim_end_matches(']').strip_suffix(&row.to_string());
    let is_relative = before_row.is_some_and(|before| !before.ends_with('$'));
    let has_rows = areas.len() > 1 || areas.iter().any(|it| it.rows.start() != it.rows.end());
    is_relative && has_rows && row == reference.area.rows.end()
}

/// A list offers hidden cells too, and is often kept in them. A doubtful cell gives no list.
fn options(
    reference: &Reference,
    own: &Sheet,
    all: &[Sheet],
    budget: &mut Budget,
) -> Result<Vec<String>, Refusal> {
    let is_named = |sheet: &&Sheet| {
        let lower = |name: &Option<String>| name.as_deref().map(str::to_lowercase);
        lower(&sheet.name) == lower(&reference.sheet)
    };
    let sheet = if reference.sheet.is_some() { all.iter().find(is_named) } else { Some(own) };
    let (mut options, area) = (Vec::new(), &reference.area);
    for row in sheet.into_iter().flat_map(|sheet| sheet.rows_in(area)) {
        let hidden = row.withheld.iter().filter(|each| each.cause != Cause::Struck);
        let mut texts: Vec<_> = hidden.map(|each| (each.column, &each.text)).collect();
        texts.extend(row.own_cells().map(|cell| (cell.column, &cell.text)));
        texts.sort();
        for (column, text) in texts {
            budget.spend(1, text.len())?;
            if !area.columns.contains(&column) {
                continue;
            }
            if text.starts_with(['=', '#']) && !row.doubts.is_empty() {
                return Ok(Vec::new());
            }
            options.push(text.clone());
        }
    }
    Ok(options)
}
