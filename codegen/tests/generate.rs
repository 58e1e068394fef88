//! The generator through its public API and its binary.

use std::process::Command;

use cuddler_codegen::Generator;
use serde_json::{Value, json};

fn generate(schema: &Value) -> Result<String, cuddler_codegen::Error> {
    Generator::new().schema("thing.schema.json", &schema.to_string()).generate()
}

fn with_property(property: Value) -> Value {
    json!({"type": "object", "properties": {"a/b": property}})
}

#[test]
fn a_keyword_that_nothing_accounts_for_is_named() {
    for (property, keyword) in [
        (json!({"type": "number", "multipleOf": 2}), "multipleOf"),
        (json!({"type": "string", "format": "email"}), "format"),
        (json!({"type": "string", "minItems": 1}), "minItems"),
        (json!({"type": "string", "enum": ["a"], "pattern": "b"}), "pattern"),
        (json!({"type": "array", "prefixItems": []}), "prefixItems"),
        (json!({"type": "object", "minProperties": 1}), "minProperties"),
        (json!({"type": "object", "if": {"patternProperties": {}}}), "if/patternProperties"),
        (json!({"type": "object", "then": {}}), "then"),
        (json!({"type": ["string", "null"]}), "type"),
        (json!({"$ref": "#", "maxLength": 1}), "maxLength"),
        (json!({"$ref": "elsewhere.json"}), "$ref"),
        (json!({"$ref": "#/properties/a~1b"}), "$ref"),
        (json!({"oneOf": [{"type": "integer"}, {"type": "number"}]}), "oneOf/1"),
        (json!({"x-made-up": 1}), "x-made-up"),
    ] {
        let error = generate(&with_property(property)).unwrap_err();
        assert_eq!(error.pointer(), format!("/properties/a~1b/{keyword}"), "{error}");
    }
    let unused = json!({"$defs": {"spare": {"contains": {}}}});
    assert_eq!(generate(&unused).unwrap_err().pointer(), "/$defs/spare/contains");
}

#[test]
fn fields_keep_the_schemas_order_and_may_be_named_like_keywords() {
    let schema = r#"{"type": "object", "properties": {"zebra": {}, "for-ai": {}, "type": {}}}"#;
    let source = Generator::new().schema("thing.schema.json", schema).generate().unwrap();
    let places =
        ["pub zebra:", "pub for_ai:", "pub key_type:"].map(|field| source.find(field).unwrap());
    assert!(places.is_sorted());
}

#[test]
fn a_reference_can_cross_files() {
    let source = Generator::new()
        .schema("a.schema.json", &with_property(json!({"$ref": "urn:b#/$defs/word"})).to_string())
        .schema(
            "b.schema.json",
            r#"{"$id": "urn:b", "$defs": {"word": {"type": "string", "minLength": 2}}}"#,
        )
        .generate()
        .unwrap();
    assert_eq!(source.matches("b.schema.json#/$defs/word/minLength").count(), 2);
}

#[test]
fn a_replacement_stops_matching_when_its_schema_gains_a_constraint() {
    let replaced = |property| {
        let generator =
            Generator::new().replace(r#"{"type": "number", "minimum": 0}"#, "my::Amount");
        generator
            .schema("a.json", &with_property(property).to_string())
            .generate()
            .unwrap()
            .contains("my::Amount")
    };
    assert!(replaced(json!({"type": "number", "minimum": 0, "title": "Amount"})));
    assert!(!replaced(json!({"type": "number", "minimum": 0, "maximum": 9})));
}

#[test]
fn no_value_of_a_keyword_panics_it() {
    let values = [
        json!(null),
        json!(false),
        json!(-1),
        json!(""),
        json!([]),
        json!(["a", "A", "a"]),
        json!([{}]),
        json!({"": {}, "_": {}}),
    ];
    let keywords = [
        "$ref",
        "enum",
        "const",
        "properties",
        "items",
        "required",
        "oneOf",
        "if",
        "title",
        "$defs",
        "additionalProperties",
    ];
    for kind in ["object", "string", "array"] {
        for (keyword, value) in keywords.iter().flat_map(|k| values.iter().map(move |v| (*k, v))) {
            let schema = json!({"type": kind, keyword: value});
            if let Err(error) = generate(&schema) {
                assert!(error.to_string().starts_with("thing.schema.json"), "{schema}: {error}");
            }
        }
    }
}

#[test]
fn the_binary_runs_on_a_folder() {
    let run = |folder: &str| {
        Command::new(env!("CARGO_BIN_EXE_cuddler-codegen")).arg(folder).output().unwrap()
    };
    let output = run("../schemas/v1.0.0");
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("pub struct Questionnaire {"));
    assert_eq!(run("src").status.code(), Some(2));
}

#[test]
fn an_acceptor_never_ignores_a_keyword() {
    let mut schema = with_property(json!({"type": "array", "uniqueItems": true}));
    schema["$id"] = "https://example.com/thing.schema.json".into();
    let generator = Generator::new().schema("thing.schema.json", &schema.to_string());
    assert_eq!(
        generator.generate_acceptors().unwrap_err().pointer(),
        "/properties/a~1b/uniqueItems"
    );
}
