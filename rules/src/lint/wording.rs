//! The sentences for each fault: what is wrong, and how to fix it.

use super::{DeadCause, Fault, GateFlaw, Part};
use crate::suggest::quoted;

impl Fault {
    /// What is wrong.
    pub fn message(&self) -> String {
        match self {
            Self::RepeatedId { part, id } => {
                let plural = match part {
                    Part::Workflow => "workflows",
                    Part::Step => "steps",
                    Part::Question => "questions",
                };
                format!("two {plural} have the id {}", quoted(id))
            }
            Self::IntegerVersion { .. } => "the version is an integer".into(),
            Self::WindowsName { cause } => cause.clone(),
            Self::CaseCollision { name, other } => {
                format!("`{name}` and `{other}` are one name on Windows and macOS")
            }
            Self::SharedPath { path } => format!("two different files have the path `{path}`"),
            Self::FileAsFolder { file, path } => {
                format!("`{file}` is a file, so it cannot hold `{path}`")
            }
            Self::SharedAsset { asset, other_workflow, other_step } => format!(
                "this script and that of {} in {} would both be published as {}",
                quoted(other_step),
                quoted(other_workflow),
                quoted(asset)
            ),
            Self::BlankText { what } => format!("{what} is blank"),
            Self::Marker { what, marker } => format!("{what} holds {}", quoted(marker)),

            Self::UnknownEntry { entry, .. } => {
                format!("the entry question {} is not a question of this step", quoted(entry))
            }
            Self::DanglingRoute { question, target, .. } => format!(
                "{} routes to {}, which is not a question of this step",
                quoted(question),
                quoted(target)
            ),
            Self::RepeatedOption { question, value } => {
                format!("`{question}` has two options with the value {value:?}")
            }
            Self::UnfitCondition { question, misfit } => {
                format!("a condition does not fit `{question}`: {}", misfit.cause())
            }
            Self::EmptyRange { question } => {
                format!("a route of `{question}` can never be taken: no answer is in its range")
            }
            Self::ShadowedRoute { question } => format!(
                "a route of `{question}` can never be taken: earlier ones match all its answers"
            ),
            Self::Unreachable { question, followers: 0 } => {
                format!("`{question}` is never asked: no route leads to it")
            }
            Self::Unreachable { question, followers } => format!(
                "`{question}` is never asked: no route leads to it, or to {followers} more after it"
            ),
            Self::NoWayOut { questions } => {
                format!("the loop through {} has no way out", first_few(questions))
            }
            Self::SharedOutputKey { question, key } => {
                format!(
                    "`{question}` would overwrite an earlier answer with the output key `{key}`"
                )
            }
            Self::TwoFollowUps { question } => format!(
                "two follow-ups of the select-many `{question}` can both match, but only the first \
                 would be asked"
            ),
            Self::SkippedFollowUp { question, first, second } => format!(
                "an answer to the select-many `{question}` can match the routes to both `{first}` \
                 and `{second}`, and then `{second}` is not asked"
            ),

            Self::MalformedGate(flaw) => {
                let cause = match flaw {
                    GateFlaw::Unreadable(cause) => &format!("its JSON cannot be read ({cause})"),
                    GateFlaw::NotFirst => "its JSON is not in the first `for-ai` entry",
                    GateFlaw::NotYesNo => "its options are not `yes` and `no`",
                };
                format!("this looks like a gate, but {cause}, so the user will be asked it")
            }
            Self::GateWithoutConditions => "this `only_if` has an empty list of conditions".into(),
            Self::GateOnUnknownStep { step, .. } => {
                format!("this `only_if` names `{step}`, which is not a step of this workflow")
            }
            Self::GateOnLaterStep { step: name } | Self::GateOnLaterQuestion { question: name } => {
                format!("this `only_if` names `{name}`, which does not come before it")
            }
            Self::GateOnUnknownQuestion { step, question, .. } => {
                format!("this `only_if` names `{question}`, which is not a question of `{step}`")
            }
            Self::UnfitGate { question, misfit } => {
                format!("this `only_if` does not fit `{question}`: {}", misfit.cause())
            }
            Self::UnmeetableGate { question } => {
                format!("no answer to `{question}` meets this `only_if`, so it would never run")
            }
            Self::CircleOfGates { questions } => match &questions[..] {
                [only] => format!("the gate `{only}` leads back to itself"),
                _ => format!("the gates {} lead round in a circle", first_few(questions)),
            },
            Self::DeadGate { lost, source, cause } => {
                let effect = match lost {
                    Some(question) => &format!("`{question}` is never asked"),
                    None => "this step can never run",
                };
                match cause {
                    DeadCause::NeverAsked => format!("{effect}: no path asks `{source}`"),
                    DeadCause::LoopsBack => format!(
                        "{effect}: the answer that it needs from `{source}` always leads back, so \
                         it is never the last one"
                    ),
                    DeadCause::Contradiction => format!(
                        "{effect}: no answer to `{source}` meets all the conditions on the way to it"
                    ),
                }
            }
            Self::StaleGate { source } => format!(
                "a later round of its loop can skip `{source}`, and then this `only_if` reads the \
                 answer from an earlier round"
            ),
        }
    }

    /// How to fix it.
    pub fn help(&self) -> String {
        let help = match self {
            Self::UnknownEntry { advice, .. }
            | Self::DanglingRoute { advice, .. }
            | Self::GateOnUnknownStep { advice, .. }
            | Self::GateOnUnknownQuestion { advice, .. } => advice,
            Self::UnfitCondition { misfit, .. } | Self::UnfitGate { misfit, .. } => misfit.help(),
            Self::IntegerVersion { version } => &format!("write it as \"{version}.0.0\""),
            Self::RepeatedId { .. } => "give one of them another id",
            Self::WindowsName { .. } => "choose another name",
            Self::CaseCollision { .. } | Self::SharedPath { .. } | Self::FileAsFolder { .. } => {
                "give one of them another path"
            }
            Self::SharedAsset { .. } => "rename one of the steps or workflows",
            Self::BlankText { .. } => "write something there, or leave it out if it is optional",
            Self::Marker { .. } => {
                "make the decision that it asks for, in the source or here, and only then remove it"
            }
            Self::RepeatedOption { .. } => "give one of them another value",
            Self::EmptyRange { .. } => "correct the bounds",
            Self::ShadowedRoute { .. } => {
                "the first match wins, so remove this route or move it up"
            }
            Self::Unreachable { .. } => "route an answer to it, or remove it",
            Self::NoWayOut { .. } => {
                "route some answer out of the loop, so that the step can be completed"
            }
            Self::SharedOutputKey { .. } => "give one of the questions another output key",
            Self::TwoFollowUps { .. } => {
                "ask one yes/no question for each, or rank them with `Next::goto`"
            }
            Self::SkippedFollowUp { .. } => {
                "ask one yes/no question for each, or put a route for both values first"
            }
            Self::MalformedGate(GateFlaw::Unreadable(_)) => {
                r#"write it like {"onlyIf":{"stepId":"review","questionId":"approved","anyOf":[{"equals":"yes"}]}}"#
            }
            Self::MalformedGate(GateFlaw::NotFirst) => "put that entry first",
            Self::MalformedGate(GateFlaw::NotYesNo) => "make it a select-one of `yes` and `no`",
            Self::GateWithoutConditions => "name at least one answer",
            Self::GateOnLaterStep { .. } => "a step can depend only on an earlier one",
            Self::GateOnLaterQuestion { .. } => "a gate can read only a question that leads to it",
            Self::UnmeetableGate { .. } => "correct the condition",
            Self::CircleOfGates { .. } => "lead back to a question whose answer can change",
            Self::DeadGate { cause, .. } => match cause {
                DeadCause::NeverAsked => "route an answer to that question, or test another",
                DeadCause::LoopsBack => "test an answer that is in its range, and leaves any loop",
                DeadCause::Contradiction => {
                    "all the conditions must hold; for \"either\", list the answers in one of them"
                }
            },
            Self::StaleGate { .. } => {
                "test the answer that leaves the loop too, or the one that leads to that question; in a derive, \
                 make the first question of `optional` a field for that"
            }
        };
        help.into()
    }
}

fn first_few(ids: &[String]) -> String {
    const SHOWN: usize = 4;
    let mut names: Vec<String> = ids.iter().take(SHOWN).map(|id| format!("`{id}`")).collect();
    if ids.len() > SHOWN {
        names.push("…".into());
    }
    names.join(", ")
}
