use cuddler::format::Formatter;
use cuddler_tests::files::{self, as_powershell, rich_on_disk, tree};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use serde_json::Value;

use crate::assert_contains;
use crate::check::check;
use crate::random::seeded;

pub(crate) fn formatter() -> Formatter {
    Formatter::default()
}

#[test]
fn any_encoding_gets_the_same_verdict_and_becomes_canonical() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        as_powershell,
    ];
    for encode in encodings {
        let (_out, root) = rich_on_disk();
        let clean = tree(&root);
        for path in clean.keys().filter(|path| path.ends_with(".json")).map(|path| root.join(path))
        {
            files::write(&path, encode(&files::text(&path)));
        }
        assert_eq!(check(&root).diagnostics(), []);
        assert_eq!(formatter().format_paths([&root]).unwrap().changed().len(), clean.len() - 1);
        assert_eq!(tree(&root), clean);
    }
}

#[test]
fn unknown_keys_spellings_and_empty_values_are_kept() {
    let input = r#"{"z":null,"questions":[{"y":{"b":[],"a":{}},"title":"\ud800\/\u00e9\u001F","questionId":[19.00,9007199254740993,1e400,-0]}],"title":""}"#;
    let output = formatter().format("a.process.json", input.as_bytes()).unwrap();
    let expected = r#"{"title":"","questions":[{"questionId":[19.00,9007199254740993,1e400,-0],"title":"\ud800/é\u001f","y":{"b":[],"a":{}}}],"z":null}"#;
    assert_eq!(output.split_whitespace().collect::<String>(), expected);
}

#[test]
#[cfg(unix)]
fn a_folder_keeps_its_links_permissions_and_other_files() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (out, root) = rich_on_disk();
    let at = |path: &str| out.path().join(path);
    for path in [
        "ops/package.json",
        "ops/feed.json",
        "ops/a.process.json",
        "outside/real.json",
        "outside/c.process.json",
    ] {
        files::write(at(path), "{\"a\":1}");
    }
    files::write(at("ops/0.process.json"), "{\"a\":1,}");
    fs::set_permissions(at("ops/a.process.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(at("outside/real.json"), at("ops/b.process.json")).unwrap();
    symlink(at("outside"), at("ops/linked")).unwrap();

    let report = formatter().format_paths([&root]).unwrap();
    assert_eq!(report.changed(), [at("ops/a.process.json"), at("ops/b.process.json")]);
    assert_contains(&report.errors()[0], &["0.process.json:1:7", "trailing comma"]);
    assert_eq!(files::text(at("ops/0.process.json")), "{\"a\":1,}");
    assert_eq!(at("ops/a.process.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(
        at("ops/b.process.json").is_symlink()
            && files::text(at("outside/real.json")).ends_with("1\n}\n")
    );
}

/// JSON text with odd spellings, and with keys that the schema knows.
fn json_text() -> impl Strategy<Value = String> {
    let number = r"-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,3})?([eE][+-]?[0-9]{1,2})?";
    let string = r#""([a-z é🙂/]|\\[nt"\\/]|\\u00[0-7][0-9a-fA-F]|\\ud83d\\ude42){0,6}""#;
    prop_oneof![number, string, "true|false|null"].prop_recursive(5, 40, 5, |inner| {
        let members =
            btree_map("title|questions|routing|default|questionId|x|y", inner.clone(), 0..5);
        let object = |members: std::collections::BTreeMap<String, String>| {
            format!(
                "{{{}}}",
                members
                    .iter()
                    .map(|(k, v)| format!("\"{k}\" :\t{v}"))
                    .collect::<Vec<_>>()
                    .join(",\r\n")
            )
        };
        prop_oneof![
            vec(inner, 0..4).prop_map(|items| format!("[ {}]", items.join(","))),
            members.prop_map(object)
        ]
    })
}

fn numbers(text: &str) -> Vec<&str> {
    let tokens = text.split([' ', '\t', '\r', '\n', ',', '[', ']', '{', '}']);
    let mut numbers: Vec<&str> = tokens
        .filter(|token| {
            token.parse::<f64>().is_ok() && token.contains(|c: char| c.is_ascii_digit())
        })
        .collect();
    numbers.sort_unstable();
    numbers
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn formatting_keeps_the_value_and_the_spellings_and_is_idempotent(input in json_text()) {
        let formatter = formatter();
        let once = formatter.format("a.process.json", input.as_bytes()).unwrap();
        prop_assert_eq!(serde_json::from_str::<Value>(&once).unwrap(), serde_json::from_str::<Value>(&input).unwrap());
        // An escape in a string can turn into a separator, and so into one more token.
        let mut after = numbers(&once).into_iter();
        prop_assert!(numbers(&input).iter().all(|number| after.any(|other| other == *number)));
        prop_assert_eq!(formatter.format("a.process.json", once.as_bytes()).unwrap(), once);
    }
}

#[test]
fn a_report_displays_its_diff_and_its_errors() {
    let (_out, root) = rich_on_disk();
    files::replace_in(root.join("catalog.manifest.json"), "\"id\": ", "\"id\":");
    files::write(root.join("plugin.manifest.json"), "{,}");
    let report = formatter().check_paths([&root]).unwrap();
    assert_contains(
        report,
        &["+  \"id\": \"ops\"", "cannot be formatted", "1 not canonical, 1 failed"],
    );
}
