//! What the prose of a step asks beside its ticks and blanks: readings, details and approvals.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::fields::{self, Answer, Field};
use super::lists::{self, List};
use super::nodes::{Kind, Node, Standing};
use super::{questions, titles, vocabulary};
use crate::capture::{self, Gauge, Request, Wanted};
use crate::document::outline::Inline;
use crate::ledger::Doubt;
use crate::markdown_text::one_line;
use crate::procedure::{Ask, Name, Ticks};

/// So many passages after a step are searched for what follows a refusal.
const REACH_OF_REFUSAL: usize = 12;

/// So many earlier passages of a step are searched for the same question.
const REACH_OF_REPEAT: usize = 12;
/// So many blanks are searched for it.
const MOST_BLANKS: usize = 48;

/// All by the index of a node.
#[derive(Default)]
pub(super) struct Details {
    requests: BTreeMap<usize, Vec<Request>>,
    /// Tasks that only their list shows to be tasks.
    tasks: BTreeMap<usize, String>,
    /// Items that start like a command, in a list of things.
    things: HashSet<usize>,
    /// The words that an item completes, such as "Remove from".
    leads: BTreeMap<usize, String>,
    /// Passages that open with a condition, or stand under one.
    conditional: HashSet<usize>,
    /// An approval of which the source does not say what follows a refusal.
    open_approval: Option<usize>,
}

impl Details {
    /// Of the step that is made of the nodes in `own`.
    pub(super) fn of(nodes: &[Node], own: Range<usize>) -> Self {
        let mut details = Self::default();
        let lists = lists::within(nodes, own.clone());
        let mut is_read: Vec<bool> =
            own.clone().map(|at| instructs(nodes, at, own.start)).collect();
        for at in own.clone() {
            let is_under = nodes[at].parent.is_some_and(|it| details.conditional.contains(&it));
            if is_under || capture::is_conditional(nodes[at].wording()) {
                details.conditional.insert(at);
            }
        }
        for list in &lists {
            details.judge(nodes, list, is_read[list.items[0] - own.start]);
            let lead = list.lead.map_or("", |at| nodes[at].wording());
            if capture::is_conditional(lead) {
                let end = nodes[list.items[list.items.len() - 1]].end.min(own.end);
                details.conditional.extend(list.items[0]..end);
            }
        }
        let mut listed = BTreeMap::new();
        for list in &lists {
            let Some(lead) = list.lead.filter(|at| is_read[at - own.start]) else { continue };
            let items: Vec<&str> = list.items.iter().map(|at| nodes[*at].wording()).collect();
            let requests = capture::listed(command(&nodes[lead]), &items);
            if !requests.is_empty() {
                for at in &list.items {
                    is_read[at - own.start] = false;
                    details.tasks.remove(at);
                }
                listed.insert(lead, requests);
            }
        }
        for at in own.clone().filter(|at| is_read[at - own.start]) {
            let next = nodes[at + 1..own.end].first().map_or("", Node::wording);
            let found = match (listed.remove(&at), &nodes[at].kind) {
                (Some(requests), _) => requests,
                (None, Kind::Table(rows)) => readings(rows),
                (None, _) => capture::requests(command(&nodes[at]), next),
            };
            details.add(at, found);
        }
        details.trim(nodes, own);
        details
    }

    fn judge(&mut self, nodes: &[Node], list: &List, instructs: bool) {
        for &at in &list.items {
            let node = &nodes[at];
            if let Some(lead) = list.completed_by(nodes, node) {
                self.leads.insert(at, lead.into());
            }
            if node.number().is_some() || node.has_box() || !instructs {
                continue;
            }
            let is_known = vocabulary::is_command(node.wording());
            if list.has_tasks && !is_known && lists::may_be_task(node.wording()) {
                self.tasks.insert(at, titles::of_question(node.wording()));
            } else if !list.has_tasks && is_known && lists::is_thing(node.wording()) {
                self.things.insert(at);
            }
        }
    }

    fn add(&mut self, at: usize, found: Vec<Request>) {
        for request in found {
            // What is asked in one case only does not stand in for a later question.
            let latest = self.requests.iter_mut().rev().take(REACH_OF_REPEAT);
            let sure = latest.filter(|(at, _)| !self.conditional.contains(at));
            let mut earlier: Vec<&mut Vec<Request>> = sure.map(|(_, requests)| requests).collect();
            earlier.reverse();
            if let Some(request) = request.unless_among(earlier.into_iter().flatten()) {
                self.requests.entry(at).or_default().push(request);
            }
        }
    }

    /// Drops what the step asks in another way.
    fn trim(&mut self, nodes: &[Node], own: Range<usize>) {
        if self.requests.is_empty() {
            return;
        }
        let mut blanks = Vec::new();
        for at in own.clone() {
            for field in fields::of(&nodes[at]) {
                if !matches!(field.answer, Answer::Check) {
                    self.requests.remove(&at);
                    blanks.push(field.label);
                }
            }
        }
        blanks.truncate(MOST_BLANKS);
        // A heading sums up its step, whose text is more exact.
        if nodes[own.start].level().is_some() && own.len() > 1 {
            let is_told_below = self.requests.keys().any(|at| *at > own.start);
            if let Some(requests) = self.requests.get_mut(&own.start) {
                let is_exact =
                    |it: &Request| !matches!(it.wanted, Wanted::Account | Wanted::Detail);
                requests.retain(|request| !is_told_below && is_exact(request));
            }
        }
        for (at, requests) in &mut self.requests {
            requests.retain(|request| !blanks.iter().any(|label| request.is_asked_by(label)));
            if requests.iter().any(|request| matches!(request.wanted, Wanted::Approval)) {
                self.open_approval.get_or_insert(*at);
            }
        }
        self.open_approval = self.open_approval.filter(|at| {
            let near = &nodes[*at..nodes.len().min(own.end + REACH_OF_REFUSAL)];
            !near.iter().any(|node| capture::covers_refusal(&node.text))
        });
    }

    /// Drops the tick of an item that is no task.
    pub(super) fn correct(&self, index: usize, fields: &mut Vec<Field>) {
        if self.things.contains(&index) {
            fields.retain(|field| !matches!(field.answer, Answer::Check));
        }
    }

    pub(super) fn is_conditional(&self, index: usize) -> bool {
        self.conditional.contains(&index)
    }

    pub(super) fn doubt(&self, index: usize) -> Option<Doubt> {
        (self.open_approval == Some(index)).then(|| Doubt::Unresolved(capture::OPEN_REFUSAL.into()))
    }

    /// The questions that go ahead of the node's own `fields`.
    pub(super) fn take(&mut self, index: usize, fields: &[Field]) -> Vec<Ask> {
        let requests = self.requests.remove(&index).unwrap_or_default();
        let mut asks: Vec<Ask> = requests.into_iter().map(Request::into_ask).collect();
        if let Some(title) = self.tasks.remove(&index).filter(|_| fields.is_empty()) {
            asks.push(Ask::task(&title, Ticks::Optional).named(Name::Added(title)));
        }
        asks
    }

    /// The question of one of the node's own fields. Its id comes from the item's words alone.
    pub(super) fn ask(&self, index: usize, field: Field) -> Ask {
        let mut ask = questions::ask(field);
        if let Some(lead) = self.leads.get(&index) {
            ask.title = format!("{lead}: {}", ask.title);
        }
        ask
    }
}

/// A passage without the condition that it opens with.
fn command(node: &Node) -> &str {
    capture::consequence(node.wording()).unwrap_or(node.wording())
}

/// Whether the node tells the reader of the step at `start` what to do.
fn instructs(nodes: &[Node], index: usize, start: usize) -> bool {
    let node = &nodes[index];
    let is_remark = vocabulary::is_aside(node.wording()) && !node.wording().starts_with("Note ");
    node.standing == Standing::Live
        && !is_remark
        && (index == start || node.level().is_none() && !questions::is_reference(nodes, index))
}

/// A number for each row of a table that gives limits, and leaves a column empty for the result.
fn readings(rows: &[Vec<Inline>]) -> Vec<Request> {
    const RESULTS: [&str; 6] = ["actual", "measured", "measurement", "reading", "result", "value"];
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let names_result =
        |cell: &Inline| RESULTS.contains(&vocabulary::first_word(&cell.plain).as_str());
    let Some(result) = header.iter().position(names_result) else { return Vec::new() };
    let mut requests = Vec::new();
    for row in body {
        let cells = header.iter().zip(row).map(|(name, cell)| (&*name.plain, &*cell.plain));
        let gauge = Gauge::of_cells(cells);
        let is_open = row.get(result).is_none_or(|cell| cell.markdown.trim().is_empty());
        let name = row.iter().take(2).find(|cell| cell.plain.contains(char::is_alphabetic));
        if let Some(name) = name.filter(|_| is_open && gauge.has_limits()) {
            requests.push(Request::reading(&titles::of_question(&one_line(&name.plain)), gauge));
        }
    }
    requests
}
