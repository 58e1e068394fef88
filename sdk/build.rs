//! Generates the private wire types, and the quick validators, from the schemas.

use std::path::PathBuf;
use std::process::ExitCode;

use cuddler_codegen::Generator;

const VERSION: &str = r"^(?:0|[1-9][0-9]*)\.(?:0|[1-9][0-9]*)\.(?:0|[1-9][0-9]*)$";
const SEGMENT: &str =
    r"(?:[A-Za-z0-9_-][A-Za-z0-9._-]*|\.[A-Za-z0-9_-][A-Za-z0-9._-]*|\.\.[A-Za-z0-9._-]+)";

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    match generate() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn generate() -> Result<(), Box<dyn std::error::Error>> {
    // The builders enforce these patterns with the same functions. Any other pattern makes the
    // generated code ask for a regex crate, so the build fails until it is listed here.
    let path = |file_name: &str| format!("^(?:{SEGMENT}/)*{file_name}$");
    let mut generator = Generator::new()
        .pattern("^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$", "cuddler_rules::syntax::is_id")
        .pattern("^[A-Za-z][A-Za-z0-9_]*$", "cuddler_rules::syntax::is_output_key")
        .pattern("^[A-Fa-f0-9]{64}$", "cuddler_rules::syntax::is_sha256")
        .pattern(VERSION, "cuddler_rules::syntax::is_version");
    for (file_name, function) in [
        (r"workflow\.manifest\.json", "is_workflow"),
        (r"[A-Za-z0-9._-]*\.process\.json", "is_questionnaire"),
        (r"[A-Za-z0-9._-]*script\.ps1", "is_script"),
        (r"plugin\.manifest\.json", "is_plugin"),
        (r"skill\.manifest\.json", "is_skill"),
        (r"exec\.workflow\.json", "is_exec_workflow"),
    ] {
        generator =
            generator.pattern(&path(file_name), &format!("cuddler_rules::path::{function}"));
    }

    // These keep a number as it was spelled, which `f64` cannot.
    let version = format!(
        r#"{{"anyOf": [{{"type": "string", "pattern": {VERSION:?}}}, {{"type": "integer", "minimum": 1}}]}}"#
    );
    generator = generator
        .replace(&version, "crate::wire::scalar::Version")
        .replace(
            r#"{"anyOf": [{"type": "number"}, {"type": "string"}]}"#,
            "crate::wire::scalar::Operand",
        )
        .replace(
            r#"{"anyOf": [{"type": "number"}, {"type": "string", "format": "date"}]}"#,
            "crate::wire::scalar::Bound",
        );

    let has = |feature: &str| std::env::var_os(format!("CARGO_FEATURE_{feature}")).is_some();
    for schema in cuddler_schemas::ALL {
        let is_used = match schema.file_name {
            "diagnostics.schema.json" => has("CHECK"),
            "feed.schema.json" => has("CHECK") || has("PUBLISH"),
            _ => true,
        };
        if is_used {
            generator = generator.schema(schema.file_name, schema.text);
        }
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?);
    // A feed also lists the files of catalogs whose schemas have a wider alphabet than ours.
    let types = generator.clone().pattern(&path(SEGMENT), "cuddler_rules::path::is_confined");
    let types = if has("CHECK") { types } else { types.write_only() };
    std::fs::write(out.join("wire.rs"), types.generate()?)?;
    if has("CHECK") {
        let generator = generator.pattern(&path(SEGMENT), "cuddler_rules::path::is_relative");
        std::fs::write(out.join("accept.rs"), generator.generate_acceptors()?)?;
    }
    Ok(())
}
