//! From the files of a checked catalog to a draft. A value that equals its default is left as the
//! default, so that it follows later changes.

use cuddler_rules::json;
use cuddler_rules::path::FileKind;
use serde::de::DeserializeOwned;

use super::condition::Fields;
use super::generated::{catalog_manifest as c, questionnaire as q, workflow_manifest as w};
use super::scalar::Bound;
use super::{Files, prompts, write};
use crate::model::{Header, Target};
use crate::{
    Adjunct, AdjunctKind, AnswerType, Catalog, Condition, Error, Guidance, Id, Message, Next,
    Origin, Question, Role, Route, SelectOption, Step, Workflow,
};

pub(crate) struct Reader<'a> {
    pub(crate) files: &'a Files,
    /// How a path in the catalog is shown to the user.
    pub(crate) shown: &'a dyn Fn(&str) -> String,
}

impl Reader<'_> {
    /// Not validated yet.
    pub(crate) fn catalog(&self) -> Result<Catalog, Error> {
        let (file, origin): (c::CatalogManifest, _) = self.parse(FileKind::Catalog.file_name())?;
        let header = Header {
            name: file.name.0,
            description: file.description.0,
            version: file.version.0,
            ..Header::new(Id::new(file.id.0)?, origin)
        };
        let mut catalog = Catalog {
            workflows: file
                .workflows
                .0
                .into_iter()
                .map(|each| self.workflow(each.path.0))
                .collect::<Result<_, _>>()?,
            source_repository: file.source_repository.map(Into::into),
            exported_at: file.exported_at.map(Into::into),
            source_plugin: file.source_plugin.map(Into::into),
            ..Catalog::new(header)
        };
        for (kind, path) in [
            (AdjunctKind::Plugin, file.plugin_manifest_path.map(String::from)),
            (AdjunctKind::Skill, file.skill_manifest_path.map(String::from)),
            (AdjunctKind::ExecWorkflow, file.workflow_bundle_path.map(String::from)),
        ] {
            let Some(path) = path else { continue };
            let (json, origin) =
                (self.text(&path)?.into_owned(), Origin::whole_file((self.shown)(&path)));
            catalog.adjuncts.push(Adjunct {
                kind,
                json,
                path: unless_usual(path, kind.file_kind().file_name()),
                origin,
            });
        }
        Ok(catalog)
    }

    fn workflow(&self, path: String) -> Result<Workflow, Error> {
        let (file, origin): (w::WorkflowManifest, _) = self.parse(&path)?;
        let header = Header {
            name: file.name.0,
            description: file.description.0,
            version: file.version.0,
            ..Header::new(Id::new(file.id.0)?, origin)
        };
        let steps = file
            .steps
            .0
            .into_iter()
            .map(|entry| self.step(entry, &header.id))
            .collect::<Result<_, _>>()?;
        let mut workflow = Workflow { header, steps, path: None };
        workflow.path = unless_usual(path, &workflow.manifest_path());
        Ok(workflow)
    }

    fn step(&self, entry: w::Step, workflow: &Id) -> Result<Step, Error> {
        let (file, origin): (q::Questionnaire, Origin) = self.parse(&entry.questionnaire_path)?;
        let questions = file
            .questions
            .0
            .into_iter()
            .map(|each| question(each, &origin))
            .collect::<Result<_, _>>()?;
        let mut step = Step {
            title: file.title.0,
            summary: file.summary.map(Into::into),
            instructions: file.instructions.map(Into::into),
            writes_format: file.format.is_some(),
            script: entry.script_path.as_ref().and_then(|path| self.files.get(&path.0).cloned()),
            questions,
            ..Step::new(Id::new(entry.id.0)?, origin)
        };
        step.entry = unless_usual(file.entry_question_id.0, step.entry().as_str())
            .map(Id::new)
            .transpose()?;
        step.manifest_title = unless_usual(entry.title.0, &step.title);
        step.manifest_summary =
            Some(entry.summary.map(Into::into)).filter(|summary| *summary != step.summary);
        step.questionnaire_path =
            unless_usual(entry.questionnaire_path.0, &step.questionnaire_path_in(workflow));
        step.script_path = entry
            .script_path
            .zip(step.script_path_in(workflow))
            .and_then(|(path, usual)| unless_usual(path.0, &usual));
        Ok(step)
    }

    fn text(&self, path: &str) -> Result<std::borrow::Cow<'_, str>, Error> {
        json::decode(self.files.get(path).map_or(&[], Vec::as_slice))
            .map_err(|cause| self.refuse(path, cause))
    }

    fn parse<T: DeserializeOwned>(&self, path: &str) -> Result<(T, Origin), Error> {
        let text = self.text(path)?;
        let parsed = serde_json::from_str(&text).map_err(|cause| {
            let document = json::Document::parse(&text);
            let half = document
                .iter()
                .flat_map(|document| document.root().descendants())
                .find(|n| n.has_unpaired_surrogate());
            match half.map(|node| json::Position::after(&text[..node.span().start]).line) {
                Some(line) => self.refuse(
                    path,
                    format_args!(
                        "the text at line {line} has half of a surrogate pair; remove that escape"
                    ),
                ),
                None => self.refuse(path, cause),
            }
        })?;
        Ok((parsed, Origin::whole_file((self.shown)(path))))
    }

    pub(crate) fn refuse(&self, path: &str, cause: impl std::fmt::Display) -> Error {
        Error::invalid(format!(
            "{} is valid, but cannot be loaded without changing it: {cause}",
            (self.shown)(path)
        ))
    }
}

fn unless_usual(value: String, usual: &str) -> Option<String> {
    (value != usual).then_some(value)
}

fn question(file: q::Question, origin: &Origin) -> Result<Question, Error> {
    let target = |id: Option<q::Id>| -> Result<Target, Error> {
        Ok(id.map(|id| Id::new(id.0)).transpose()?.map_or(Next::Complete, Next::Goto).into())
    };
    let answer_type =
        AnswerType::ALL.iter().copied().find(|&each| write::answer_type(each) == file.answer_type);
    let mut question = Question::new(
        Id::new(file.question_id.0)?,
        file.title.0,
        answer_type.unwrap_or(AnswerType::ShortText),
        origin.clone(),
    );
    question.output_key = unless_usual(file.output_key.0, &question.output_key());
    let options = file.options.into_iter().flat_map(|options| options.0);
    question.options.extend(options.map(|option| SelectOption {
        value: option.value.0,
        label: option.label.0,
        origin: None,
    }));

    question.writes_empty_rules = file.routing.rules.as_ref().is_some_and(|rules| rules.is_empty());
    for rule in file.routing.rules.into_iter().flat_map(|rules| rules.0) {
        question.routes.push(Route {
            condition: condition(rule.when),
            target: target(rule.next_question_id)?,
        });
    }
    question.default = target(file.routing.default.next_question_id)?;

    let conversations: Vec<Vec<Message>> = file
        .conversation
        .0
        .into_iter()
        .map(|record| record.messages.0.into_iter().map(message).collect())
        .collect();
    let mut guidance = Vec::new();
    for entry in file.for_ai.0 {
        let (instruction, output) = (entry.instruction.0, entry.output.0);
        guidance.push(Guidance { instruction, input: entry.input, output });
    }
    prompts::adopt(&mut question, conversations, guidance);
    Ok(question)
}

fn condition(when: q::Condition) -> Condition {
    let operand = |bound: Option<Bound>| bound.map(|Bound(operand)| operand);
    let includes = when.includes.map(Vec::from).unwrap_or_default();
    let fields = Fields {
        equals: when.equals,
        includes: includes.into_iter().map(String::from).collect(),
        greater_than: operand(when.greater_than),
        at_least: operand(when.at_least),
        less_than: operand(when.less_than),
        at_most: operand(when.at_most),
    };
    fields.into_condition()
}

fn message(message: q::Message) -> Message {
    let role = match message.role {
        q::Role::System => Role::System,
        q::Role::Assistant => Role::Assistant,
        q::Role::User => Role::User,
    };
    Message { role, content: message.content.0 }
}
