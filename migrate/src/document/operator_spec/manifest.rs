//! Checks the keys of a manifest that are publicly known, and reports the others.

use super::package::Package;
use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::source::yaml::Node;

const FAMILY: &str = "operatorspec.io/";
const VERSION: &str = "operatorspec.io/v0.1";
const PROFILES: &[&str] = &["draft", "valid", "portable", "auditable"];
const ROLES: &[&str] = &[
    "operatorGuide",
    "workflowGuide",
    "agentSetup",
    "status",
    "memory",
    "tasks",
    "issues",
    "decisions",
    "evidence",
    "handoff",
];
const EVENT_KEYS: &[&str] =
    &["id", "time", "actor", "type", "summary", "target", "evidence", "decision", "risk"];
const EVENT_TYPES: &[&str] = &[
    "observation",
    "operator-approval",
    "operator-rejection",
    "agent-output",
    "tool-run",
    "source-captured",
    "checkpoint-completed",
    "escalation",
    "handoff-ready",
    "handoff-blocked",
];
const DECISIONS: &[&str] = &["approved", "rejected", "escalated", "waived", "none"];

/// The key that holds the version is not publicly known, so it is found by its value.
fn version(root: &Node) -> Option<&Node> {
    let is_version = |value: &&Node| value.text().is_some_and(|text| text.starts_with(FAMILY));
    root.entries().map(|(_, value)| value).find(is_version)
}

pub(super) fn check_version(root: &Node, ledger: &mut Ledger) -> Result<(), Refusal> {
    match version(root).and_then(|node| Some((node.text()?, node.place()))) {
        None => ledger.warn(format!("it declares no version, and is read as {VERSION}")),
        Some((VERSION, _)) => {}
        Some((other, place)) => {
            let cause = format!("its version is {other}, and we read {VERSION}");
            return Err(Refusal::new(cause, "import its workflow guide as Markdown").at(place));
        }
    }
    Ok(())
}

/// Notes every key in the ledger, and warns of values and claims that do not hold.
pub(super) fn account(root: &Node, package: &Package, ledger: &mut Ledger) {
    let mut top = vec!["metadata", "state", "evidenceEvents"];
    let is_version = |value: &Node| version(root).is_some_and(|found| std::ptr::eq(found, value));
    top.extend(root.entries().find(|(_, value)| is_version(value)).and_then(|(key, _)| key.text()));
    note_keys(root, "", &top, ledger);
    for (path, known) in [
        ("metadata", &["name", "title", "description", "owner", "visibility", "conformance"][..]),
        ("metadata.conformance", &["profile", "checkedAt", "checkedBy"]),
        ("state", &["files"]),
        ("state.files", ROLES),
    ] {
        if let Some(node) = root.get(path) {
            note_keys(node, &format!("{path}."), known, ledger);
        }
    }
    let events = root.get("evidenceEvents").map(Node::items).unwrap_or_default();
    for (index, event) in events.iter().enumerate() {
        note_keys(event, &format!("evidenceEvents[{index}]."), EVENT_KEYS, ledger);
        one_of(event, "type", EVENT_TYPES, ledger);
        one_of(event, "decision", DECISIONS, ledger);
    }

    let mut lacks = Vec::new();
    for role in ROLES {
        let name = root.get(&format!("state.files.{role}")).and_then(Node::text);
        match name.map(|name| (name, package.find(name))) {
            Some((_, Ok(_))) => continue,
            Some((name, Err(fault))) => ledger.warn(format!("the {role} file `{name}` {fault}")),
            None => {}
        }
        lacks.push(format!("the {role} file"));
    }
    let profile = profile(root, ledger);
    if profile == Some("auditable") && events.is_empty() {
        lacks.push("evidence events".into());
    }
    if let Some(claim @ ("portable" | "auditable")) = profile.filter(|_| !lacks.is_empty()) {
        ledger
            .warn(format!("its claim to be {claim} does not hold: it lacks {}", lacks.join(", ")));
    }
}

/// The profile that it claims, with a warning if that is missing or unknown.
fn profile<'a>(root: &'a Node, ledger: &mut Ledger) -> Option<&'a str> {
    const PATH: &str = "metadata.conformance.profile";
    if root.get(PATH).and_then(Node::text).is_some() {
        return one_of(root, PATH, PROFILES, ledger);
    }
    let nearest = [PATH, "metadata.conformance", "metadata"].iter().find_map(|path| root.get(path));
    ledger.warn(format!(
        "{}: the required `{PATH}` is missing; set it to one of {}",
        nearest.unwrap_or(root).place(),
        PROFILES.join(", ")
    ));
    None
}

fn note_keys(mapping: &Node, prefix: &str, known: &[&str], ledger: &mut Ledger) {
    for (key, _) in mapping.entries() {
        let name = key.text().unwrap_or("?");
        let path = format!("{prefix}{}", excerpt(name));
        if known.contains(&name) {
            ledger.mapped(key.place(), &path);
        } else {
            ledger.approximated(key.place(), &path, "an unknown key, kept as text");
        }
    }
}

/// The value at `path`, with a warning if it is there but is none of `allowed`.
fn one_of<'a>(
    parent: &'a Node,
    path: &str,
    allowed: &[&str],
    ledger: &mut Ledger,
) -> Option<&'a str> {
    let node = parent.get(path)?;
    let value = node.text().unwrap_or_default();
    if !allowed.contains(&value) {
        let (place, value, allowed) = (node.place(), excerpt(value), allowed.join(", "));
        ledger.warn(format!("{place}: `{path}` is `{value}`, which is not one of {allowed}"));
    }
    Some(value)
}

/// Aliases can repeat a long value many times.
fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}
