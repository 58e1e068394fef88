//! What each node of a section does, once gates decide its guards.
//!
//! Among copies, a guard may stand where a question that it reads was surely skipped. A gate cannot
//! name such a question, so the guard may be decided at once, and leave a copy with no way in.

use super::states::{State, States};
use super::tree::{self, Tree};
use super::{Decider, Logic, Node, Section, Target};

pub(crate) enum Role {
    Question,
    /// They lead to the node's default if they hold, and else along its one route.
    Gates(Tree),
    /// Whatever leads here goes straight on.
    Passed(Target),
    Unreached,
}

/// For each node. `is_in_catalog` tells of the positions before the section.
pub(crate) fn roles(
    section: &Section,
    deciders: &[Decider],
    is_in_catalog: impl Fn(usize) -> bool,
) -> Vec<Role> {
    let (start, mut roles) = (section.items.start, Vec::new());
    // For each node, the positions that some way to it asks.
    let mut states = States::new(section.items.len());
    let mut asked: Vec<Option<State>> = vec![None; section.nodes.len()];
    if let Some(first) = asked.first_mut() {
        *first = Some(states.save());
    }
    for (index, node) in section.nodes.iter().enumerate() {
        let Some(state) = asked[index] else {
            roles.push(Role::Unreached);
            continue;
        };
        states.open(state);
        let role = match &deciders[node.item] {
            Decider::Gates(tree) => {
                let may_be_asked = |question: usize| match question.checked_sub(start) {
                    Some(own) => states.get(own) == Logic::TRUE,
                    None => is_in_catalog(question),
                };
                of_guard(node, tree::narrowed(tree, &may_be_asked))
            }
            Decider::Routes | Decider::Person(_) => Role::Question,
        };
        states.set(node.item - start, Logic::TRUE);
        let state = states.save();
        let targets = match role {
            Role::Passed(target) => vec![target],
            _ => node.routes.iter().map(|route| route.1).chain([node.default]).collect(),
        };
        for target in targets {
            if let Target::Node(next) = target {
                asked[next] = Some(asked[next].map_or(state, |other| states.union(state, other)));
            }
        }
        roles.push(role);
    }
    roles
}

fn of_guard(node: &Node, tree: Tree) -> Role {
    match node.routes.first() {
        Some(&(_, fails)) if tree.never_holds() => Role::Passed(fails),
        Some(_) if !tree.tests().is_empty() => Role::Gates(tree),
        _ => Role::Passed(node.default),
    }
}
