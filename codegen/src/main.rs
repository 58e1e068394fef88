//! Runs the generator by hand: `cuddler-codegen SCHEMA_FOLDER [OUTPUT.rs]`.

use std::io::Write;
use std::process::ExitCode;

const USAGE: &str = "Usage: cuddler-codegen SCHEMA_FOLDER [OUTPUT.rs]

Turns every *.schema.json file of the folder into Rust types, on stdout by default.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (folder, output) = match arguments.as_slice() {
        [flag] if flag == "--help" || flag == "-h" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        [folder] => (folder, None),
        [folder, output] => (folder, Some(output)),
        _ => return fail(USAGE, 2),
    };
    let generator = match cuddler_codegen::Generator::from_folder(folder) {
        Ok(generator) => generator,
        Err(error) => return fail(format!("error: {error}"), 2),
    };
    let source = match generator.generate() {
        Ok(source) => source,
        Err(error) => return fail(format!("error: {error}"), 1),
    };
    let written = match output {
        Some(path) => std::fs::write(path, source),
        None => std::io::stdout().write_all(source.as_bytes()),
    };
    match written {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => fail(format!("error: cannot write the output: {error}"), 2),
    }
}

fn fail(message: impl std::fmt::Display, code: u8) -> ExitCode {
    eprintln!("{message}");
    ExitCode::from(code)
}
