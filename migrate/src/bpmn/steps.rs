//! Cuts a graph with one thread into steps, and writes their questions and routes.

use std::collections::HashMap;

use cuddler::builder::{QuestionBuilder, StepBuilder};
use cuddler::{AnswerType, Id, Next, Question, Step};

use super::graph::{END, Graph, Kind, Vertex, WHICH};
use crate::ids::Ids;
use crate::ledger::Ledger;
use crate::markdown_text::escaped;

pub(super) fn of(graph: &Graph, procedure: usize, ledger: &mut Ledger) -> Vec<StepBuilder> {
    let order = graph.order();
    let (asked, mut ids) = (first_asked(graph, &order), Ids::default());
    let build = |members: Vec<usize>| {
        let vertices = || members.iter().map(|member| &graph.vertices[*member]);
        let title = title(graph, &members);
        let id = ids.claim(&title);
        ledger.enter(procedure, Some(&id));
        let notes: Vec<String> = vertices().filter_map(|each| instructions(each, ledger)).collect();
        let step = Step::builder(id).title(title).ask_all(questions(graph, &members, &asked));
        if notes.is_empty() { step } else { step.instructions(notes.join("\n\n")) }
    };
    cut(graph, &order).into_iter().map(build).collect()
}

/// A step may start wherever no exit leaps over a vertex, forwards or backwards.
fn cut(graph: &Graph, order: &[usize]) -> Vec<Vec<usize>> {
    let ranks = graph.ranks(order);
    let mut leaps = vec![0_isize; order.len() + 1];
    for (rank, vertex) in order.iter().enumerate() {
        for target in graph.vertices[*vertex].targets().map(|target| ranks[target]) {
            let (from, to) =
                if target > rank { (rank + 1, target) } else { (target + 1, rank + 1) };
            leaps[from] += 1;
            leaps[to] -= 1;
        }
    }
    let (mut steps, mut pending) = (Vec::<Vec<usize>>::new(), Vec::new());
    let (mut over, mut first) = (0, None::<&Vertex>);
    for (rank, &index) in order.iter().enumerate() {
        let vertex = &graph.vertices[index];
        over += leaps[rank];
        if index == END || (over == 0 && first.is_some()) {
            let opens = first.take().is_some_and(|first| !matches!(first.kind, Kind::FollowUp));
            match steps.last_mut().filter(|_| !opens) {
                Some(step) => step.append(&mut pending),
                None => steps.push(std::mem::take(&mut pending)),
            }
        }
        first = first.or(vertex.asks().then_some(vertex));
        pending.push(index);
    }
    steps
}

/// For each vertex, the first from there on that asks something, or else the end.
fn first_asked(graph: &Graph, order: &[usize]) -> Vec<usize> {
    let mut asked = vec![None; graph.vertices.len()];
    for &start in order {
        let (mut at, mut way) = (start, Vec::new());
        let found = loop {
            if let Some(found) = asked[at] {
                break found;
            }
            way.push(at);
            asked[at] = Some(END);
            match graph.vertices[at].targets().next() {
                Some(next) if !graph.vertices[at].asks() => at = next,
                _ => break at,
            }
        };
        way.into_iter().for_each(|vertex| asked[vertex] = Some(found));
    }
    asked.into_iter().map(|found| found.unwrap_or(END)).collect()
}

/// The first question names a step, unless the model gave that no name.
fn title(graph: &Graph, members: &[usize]) -> String {
    let vertices = || members.iter().map(|member| &graph.vertices[*member]);
    let first = vertices().find(|vertex| vertex.asks());
    match first.or_else(|| vertices().find(|vertex| !vertex.title.is_empty())) {
        Some(vertex) if vertex.title == WHICH => {
            let labels: Vec<&str> =
                vertex.exits.iter().take(4).map(|it| it.label.as_str()).collect();
            format!("Choose: {}", labels.join(" / "))
        }
        Some(vertex) => vertex.title.clone(),
        None => "Process".into(),
    }
}

fn instructions(vertex: &Vertex, ledger: &mut Ledger) -> Option<String> {
    let item = |text: String| format!("- {}", escaped(&text).replace('\n', "\n  "));
    let items: Vec<String> =
        vertex.notes.iter().filter_map(|note| note.record(ledger)).map(item).collect();
    let is_shown_elsewhere = matches!(vertex.kind, Kind::Choice | Kind::FollowUp)
        || matches!(&vertex.kind, Kind::Task(fields) if fields.is_empty());
    let heading = format!("**{}**", escaped(&vertex.title));
    match (vertex.title.is_empty(), items.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("**On the way**\n\n{}", items.join("\n"))),
        (false, true) => (!is_shown_elsewhere).then_some(heading),
        (false, false) => Some(format!("{heading}\n\n{}", items.join("\n"))),
    }
}

fn confirmation(id: Id, title: &str) -> QuestionBuilder {
    Question::of_type(AnswerType::SelectOne, id, title)
        .option("done", "Done")
        .option("not-done", "Not done")
}

fn questions(graph: &Graph, members: &[usize], asked: &[usize]) -> Vec<QuestionBuilder> {
    let mut ids = Ids::default();
    let mut claim = |vertex: &Vertex| match &vertex.kind {
        Kind::Task(fields) if !fields.is_empty() => {
            fields.iter().map(|it| it.id(&mut ids)).collect()
        }
        _ => vec![ids.claim(&vertex.title)],
    };
    let asking = || members.iter().copied().filter(|member| graph.vertices[*member].asks());
    let own: HashMap<usize, Vec<Id>> =
        asking().map(|it| (it, claim(&graph.vertices[it]))).collect();
    let next = |target: usize| {
        let id = own.get(&asked[target]).and_then(|ids| ids.first());
        id.cloned().map_or(Next::Complete, Next::goto)
    };

    let mut questions = Vec::new();
    for member in asking() {
        let (vertex, ids) = (&graph.vertices[member], &own[&member]);
        match &vertex.kind {
            Kind::Task(fields) if fields.is_empty() => {
                questions.push(confirmation(ids[0].clone(), &vertex.title));
            }
            Kind::Task(fields) => {
                questions
                    .extend(fields.iter().zip(ids).map(|(field, id)| field.question(id.clone())));
            }
            _ => questions.push(choice(ids[0].clone(), vertex, next)),
        }
        let onward = next(vertex.targets().last().unwrap_or(END));
        let last = questions.pop().map(|question| question.otherwise(onward));
        questions.extend(last);
    }
    if questions.is_empty() {
        questions.push(confirmation(ids.claim("done"), &title(graph, members)));
    }
    questions
}

/// Every exit but the last gets a route; the last is the default.
fn choice(id: Id, vertex: &Vertex, next: impl Fn(usize) -> Next) -> QuestionBuilder {
    let mut question = Question::of_type(AnswerType::SelectOne, id, &vertex.title);
    let (mut values, mut labels) = (Ids::default(), HashMap::new());
    for (index, exit) in vertex.exits.iter().enumerate() {
        let value = values.claim(&exit.label).to_string();
        let label = match *labels.entry(&exit.label).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => exit.label.clone(),
            uses => format!("{} ({uses})", exit.label),
        };
        question = question.option(&value, label);
        if index + 1 < vertex.exits.len() {
            question = question.when(value.as_str(), next(exit.target));
        }
    }
    question
}
