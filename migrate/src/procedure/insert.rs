//! Adds questions to a procedure whose items already name each other by index.

use cuddler::__meaning::Logic;

use super::{Ask, Item, Name, Requirement, Target};

/// The items with the questions of `added` each ahead of its own, and the new index at which each
/// old item starts. Whatever led to an item leads to the first of the questions before it.
pub(crate) fn ahead(items: Vec<Item>, added: Vec<Vec<Ask>>) -> (Vec<Item>, Vec<usize>) {
    let mut starts = vec![0];
    for asks in &added {
        starts.push(starts[starts.len() - 1] + asks.len() + 1);
    }
    let own = |index: usize| starts[index + 1] - 1;
    let mut all = Vec::new();
    for (mut item, asks) in items.into_iter().zip(added) {
        for target in item.jumps.iter_mut().map(|jump| &mut jump.to).chain([&mut item.then]) {
            if let Target::Item(index) | Target::Ahead(index) = target {
                *index = starts[*index];
            }
        }
        let of_step = item.heading.iter_mut().flat_map(|heading| &mut heading.only_if);
        for condition in item.only_if.iter_mut().chain(of_step) {
            renumber(condition, &own);
        }
        if let Some(Ask { name: Name::Applies(index), .. }) = &mut item.ask {
            *index = own(*index);
        }
        for ask in asks {
            all.push(Item {
                passage: item.passage,
                heading: item.heading.take(),
                passages: std::mem::take(&mut item.passages),
                only_if: item.only_if.clone(),
                ..Item::asking(item.place.clone(), ask)
            });
        }
        all.push(item);
    }
    (all, starts)
}

fn renumber(condition: &mut Logic<Requirement>, new: &impl Fn(usize) -> usize) {
    match condition {
        Logic::Test { test, .. } => test.item = new(test.item),
        Logic::All(parts) | Logic::Any(parts) => {
            parts.iter_mut().for_each(|part| renumber(part, new));
        }
    }
}
