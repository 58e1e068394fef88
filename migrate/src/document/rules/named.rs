//! Finds the section that the user has named, and says how to name one.

use super::nodes::{Node, Standing};
use super::{marker, serial, titles};
use crate::refusal::Refusal;

/// Between a heading and one under it. Being punctuation, it need not be typed.
const PATH: &str = " / ";

/// The headings that `wanted` names, none inside another. It is empty for the document's `title`.
pub(super) fn find(
    nodes: &[Node],
    title: Option<&str>,
    wanted: &str,
) -> Result<Vec<usize>, Refusal> {
    let headings: Vec<usize> = (0..nodes.len()).filter(|at| is_heading(nodes, *at)).collect();
    let (typed, bare) = (key(wanted), key(unnumbered(wanted)));
    let path = |at: usize, name: fn(&str) -> &str| {
        let parent = nodes[at].parent.map_or("", |parent| nodes[parent].text.as_str());
        key(name(parent)) + &key(name(&nodes[at].text))
    };
    // The closest match wins, so that a number can tell two headings of the same words apart.
    let ways: [&dyn Fn(usize) -> bool; 5] = [
        &|at| key(&nodes[at].text) == typed,
        &|at| key(unnumbered(&nodes[at].text)) == typed,
        &|at| path(at, |text| text) == typed || path(at, unnumbered) == typed,
        &|at| !bare.is_empty() && key(unnumbered(&nodes[at].text)) == bare,
        &|at| key(number(&nodes[at].text)) == typed,
    ];
    for matches in ways.iter().filter(|_| !typed.is_empty()) {
        let mut found: Vec<usize> = headings.iter().copied().filter(|at| matches(*at)).collect();
        // Of a title and a section of the same words, the section is meant.
        let mut next = nodes.len();
        found.reverse();
        found.retain(|at| nodes[*at].end <= std::mem::replace(&mut next, *at));
        found.reverse();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    if title.is_some_and(|title| key(title) == typed) {
        return Ok(Vec::new());
    }
    let texts = headings.iter().map(|at| nodes[*at].text.as_str());
    Err(missing(wanted, title.into_iter().chain(texts)))
}

fn missing<'a>(wanted: &str, headings: impl Iterator<Item = &'a str>) -> Refusal {
    const MOST: usize = 60;
    let (mut names, mut more) = (Vec::new(), 0);
    for name in headings.map(quoted) {
        if names.len() == MOST {
            more += 1;
        } else if !names.contains(&name) {
            names.push(name);
        }
    }
    let help = match (names.join(", "), more) {
        (names, _) if names.is_empty() => "it has no headings, so leave --section out".into(),
        (names, 0) => format!("give --section one of its headings: {names}"),
        (names, more) => format!("give --section one of its headings: {names}, and {more} more"),
    };
    Refusal::new(format!("it has no heading {}", quoted(wanted)), help)
}

/// An outline that is written as a list has short items for headings.
pub(super) fn is_heading(nodes: &[Node], index: usize) -> bool {
    let node = &nodes[index];
    let heads_items = node.is_item()
        && node.depth == 0
        && node.end > index + 1
        && node.text.len() < 50
        && !node.text.ends_with('.')
        && nodes[index + 1..node.end].iter().any(Node::is_item);
    (node.level().is_some() || heads_items)
        && node.standing == Standing::Live
        && !key(&node.text).is_empty()
}

/// What to give `--section` for this heading and no other.
pub(super) fn name(nodes: &[Node], index: usize) -> String {
    let text = &nodes[index].text;
    let own = key(text);
    let mut others = (0..nodes.len()).filter(|at| *at != index && nodes[*at].level().is_some());
    match nodes[index].parent.filter(|_| others.any(|at| key(&nodes[at].text) == own)) {
        Some(parent) => quoted(&format!("{}{PATH}{text}", nodes[parent].text)),
        None => quoted(text),
    }
}

/// Quotes inside it are left out, so that it can be pasted into a shell.
pub(super) fn quoted(heading: &str) -> String {
    format!("\"{}\"", titles::shortened(heading, 200).replace(['"', '`', '$', '\\', '!'], ""))
}

fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn unnumbered(heading: &str) -> &str {
    let heading = heading.trim_start_matches(['#', ' ']);
    let rest = marker::without_number(heading);
    if rest.len() < heading.len() {
        return rest;
    }
    let coded = serial::of(heading).map(|serial| serial.rest);
    let bare = heading.split_once(' ').filter(|(number, _)| number.parse::<u8>().is_ok());
    coded.or(bare.map(|(_, rest)| rest)).unwrap_or(heading)
}

/// `4.2` in `4.2 Rinsing`, and `T-01:` in `T-01: Drawer stuck`.
fn number(heading: &str) -> &str {
    &heading[..heading.len() - unnumbered(heading).len()]
}
