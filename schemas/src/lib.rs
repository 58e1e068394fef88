//! JSON Schemas (Draft 2020-12) for the Cuddler Process standard, v1.0.0.
//!
//! They are **a reconstruction** from the text of the standard, not its official files. A node
//! whose shape is our own choice carries `"x-provisional": true`.

/// The release of the standard that these schemas describe.
pub const SPEC_VERSION: &str = "1.0.0";

/// `specification.index.json`, which pins the SHA-256 of each schema.
pub const INDEX: &str = include_str!("../v1.0.0/specification.index.json");

/// One schema of the release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Schema {
    /// The name of its file, such as `feed.schema.json`.
    pub file_name: &'static str,
    /// Its `$id`, which is also the `$schema` of the files that it validates.
    pub id: &'static str,
    /// The exact content of its file.
    pub text: &'static str,
}

macro_rules! schemas {
    ($($constant:ident = $name:literal,)*) => {
        $(
            #[doc = concat!("`", $name, ".schema.json`")]
            pub const $constant: Schema = Schema {
                file_name: concat!($name, ".schema.json"),
                id: concat!(
                    "https://www.cuddler.dev/standards/document-role/process/v1.0.0/",
                    $name,
                    ".schema.json"
                ),
                text: include_str!(concat!("../v1.0.0/", $name, ".schema.json")),
            };
        )*

        /// Every schema of the release.
        pub const ALL: &[Schema] = &[$($constant),*];
    };
}

schemas! {
    CATALOG = "catalog.manifest",
    WORKFLOW = "workflow.manifest",
    QUESTIONNAIRE = "questionnaire",
    PLUGIN = "plugin.manifest",
    SKILL = "skill.manifest",
    EXEC_WORKFLOW = "exec.workflow",
    FEED = "feed",
    DIAGNOSTICS = "diagnostics",
}
