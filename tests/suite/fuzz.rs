//! Damages a catalog, a feed and a package at random. Set `FUZZ_CASES` for a longer run.

use cuddler::Schemas;
use cuddler::diff::Diff;
use cuddler::prelude::*;
use cuddler_tests::files::{self, rich_on_disk, scratch, tree};
use cuddler_tests::sample;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::check::check;
use crate::format::formatter;
use crate::random::seeded;
use crate::schemas::assert_valid;

const TOKENS: &[&str] = &[
    "null",
    "[]",
    "{}",
    "true",
    "\"\"",
    "\" \"",
    "-0",
    "1e400",
    "7",
    "2.0",
    "\"\\ud800\"",
    "\"é\\u0000\"",
    "\"../x\"",
    "\"seats\"",
    "\"only-if\"",
    "\"date\"",
    "\"select-many\"",
    "\"2027-02-28\"",
    "[\"a\"]",
    "\"con\"",
    "\"<UNRESOLVED\"",
    "\"intake/fix.process.json\"",
];

#[derive(Debug, Clone)]
enum Damage {
    Byte(u8),
    Truncate,
    DeleteLine,
    RepeatLine,
    Value(&'static str),
}

fn apply(bytes: &mut Vec<u8>, at: Index, damage: &Damage) {
    let mut lines: Vec<Vec<u8>> =
        bytes.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
    if lines.is_empty() {
        return;
    }
    let (offset, line) = (at.index(bytes.len()), at.index(lines.len()));
    match damage {
        Damage::Byte(byte) => return bytes[offset] = *byte,
        Damage::Truncate => return bytes.truncate(offset),
        Damage::DeleteLine => drop(lines.remove(line)),
        Damage::RepeatLine => lines.insert(line, lines[line].clone()),
        Damage::Value(token) => {
            let text = String::from_utf8_lossy(&lines[line]).into_owned();
            if let Some((key, value)) =
                text.split_once("\": ").filter(|(_, value)| !value.starts_with(['{', '[']))
            {
                lines[line] =
                    format!("{key}\": {token}{}\n", if value.ends_with(",\n") { "," } else { "" })
                        .into();
            }
        }
    }
    *bytes = lines.concat();
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        2 => any::<u8>().prop_map(Damage::Byte),
        2 => select(&[Damage::Truncate, Damage::DeleteLine, Damage::RepeatLine]),
        10 => select(TOKENS).prop_map(Damage::Value),
    ]
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_CASES").map_or(150, |cases| cases.parse().unwrap())))]

    #[test]
    fn no_damage_makes_a_reader_panic(file in any::<Index>(), damages in vec((any::<Index>(), damage()), 1..4)) {
        let ((out, root), original) = (rich_on_disk(), sample::rich().build().unwrap());
        let package = Feed::at(out.path().join("feed")).publish(&original).unwrap().package().to_owned();
        let all: Vec<_> = tree(&out).into_iter().collect();
        let (path, mut bytes) = file.get(&all).clone();
        damages.iter().for_each(|(at, damage)| apply(&mut bytes, *at, damage));
        files::write(out.path().join(&path), &bytes);

        for report in [check(&out), check(&package)] {
            assert_valid(cuddler_schemas::DIAGNOSTICS.id, &serde_json::from_str(&report.to_json()).unwrap());
            let (shown, annotations) = (report.to_string(), report.to_github());
            let commands = annotations.lines().filter(|line| line.starts_with("::error") || line.starts_with("::warning"));
            prop_assert_eq!(commands.count(), report.diagnostics().len(), "{}", annotations);
            for diagnostic in report.diagnostics() {
                prop_assert!(shown.contains(diagnostic.rule().id()), "{}", shown);
            }
        }
        // The validator on our own tree must agree with itself on serde_json's.
        if let Ok(value) = serde_json::from_slice::<Value>(&bytes) && check(&out).is_valid() && let Some(schema) = value["$schema"].as_str() {
            assert_valid(schema, &value);
        }
        if let Ok(once) = formatter().format(&path, &bytes[..]) {
            prop_assert_eq!(formatter().format(&path, once.as_bytes()).unwrap(), once);
        }
        match Catalog::load(&root) {
            Ok(loaded) => {
                drop(Diff::between(&original, &loaded).to_markdown());
                loaded.workflows().iter().flat_map(Workflow::steps).for_each(|step| drop(step.output_schema()));
                prop_assert!(loaded.into_builder().build().unwrap().emit(scratch().path()).is_ok());
            }
            Err(error) => prop_assert!(!check(&root).is_valid() || error.to_string().contains("without changing it"), "{}", error),
        }
        drop(Feed::at(out.path().join("feed")).publish_paths([&root], &Schemas::default()));
    }
}
