//! The tools to time, each called in the fastest way that we found.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use cuddler_tests::files;
use cuddler_tests::outside::checkout;
use serde_json::json;

pub(crate) const CUDDLER: &str = env!("CARGO_BIN_EXE_cuddler");

const PACKAGES: [&str; 5] = [
    "ajv@8.20.0",
    "ajv-formats@3.0.1",
    "@sourcemeta/jsonschema@16.11.0",
    "oxfmt@0.83.0",
    "@biomejs/biome@2.6.11",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    Check,
    Format,
    Read,
}

pub(crate) struct Tool {
    pub(crate) name: &'static str,
    pub(crate) job: Job,
    /// How the names of the files that it looks at end.
    pub(crate) suffix: &'static str,
    /// The program and its arguments.
    words: Vec<OsString>,
}

impl Tool {
    pub(crate) fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(folder);
        command
    }

    /// By the tool's own account: a total such as `8 files`, or else a line for each when asked.
    pub(crate) fn files_processed(&self, folder: &Path) -> usize {
        let (succeeded, printed) = capture(&mut self.command(folder));
        assert!(succeeded, "{} refuses the data:\n{printed}", self.name);
        let words: Vec<&str> = printed.split_whitespace().collect();
        let mut before_files = words.windows(2).filter(|pair| pair[1].starts_with("files"));
        before_files.find_map(|pair| pair[0].parse().ok()).unwrap_or_else(|| {
            let (_, printed) = capture(self.command(folder).arg("--verbose"));
            printed.lines().filter(|line| line.starts_with("ok: ")).count()
        })
    }
}

/// Whether it succeeded, and all that it printed.
pub(crate) fn capture(command: &mut Command) -> (bool, String) {
    let output = command.env("NO_COLOR", "1").output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (output.status.success(), printed)
}

/// The folder that npm installed them in.
pub(crate) struct Peers(PathBuf);

impl Peers {
    pub(crate) fn install() -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
        files::write(folder.join("package.json"), "{}");
        files::write(folder.join("ajv.cjs"), include_str!("ajv.cjs"));
        let mut npm = Command::new("npm");
        npm.args(["install", "--silent", "--no-audit", "--ignore-scripts"]).args(PACKAGES);
        let status = npm.current_dir(&folder).status().expect("this benchmark needs npm");
        assert!(status.success(), "npm could not install {PACKAGES:?}");
        Self(folder)
    }

    /// Configures them for `folder`. Of each job's tools, ours comes first.
    pub(crate) fn tools(&self, folder: &Path, paths: &[PathBuf]) -> Vec<Tool> {
        let schemas = checkout().join("schemas/v1.0.0");
        let layout = json!({ "indentStyle": "space", "expand": "always" });
        files::write(
            folder.join("biome.json"),
            json!({ "json": { "formatter": layout } }).to_string(),
        );
        files::write(folder.join("any.schema.json"), any_file_schema(&schemas));

        // The npm commands of these two only start a native program, which takes Node.js 30 ms.
        let (os, arch) = (std::env::consts::OS.replace("macos", "darwin"), std::env::consts::ARCH);
        let arch = arch.replace("aarch64", "arm64");
        let modules = self.0.join("node_modules");
        let sourcemeta = modules
            .join(format!("@sourcemeta/jsonschema/build/github-releases/jsonschema-{os}-{arch}"));
        let biome =
            modules.join(format!("@biomejs/cli-{os}-{}/biome", arch.replace("x86_64", "x64")));

        let tool = |name, job, start: &[&dyn AsRef<OsStr>], rest: &str| {
            let start = start.iter().map(|word| word.as_ref().to_owned());
            Tool {
                name,
                job,
                suffix: ".json",
                words: start.chain(rest.split_whitespace().map(Into::into)).collect(),
            }
        };
        let mut cat = tool("`cat`", Job::Read, &[&"cat"], "");
        cat.words.extend(paths.iter().map(Into::into));
        let steps = schemas.join("questionnaire.schema.json");
        let validate = "validate any.schema.json data --fast --format-assertion";
        vec![
            tool("`cuddler check`", Job::Check, &[&CUDDLER], "check data"),
            tool("ajv", Job::Check, &[&"node", &self.0.join("ajv.cjs"), &schemas], "data"),
            tool("sourcemeta", Job::Check, &[&sourcemeta], validate),
            Tool {
                suffix: ".process.json",
                ..tool(
                    "sourcemeta, steps only",
                    Job::Check,
                    &[&sourcemeta, &"validate", &steps],
                    "data --fast --extension .process.json",
                )
            },
            tool("`cuddler fmt --check`", Job::Format, &[&CUDDLER], "fmt --check data"),
            tool("oxfmt", Job::Format, &[&modules.join(".bin/oxfmt")], "--check data"),
            tool("Biome", Job::Format, &[&biome], "format data"),
            cat,
        ]
    }
}

/// sourcemeta takes one schema a run, so this one picks among ours by a file's `$schema`.
fn any_file_schema(schemas: &Path) -> String {
    let names = ["catalog.manifest", "workflow.manifest", "questionnaire"];
    let mut choice = names.iter().fold(json!(false), |otherwise, name| {
        let schema = files::json(schemas.join(format!("{name}.schema.json")));
        let is_named = json!({ "properties": { "$schema": { "const": schema["$id"] } } });
        json!({ "if": is_named, "then": schema, "else": otherwise })
    });
    choice["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    choice.to_string()
}
