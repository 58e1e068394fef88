use cuddler_rules::path::FileKind;
use cuddler_rules::routing::{self, Finding, Spot};

use super::faults::{Faults, Subject};
use super::question;
use crate::diagnostic::Allowed;
use crate::{Diagnostic, Origin, Question, Rule, Step};

pub(super) fn check(step: &mut Step, inherited: Allowed, faults: &mut Faults) {
    let name = ("step", &step.id);
    let origin = step.origin.clone();
    let mut subject = Subject { faults, name, origin, inherited, allowed: &mut step.allowed };
    subject.text("the title", &step.title);
    subject.text("the summary", &step.summary);
    subject.text("the instructions text", &step.instructions);
    subject.text("the manifest title", &step.manifest_title);
    subject.text("the manifest summary", step.manifest_summary.as_ref().and_then(Option::as_ref));
    subject.path(FileKind::Questionnaire, step.questionnaire_path.as_ref());
    subject.path(FileKind::Script, step.script_path.as_ref());
    subject.usable_on_windows(&format!("{}.process.json", step.id));
    if step.script.is_none() && step.script_path.is_some() {
        subject.fail(Rule::MissingScript, "it has a script path but no script", "add `.script(…)`");
    }
    if step.questions.is_empty() {
        return subject.fail(
            Rule::SchemaViolation,
            "it has no questions",
            "a step asks at least one",
        );
    }

    let mut routing_faults = routing_faults(step).into_iter().peekable();
    let inherited = inherited.and(step.allowed);
    for (index, question) in step.questions.iter_mut().enumerate() {
        let mut allowed = question.allowed;
        let origin = step.origin.of_part(Some(&question.origin));
        let mut subject = Subject { faults, name, origin, inherited, allowed: &mut allowed };
        question::check(question, &mut subject);
        while let Some((_, fault)) = routing_faults.next_if(|fault| fault.0 == index) {
            subject.report(fault);
        }
        question.allowed = allowed;
    }
}

/// Each fault with the index of its question, in that order.
fn routing_faults(step: &Step) -> Vec<(usize, Diagnostic)> {
    let shapes: Vec<_> = step.questions.iter().map(Question::shape).collect();
    // A condition that cannot even be written has been reported as that.
    let is_news = |finding: &Finding| match finding.spot {
        Spot::Condition(index, rule) => {
            question::unwritable(&step.questions[index].routes[rule].condition).is_none()
        }
        _ => true,
    };
    let findings = routing::analyse(step.entry().as_str(), &shapes).findings;
    let mut faults: Vec<_> = (findings.into_iter().filter(is_news))
        .map(|Finding { rule, spot, first, message, help }| {
            let (index, origin) = locate(step, spot);
            let related = first.map(|first| locate(step, first).1);
            (
                index,
                Diagnostic { related, ..Diagnostic::new(rule, origin, message).with_help(help) },
            )
        })
        .collect();
    faults.sort_by_key(|fault| fault.0);
    faults
}

fn locate(step: &Step, spot: Spot) -> (usize, Origin) {
    let questions = &step.questions;
    let (index, part) = match spot {
        Spot::Entry => return (0, step.origin.clone()),
        Spot::Question(index) | Spot::OutputKey(index) => (index, &None),
        Spot::Option(index, option) => (index, &questions[index].options[option].origin),
        Spot::Condition(index, rule) | Spot::Target(index, Some(rule)) => {
            (index, &questions[index].routes[rule].target.origin)
        }
        Spot::Target(index, None) => (index, &questions[index].default.origin),
    };
    (index, step.origin.of_part(Some(&questions[index].origin)).of_part(part.as_ref()))
}
