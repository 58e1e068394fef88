//! The `<UNRESOLVED: …>` markers that an import leaves in a draft, for a script to settle.

use std::fmt;

use cuddler_rules::{printable, syntax};

use super::CatalogBuilder;
use super::gate::Purpose;
use crate::model::Header;
use crate::{Error, Id, Question, Step, Text};

/// Something that a person has to decide, and where it stands. It displays as both.
/// [`CatalogBuilder::markers`] lists them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marker {
    workflow: Option<Id>,
    step: Option<Id>,
    question: Option<Id>,
    text: String,
}

impl Marker {
    /// The marker's workflow. `None` if it is in the catalog's own name or description.
    pub fn workflow(&self) -> Option<&Id> {
        self.workflow.as_ref()
    }

    /// The marker's step, if it is in one.
    pub fn step(&self) -> Option<&Id> {
        self.step.as_ref()
    }

    /// The marker's question, if it is in one.
    pub fn question(&self) -> Option<&Id> {
        self.question.as_ref()
    }

    /// All of it, from `<UNRESOLVED` to `>`.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ids = [&self.workflow, &self.step, &self.question].into_iter().flatten();
        let place = Vec::from_iter(ids.map(Id::as_str)).join("/");
        write!(
            f,
            "{}: {}",
            if place.is_empty() { "the catalog" } else { &place },
            printable::line(&self.text)
        )
    }
}

/// # Settling markers
impl<N, D, V, W> CatalogBuilder<N, D, V, W> {
    /// Lists the `<UNRESOLVED: …>` markers in the draft's prose, in written order. `publish`
    /// refuses a catalog that has any.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let draft = catalog.into_builder().description("Ask <UNRESOLVED: whom?> first.");
    /// assert_eq!(draft.markers()[0].text(), "<UNRESOLVED: whom?>");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn markers(&self) -> Vec<Marker> {
        let mut markers = Vec::new();
        let mut add = |ids: [Option<&Id>; 3], texts: Vec<&mut String>| {
            let [workflow, step, question] = ids.map(Option::<&Id>::cloned);
            let start = markers.len();
            for text in texts.iter().flat_map(|text| in_text(text)) {
                if markers[start..].iter().all(|marker: &Marker| marker.text != text) {
                    let (workflow, step, question) =
                        (workflow.clone(), step.clone(), question.clone());
                    markers.push(Marker { workflow, step, question, text: text.into() });
                }
            }
        };
        add([None; 3], of_header(&mut self.catalog.header.clone()));
        for workflow in &self.workflows {
            let id = Some(&workflow.header.id);
            add([id, None, None], of_header(&mut workflow.header.clone()));
            for draft in &workflow.steps {
                let mut step = draft.step.clone();
                add([id, Some(&draft.step.id), None], of_step(&mut step));
                for question in &mut step.questions {
                    add(
                        [id, Some(&draft.step.id), Some(&question.id.clone())],
                        of_question(question),
                    );
                }
            }
        }
        markers
    }

    /// Puts `decision` in a marker's place. An empty one just removes it.
    ///
    /// That changes only the words. If the decision needs a route or a condition, add that too.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.into_builder().description("Ask <UNRESOLVED: whom?> first.");
    /// for marker in draft.markers() {
    ///     draft.settle(&marker, "your manager")?;
    /// }
    /// assert_eq!(draft.get_description(), "Ask your manager first.");
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if the marker is no longer there, as when it has been
    /// settled or its step renamed.
    pub fn settle(&mut self, marker: &Marker, decision: impl Into<Text>) -> Result<(), Error> {
        let decision = &decision.into().0;
        let Some(workflow) = &marker.workflow else {
            return replace(of_header(&mut self.catalog.header), marker, decision);
        };
        let workflow = self.workflow_mut(workflow)?;
        let Some(step) = &marker.step else {
            return replace(of_header(&mut workflow.header), marker, decision);
        };
        let draft = workflow.step_mut(step)?;
        if let Some(question) = &marker.question {
            return replace(of_question(draft.question_mut(question)?), marker, decision);
        }
        replace(of_step(&mut draft.step), marker, decision)?;
        for text in [&mut draft.step.summary, &mut draft.step.instructions] {
            text.take_if(|text| text.is_empty());
        }
        Ok(())
    }
}

fn in_text(mut text: &str) -> Vec<&str> {
    let mut markers = Vec::new();
    while let Some(marker) = syntax::unresolved_marker(text)
        && let Some((_, rest)) = text.split_once(marker)
    {
        markers.push(marker);
        text = rest;
    }
    markers
}

fn replace(texts: Vec<&mut String>, marker: &Marker, decision: &str) -> Result<(), Error> {
    let mut was_found = false;
    for text in texts.into_iter().filter(|text| text.contains(&marker.text)) {
        was_found = true;
        if decision.is_empty() {
            // A marker that is a paragraph takes its empty line along.
            for paragraph in [format!("{}\n\n", marker.text), format!("\n\n{}", marker.text)] {
                if let Some(rest) = text.strip_prefix(&paragraph).or(text.strip_suffix(&paragraph))
                {
                    *text = rest.into();
                }
            }
            *text = text.replace(&format!("\n\n{}\n\n", marker.text), "\n\n");
        }
        *text = text.replace(&marker.text, decision);
    }
    if was_found {
        Ok(())
    } else {
        Err(Error::invalid(format!("this marker is no longer there: {marker}")))
    }
}

fn of_header(header: &mut Header) -> Vec<&mut String> {
    vec![&mut header.name, &mut header.description]
}

fn of_step(step: &mut Step) -> Vec<&mut String> {
    let mut texts = vec![&mut step.title];
    for text in [&mut step.summary, &mut step.instructions, &mut step.manifest_title] {
        texts.extend(text);
    }
    texts.extend(step.manifest_summary.iter_mut().flatten());
    texts.extend(step.notes.owner.iter_mut().chain(&mut step.notes.due));
    texts
}

/// The words of our own gates follow the question that they read.
fn of_question(question: &mut Question) -> Vec<&mut String> {
    if Purpose::of(question).is_some() {
        return Vec::new();
    }
    let mut texts = vec![&mut question.title];
    texts.extend(question.options.iter_mut().map(|option| &mut option.label));
    texts.extend(
        question.for_ai.iter_mut().chain(&mut question.measure.unit).chain(&mut question.hints),
    );
    texts.extend(question.notes.guard.iter_mut().flat_map(|guard| &mut guard.optional));
    texts.extend(question.conversations.iter_mut().flatten().map(|message| &mut message.content));
    for entry in &mut question.guidance {
        texts.extend([&mut entry.instruction, &mut entry.input, &mut entry.output]);
    }
    texts
}
