//! What the weighing asks of a document again and again, worked out once.

use std::ops::Range;

use super::nodes::{Kind, Node};
use super::sections::{self, Role};
use super::{commands, vocabulary};

pub(super) struct Survey<'a> {
    pub(super) nodes: &'a [Node],
    /// The headings that the user has named, sorted.
    pub(super) named: &'a [usize],
    /// The document numbers sections such as "1. Purpose", so a numbered heading is not a step.
    pub(super) numbers_sections: bool,
    title: Option<usize>,
    roles: Vec<Role>,
    instructs: Vec<bool>,
    /// For each index, how much stands before it.
    before: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Items that are things to do.
    pub(super) actions: usize,
    /// Those, and also commands in prose and blocks of code.
    pub(super) work: usize,
    /// The work that is in no section of background.
    pub(super) main_work: usize,
    pub(super) boxes: usize,
    /// Numbered items that are inside no other item.
    pub(super) numbered: usize,
    pub(super) headings: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn new(nodes: &'a [Node], named: &'a [usize]) -> Self {
        let mut tally = Tally::default();
        let mut survey = Self {
            nodes,
            named,
            numbers_sections: false,
            title: title(nodes),
            roles: Vec::new(),
            instructs: Vec::new(),
            before: vec![tally],
        };
        let mut aside_until = 0;
        for (index, node) in nodes.iter().enumerate() {
            let (is_heading, is_numbered) = (node.level().is_some(), node.number().is_some());
            let wording = node.wording();
            let role = survey.role_of(index);
            if is_heading && matches!(role, Role::Background | Role::Side { .. }) {
                aside_until = aside_until.max(node.end);
            }
            let instructs = commands::instructs(wording);
            let is_listed = !is_heading && (node.is_item() || is_numbered);
            // An entry of a table of contents is not work, whatever it says.
            let does = instructs && !is_heading && !node.links_to_section();
            let is_action = node.has_box() || is_listed && does;
            let is_code = matches!(node.kind, Kind::Verbatim)
                && index > 0
                && node.markdown.starts_with("```");
            let is_work = is_action || is_code || does && !node.is_quoted;
            tally.actions += usize::from(is_action);
            tally.work += usize::from(is_work);
            tally.main_work += usize::from(is_work && index >= aside_until);
            tally.boxes += usize::from(node.has_box());
            tally.numbered += usize::from(is_listed && is_numbered && node.depth == 0);
            tally.headings += usize::from(is_heading);
            survey.numbers_sections |=
                is_heading && is_numbered && vocabulary::names_section(wording);
            survey.roles.push(role);
            survey.instructs.push(instructs);
            survey.before.push(tally);
        }
        survey
    }

    fn role_of(&self, index: usize) -> Role {
        let node = &self.nodes[index];
        if self.is_named(index) {
            return Role::Procedure;
        }
        if node.level().is_none() && (node.end == index + 1 || node.text.len() > 60) {
            return Role::Unknown;
        }
        match sections::role(&node.text) {
            // "Equipment care" is the document's subject, and not a list of equipment.
            role if role != Role::Procedure && self.is_title(index) => Role::Unknown,
            role => role,
        }
    }

    pub(super) fn is_named(&self, index: usize) -> bool {
        self.named.binary_search(&index).is_ok()
    }

    pub(super) fn is_title(&self, index: usize) -> bool {
        self.title == Some(index) && !self.is_named(index)
    }

    pub(super) fn role(&self, index: usize) -> Role {
        self.roles[index]
    }

    /// What the heading above a node says. A document's title says nothing of its sections.
    pub(super) fn role_above(&self, index: usize) -> Role {
        match self.nodes[index].parent {
            Some(at) if self.nodes[index].level().is_none() || !self.is_title(at) => self.roles[at],
            _ => Role::Unknown,
        }
    }

    pub(super) fn instructs(&self, index: usize) -> bool {
        self.instructs[index]
    }

    /// The nodes that hold or head the one at `index`, nearest first, without the title.
    pub(super) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].parent, |at| self.nodes[*at].parent)
            .filter(|at| !self.is_title(*at))
    }

    pub(super) fn whole(&self) -> Tally {
        self.tally(0..self.nodes.len())
    }

    /// What a node holds or heads.
    pub(super) fn under(&self, index: usize) -> Tally {
        self.tally(index + 1..self.nodes[index].end)
    }

    pub(super) fn tally(&self, range: Range<usize>) -> Tally {
        let (start, end) = (self.before[range.start], self.before[range.end]);
        Tally {
            actions: end.actions - start.actions,
            work: end.work - start.work,
            main_work: end.main_work - start.main_work,
            boxes: end.boxes - start.boxes,
            numbered: end.numbered - start.numbered,
            headings: end.headings - start.headings,
        }
    }
}

/// The heading that outranks all others and heads the rest, unless it only says "Procedure".
fn title(nodes: &[Node]) -> Option<usize> {
    let levels = nodes.iter().enumerate().filter_map(|(at, node)| Some((node.level()?, at)));
    let (_, at) = levels.min()?;
    let node = &nodes[at];
    (node.end == nodes.len() && !vocabulary::names_section(node.wording())).then_some(at)
}
