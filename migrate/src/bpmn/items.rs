//! A graph with one thread as the items of a procedure.

use std::collections::HashMap;

use super::form_routes::Prompt;
use super::graph::{Graph, Kind, Vertex, WHICH};
use super::unread::Unread;
use crate::ledger::Ledger;
use crate::markdown_text::escaped;
use crate::procedure::{Ask, Choice, Heading, Item, Name, Passage, Target, Ticks};
use crate::report::Place;

pub(super) fn of(
    mut graph: Graph,
    procedure: usize,
    ledger: &mut Ledger,
    unread: &mut Unread,
) -> Vec<Item> {
    let order = graph.order();
    let (mut firsts, mut count) = (vec![0; graph.vertices.len()], 0);
    for &index in &order {
        firsts[index] = count;
        count += match &graph.vertices[index].kind {
            Kind::Task(prompts) => prompts.len().max(1),
            _ => 1,
        };
    }

    let mut items = Vec::new();
    for &index in &order {
        let (vertex, first) = (&mut graph.vertices[index], items.len());
        ledger.enter(procedure, Some(first));
        let (place, markdown) = (vertex.place.clone(), instructions(vertex, ledger, unread));
        match &mut vertex.kind {
            Kind::Task(prompts) if prompts.is_empty() => {
                items.push(Item::asking(place, Ask::task(&vertex.title, Ticks::Required)));
            }
            Kind::Task(prompts) => {
                items.extend(prompts.drain(..).map(|prompt| prompted(prompt, &place, first)));
            }
            Kind::Choice | Kind::FollowUp => items.push(choice(vertex, &firsts)),
            Kind::Pass | Kind::Join { .. } | Kind::Escape { .. } | Kind::Fork => {
                items.push(Item::at(place));
            }
        }
        if matches!(vertex.kind, Kind::Task(_) | Kind::Choice) {
            items[first].heading =
                Some(Heading::new(title(vertex)).assigned(vertex.assignment.clone()));
        }
        items[first].passages.extend(markdown.map(Passage::Markdown));
        if let (Some(last), Some(target)) = (items.last_mut(), vertex.targets().last()) {
            last.then = Target::Item(firsts[target]);
        }
    }
    if let [.., end] = &mut items[..]
        && !order.iter().any(|&index| graph.vertices[index].asks())
    {
        let mut titles = order.iter().map(|&index| graph.vertices[index].title.as_str());
        let title = titles.find(|title| !title.is_empty()).unwrap_or("Process");
        end.heading = Some(Heading::new(title));
        end.ask = Some(Ask::task(title, Ticks::Required).named(Name::Exact("done".into())));
    }
    items
}

/// `first` is the item of the form's first prompt.
fn prompted(prompt: Prompt, place: &Place, first: usize) -> Item {
    let then = prompt.then.map_or(Target::Next, |to| Target::Item(first + to));
    let mut item = Item { ask: prompt.ask, then, ..Item::at(place.clone()) };
    for jump in prompt.jumps {
        item = item.when(&jump.value, Target::Item(first + jump.to));
    }
    item
}

/// A choice that the model gives no name is called after its answers.
fn title(vertex: &Vertex) -> String {
    if vertex.title != WHICH {
        return vertex.title.clone();
    }
    let labels: Vec<&str> = vertex.exits.iter().take(4).map(|it| it.label.as_str()).collect();
    format!("Choose: {}", labels.join(" / "))
}

fn instructions(vertex: &Vertex, ledger: &mut Ledger, unread: &mut Unread) -> Option<String> {
    let item = |text: String| format!("- {}", escaped(&text).replace('\n', "\n  "));
    let items: Vec<String> =
        vertex.notes.iter().filter_map(|note| note.record(ledger, unread)).map(item).collect();
    let is_shown_elsewhere = matches!(vertex.kind, Kind::Choice | Kind::FollowUp)
        || matches!(&vertex.kind, Kind::Task(prompts) if prompts.is_empty());
    let heading = format!("**{}**", escaped(&vertex.title));
    match (vertex.title.is_empty(), items.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("**On the way**\n\n{}", items.join("\n"))),
        (false, true) => (!is_shown_elsewhere).then_some(heading),
        (false, false) => Some(format!("{heading}\n\n{}", items.join("\n"))),
    }
}

/// Every exit but the last is a jump. `firsts` has the first item of each vertex.
fn choice(vertex: &Vertex, firsts: &[usize]) -> Item {
    let mut item = Item::at(vertex.place.clone());
    let mut options = Choice::from_labels(vertex.exits.iter().map(|exit| &exit.label));
    let mut uses = HashMap::new();
    for (index, (exit, option)) in vertex.exits.iter().zip(&mut options).enumerate() {
        let count = uses.entry(&exit.label).or_insert(0);
        *count += 1;
        if *count > 1 {
            option.label = format!("{} ({count})", exit.label);
        }
        if index + 1 < vertex.exits.len() {
            item = item.when(&option.value, Target::Item(firsts[exit.target]));
        }
    }
    item.ask = Some(Ask::one_of(&vertex.title, options));
    item
}
