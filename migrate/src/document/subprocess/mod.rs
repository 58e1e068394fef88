//! Subprocess catalogues: a tree of `<portfolio>/subprocesses/<mode>/<id>.md`.

mod acceptance;

use std::path::Path;

use self::acceptance::Acceptance;
use super::markdown;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::{Procedure, name_all};
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::{Source, extension, yaml};

const FOLDER: &str = "subprocesses";
const KEYS: [&str; 5] = ["subprocess", "portfolio", "modes", "monitor", "status"];

pub(crate) fn is_index(path: &Path) -> bool {
    name_above(path, 0).is_some_and(|name| name.eq_ignore_ascii_case("README.md"))
        && name_above(path, 1).is_some_and(|name| name == FOLDER)
}

pub(crate) struct Subprocess;

impl Reader for Subprocess {
    fn extensions(&self) -> &'static [&'static str] {
        &["md"]
    }

    fn recognises(&self, source: &Source) -> bool {
        is_definition(source)
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        procedures(source, options, ledger)
    }
}

fn is_definition(source: &Source) -> bool {
    let path = &source.path;
    let is_in_tree = || {
        name_above(path, 2).is_some_and(|name| name == FOLDER)
            && matches!(name_above(path, 1).as_deref(), Some("dispatch" | "interactive"))
    };
    let declares_itself = || {
        let start = String::from_utf8_lossy(&source.bytes[..source.bytes.len().min(4096)]);
        markdown::FrontMatter::of(start.trim_start_matches('\u{feff}')).is_some_and(|front| {
            ["\nsubprocess:", "\nportfolio:"].iter().all(|key| front.keys.contains(key))
        })
    };
    extension(path) == "md" && (is_in_tree() || declares_itself())
}

fn procedures(
    source: &Source,
    options: &Options,
    ledger: &mut Ledger,
) -> Result<Vec<Procedure>, Refusal> {
    let (path, text) = (&source.path, source.text(ledger)?);
    let front = markdown::FrontMatter::of(&text).ok_or_else(|| {
        let help = format!("start it with `---`, the keys {}, and `---`", KEYS.join(", "));
        Refusal::new("the definition has no front matter", help).at(Place::Line { line: 1 })
    })?;
    let keys = yaml::parse(front.keys)?;
    check_mode(&keys, &name_above(path, 1).unwrap_or_default())?;
    for (key, _) in keys.entries() {
        if let Some(name) = key.text().filter(|name| !KEYS.contains(name)) {
            ledger.approximated(key.place(), name, "an unknown key, kept as text");
        }
    }
    let is_in_tree = name_above(path, 2).is_some_and(|name| name == FOLDER);
    let stem = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
    let id = name(&keys, "subprocess", stem.filter(|_| is_in_tree), ledger);
    let portfolio = name(&keys, "portfolio", name_above(path, 3).filter(|_| is_in_tree), ledger);

    let mut outline = markdown::outline(&text, ledger)?;
    let acceptance = Acceptance::take(&mut outline, &text);
    let mut procedures = super::procedures(source, outline, options, ledger)?;
    name_all(&mut procedures, id.as_deref());
    procedures.iter_mut().for_each(|procedure| procedure.catalog.clone_from(&portfolio));
    match (acceptance, procedures.iter_mut().enumerate().next_back()) {
        (Some(acceptance), Some((index, last))) => acceptance.add_to(last, index, ledger),
        _ => ledger.warn("it has no lines under `## Acceptance`, and so no `NEGATIVE:` line"),
    }
    Ok(procedures)
}

/// The folders are the truth, so the key only counts outside a catalogue.
fn name(
    keys: &yaml::Node,
    key: &str,
    by_path: Option<String>,
    ledger: &mut Ledger,
) -> Option<String> {
    let declared = keys.get(key).and_then(yaml::Node::text);
    match (declared, &by_path) {
        (None, _) => ledger.warn(format!("its front matter has no `{key}`")),
        (Some(declared), Some(real)) if declared != real => ledger
            .warn(format!("`{key}` is `{declared}`, but its path says `{real}`, which is used")),
        _ => {}
    }
    by_path.or(declared.map(Into::into))
}

fn check_mode(keys: &yaml::Node, folder: &str) -> Result<(), Refusal> {
    let refuse = |key, cause: &str, help: &str| {
        let place = keys.get(key).map_or(Place::Line { line: 1 }, yaml::Node::place);
        Err(Refusal::new(cause, help).at(place))
    };
    let mode = keys.get("modes").and_then(|modes| match modes.items() {
        [only] => only.text(),
        _ => modes.text(),
    });
    let Some(mode @ ("dispatch" | "interactive")) = mode else {
        let cause = "`modes` is not the single value `dispatch` or `interactive`";
        return refuse("modes", cause, "give it the name of the definition's folder");
    };
    if mode != folder {
        let cause = format!("`modes` is `{mode}`, but the definition is in the folder `{folder}`");
        return refuse(
            "modes",
            &cause,
            &format!("move it to `{FOLDER}/{mode}`, or correct `modes`"),
        );
    }
    match (mode, keys.get("monitor").map(yaml::Node::text)) {
        ("dispatch", Some(Some("yes" | "no"))) | ("interactive", None) => Ok(()),
        ("dispatch", _) => refuse(
            "monitor",
            "a dispatch definition needs `monitor`, as `yes` or `no`",
            "write `monitor: yes` or `monitor: no`",
        ),
        _ => refuse("monitor", "only a dispatch definition has `monitor`", "remove it"),
    }
}

/// The name of the file, or of a folder so many levels above it.
fn name_above(path: &Path, levels: usize) -> Option<String> {
    // The file may be named from inside its own folder.
    let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
    let path = folder.join(path.file_name()?);
    Some(path.ancestors().nth(levels)?.file_name()?.to_string_lossy().into_owned())
}
