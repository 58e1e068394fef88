use std::sync::LazyLock;

use cuddler::prelude::*;
use cuddler_schemas::{ALL, INDEX};
use cuddler_tests::files::{scratch, tree};
use jsonschema::Validator;
use proptest::prelude::*;
use serde_json::Value;

use crate::random::{self, seeded};
use crate::{assert_contains, sha256};

/// Fails unless the `jsonschema` crate, asserting formats, accepts `instance`.
#[track_caller]
pub(crate) fn assert_valid(schema_id: &str, instance: &Value) {
    static VALIDATORS: LazyLock<Vec<Validator>> = LazyLock::new(|| {
        let options = jsonschema::options().should_validate_formats(true);
        ALL.iter().map(|s| options.build(&serde_json::from_str(s.text).unwrap()).unwrap()).collect()
    });
    let validator = &VALIDATORS[ALL.iter().position(|schema| schema.id == schema_id).unwrap()];
    if let Err(error) = validator.validate(instance) {
        panic!("{error} at {} in {instance:#}", error.instance_path());
    }
}

#[test]
fn the_index_pins_every_schema() {
    let index: Value = serde_json::from_str(INDEX).unwrap();
    let pinned = ALL
        .iter()
        .map(|s| serde_json::json!({"id": s.id, "path": s.file_name, "sha256": sha256(s.text)}));
    assert_eq!(index["schemas"], Value::from_iter(pinned));
}

#[test]
fn every_schema_is_valid_names_its_standards_and_guides_every_property() {
    for schema in ALL {
        let root: Value = serde_json::from_str(schema.text).unwrap();
        assert!(jsonschema::draft202012::meta::is_valid(&root) && root["$id"] == schema.id);
        assert_contains(&root["$comment"], &["Process Document Role", "Artifact Specification"]);
        let definitions = root["$defs"].as_object().into_iter().flat_map(|all| all.values());
        for object in definitions.chain([&root]) {
            for (name, property) in object["properties"].as_object().into_iter().flatten() {
                let entry = &property["for-ai"][0];
                assert!(
                    ["instruction", "input", "output"].iter().all(|key| entry[key].is_string()),
                    "{name}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_emitted_file_fits_its_schema(draft in random::catalog()) {
        let (out, catalog) = (scratch(), draft.build().unwrap());
        catalog.emit(&out).unwrap();
        Feed::at(&out).categories([catalog.name()]).publish(&catalog).unwrap();
        for (path, bytes) in tree(&out).iter().filter(|(p, _)| p.ends_with(".json") && !p.contains("/.")) {
            let file: Value = serde_json::from_slice(bytes).unwrap();
            let schema = if path == "feed.json" { cuddler_schemas::FEED.id } else { file["$schema"].as_str().unwrap() };
            assert_valid(schema, &file);
        }
        prop_assert_eq!(catalog.clone().into_builder().build().unwrap(), catalog);
    }
}
