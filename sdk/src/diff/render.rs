//! A diff for people, for programs and for a pull request.

use std::fmt::{self, Write};

use cuddler_rules::printable;
use serde::Serialize;

use super::{Bump, Diff, Difference};
use crate::Id;

impl Diff {
    /// One sentence on the versions, such as `2.3.0 to 2.3.1 is too small: …`.
    pub(crate) fn verdict(&self) -> String {
        let (old, new, least) = (self.old_version, self.new_version, self.required_version());
        match (self.required_bump(), self.is_bump_enough()) {
            (Bump::None, true) => "no change in meaning, so no bump is needed".into(),
            (Bump::None, false) => {
                format!("no change in meaning, but the version went down from {old} to {new}")
            }
            (_, false) if self.differences.is_empty() => format!(
                "no change in meaning, but the files differ, so publishing them needs {least} or later"
            ),
            (_, true) if self.differences.is_empty() => {
                format!("no change in meaning, and {old} to {new} is enough")
            }
            (bump, true) => format!("the changes need a {bump} bump, and {old} to {new} is enough"),
            (bump, false) => format!(
                "{old} to {new} is too small: the changes need a {bump} bump, to {least} or later"
            ),
        }
    }

    /// `{oldVersion, newVersion, requiredBump, requiredVersion, bumpIsEnough, changes}`, where a
    /// change is `{impact, workflow?, step?, message, kind, before, after}`. The last two are texts
    /// or `null`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Json<'a> {
            old_version: String,
            new_version: String,
            required_bump: String,
            required_version: String,
            bump_is_enough: bool,
            changes: Vec<Change<'a>>,
        }
        #[derive(Serialize)]
        struct Change<'a> {
            impact: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            workflow: Option<&'a Id>,
            #[serde(skip_serializing_if = "Option::is_none")]
            step: Option<&'a Id>,
            message: &'a str,
            kind: String,
            before: Option<&'a str>,
            after: Option<&'a str>,
        }
        let changes = self.differences.iter().map(|each| Change {
            impact: each.impact.to_string(),
            workflow: each.workflow(),
            step: each.step(),
            message: each.message(),
            kind: each.kind().to_string(),
            before: each.before(),
            after: each.after(),
        });
        let json = Json {
            old_version: self.old_version.to_string(),
            new_version: self.new_version.to_string(),
            required_bump: self.required_bump().to_string(),
            required_version: self.required_version().to_string(),
            bump_is_enough: self.is_bump_enough(),
            changes: changes.collect(),
        };
        // Strings and lists of them always serialise.
        printable::json(&serde_json::to_string_pretty(&json).unwrap_or_default()).into_owned()
            + "\n"
    }

    /// The verdict and a table, for a pull request comment.
    pub fn to_markdown(&self) -> String {
        let mut text = format!("**Version check:** {}.\n", self.verdict());
        if !self.differences.is_empty() {
            text.push_str("\n| Impact | Where | Change |\n|---|---|---|\n");
        }
        for difference in &self.differences {
            let _ = writeln!(
                text,
                "| {} | `{}` | {} |",
                difference.impact,
                difference.place(),
                difference.change.sentence.to_markdown()
            );
        }
        text
    }
}

impl Difference {
    fn place(&self) -> String {
        match (&self.workflow, &self.step) {
            (Some(workflow), Some(step)) => format!("{workflow}/{step}"),
            (Some(workflow), None) => workflow.to_string(),
            _ => "catalog".into(),
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for difference in &self.differences {
            writeln!(f, "{:8}  {}: {}", difference.impact, difference.place(), difference.message)?;
        }
        f.write_str(&self.verdict())
    }
}
