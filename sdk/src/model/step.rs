use std::sync::Arc;

use cuddler_rules::flow::{Flow, view};
use cuddler_rules::path;

use crate::builder::notes::StepNotes;
use crate::{Id, Origin, Question};

/// One valid step of a workflow: a questionnaire, and perhaps a script.
///
/// Make one with [`Step::builder`]. Two steps are equal when they are written the same.
///
/// ```
#[doc = crate::examples::set_up!(step)]
/// let review: Step = review.build()?;
/// let ids = Vec::from_iter(review.questions().iter().map(Question::id));
/// assert_eq!(ids, ["amount", "approved", "reason"]);
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Step {
    pub(crate) id: Id,
    pub(crate) title: String,
    pub(crate) summary: Option<String>,
    pub(crate) instructions: Option<String>,
    pub(crate) questions: Vec<Question>,
    pub(crate) script: Option<Vec<u8>>,
    pub(crate) entry: Option<Id>,
    pub(crate) manifest_title: Option<String>,
    pub(crate) manifest_summary: Option<Option<String>>,
    pub(crate) writes_format: bool,
    pub(crate) questionnaire_path: Option<String>,
    pub(crate) script_path: Option<String>,
    pub(crate) origin: Origin,
    /// What its questions mean. `build()` works it out; a draft's is empty or out of date.
    pub(crate) flow: Arc<Flow>,
    pub(crate) notes: StepNotes,
}

impl Step {
    pub(crate) fn new(id: Id, origin: Origin) -> Self {
        Self {
            id,
            title: String::new(),
            summary: None,
            instructions: None,
            questions: Vec::new(),
            script: None,
            entry: None,
            manifest_title: None,
            manifest_summary: None,
            writes_format: false,
            questionnaire_path: None,
            script_path: None,
            origin,
            flow: Arc::default(),
            notes: StepNotes::default(),
        }
    }

    /// The step's id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The step's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The step's summary.
    pub fn summary(&self) -> Option<&str> {
        self.summary.as_deref()
    }

    /// The step's operating notes, in Markdown.
    pub fn instructions(&self) -> Option<&str> {
        self.instructions.as_deref()
    }

    /// Where the step came from: its type or builder in Rust, or its id in the questionnaire that
    /// was loaded. A [`Diagnostic`](crate::Diagnostic::error) of your own can point there.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// All the step's questions in written order, gates and follow-ups included.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// The question with this id.
    pub fn question(&self, id: impl AsRef<str>) -> Option<&Question> {
        self.questions.iter().find(|question| question.id == id.as_ref())
    }

    /// The id of the question that is asked first.
    pub fn entry(&self) -> &Id {
        self.entry.as_ref().or(self.questions.first().map(Question::id)).unwrap_or(&self.id)
    }

    /// The bytes of its PowerShell script.
    pub fn script(&self) -> Option<&[u8]> {
        self.script.as_deref()
    }

    /// The step's title in the workflow's manifest.
    pub fn manifest_title(&self) -> &str {
        self.manifest_title.as_ref().unwrap_or(&self.title)
    }

    /// The step's summary in the workflow's manifest.
    pub fn manifest_summary(&self) -> Option<&str> {
        self.manifest_summary.as_ref().unwrap_or(&self.summary).as_deref()
    }

    /// Whether it is written with `"format": "markdown"`.
    pub fn writes_format(&self) -> bool {
        self.writes_format
    }

    /// The path of its questionnaire, unless that is the usual one.
    pub fn questionnaire_path(&self) -> Option<&str> {
        self.questionnaire_path.as_deref()
    }

    /// The path of its script, unless that is the usual one.
    pub fn script_path(&self) -> Option<&str> {
        self.script_path.as_deref()
    }

    pub(crate) fn view(&self) -> view::Step<'_> {
        let questions = self.questions.iter().map(Question::view).collect();
        view::Step::new(self.id.as_str().into(), self.entry().as_str().into(), questions)
    }

    pub(crate) fn questionnaire_path_in(&self, workflow: &Id) -> String {
        let usual = || path::usual_questionnaire(workflow.as_str(), self.id.as_str());
        self.questionnaire_path.clone().unwrap_or_else(usual)
    }

    /// `None` if it has no script.
    pub(crate) fn script_path_in(&self, workflow: &Id) -> Option<String> {
        let usual = || path::usual_script(workflow.as_str(), self.id.as_str());
        self.script.as_ref().map(|_| self.script_path.clone().unwrap_or_else(usual))
    }
}
