use cuddler_rules::flow::{self, Analysed, Flow};
use cuddler_rules::lint::{self, Fault, Finding, Spot};
use cuddler_rules::path::FileKind;

use super::faults::{Faults, Part};
use super::{outline, question};
use crate::builder::gate::Purpose;
use crate::{Origin, Question, Rule, Step};

/// What its gates name in other steps is left to the workflow, which may yet rename it or allow the
/// fault.
pub(super) fn check_alone(step: &Step, faults: &mut Faults) -> Flow {
    outline::check_step(step, faults);
    let reads_own_step = |question: &Question| {
        Purpose::of(question) == Some(Purpose::Question)
            && question.gate().is_some_and(|gate| gate.step == step.id)
    };
    let flow = check(step, Part::default(), faults).map(|step| step.flow).unwrap_or_default();
    if step.questions.iter().any(reads_own_step) {
        let alone = flow::Workflow::link(vec![step.id.as_str()], vec![Some(Analysed::new(step.view()))]);
        for Finding { fault, at, .. } in lint::gates(&alone) {
            if reads_own_step(&step.questions[at.question]) {
                report_gate(step, &fault, Part { question: Some(at.question), ..Part::default() }, faults);
            }
        }
    }
    flow
}

/// `part` names the gate.
pub(super) fn report_gate(step: &Step, fault: &Fault, part: Part, faults: &mut Faults) {
    let (earlier, [gate, ..]) = step.questions.split_at(part.question.unwrap_or(0)) else { return };
    // The gate's own check has reported conditions that are missing or cannot be written.
    let is_about_conditions = matches!(
        fault,
        Fault::GateWithoutConditions | Fault::UnfitGate { .. } | Fault::UnmeetableGate { .. }
    );
    if !is_about_conditions || question::has_writable_conditions(gate) {
        let reads_other_branch = match fault {
            Fault::GateOnLaterQuestion { question } => earlier.iter().any(|it| it.id == **question),
            _ => false,
        };
        let mut reporter = faults.of(part, step.origin.of_part(Some(&gate.origin)));
        question::report_gate(gate, fault, reads_other_branch, &mut reporter);
    }
}

/// Returns its meaning, unless it has no questions.
pub(super) fn check<'a>(step: &'a Step, part: Part, faults: &mut Faults) -> Option<Analysed<'a>> {
    let mut reporter = faults.of(part, step.origin.clone());
    reporter.refusals(&step.notes.refusals);
    reporter.text("the title", &step.title);
    reporter.text("the summary", &step.summary);
    reporter.text("the instructions text", &step.instructions);
    reporter.text("the manifest title", &step.manifest_title);
    reporter.text("the manifest summary", step.manifest_summary.as_ref().and_then(Option::as_ref));
    reporter.path(FileKind::Questionnaire, step.questionnaire_path());
    reporter.path(FileKind::Script, step.script_path());
    if step.script.is_none() && step.script_path.is_some() {
        reporter.fail(
            Rule::MissingScript,
            "it has a script path but no script",
            "add `.script(…)`",
        );
    }
    if step.questions.is_empty() {
        reporter.fail(Rule::SchemaViolation, "it has no questions", "a step asks at least one");
        return None;
    }

    for (index, each) in step.questions.iter().enumerate() {
        let part = Part { question: Some(index), ..part };
        question::check(each, &mut faults.of(part, origin(step, Spot::Question(index))));
    }
    let analysed = Analysed::new(step.view());
    for Finding { fault, at, related } in lint::step(&analysed) {
        if !is_reported_already(step, &fault, at) {
            let part = Part { question: Some(at.question().unwrap_or(0)), ..part };
            let related = related.map(|spot| origin(step, spot));
            faults.of(part, origin(step, at)).lint_with(&fault, fault.level(), related);
        }
    }
    Some(analysed)
}

fn is_reported_already(step: &Step, fault: &Fault, at: Spot) -> bool {
    let Spot::Condition { question, rule } = at else { return false };
    let question = &step.questions[question];
    if matches!(fault, Fault::SkippedFollowUp { .. }) {
        return question::rival_follow_ups(question).is_some();
    }
    question::unwritable(&question.routes[rule].condition).is_some()
}

fn origin(step: &Step, spot: Spot) -> Origin {
    let Some(index) = spot.question() else { return step.origin.clone() };
    let question = &step.questions[index];
    let call = match spot {
        Spot::Entry | Spot::Question(_) | Spot::OutputKey(_) => &None,
        Spot::Option { option, .. } => &question.options[option].origin,
        Spot::Condition { rule: route, .. } | Spot::Target { route, .. } => {
            &question.routes.get(route).map_or(&question.default, |route| &route.target).origin
        }
    };
    step.origin.of_part(Some(&question.origin)).of_part(call.as_ref())
}
