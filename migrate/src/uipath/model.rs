//! A case, whichever file it came from.

use std::collections::HashMap;

use super::assignment::Sla;
use super::expression::Literal;
use crate::report::Place;

#[derive(Default)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) notes: Vec<Note>,
    pub(super) stages: Vec<Stage>,
    pub(super) exits: Vec<Rule>,
}

/// What stages and tasks have in common.
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) id: String,
    pub(super) name: String,
    /// Any one of them starts it.
    pub(super) entries: Vec<Rule>,
    pub(super) notes: Vec<Note>,
}

impl Node {
    pub(super) fn new(place: Place, id: &str, name: &str) -> Self {
        Self { place, id: id.into(), name: name.into(), entries: Vec::new(), notes: Vec::new() }
    }
}

pub(super) struct Stage {
    pub(super) node: Node,
    pub(super) is_secondary: bool,
    /// The edges that lead here.
    pub(super) edges: Vec<Rule>,
    pub(super) exits: Vec<Rule>,
    pub(super) tasks: Vec<Task>,
    pub(super) sla: Sla,
}

impl Stage {
    pub(super) fn title(&self) -> &str {
        if self.node.name.is_empty() { "Untitled stage" } else { &self.node.name }
    }

    pub(super) fn new(node: Node, is_secondary: bool) -> Self {
        Self {
            node,
            is_secondary,
            edges: Vec::new(),
            exits: Vec::new(),
            tasks: Vec::new(),
            sla: Sla::default(),
        }
    }
}

pub(super) struct Task {
    pub(super) node: Node,
    pub(super) kind: String,
    pub(super) is_required: bool,
    pub(super) is_placeholder: bool,
    /// Its persona or recipient.
    pub(super) owner: Option<String>,
    pub(super) skip_if: Option<String>,
    pub(super) choices: Vec<Choice>,
    /// The variables that it may change.
    pub(super) writes: Vec<String>,
}

impl Task {
    pub(super) fn new(node: Node) -> Self {
        Self {
            node,
            kind: String::new(),
            is_required: true,
            is_placeholder: false,
            owner: None,
            skip_if: None,
            choices: Vec::new(),
            writes: Vec::new(),
        }
    }

    pub(super) fn has_known_kind(&self) -> bool {
        [
            "action",
            "agent",
            "api-workflow",
            "case-management",
            "execute-connector-activity",
            "external-agent",
            "process",
            "rpa",
            "wait-for-connector",
            "wait-for-timer",
        ]
        .contains(&self.kind.as_str())
    }
}

/// A button or an option of a human task.
pub(super) struct Choice {
    pub(super) label: String,
    pub(super) sets: Vec<(String, Literal)>,
}

/// One way into or out of something. All its events and expressions must hold.
#[derive(Clone)]
pub(super) struct Rule {
    pub(super) place: Place,
    /// How it is quoted.
    pub(super) text: String,
    pub(super) events: Vec<Event>,
    pub(super) expressions: Vec<String>,
    pub(super) interrupts: bool,
    pub(super) completes: bool,
    pub(super) exit_to: Option<String>,
}

impl Rule {
    pub(super) fn new(place: Place, text: String, events: Vec<Event>) -> Self {
        let expressions = Vec::new();
        Self { place, text, events, expressions, interrupts: false, completes: true, exit_to: None }
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::StageCompleted(stage) | Event::StageExited(stage) => Some(stage.as_str()),
            _ => None,
        })
    }

    pub(super) fn tasks(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::TaskCompleted(task) => Some(task.as_str()),
            _ => None,
        })
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Event {
    CaseEntered,
    /// Happens in the ordinary run of a stage.
    InTurn,
    StageCompleted(String),
    StageExited(String),
    TaskCompleted(String),
    /// A timer, a message or a person's wish: nothing that an answer tells.
    Outside,
}

impl Event {
    /// The events of the rule `name`, which selects these stages or tasks.
    pub(super) fn of_rule(name: &str, selected: Vec<String>) -> Vec<Self> {
        let each = match name {
            "case-entered" => return vec![Self::CaseEntered],
            "current-stage-entered"
            | "runs-sequentially"
            | "required-tasks-completed"
            | "required-stages-completed" => return vec![Self::InTurn],
            _ if selected.is_empty() => return vec![Self::Outside],
            "selected-stage-completed" => Self::StageCompleted,
            "selected-stage-exited" => Self::StageExited,
            "selected-tasks-completed" => Self::TaskCompleted,
            _ => return vec![Self::Outside],
        };
        selected.into_iter().map(each).collect()
    }
}

/// A piece of the source that is kept as text.
pub(super) struct Note {
    pub(super) place: Place,
    pub(super) markdown: String,
    pub(super) standing: Standing,
}

pub(super) enum Standing {
    Prose,
    /// The standard has no such thing as this, in the plural.
    Unsayable(&'static str),
    /// We do not know what these keys or values mean.
    Unknown(Vec<String>),
    Defect(String),
}

impl Standing {
    /// Prose is in doubt if it holds any of these.
    pub(super) fn with_unknown(self, keys: Vec<String>) -> Self {
        match self {
            Self::Prose if !keys.is_empty() => Self::Unknown(keys),
            _ => self,
        }
    }

    /// Of the text under this heading or key.
    pub(super) fn under(heading: &str) -> Self {
        let heading = heading.to_lowercase();
        let starts_word = |start: &str| {
            heading.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(start))
        };
        let is_sla = heading
            .split([' ', '-'])
            .any(|word| matches!(word, "sla" | "slas" | "slarules" | "defaultsla"));
        let topics = [
            ("escalation", "SLAs or escalations"),
            ("persona", "personas"),
            ("variable", "variables"),
            ("trigger", "triggers"),
        ];
        let topic = topics.into_iter().find(|(start, _)| is_sla || starts_word(start));
        topic.map_or(Self::Prose, |(_, topic)| Self::Unsayable(topic))
    }
}

/// Finds stages or tasks by id or by name. A name that two of them share finds neither.
pub(super) struct Names(HashMap<String, Option<usize>>);

impl Names {
    pub(super) fn of<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut names = HashMap::new();
        for (index, node) in nodes.into_iter().enumerate() {
            for key in [&node.id, &node.name].into_iter().filter(|key| !key.is_empty()) {
                let found = names.entry(key.clone()).or_insert(Some(index));
                *found = found.filter(|found| *found == index);
            }
        }
        Self(names)
    }

    pub(super) fn find(&self, reference: &str) -> Option<usize> {
        *self.0.get(reference)?
    }
}
