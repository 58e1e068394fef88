//! A graph with one thread as the items of a procedure.

use std::collections::HashMap;

use super::graph::{Graph, Kind, Vertex, WHICH};
use crate::ledger::Ledger;
use crate::markdown_text::escaped;
use crate::procedure::{Ask, Choice, Heading, Item, Name, Passage, Target, Ticks};

pub(super) fn of(graph: &Graph, procedure: usize, ledger: &mut Ledger) -> Vec<Item> {
    let order = graph.order();
    let (mut firsts, mut count) = (vec![0; graph.vertices.len()], 0);
    for &index in &order {
        firsts[index] = count;
        count += match &graph.vertices[index].kind {
            Kind::Task(fields) => fields.len().max(1),
            _ => 1,
        };
    }

    let mut items = Vec::new();
    for vertex in order.iter().map(|&index| &graph.vertices[index]) {
        let first = items.len();
        ledger.enter(procedure, Some(first));
        let asking = |ask| Item::asking(vertex.place.clone(), ask);
        match &vertex.kind {
            Kind::Task(fields) if fields.is_empty() => {
                items.push(asking(Ask::task(&vertex.title, Ticks::Required)));
            }
            Kind::Task(fields) => items.extend(fields.iter().map(|field| asking(field.ask()))),
            Kind::Choice | Kind::FollowUp => items.push(choice(vertex, &firsts)),
            Kind::Pass | Kind::Join | Kind::Terminate | Kind::Fork => {
                items.push(Item::at(vertex.place.clone()));
            }
        }
        if matches!(vertex.kind, Kind::Task(_) | Kind::Choice) {
            items[first].heading = Some(Heading::new(title(vertex)));
        }
        items[first].passages.extend(instructions(vertex, ledger).map(Passage::Markdown));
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

/// A choice that the model gives no name is called after its answers.
fn title(vertex: &Vertex) -> String {
    if vertex.title != WHICH {
        return vertex.title.clone();
    }
    let labels: Vec<&str> = vertex.exits.iter().take(4).map(|it| it.label.as_str()).collect();
    format!("Choose: {}", labels.join(" / "))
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
