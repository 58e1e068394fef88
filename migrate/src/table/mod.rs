//! Spreadsheets and delimited text: the [options](TableOptions) of an import, and a [`Table`]
//! reader for your own scripts.

mod answer;
mod answer_words;
mod asides;
mod columns;
mod details;
mod doubts;
mod entries;
mod header;
mod inputs;
mod names;
mod options;
mod other_tables;
mod passages;
mod prose;
mod reader;
mod role;
mod routes;
mod steps;
mod title_block;
mod two_rows;

pub use options::TableOptions;
pub use reader::{Row, Table};
pub use role::Role;

use self::columns::Columns;
use self::header::Frame;
use self::steps::Plan;
use self::title_block::TitleBlock;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::procedure::{Passage, Procedure};
use crate::refusal::Refusal;
use crate::source::Source;
use crate::workbook::{self, Sheet};

pub(crate) struct Tables;

impl Reader for Tables {
    fn extensions(&self) -> &'static [&'static str] {
        &["csv", "ods", "tsv", "xls", "xlsm", "xlsx"]
    }

    fn recognises(&self, source: &Source) -> bool {
        workbook::is_workbook(source)
            || source.is_text() && matches!(source.extension().as_str(), "csv" | "tsv")
    }

    fn resembles(&self, source: &Source) -> bool {
        workbook::looks_delimited(source, names::is_usual)
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        procedures(source, options, ledger)
    }
}

fn procedures(
    source: &Source,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let (keep_steps_apart, options) = (options.keep_steps_apart, &options.table);
    let sheets = sheets(source, options, ledger)?;
    let frames = header::frames(&sheets, options)?;
    let mut appendix = other_sheets(&sheets, &frames, options, ledger);
    let mut procedures = Vec::new();
    for frame in &frames {
        let columns = Columns::of(frame, options)?;
        let parts = entries::parts(frame, &columns);
        if parts.is_empty() {
            let cause = format!("there is nothing under {:?}", frame.label(columns.item));
            return Err(frame.refuse(cause, "name another column with `--column step=HEADER`"));
        }
        ledger.enter(procedures.len(), None);
        let TitleBlock { title, mut description, version } =
            title_block::read(frame, &columns, ledger);
        let sheet = frame.sheet.name.as_deref().filter(|_| frames.len() > 1);
        for part in &parts {
            let plan = Plan::new(frame, &columns, &part.entries, keep_steps_apart);
            let mut items = plan.items(procedures.len(), ledger);
            if let Some(last) = items.last_mut() {
                last.passages.extend(appendix.drain(..).map(Passage::Markdown));
            }
            // A name is one short line, so a longer one is kept whole here.
            if let Some(name) = part.name.filter(|name| prose::title(name) != one_line(name)) {
                description = format!("{name}\n{description}").trim_end().into();
            }
            let name = part.name.or(title).or(sheet).map(prose::title).unwrap_or_default();
            if let Some(rest) = description.strip_prefix(&format!("{name}\n")) {
                description = rest.into();
            }
            procedures.push(Procedure {
                version,
                id: part.name.or(sheet).map(prose::title),
                name,
                description: std::mem::take(&mut description),
                items,
                catalog: None,
            });
        }
    }
    Ok(procedures)
}

/// The sheets as a person sees them, each with its headers in one row.
fn sheets(
    source: &Source,
    options: &TableOptions,
    ledger: &mut Ledger,
) -> Result<Vec<Sheet>, Refusal> {
    let mut sheets = workbook::read(source, &options.dialect(), workbook::Values::Shown, ledger)?;
    for sheet in &mut sheets {
        header::reveal_named_columns(sheet, options);
        if let Ok(Some(index)) = header::index(sheet, options) {
            two_rows::join(sheet, index);
        }
    }
    Ok(sheets)
}

/// Accounts for the sheets that hold no procedure, and returns those that are kept as Markdown.
fn other_sheets(
    sheets: &[Sheet],
    frames: &[Frame<'_>],
    options: &TableOptions,
    ledger: &mut Ledger,
) -> Vec<String> {
    let mut kept = Vec::new();
    ledger.enter(0, None);
    for sheet in
        sheets.iter().filter(|sheet| frames.iter().all(|frame| frame.sheet.name != sheet.name))
    {
        let Some(first) = sheet.rows.first() else { continue };
        let (place, text) = (sheet.place(first), prose::line(first));
        if sheet.is_hidden {
            ledger.dropped(place, &text, "the whole sheet is hidden; `--sheet` imports it");
        } else if !options.sheets.is_empty() {
            ledger.dropped(
                place,
                &text,
                "the whole sheet is left out, since `--sheet` names another",
            );
        } else {
            ledger.approximated(place, &text, "the whole sheet is kept as text in the last step");
            kept.push(prose::appendix(sheet));
        }
    }
    kept
}
