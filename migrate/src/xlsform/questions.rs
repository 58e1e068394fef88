//! The compiler's nodes as the items of a procedure.

use std::collections::{HashMap, HashSet};

use cuddler::__meaning::Logic;
use cuddler_rules::flow::logic::Exit;

use super::answers::conditions;
use super::field::{Field, Kind};
use super::layout::Layout;
use super::plan::Plan;
use crate::markdown_text::one_line;
use crate::procedure::{self, Ask, Jump, Name, Requirement};
use crate::show_if::{self, Decider, Item, Node, Reading, Role, Section, Target, Tree};
use crate::workbook::Sheet;

/// The items of a form's procedure, one section after another.
pub(super) struct Questions<'a> {
    pub(super) plan: &'a Plan,
    pub(super) sheet: &'a Sheet,
    pub(super) items: Vec<procedure::Item>,
    /// For each position so far that is in the catalog, the index of its first item.
    pub(super) firsts: HashMap<usize, usize>,
}

/// Without copies: a condition that every question up to the position `end` carries.
struct Span {
    end: usize,
    condition: Logic<Requirement>,
}

/// The nodes of one position so far.
#[derive(Default)]
struct Copies {
    count: usize,
    /// One of them is left out. The later ones keep their numbers.
    has_gap: bool,
}

impl Copies {
    fn name(&self, key: &str) -> Name {
        match self.count {
            1 => Name::Exact(key.into()),
            count if self.has_gap => Name::Copy(format!("{key}-{count}")),
            _ => Name::Copy(key.into()),
        }
    }
}

/// The output key of each item of a section: its field's name, where that is legal and free.
pub(super) fn output_keys(section: &Section, layout: &Layout, fields: &[Field]) -> Vec<String> {
    let name = |item: usize| &*fields[layout.owners[item]].name;
    let names: HashSet<&str> = section.items.clone().map(name).collect();
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::new());
    let key = |item: usize| {
        let legal = name(item).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let prefix = if legal.starts_with(char::is_alphabetic) { "" } else { "field_" };
        let base = match layout.items[item] {
            Item::Ask { .. } => format!("{prefix}{legal}"),
            Item::Guard { .. } => format!("{prefix}{legal}_applies"),
            Item::Again { .. } => format!("{prefix}{legal}_another"),
        };
        let (mut key, count) = (base.clone(), repeats.entry(base.clone()).or_insert(1));
        while key != name(item) && names.contains(&*key) || !taken.insert(key.clone()) {
            *count += 1;
            key = format!("{base}_{count}");
        }
        key
    };
    section.items.clone().map(key).collect()
}

impl Questions<'_> {
    /// Adds the questions and gates of a section. The last item so far must be its opening.
    pub(super) fn add(&mut self, section: &Section, keys: &[String], fields: &[Field]) {
        let (plan, opening) = (self.plan, self.items.len() - 1);
        let roles = self.roles(section);
        let entries = entries(&roles, self.items.len());
        let target = |target| match target {
            Target::Node(node) => entries[node],
            Target::Exit(_) => procedure::Target::EndOfStep,
        };
        let (mut spans, mut copies) = (Vec::<Span>::new(), HashMap::<usize, Copies>::new());
        for (node, role) in section.nodes.iter().zip(&roles) {
            let field = &fields[plan.layout.owners[node.item]];
            let copies = copies.entry(node.item).or_default();
            copies.count += 1;
            while spans.pop_if(|span| span.end <= node.item).is_some() {}
            match role {
                Role::Question => {
                    let key = &keys[node.item - section.items.start];
                    let mut item = self.question(node, field, key, copies.name(key), target);
                    item.only_if = spans.iter().map(|span| span.condition.clone()).collect();
                    self.firsts.entry(node.item).or_insert(self.items.len());
                    self.items.push(item);
                }
                Role::Gates(tree) => {
                    self.add_gates(tree, field, target(node.default), target(node.routes[0].1));
                }
                Role::Unreached => copies.has_gap = true,
                Role::Passed(_) => {}
            }
            if plan.no_copies
                && let Decider::Gates(tree) = &plan.deciders[node.item]
                && let Item::Guard { end, .. } = plan.layout.items[node.item]
                && !tree.tests().is_empty()
            {
                let condition = self.condition(tree);
                let is_whole_step = self.items.len() == opening + 1 && end == section.items.end;
                match &mut self.items[opening].heading {
                    Some(heading) if is_whole_step => heading.only_if.push(condition),
                    _ => spans.push(Span { end, condition }),
                }
            }
        }
    }

    /// Without copies a guard needs no item, since the questions behind it carry its condition.
    fn roles(&self, section: &Section) -> Vec<Role> {
        let deciders = &self.plan.deciders;
        if !self.plan.no_copies {
            return show_if::roles(section, deciders, |position| {
                self.firsts.contains_key(&position)
            });
        }
        let role = |node: &Node| match deciders[node.item] {
            Decider::Gates(_) => Role::Passed(node.default),
            Decider::Routes | Decider::Person(_) => Role::Question,
        };
        section.nodes.iter().map(role).collect()
    }

    fn question(
        &self,
        node: &Node,
        field: &Field,
        key: &str,
        name: Name,
        target: impl Fn(Target) -> procedure::Target,
    ) -> procedure::Item {
        let mut ask = ask(self.plan.layout.items[node.item], field);
        ask.output_key = Some(key.into());
        ask.name = name;
        let mut item = procedure::Item::at(self.sheet.place(field.row));
        for (answers, next) in &node.routes {
            for when in conditions(answers, &ask) {
                item.jumps.push(Jump { when, to: target(*next) });
            }
        }
        procedure::Item { ask: Some(ask), then: target(node.default), ..item }
    }

    fn add_gates(
        &mut self,
        tree: &Tree,
        field: &Field,
        holds: procedure::Target,
        fails: procedure::Target,
    ) {
        let first = self.items.len();
        let target = |exit| match exit {
            Exit::Link(later) => procedure::Target::Item(first + later),
            Exit::Decided(true) => holds,
            Exit::Decided(false) => fails,
        };
        for link in tree.chain() {
            let ask = Ask::yes_no("").named(Name::Copy("only-if".into()));
            let gate = procedure::Item::asking(self.sheet.place(field.row), ask);
            let gate = gate.when("no", target(link.no));
            let reads = Some(self.requirement(link.test));
            self.items.push(procedure::Item { reads, then: target(link.yes), ..gate });
        }
    }

    fn condition(&self, tree: &Tree) -> Logic<Requirement> {
        match tree {
            Tree::Test { test, holds } => {
                Logic::Test { test: self.requirement(test), holds: *holds }
            }
            Tree::All(parts) => Logic::All(parts.iter().map(|part| self.condition(part)).collect()),
            Tree::Any(parts) => Logic::Any(parts.iter().map(|part| self.condition(part)).collect()),
        }
    }

    fn requirement(&self, reading: &Reading) -> Requirement {
        let (item, mut any_of) = (self.firsts[&reading.question], Vec::new());
        if let Some(ask) = &self.items[item].ask {
            any_of.extend(reading.any_of.iter().flat_map(|answers| conditions(answers, ask)));
        }
        Requirement { item, any_of }
    }
}

/// Where a route to each node leads, if their items start at the index `first`.
fn entries(roles: &[Role], first: usize) -> Vec<procedure::Target> {
    let (mut entries, mut next) = (Vec::new(), first);
    for role in roles {
        entries.push(procedure::Target::Item(next));
        next += match role {
            Role::Question => 1,
            Role::Gates(tree) => tree.tests().len(),
            Role::Passed(_) | Role::Unreached => 0,
        };
    }
    for (node, role) in roles.iter().enumerate().rev() {
        match *role {
            Role::Passed(Target::Node(later)) => entries[node] = entries[later],
            Role::Passed(Target::Exit(_)) => entries[node] = procedure::Target::EndOfStep,
            Role::Question | Role::Gates(_) | Role::Unreached => {}
        }
    }
    entries
}

fn ask(item: Item, field: &Field) -> Ask {
    match (item, &field.kind) {
        (Item::Ask { .. }, Kind::Ask(own)) => {
            Ask { options: own.options.all().to_vec(), ..Ask::new(own.answer, field.title()) }
        }
        (Item::Again { .. }, _) => Ask::yes_no(format!("Add another “{}”?", field.title())),
        (Item::Ask { .. } | Item::Guard { .. }, _) => {
            let condition = one_line(field.relevant.as_deref().unwrap_or("the answer was “Other”"));
            Ask::yes_no(format!("Does this condition for {} hold? {condition}", field.name))
        }
    }
}
