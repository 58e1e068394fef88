//! Each shortcut that makes `check` and `fmt` quick, against the general way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use cuddler::Schemas;
use cuddler::check::Checker;
use cuddler::format::Formatter;
use cuddler::prelude::*;
use cuddler_tests::files::{self, rich_on_disk, scratch, tree};
use cuddler_tests::outside::checkout;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::random::seeded;

/// Values on both sides of every constraint in the schemas.
const VALUES: &str = r#"null true false 0 1 -1 1.5 2.0 1e2 1e400 0.99999999999999999999 [] [""] ["a"] [{}] {}
    "" "\n" "\u0061" "a\n" "A" "a-" "a_1" "\ud800" "1.0.0" "01.0.0" "markdown" "user" "select-one" "date"
    "2024-02-29" "2023-02-29" "2026-01-01T00:00:00Z" "2026-01-01T24:00:00Z" "a:b" "%" "a/.process.json"
    "../a.process.json" ".../script.ps1" "a//workflow.manifest.json" "./plugin.manifest.json"
    {"complete":true} {"complete":false} {"complete":true,"nextQuestionId":"a"} [{"value":"a","label":"a"}]"#;

/// A file of each kind. The values are spelled out later, as `Value` cannot hold them all.
static FILES: LazyLock<BTreeMap<String, Value>> = LazyLock::new(|| {
    let (out, root) = rich_on_disk();
    let feed = Feed::at(out.path().join("feed")).author("A").tags(["t"]).installation_summary("S");
    files::replace_in(root.join("plugin.manifest.json"), "1e400", "1");
    feed.publish(&Catalog::load(root).unwrap()).unwrap();
    let names = [
        "catalog.manifest",
        "intake/workflow.manifest",
        "intake/triage.process",
        "plugin.manifest",
    ];
    let paths =
        names.map(|name| format!("ops/{name}.json")).into_iter().chain(["feed/feed.json".into()]);
    paths
        .map(|path| (path.rsplit('/').next().unwrap().into(), files::json(out.path().join(&path))))
        .collect()
});

/// The pointer of every value, and of every key that an object might have but lacks.
fn places(value: &Value, pointer: &str, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, item)| (n.to_string(), item)).collect()
        }
        _ => Vec::new(),
    };
    let absent: &[&str] = match pointer.rsplit('/').next() {
        _ if !value.is_object() => &[],
        Some("when") => &["x", "equals", "includes", "greaterThan", "atMost"],
        _ if pointer.is_empty() => &["x", "format", "skillManifestPath", "workflowBundlePath"],
        _ if pointer.contains("routing") => &["x", "complete", "nextQuestionId"],
        _ if value.get("answerType").is_some() => &["x", "options"],
        _ => &["x"],
    };
    found.extend(absent.iter().map(|key| format!("{pointer}/{key}")));
    for (key, child) in children {
        found.push(format!("{pointer}/{key}"));
        places(child, &format!("{pointer}/{key}"), found);
    }
}

fn all_places(file: &Value) -> Vec<String> {
    let mut found = Vec::new();
    places(file, "", &mut found);
    found
}

/// The file with each value put at its place. `None` removes the member.
fn changed(file: &Value, changes: &[(&str, Option<&str>)]) -> String {
    let mut file = file.clone();
    for (n, (place, value)) in changes.iter().enumerate() {
        let (parent, key) = place.rsplit_once('/').unwrap();
        match (file.pointer_mut(parent), value) {
            (Some(Value::Object(members)), None) => drop(members.remove(key)),
            (Some(Value::Object(members)), _) => {
                drop(members.insert(key.into(), format!("@{n}").into()))
            }
            (Some(Value::Array(items)), _) => {
                items[key.parse::<usize>().unwrap()] = format!("@{n}").into()
            }
            _ => {}
        }
    }
    let spell = |text: String, (n, change): (usize, &(&str, Option<&str>))| {
        text.replace(&format!("\"@{n}\""), change.1.unwrap_or("null"))
    };
    changes.iter().enumerate().fold(file.to_string(), spell)
}

/// Built in, our schemas are generated code. From a folder, they go to the `jsonschema` crate alone.
fn assert_same_verdicts(name: &str, texts: impl IntoIterator<Item = String>) {
    static GENERAL: LazyLock<Checker> = LazyLock::new(|| {
        Checker::new(&Schemas::from_folder(checkout().join("schemas/v1.0.0")).unwrap())
    });
    let out = scratch();
    let path = out.path().join(name);
    for text in texts {
        std::fs::write(&path, &text).unwrap();
        let [quick, general] =
            [&Checker::default(), &GENERAL].map(|checker| checker.check_paths([&path]).unwrap());
        assert_eq!(quick.diagnostics(), general.diagnostics(), "{text}");
    }
}

#[test]
fn the_validators_agree_on_every_value_in_every_kind_of_place() {
    for (name, file) in FILES.iter() {
        let (places, mut seen) = (all_places(file), BTreeSet::new());
        let places = places.iter().filter(|place| seen.insert(place.replace(char::is_numeric, "")));
        let values = || VALUES.split_whitespace().map(Some).chain([None]);
        let texts =
            places.flat_map(|place| values().map(move |value| changed(file, &[(place, value)])));
        assert_same_verdicts(name, texts);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_validators_agree_after_several_changes(
        file in any::<Index>(),
        changes in vec((any::<Index>(), proptest::option::of(select(Vec::from_iter(VALUES.split_whitespace())))), 1..3),
    ) {
        let (name, file) = FILES.iter().nth(file.index(FILES.len())).unwrap();
        let places = all_places(file);
        let mut changes: Vec<_> = changes.iter().map(|(place, value)| (place.get(&places).as_str(), *value)).collect();
        // Deeper places first, while they are still there.
        changes.sort_by_key(|change| std::cmp::Reverse(change.0.len()));
        assert_same_verdicts(name, [changed(file, &changes)]);
    }

    #[test]
    fn a_file_passes_for_canonical_only_if_formatting_keeps_it(at in any::<Index>(), edit in 0..6) {
        let (_out, root) = rich_on_disk();
        let path = root.join("intake/triage.process.json");
        let text = files::text(&path);
        let mut lines: Vec<String> = text.split_inclusive('\n').map(Into::into).collect();
        let line = at.index(lines.len() - 1);
        match edit {
            0 => lines.swap(line, line + 1),
            1 => lines[line].insert(0, ' '),
            2 => drop(lines[line].pop()),
            3 => lines[line] = lines[line].replacen('e', "\\u0065", 1),
            4 => lines[line] = lines[line].replacen("\\n", "\\/", 1),
            _ => lines[line] = lines[line].replacen("\\n", "\\u001f", 1),
        }
        let (text, formatter) = (lines.concat(), Formatter::default());
        files::write(&path, &text);
        let report = formatter.check_paths([&root]).unwrap();
        let is_kept = formatter.format("triage.process.json", text.as_bytes()).is_ok_and(|new| new == text);
        prop_assert_eq!(report.changed().is_empty() && report.errors().is_empty(), is_kept);
        prop_assert_eq!(&tree(&root)["intake/triage.process.json"], text.as_bytes());
    }

    #[test]
    fn a_key_is_refused_exactly_when_it_repeats(keys in vec(("[ab\n/]{0,4}", any::<bool>()), 0..12)) {
        let member = |(key, is_escaped): &(String, bool)| {
            let escaped: String = key.bytes().map(|byte| format!("\\u{byte:04x}")).collect();
            let key = if *is_escaped { format!("\"{escaped}\"") } else { Value::from(&**key).to_string() };
            format!("{key}: {}", if *is_escaped { "1" } else { r#"{"a": [], "b": 2}"# })
        };
        let text = format!("{{{}}}", Vec::from_iter(keys.iter().map(member)).join(","));
        let repeats = BTreeSet::from_iter(keys.iter().map(|key| &key.0)).len() < keys.len();
        prop_assert_eq!(Formatter::default().format("x.json", text.as_bytes()).is_err(), repeats);
    }
}
