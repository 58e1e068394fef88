//! What every reader returns, and its one lowering to steps, ids, routes and gates.
//!
//! A procedure is a flat list of items in the order in which they run. A reader says where a step
//! could start and where each answer leads. It makes no ids, and never meets a builder.

mod ask;
mod assignment;
mod cut;
mod gates;
pub(crate) mod insert;
mod lower;
pub(crate) mod version;

use cuddler::__meaning::Logic;
use cuddler::{Comparison, Condition, Version};

pub(crate) use self::ask::{Ask, Choice, Ticks};
pub(crate) use self::assignment::Assignment;
pub(crate) use self::cut::steps;
pub(crate) use self::lower::{Lowered, Lowering};
use crate::report::Place;

/// One workflow of a source.
#[derive(Default)]
pub(crate) struct Procedure {
    /// Tells it from the other procedures of its source, or is the id that its source declares.
    /// Without one, the id comes from the file's name.
    pub(crate) id: Option<String>,
    /// If blank, the file's name is used.
    pub(crate) name: String,
    /// If blank, it says which file it came from.
    pub(crate) description: String,
    /// The version that its source gives itself.
    pub(crate) version: Option<Version>,
    pub(crate) items: Vec<Item>,
    /// The name of its catalog, if the source decides that.
    pub(crate) catalog: Option<String>,
}

/// A passage, row, task or field of the source.
pub(crate) struct Item {
    pub(crate) place: Place,
    /// The index of the [passage](crate::flow::Passage) that it came from, if it came from prose.
    pub(crate) passage: Option<usize>,
    /// Its prose asks for it only in some case, so it goes unless that case is asked about.
    pub(crate) is_conditional: bool,
    /// A step starts here, unless a jump crosses this place.
    pub(crate) heading: Option<Heading>,
    /// What it adds to the instructions of its step.
    pub(crate) passages: Vec<Passage>,
    /// Without one, whatever leads here goes straight on.
    pub(crate) ask: Option<Ask>,
    /// Unless all of these hold, its question is passed over for the next one of its step.
    pub(crate) only_if: Vec<Logic<Requirement>>,
    /// Its yes/no question is a gate: nobody is asked, and the answer is whether this holds.
    pub(crate) reads: Option<Requirement>,
    /// The first that the answer meets is taken.
    pub(crate) jumps: Vec<Jump>,
    /// Where any other answer leads.
    pub(crate) then: Target,
}

pub(crate) struct Heading {
    pub(crate) name: Name,
    pub(crate) title: String,
    /// The name and the title of a step that holds more items than this one.
    pub(crate) shared_title: Option<&'static str>,
    /// The step is skipped unless all of these hold. They read earlier steps.
    pub(crate) only_if: Vec<Logic<Requirement>>,
    pub(crate) owner: Option<String>,
    pub(crate) due: Option<String>,
}

/// An earlier item must have been asked, and its answer must meet one of the conditions.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Requirement {
    pub(crate) item: usize,
    pub(crate) any_of: Vec<Condition>,
}

pub(crate) enum Passage {
    Markdown(String),
    /// The title of a section, as plain text. It is left out of a step that has this title.
    Section(String),
    /// What the item is called, as plain text. It is left out of a step that has no other item.
    Label(String),
}

pub(crate) struct Jump {
    pub(crate) when: Condition,
    pub(crate) to: Target,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Next,
    /// The item at this index. The number of items stands for the end of the procedure.
    Item(usize),
    /// The same for a later item, but the steps on the way stay apart, and gates skip them.
    Ahead(usize),
    EndOfStep,
}

/// What an id is made from.
#[derive(Clone)]
pub(crate) enum Name {
    /// Prose, of which the first words are used.
    Words(String),
    /// An identifier, which is used whole.
    Exact(String),
    /// An identifier that is also the output key, unless it is repeated or cannot be one.
    Key(String),
    /// The identifier of an earlier item, of which this is a copy. It takes no other item's id.
    Copy(String),
    /// Prose, for a question beside those of its source. It takes no other item's id.
    Added(String),
    /// It asks whether the item at this index applies, and is named after that.
    Applies(usize),
}

impl Item {
    /// An item that says and asks nothing yet.
    pub(crate) fn at(place: Place) -> Self {
        Self {
            place,
            passage: None,
            is_conditional: false,
            heading: None,
            passages: Vec::new(),
            ask: None,
            only_if: Vec::new(),
            reads: None,
            jumps: Vec::new(),
            then: Target::Next,
        }
    }

    pub(crate) fn asking(place: Place, ask: Ask) -> Self {
        Self { ask: Some(ask), ..Self::at(place) }
    }

    /// The start of a step, with all its instructions.
    pub(crate) fn opening(place: Place, heading: Heading, markdown: String) -> Self {
        let passages = vec![Passage::Markdown(markdown)];
        Self { heading: Some(heading), passages, ..Self::at(place) }
    }

    pub(crate) fn of(self, passage: usize) -> Self {
        Self { passage: Some(passage), ..self }
    }

    /// Adds a jump for the option with this value.
    pub(crate) fn when(mut self, value: &str, to: Target) -> Self {
        self.jumps.push(Jump { when: Condition::new(Comparison::Equals, value), to });
        self
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> {
        self.jumps.iter().map(|jump| jump.to).chain([self.then])
    }
}

impl Heading {
    /// The step's id is made from this title.
    pub(crate) fn new(title: impl Into<String>) -> Self {
        let title = title.into();
        let name = Name::Words(title.clone());
        Self { name, title, shared_title: None, only_if: Vec::new(), owner: None, due: None }
    }
}

/// Gives a lone procedure the declared id, and puts that before the ids of several.
pub(crate) fn name_all(procedures: &mut [Procedure], declared: Option<&str>) {
    let (Some(declared), is_alone) = (declared, procedures.len() == 1) else { return };
    for procedure in procedures {
        procedure.id = Some(match &procedure.id {
            Some(own) if !is_alone => format!("{declared} {own}"),
            _ => declared.into(),
        });
    }
}
