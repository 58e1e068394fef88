//! A step as its author thought of it: each question once, with its conditions and its ways on.
//!
//! Gates become conditions, copies become one question whose ways name the earlier answers that
//! tell them apart, and the rounds of a `repeat` become one. Nothing is merged unless the words for
//! it are exact, so the rows allow just the paths that the step does.

mod asked;
mod checks;
mod copies;
mod repeats;
mod search;
mod tidy;

use cuddler_rules::flow::Place;
use rayon::prelude::*;

pub(crate) use super::subsets::Values;
use super::{Formula, StepConditions, Way};
use crate::Workflow;
pub(crate) use asked::Asked;
pub(crate) use checks::Check;
use checks::Checks;
pub(crate) use copies::Case;
use copies::Groups;
pub(crate) use repeats::Repeat;
use repeats::{Readers, Repeats};
use search::Search;

/// One step. A way leads to the index of a row, and one past the last is the end of the step.
pub(crate) struct Outline<'a> {
    pub(crate) conditions: StepConditions<'a>,
    /// In written order.
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) entry: usize,
    /// For each question and gate of the step, the row that stands for it.
    row_of: Vec<Option<usize>>,
}

pub(crate) enum Row<'a> {
    Question(Entry<'a>),
    /// A fork that earlier answers decide, and that is not just one question's condition.
    Check(Check<'a>),
}

/// A question with its copies.
pub(crate) struct Entry<'a> {
    /// Indexes into the step's questions.
    pub(crate) copies: Vec<usize>,
    /// Without the number of its round.
    pub(crate) title: String,
    /// Tested in order on the way in. Each goes on to the question if it holds.
    pub(crate) guards: Vec<Check<'a>>,
    pub(crate) asked: Asked<'a>,
    /// Just one, unless its copies lead to different rows.
    pub(crate) cases: Vec<Case<'a>>,
    /// The innermost one that it is in.
    pub(crate) repeat: Option<Repeat>,
}

impl Outline<'_> {
    pub(crate) fn row_of(&self, node: usize) -> Option<usize> {
        self.row_of[node]
    }
}

/// The outline of each step.
pub(crate) fn of_steps<'a>(workflow: &'a Workflow, values: &'a Values) -> Vec<Outline<'a>> {
    let mut readers = Readers::new();
    for (index, step) in workflow.steps.iter().enumerate() {
        for (question, gate) in step.flow.gates() {
            if let Some(source) = gate.source.place(index) {
                readers.entry(source).or_default().push(Place { step: index, question });
            }
        }
    }
    let of_step = |(index, conditions)| {
        let search = Search { workflow, step: &workflow.steps[index], index, values };
        outline(search, conditions, &readers)
    };
    super::conditions::of_steps(workflow).into_par_iter().enumerate().map(of_step).collect()
}

fn outline<'a>(
    search: Search<'a>,
    conditions: StepConditions<'a>,
    readers: &Readers,
) -> Outline<'a> {
    let (step, end) = (search.step, search.step.flow.end());
    let start = match conditions.only_if {
        Some(_) => super::conditions::start(step),
        None => step.flow.entry(),
    };
    let repeats = Repeats::find(step, search.index, readers);
    let mut groups = Groups::find(search, start, &repeats);
    let mut asked = asked::of_groups(search, start, &groups);
    let mut checks = Checks::find(search, start, &mut groups);

    let nodes = checks.nodes();
    let (mut rows, mut row_of) = (Vec::new(), vec![None; nodes.len()]);
    for node in nodes {
        if let Some(check) = checks.take_alone(node) {
            row_of[node] = Some(rows.len());
            rows.push(Row::Check(check));
        } else if step.flow.gate(node).is_none()
            && let Some(group) = groups.by_leader.remove(&node)
        {
            let (heads, guards): (Vec<_>, _) = checks.take_guards(node).into_iter().unzip();
            for node in heads.into_iter().chain([node]) {
                row_of[node] = Some(rows.len());
            }
            rows.push(Row::Question(Entry {
                copies: group.members,
                title: repeats.title(step, node),
                guards,
                asked: asked.remove(&node).unwrap_or(Asked::Never),
                cases: group.cases,
                repeat: repeats.around(node),
            }));
        }
    }
    renumber(&mut rows, &row_of);
    let row_of = Vec::from_iter((0..end).map(|node| row_of[groups.leader(node)]));
    Outline { conditions, entry: row_of[start].unwrap_or(rows.len()), rows, row_of }
}

/// Makes every way lead to a row instead of a node. Of the nodes that ways lead to, only the end
/// has none.
fn renumber(rows: &mut [Row<'_>], row_of: &[Option<usize>]) {
    let end = rows.len();
    let renumber = |to: &mut usize| *to = row_of[*to].unwrap_or(end);
    for row in rows {
        let checks = match row {
            Row::Check(check) => std::slice::from_mut(check),
            Row::Question(entry) => {
                for Way { to, .. } in entry.cases.iter_mut().flat_map(|case| &mut case.ways) {
                    renumber(to);
                }
                &mut entry.guards
            }
        };
        for check in checks {
            renumber(&mut check.yes);
            renumber(&mut check.no);
        }
    }
}

fn size(formula: &Formula<'_>) -> usize {
    formula.tests().len()
}
