//! Settles which questions a form asks, and what decides each of its conditions.

use super::conditions::{self, Conditions};
use super::field::{Field, Kind};
use super::layout::Layout;
use crate::refusal::Refusal;
use crate::show_if::{self, Decider, Gates, Item, Logic, Section};

pub(super) struct Plan {
    pub(super) layout: Layout,
    pub(super) sections: Vec<Section>,
    /// By position.
    pub(super) deciders: Vec<Decider>,
    /// For each field, whether its condition is made of what can be exact.
    pub(super) is_understood: Vec<bool>,
    pub(super) no_copies: bool,
}

/// The items of a layout with their conditions, as gates read them.
struct ForGates {
    items: Vec<Item>,
    logic: Logic,
    is_understood: Vec<bool>,
}

impl Plan {
    pub(super) fn of(fields: &mut [Field], no_copies: bool) -> Result<Self, Refusal> {
        for index in conditions::never_shown(fields) {
            fields[index].never_show();
        }
        let mut layout = Layout::of(fields);
        let mut for_gates = ForGates::of(&layout, fields);
        let closed = show_if::never_open(&for_gates.items, &for_gates.logic);
        if !closed.is_empty() {
            never_show(fields, closed.iter().map(|&guard| layout.owners[guard]));
            layout = Layout::of(fields);
            for_gates = ForGates::of(&layout, fields);
        }
        let mut gates = Gates::new(&for_gates.items, for_gates.logic);

        let mut for_routes = Conditions::for_routes(fields);
        let items = layout.with_conditions(|guard| {
            let may_copy = !no_copies && gates.obstacles[guard].is_none();
            if may_copy { for_routes.relevance(layout.owners[guard]) } else { None }
        });
        let compiled = show_if::compile(&items, &for_routes.logic, &layout.cuts).map_err(|_| {
            Refusal::new(
                "its conditions are too entangled to compile",
                "split it into smaller forms",
            )
        })?;
        let deciders = gates.deciders(&compiled.obstacles);
        for &question in &gates.missed_empties {
            fields[layout.owners[question]].approximate(
                "a condition tests whether it was left empty, and here it needs an answer",
            );
        }
        let (sections, is_understood) = (compiled.sections, for_gates.is_understood);
        Ok(Self { layout, sections, deciders, is_understood, no_copies })
    }
}

impl ForGates {
    fn of(layout: &Layout, fields: &[Field]) -> Self {
        let mut conditions = Conditions::for_gates(fields, &layout.guards);
        let formulas = Vec::from_iter((0..fields.len()).map(|index| conditions.relevance(index)));
        Self {
            items: layout.with_conditions(|guard| formulas[layout.owners[guard]]),
            logic: conditions.logic,
            is_understood: formulas.iter().map(Option::is_some).collect(),
        }
    }
}

/// Marks these fields, and all within them.
fn never_show(fields: &mut [Field], indices: impl Iterator<Item = usize>) {
    for index in indices {
        fields[index].never_show();
    }
    for index in 0..fields.len() {
        let is_within = fields[index].parent.is_some_and(|group| fields[group].is_never_shown);
        if is_within && fields[index].kind != Kind::End {
            fields[index].never_show();
        }
    }
}
