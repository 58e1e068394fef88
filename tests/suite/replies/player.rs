//! Someone who goes through a workflow twice, and replies to each question as they did before.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use cuddler::__meaning::flow;
use cuddler::prelude::*;
use cuddler::run::Session;
use serde_json::{Value, json};

/// What a change of wording adds to a text. It is still the same question to the player.
pub(super) const REWORDED: &str = ", reworded";
/// A run that is longer than this is taken never to end.
const MOST_REPLIES: usize = 80;

/// A question as the player knows it: by what they read, never by an id or a key.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Asked {
    step: String,
    title: String,
}

#[derive(Debug, Clone)]
struct Reply {
    value: Value,
    /// For a reply by label, the label of each option that they chose.
    labels: HashMap<String, String>,
}

/// Plays `old` with random replies and `new` with the same, and says what came out otherwise.
pub(super) fn other_result(old: &Workflow, new: &Workflow, seed: usize) -> Option<String> {
    let (mut session, mut replies) = (Session::new(old), HashMap::<_, Vec<Reply>>::new());
    for _ in 0..MOST_REPLIES {
        let Some((step, question)) = session.current() else { break };
        // Only gates that go round in a circle are asked.
        if question.gate().is_some() {
            return None;
        }
        let earlier = replies.entry(asked(step, question)).or_default();
        let reply = invent(question, (seed, asked(step, question), earlier.len()));
        give(&mut session, question, reply.value.clone()).unwrap();
        earlier.push(reply);
    }
    if session.current().is_some() {
        return None;
    }
    let (before, known) = (session.outputs(), known(old));

    let (mut session, mut times) = (Session::new(new), HashMap::<_, usize>::new());
    let mut has_met_a_new_fork = false;
    while let Some((step, question)) = session.current() {
        let asked = asked(step, question);
        let time = *times.entry(asked.clone()).and_modify(|time| *time += 1).or_default();
        // A new question may offer a way back, and whoever takes it gives other replies.
        if (time > 0 && has_met_a_new_fork) || time > MOST_REPLIES {
            return None;
        }
        let value = match replies.get(&asked).and_then(|replies| replies.get(time)) {
            Some(reply) => understand(question, reply),
            None if known.questions.contains(&asked) => {
                return Some(format!("{asked:?} is asked, and was not after {replies:?}"));
            }
            None => {
                has_met_a_new_fork |= !question.routes().is_empty();
                invent(question, (seed, asked, time)).value
            }
        };
        if let Err(refusal) = give(&mut session, question, value) {
            return Some(refusal.to_string());
        }
    }
    let after = session.outputs();
    let differs = |(step, key): &&(String, String)| before[step][key] != after[step][key];
    let (step, key) = known.outputs.iter().find(differs)?;
    Some(format!("{step}/{key} differs in {before} and {after}"))
}

fn asked(step: &Step, question: &Question) -> Asked {
    Asked { step: step.title().into(), title: question.title().replace(REWORDED, "") }
}

/// What some run of a workflow could ask and record.
#[derive(Default)]
struct Known {
    questions: HashSet<Asked>,
    outputs: Vec<(String, String)>,
}

fn known(workflow: &Workflow) -> Known {
    let mut known = Known::default();
    for step in workflow.steps() {
        for question in ever_asked(step) {
            known.questions.insert(asked(step, question));
            known.outputs.push((step.id().to_string(), question.output_key().into()));
        }
    }
    known
}

/// The questions that some path puts to a person.
pub(super) fn ever_asked(step: &Step) -> impl Iterator<Item = &Question> {
    let flow = flow(step);
    let is_asked =
        move |&index: &usize| flow.paths().is_reachable(index) && flow.gate(index).is_none();
    (0..flow.end()).filter(is_asked).map(|index| &step.questions()[index])
}

/// As at the prompt, a fraction for a whole number leaves the question open.
fn give(
    session: &mut Session<'_>,
    question: &Question,
    value: Value,
) -> Result<(), cuddler::Error> {
    if question.is_whole() && value.as_f64().is_some_and(|number| number.fract() != 0.0) {
        return Ok(());
    }
    session.answer(value)
}

fn invent(question: &Question, occasion: impl Hash) -> Reply {
    let mut hasher = DefaultHasher::new();
    occasion.hash(&mut hasher);
    let (is_by_label, roll) = (hasher.finish() & 1 == 0, (hasher.finish() >> 8) as usize);
    let options = question.options();
    let value = match question.answer_type() {
        AnswerType::SelectOne => options[roll % options.len()].value().into(),
        AnswerType::SelectMany => {
            let chosen = options.iter().enumerate().filter(|(index, _)| (roll >> index) & 1 == 1);
            chosen.map(|(_, option)| option.value()).collect()
        }
        AnswerType::Number => json!([0.0, 1.0, 1.5, 2.0, 3.0, 4.0, 50.0, 10_000.0][roll % 8]),
        AnswerType::Percentage => json!([0, 1, 2, 3, 50, 100][roll % 6]),
        AnswerType::Date => format!("{:04}-01-01", roll % 3 * 100).into(),
        _ => format!("v {}", roll % 4).into(),
    };
    let mut labels = HashMap::new();
    for option in options.iter().filter(|_| is_by_label) {
        if meanings(question, option.label()).len() == 1 {
            labels.insert(option.value().into(), option.label().into());
        }
    }
    Reply { value, labels }
}

fn meanings<'a>(question: &'a Question, name: &str) -> Vec<&'a str> {
    let is_named = |text: &str| text.to_lowercase() == name.to_lowercase();
    let options = question.options().iter();
    let named = options.filter(|option| is_named(option.label()) || is_named(option.value()));
    named.map(|option| option.value()).collect()
}

/// Where a label was reworded, the player picks the option by its value.
fn understand(question: &Question, reply: &Reply) -> Value {
    let one = |value: &Value| {
        let label = value.as_str().and_then(|value| reply.labels.get(value));
        match label.map(|label| meanings(question, label)).as_deref() {
            None | Some([]) => value.clone(),
            Some([only]) => json!(only),
            Some(several) => json!({"couldMean": several}),
        }
    };
    match &reply.value {
        Value::Array(values) => values.iter().map(one).collect(),
        value => one(value),
    }
}
