//! XLSForm: a `survey` sheet of fields, and a `choices` sheet of their options.

mod account;
mod answers;
mod cell;
mod choices;
mod columns;
mod compare;
mod conditions;
mod constraint;
mod expression;
mod field;
mod gated;
mod layout;
mod plan;
mod questions;
mod survey;
mod types;
mod unmapped;

use std::collections::{HashMap, HashSet};

use self::account::{Account, Outcome};
use self::columns::Columns;
use self::field::{Field, Kind};
use self::plan::Plan;
use self::questions::Questions;
use self::survey::Survey;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::procedure::{Ask, Heading, Item, Name, Passage, Procedure};
use crate::refusal::Refusal;
use crate::show_if::{Decider, Section};
use crate::source::Source;
use crate::workbook::{self, Sheet};

pub(crate) struct XlsForm;

impl Reader for XlsForm {
    fn extensions(&self) -> &'static [&'static str] {
        &["xls", "xlsx", "xlsm"]
    }

    fn recognises(&self, source: &Source) -> bool {
        workbook::is_workbook(source)
            && workbook::may_have_sheet(source, "survey")
            && sheets(source, &mut Ledger::default())
                .is_ok_and(|sheets| survey_of(&sheets).is_some())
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

fn sheets(source: &Source, ledger: &mut Ledger) -> Result<Vec<Sheet>, Refusal> {
    workbook::read(
        source,
        &workbook::Dialect { delimiter: None, encoding: None, is_header: |_| false },
        workbook::Values::Stored,
        ledger,
    )
}

fn survey_of(sheets: &[Sheet]) -> Option<Columns<'_>> {
    Columns::find(sheets, "survey", "type").filter(|survey| survey.has("name"))
}

fn procedures(
    source: &Source,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let sheets = sheets(source, ledger)?;
    let survey = survey_of(&sheets).ok_or_else(|| {
        Refusal::new(
            "it has no sheet `survey` with the columns `type` and `name`",
            "add them, or import it as a table",
        )
    })?;
    let setting = |name| {
        let settings = Columns::find(&sheets, "settings", name)?;
        settings.text(settings.rows.first()?, name)
    };
    let wanted = options.language.as_deref();
    let language = choose_language(&survey.languages(), wanted, setting("default_language"))?;
    let choices = ["choices", "choices and columns"]
        .iter()
        .find_map(|name| Columns::find(&sheets, name, "list_name"));
    let mut lists = choices::Lists::new();
    if let Some(choices) = &choices {
        lists = choices::lists(choices, language, &survey::lists_with_other(&survey));
    }
    let keeps_spaces = setting("clean_text_values").and_then(cell::yes_or_no) == Some(false);
    let mut fields = Survey { sheet: &survey, lists: &lists, language, keeps_spaces }.fields()?;
    let mut plan = Plan::of(&mut fields, options.no_copies)?;
    if plan.sections.is_empty() {
        if fields.iter().all(|field| field.label.is_none()) {
            let help = "add a question to its `survey` sheet";
            return Err(Refusal::new("the form asks nothing", help));
        }
        plan.sections.push(Section { items: 0..0, nodes: Vec::new() });
    }
    let settings = Columns::of(&sheets, "settings");
    let mut account = Account {
        survey: &survey,
        choices: choices.as_ref(),
        settings: settings.as_ref(),
        lists,
        noted: HashSet::new(),
        ledger,
    };
    let items = items(&plan, &mut fields, &mut account, &sheets);
    let name = setting("form_title").map(one_line).unwrap_or_default();
    Ok(vec![Procedure { name, items, ..Procedure::default() }])
}

fn items<'a>(
    plan: &Plan,
    fields: &mut [Field<'a>],
    account: &mut Account<'_, 'a>,
    sheets: &'a [Sheet],
) -> Vec<Item> {
    let (layout, sheet) = (&plan.layout, account.survey.sheet);
    let mut questions = Questions { plan, sheet, items: Vec::new(), firsts: HashMap::new() };
    let mut first = 0;
    for section in &plan.sections {
        let is_last = section.items.end == layout.items.len();
        let mut end = layout.starts.partition_point(|&start| is_last || start < section.items.end);
        end += fields[end..].iter().take_while(|field| field.kind == Kind::End).count();
        let (name, title) = heading(&fields[first..end]);
        let heading = Heading { name: Name::Exact(name.into()), ..Heading::new(title) };
        let owner = layout.owners.get(section.items.start).unwrap_or(&first);
        let (opening, place) = (questions.items.len(), sheet.place(fields[*owner].row));
        questions.items.push(Item { heading: Some(heading), ..Item::at(place.clone()) });
        let keys = questions::output_keys(section, layout, fields);
        questions.add(section, &keys, fields);
        if questions.items.len() == opening + 1 {
            questions.items.push(Item::asking(place, Ask::confirmation("Is this step done?")));
        }

        account.ledger.enter(0, Some(opening));
        let mut instructions = String::new();
        for (index, field) in (first..).zip(&mut fields[first..end]) {
            if field.is_asked() && !questions.firsts.contains_key(&field.position) {
                field.never_show();
            }
            let key = field.is_asked().then(|| &*keys[field.position - section.items.start]);
            instructions += &account.field(field, key);
            let outcome = match layout.guards[index].map(|guard| &plan.deciders[guard]) {
                Some(Decider::Person(obstacle)) => Outcome::Asked(*obstacle),
                Some(Decider::Routes | Decider::Gates(_)) => Outcome::Exact,
                None if field.is_never_shown || plan.is_understood[index] => Outcome::Exact,
                None => Outcome::HidesNothing,
            };
            account.condition(field, outcome);
        }
        if is_last {
            instructions += &account.remainder(sheets);
        }
        questions.items[opening].passages.push(Passage::Markdown(instructions.trim().into()));
        first = end;
    }
    questions.items
}

/// A step is named after the group that it starts with, or else its first question.
fn heading<'a>(fields: &'a [Field]) -> (&'a str, String) {
    const MAX_TITLE_BYTES: usize = 100;
    let labelled = || fields.iter().position(|field| field.label.is_some());
    let first = fields.iter().position(Field::is_asked).or_else(labelled).unwrap_or(0);
    let Some(question) = fields.get(first) else { return ("form", "Form".into()) };
    let mut open = Vec::new();
    for field in &fields[..first] {
        match field.kind {
            Kind::Begin { .. } => open.push(field),
            Kind::End => _ = open.pop(),
            _ => {}
        }
    }
    let field = open.into_iter().find(|group| group.label.is_some()).unwrap_or(question);
    let mut title = field.title();
    if title.len() > MAX_TITLE_BYTES {
        let end = title.floor_char_boundary(MAX_TITLE_BYTES);
        title.replace_range(title[..end].rfind(' ').unwrap_or(end).., "…");
    }
    (&field.name, title)
}

/// `None` stands for the column `label`, which names no language.
fn choose_language<'a>(
    languages: &[Option<&'a str>],
    wanted: Option<&str>,
    default: Option<&str>,
) -> Result<Option<&'a str>, Refusal> {
    let named = || languages.iter().flatten().copied();
    // `French (fr)` answers to all of it, and to either part.
    let find = |wanted: &str| {
        let is_wanted = |name: &str| name.trim().to_lowercase() == wanted.trim().to_lowercase();
        named()
            .find(|name| is_wanted(name))
            .or_else(|| named().find(|name| name.split(['(', ')']).any(is_wanted)))
    };
    match wanted {
        Some(wanted) => find(wanted).map(Some).ok_or_else(|| {
            let help = match named().collect::<Vec<_>>().join(", ") {
                all if all.is_empty() => "its labels name no language, so choose none".into(),
                all => format!("choose one of {all}"),
            };
            Refusal::new(format!("the form has no labels in {wanted:?}"), help)
        }),
        None => {
            Ok(default.and_then(find).or(named().next().filter(|_| !languages.contains(&None))))
        }
    }
}
