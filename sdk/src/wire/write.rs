//! From the model to the bytes of its files.

use std::collections::BTreeMap;

use cuddler_rules::known::KnownType;
use cuddler_rules::path::FileKind;

use super::condition::Fields;
use super::generated::{catalog_manifest as c, questionnaire as q, workflow_manifest as w};
use super::{canonical, scalar};
use crate::{
    AdjunctKind, AnswerType, Catalog, Condition, Error, Guidance, Id, Message, Next, Question,
    Role, Step, Workflow,
};

/// The bytes of each file, by its path from the catalog's folder.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What one file is written from.
pub(crate) enum Part<'a> {
    Catalog(&'a Catalog),
    Adjunct(&'a str),
    Workflow(&'a Workflow),
    Questionnaire(&'a Step),
    Script(&'a [u8]),
}

impl Part<'_> {
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        match *self {
            Self::Catalog(part) => canonical(&catalog(part)),
            Self::Adjunct(json) => Ok(json.into()),
            Self::Workflow(part) => canonical(&workflow(part)),
            Self::Questionnaire(part) => canonical(&questionnaire(part)),
            Self::Script(bytes) => Ok(bytes.into()),
        }
    }
}

impl Catalog {
    /// The part that each file is written from, by the file's path.
    pub(crate) fn parts(&self) -> BTreeMap<String, Part<'_>> {
        let mut parts = BTreeMap::new();
        parts.insert(FileKind::Catalog.file_name().into(), Part::Catalog(self));
        for adjunct in &self.adjuncts {
            parts.insert(adjunct.path().into(), Part::Adjunct(&adjunct.json));
        }
        for workflow in &self.workflows {
            parts.insert(workflow.manifest_path(), Part::Workflow(workflow));
            for step in &workflow.steps {
                parts.insert(step.questionnaire_path_in(workflow.id()), Part::Questionnaire(step));
                let script = step.script().map(Part::Script);
                parts.extend(step.script_path_in(workflow.id()).zip(script));
            }
        }
        parts
    }

    pub(crate) fn files(&self) -> Result<Files, Error> {
        self.parts().into_iter().map(|(path, part)| Ok((path, part.to_bytes()?))).collect()
    }

    /// Whether the two are written the same, but perhaps for the catalog's version.
    pub(crate) fn has_same_content(&self, other: &Self) -> bool {
        let version = scalar::Version(self.version());
        catalog(self) == c::CatalogManifest { version, ..catalog(other) }
            && self.adjuncts.iter().zip(&other.adjuncts).all(|(a, b)| a.json == b.json)
            && self.workflows == other.workflows
    }
}

impl Step {
    pub(crate) fn has_same_questionnaire(&self, other: &Self) -> bool {
        questionnaire(self) == questionnaire(other)
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            && step(self, &self.id) == step(other, &other.id)
            && self.script == other.script
            && self.has_same_questionnaire(other)
    }
}

impl PartialEq for Workflow {
    fn eq(&self, other: &Self) -> bool {
        self.manifest_path() == other.manifest_path()
            && workflow(self) == workflow(other)
            && (self.steps.iter().zip(&other.steps))
                .all(|(a, b)| a.script == b.script && a.has_same_questionnaire(b))
    }
}

impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        catalog(self) == catalog(other) && self.has_same_content(other)
    }
}

impl Eq for Step {}
impl Eq for Workflow {}
impl Eq for Catalog {}

/// A wire newtype around a string.
pub(super) fn text<T: From<String>>(text: impl AsRef<str>) -> T {
    text.as_ref().to_owned().into()
}

/// A wire newtype around a list.
pub(super) fn list<T: From<Vec<I>>, I>(items: impl IntoIterator<Item = I>) -> T {
    Vec::from_iter(items).into()
}

fn catalog(catalog: &Catalog) -> c::CatalogManifest {
    c::CatalogManifest {
        schema: Default::default(),
        id: text(catalog.id()),
        version: scalar::Version(catalog.version()),
        name: text(catalog.name()),
        description: text(catalog.description()),
        source_repository: catalog.source_repository().map(text),
        exported_at: catalog.exported_at().map(text),
        source_plugin: catalog.source_plugin().map(text),
        plugin_manifest_path: catalog.adjunct_path(AdjunctKind::Plugin).map(text),
        skill_manifest_path: catalog.adjunct_path(AdjunctKind::Skill).map(text),
        workflow_bundle_path: catalog.adjunct_path(AdjunctKind::ExecWorkflow).map(text),
        workflows: list(catalog.workflows.iter().map(|workflow| c::WorkflowReference {
            id: text(workflow.id()),
            path: workflow.manifest_path().into(),
        })),
    }
}

fn workflow(workflow: &Workflow) -> w::WorkflowManifest {
    w::WorkflowManifest {
        schema: Default::default(),
        id: text(workflow.id()),
        version: scalar::Version(workflow.version()),
        name: text(workflow.name()),
        description: text(workflow.description()),
        steps: list(workflow.steps.iter().map(|each| step(each, workflow.id()))),
    }
}

fn step(step: &Step, workflow: &Id) -> w::Step {
    w::Step {
        id: text(step.id()),
        title: text(step.manifest_title()),
        summary: step.manifest_summary().map(text),
        questionnaire_path: step.questionnaire_path_in(workflow).into(),
        script_path: step.script_path_in(workflow).map(Into::into),
    }
}

fn questionnaire(step: &Step) -> q::Questionnaire {
    q::Questionnaire {
        schema: Default::default(),
        questionnaire_id: text(step.id()),
        title: text(step.title()),
        summary: step.summary().map(text),
        instructions: step.instructions().map(text),
        format: step.writes_format.then(Default::default),
        entry_question_id: text(step.entry()),
        questions: list(step.questions.iter().map(question)),
    }
}

fn question(question: &Question) -> q::Question {
    let options = (question.options.iter())
        .map(|option| q::Choice { value: text(option.value()), label: text(option.label()) });
    let records = (question.conversations().into_owned().into_iter())
        .map(|messages| q::Record { messages: list(messages.into_iter().map(message)) });
    let rules = question.routes.iter().map(|route| q::Rule {
        when: condition(route.condition()),
        next_question_id: route.next().id().map(text),
        complete: (*route.next() == Next::Complete).then_some(true.into()),
    });
    q::Question {
        question_id: text(question.id()),
        title: text(question.title()),
        answer_type: answer_type(question.answer_type),
        output_key: question.output_key().into_owned().into(),
        options: question.answer_type.has_options().then(|| list(options)),
        conversation: list(records),
        routing: q::Routing {
            rules: (rules.len() > 0 || question.writes_empty_rules).then(|| list(rules)),
            default: q::Route {
                next_question_id: question.default_route().id().map(text),
                complete: (*question.default_route() == Next::Complete).then_some(true.into()),
            },
        },
        for_ai: list(question.guidance().into_owned().into_iter().map(guidance)),
    }
}

fn answer_type(answer_type: AnswerType) -> q::AnswerType {
    match answer_type.known() {
        KnownType::SelectOne => q::AnswerType::SelectOne,
        KnownType::SelectMany => q::AnswerType::SelectMany,
        KnownType::Number => q::AnswerType::Number,
        KnownType::ShortText => q::AnswerType::ShortText,
        KnownType::LongText => q::AnswerType::LongText,
        KnownType::Date => q::AnswerType::Date,
        KnownType::Percentage => q::AnswerType::Percentage,
    }
}

fn message(message: Message) -> q::Message {
    let role = match message.role {
        Role::System => q::Role::System,
        Role::Assistant => q::Role::Assistant,
        Role::User => q::Role::User,
    };
    q::Message { role, content: message.content.into() }
}

fn guidance(Guidance { instruction, input, output }: Guidance) -> q::Guidance {
    q::Guidance { instruction: instruction.into(), input, output: output.into() }
}

fn condition(condition: &Condition) -> q::Condition {
    let fields = Fields::of(condition);
    let has_includes = !fields.includes.is_empty();
    q::Condition {
        equals: fields.equals,
        includes: if has_includes { Some(list(fields.includes.iter().map(text))) } else { None },
        greater_than: fields.greater_than.map(scalar::Bound),
        at_least: fields.at_least.map(scalar::Bound),
        less_than: fields.less_than.map(scalar::Bound),
        at_most: fields.at_most.map(scalar::Bound),
    }
}
