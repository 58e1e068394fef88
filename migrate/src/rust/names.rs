//! Rust names for ids and option values.

use crate::word_list::lists;
use std::collections::HashSet;

use cuddler::Id;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if \
    impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// What generated code uses unqualified, from Rust's prelude and ours.
const TYPES_IN_USE: &str = "Adjunct AdjunctKind AnswerType Catalog CatalogDefinition Choice Comparison Condition Date EmitMode Err Feed \
    Guidance Id LongText Message Next None Ok Operand Option Percentage Position Question Result Rule Self Some Step StepBuilder \
    StepDefinition String Text Vec Version When Workflow WorkflowBuilder WorkflowDefinition";
const FUNCTIONS_AND_MODULES_IN_USE: &str = "catalog core cuddler lib main shared std test workflow";

/// The crates that every program can name, and the folders that Cargo keeps beside a binary.
const PACKAGES_IN_USE: &str =
    "alloc build core cuddler deps examples incremental proc-macro std test";

/// The name of a catalog's package, and so of its library and its binary.
pub(crate) fn package_name(id: &Id) -> String {
    let is_taken = lists(PACKAGES_IN_USE, id.as_str()) || is_keyword(id.as_str());
    if is_taken { format!("{id}-catalog") } else { id.to_string() }
}

fn is_keyword(word: &str) -> bool {
    lists(KEYWORDS, word)
}

/// The field that the derive turns back into this id.
pub(super) fn field(id: &Id) -> String {
    match id.as_str().replace('-', "_") {
        name if matches!(name.as_str(), "self" | "super" | "crate") => name + "_",
        name if is_keyword(&name) => format!("r#{name}"),
        name => name,
    }
}

pub(super) fn pascal_case(id: &str) -> String {
    id.split('-').map(capitalised).collect()
}

pub(super) fn capitalised(words: &str) -> String {
    let mut chars = words.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}

/// Whether a derive is sure to turn the type or variant `name` into `id`, so that need not be said.
pub(super) fn implies(name: &str, id: &str) -> bool {
    let is_plain =
        |word: &str| word.len() > 1 && word.starts_with(|c: char| c.is_ascii_lowercase());
    Id::new(id).is_ok() && id.split('-').all(is_plain) && pascal_case(id) == name
}

/// A value such as `1` says nothing, so then the label names the variant.
pub(super) fn word_for((value, label): &(String, String)) -> Id {
    let slug = Id::slug(if value.starts_with(char::is_alphabetic) { value } else { label });
    Id::slug(slug.as_str().split('-').take(6).collect::<Vec<_>>().join("-"))
}

/// The names that are taken in one scope.
#[derive(Clone, Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    pub(super) fn of_module() -> Self {
        Self(
            [KEYWORDS, TYPES_IN_USE, FUNCTIONS_AND_MODULES_IN_USE]
                .iter()
                .flat_map(|list| list.split(' '))
                .map(Into::into)
                .collect(),
        )
    }

    /// A name for a type or a variant. `suffix` is added if the plain one cannot be used.
    pub(super) fn upper(&mut self, id: &Id, suffix: &str) -> String {
        let name = pascal_case(id.as_str());
        // Clippy takes a name with no small letter for an acronym.
        let is_usable =
            name != "Self" && (name.len() < 3 || name.contains(|c: char| c.is_ascii_lowercase()));
        self.first_free(is_usable.then(|| name.clone()), name + suffix)
    }

    /// A name for a function or a module.
    pub(super) fn lower(&mut self, id: &Id, suffix: &str) -> String {
        let name = id.as_str().replace('-', "_");
        self.first_free(Some(name.clone()), format!("{name}_{suffix}"))
    }

    fn first_free(&mut self, plain: Option<String>, suffixed: String) -> String {
        let numbered = (2_u64..).map(|n| format!("{suffixed}{n}"));
        plain
            .into_iter()
            .chain([suffixed.clone()])
            .chain(numbered)
            .find(|name| self.0.insert(name.clone()))
            .unwrap_or_default()
    }
}
