//! The steps of a workflow together: which question of which step each gate reads.

use std::collections::HashMap;

use super::{Flow, view};

/// A question of a workflow, by index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Place {
    pub step: usize,
    pub question: usize,
}

/// The question that a gate reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// One of the gate's own step.
    Own(usize),
    /// One of an earlier step of the workflow.
    Earlier(Place),
    /// One of another step, which is not at hand.
    OtherStep,
}

impl Source {
    /// Its place, for a gate in the step with this index. `None` if that step is read alone.
    pub fn place(self, step: usize) -> Option<Place> {
        match self {
            Self::Own(question) => Some(Place { step, question }),
            Self::Earlier(place) if place.step < step => Some(place),
            Self::Earlier(_) | Self::OtherStep => None,
        }
    }
}

/// A step as it is written, with its meaning.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Analysed<'a> {
    pub view: view::Step<'a>,
    pub flow: Flow,
}

impl<'a> Analysed<'a> {
    /// Works out the meaning of a step on its own.
    pub fn new(view: view::Step<'a>) -> Self {
        Self { flow: Flow::new(&view), view }
    }
}

/// Why a gate reads nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unlinked {
    /// No step has the id that it names.
    NoSuchStep,
    /// The step that it names comes after its own.
    LaterStep,
    /// The step with this index has no question with the id that it names.
    NoSuchQuestion(usize),
}

/// The steps of a workflow, with their gates linked.
#[derive(Debug)]
pub struct Workflow<'a> {
    /// The id of each step.
    pub ids: Vec<&'a str>,
    /// `None` for a step that could not be read, or that no gate concerns.
    pub steps: Vec<Option<Analysed<'a>>>,
    /// The gates that name nothing, and so are asked like any other question.
    pub unlinked: Vec<(Place, Unlinked)>,
}

impl<'a> Workflow<'a> {
    /// Tells each flow what its gates read.
    pub fn link(ids: Vec<&'a str>, mut steps: Vec<Option<Analysed<'a>>>) -> Self {
        let mut positions = HashMap::new();
        for (index, &id) in ids.iter().enumerate() {
            positions.entry(id).or_insert(index);
        }
        let mut unlinked = Vec::new();
        for step in 0..steps.len() {
            let (earlier, [Some(own), ..]) = steps.split_at_mut(step) else { continue };
            for (question, written) in own.view.questions.iter().enumerate() {
                let Some(gate) = &written.gate else { continue };
                let source = if gate.step == own.view.id {
                    let position = own.view.position(&gate.question);
                    position.map(Source::Own).ok_or(Unlinked::NoSuchQuestion(step))
                } else {
                    find(gate, positions.get(&*gate.step).copied(), earlier)
                };
                match source {
                    Ok(source) => {
                        own.flow.gates.entry(question).and_modify(|gate| gate.source = source);
                    }
                    Err(cause) => {
                        own.flow.gates.remove(&question);
                        own.flow.paths.take();
                        unlinked.push((Place { step, question }, cause));
                    }
                }
            }
        }
        Self { ids, steps, unlinked }
    }

    /// For a step with a gate, or one that a gate is linked to.
    pub(crate) fn step(&self, index: usize) -> &Analysed<'a> {
        self.steps[index].as_ref().expect("gates are linked only to steps that were read")
    }

    pub(crate) fn question(&self, place: Place) -> &view::Question<'a> {
        &self.step(place.step).view.questions[place.question]
    }

    /// What the gate at this place tests, and where that is asked.
    pub(crate) fn reading(&self, place: Place) -> Option<(&view::Gate<'a>, Place)> {
        let source = self.step(place.step).flow.gate(place.question)?.source.place(place.step)?;
        Some((self.question(place).gate.as_deref()?, source))
    }
}

fn find(
    gate: &view::Gate<'_>,
    position: Option<usize>,
    earlier: &[Option<Analysed<'_>>],
) -> Result<Source, Unlinked> {
    let step = position.ok_or(Unlinked::NoSuchStep)?;
    let Some(source) = earlier.get(step).ok_or(Unlinked::LaterStep)? else {
        return Ok(Source::OtherStep);
    };
    let question = source.view.position(&gate.question).ok_or(Unlinked::NoSuchQuestion(step))?;
    Ok(Source::Earlier(Place { step, question }))
}
