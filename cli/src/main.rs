//! The `cuddler` command. It only parses arguments and prints; the work is in the library.

mod commands;
mod line_editor;
mod output;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{check, diff, doc, fmt, import, project, publish, run};
use output::Status;

/// Check, format, compare, publish and migrate Cuddler Process catalogs.
#[derive(Parser)]
#[command(name = "cuddler", version)]
#[command(after_help = "Examples:
  cuddler check catalogs
  cuddler fmt catalogs
  cuddler publish catalogs/playbooks --feed feed
  cuddler import sops --out catalogs
  cuddler to-rust catalogs/sops --out sops-in-rust

Exit status: 0 fine; 1 the input is invalid, differs or was refused; 2 bad usage, or it could not run.

The built-in schemas are a reconstruction from the standard's text, not its official files.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Diff(diff::Arguments),
    Doc(doc::Arguments),
    Publish(publish::Arguments),
    Import(import::Arguments),
    ToRust(project::ToRust),
    Init(project::Init),
    Run(run::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  cuddler completions bash > ~/.local/share/bash-completion/completions/cuddler"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // The shells of Windows leave it to the program to expand `sops\*.docx`.
    let outcome = match Arguments::parse_from(wild::args_os()).command {
        Command::Check(arguments) => check::run(arguments),
        Command::Fmt(arguments) => fmt::run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        Command::Doc(arguments) => doc::run(arguments),
        Command::Publish(arguments) => publish::run(arguments),
        Command::Import(arguments) => import::run(arguments),
        Command::ToRust(arguments) => project::to_rust(arguments),
        Command::Init(arguments) => project::init(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cuddler", &mut script);
            output::data(String::from_utf8_lossy(&script)).map(|()| Status::Fine)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(|error| output::error(&error)) as u8)
}
