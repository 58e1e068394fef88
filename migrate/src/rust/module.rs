//! One Rust file in the making, with the prose and scripts that lie beside it.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::{Home, Plan};
use super::text::{is_verbatim, literal};

/// The bytes of each file, by its path in the project.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(super) struct Module<'a> {
    pub(super) plan: &'a Plan<'a>,
    home: Home,
    declarations: BTreeSet<String>,
    imports: BTreeSet<&'static str>,
    from_shared: BTreeSet<String>,
    items: Vec<String>,
    beside: Files,
}

impl<'a> Module<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, home: Home) -> Self {
        let imports = ["cuddler::prelude::*"].into();
        Self {
            plan,
            home,
            declarations: BTreeSet::new(),
            imports,
            from_shared: BTreeSet::new(),
            items: Vec::new(),
            beside: Files::new(),
        }
    }

    pub(super) fn of<'m>(
        modules: &'m mut BTreeMap<Home, Self>,
        plan: &'a Plan<'a>,
        home: Home,
    ) -> &'m mut Self {
        modules.entry(home).or_insert_with(|| Self::new(plan, home))
    }

    fn name(&self) -> &'a str {
        match self.home {
            Home::Root => "lib",
            Home::Shared => "shared",
            Home::Workflow(index) => &self.plan.workflows[index].module,
        }
    }

    pub(super) fn declare(&mut self, child: &Self) {
        self.declarations.insert(format!("pub mod {};\n", child.name()));
    }

    pub(super) fn import(&mut self, path: &'static str) {
        self.imports.insert(path);
    }

    /// An item's name, which is imported if it lives in the shared module.
    pub(super) fn refer(&mut self, name: &str, home: Home) -> String {
        self.from_shared.extend((home != self.home).then(|| name.to_owned()));
        name.into()
    }

    pub(super) fn add(&mut self, item: String) {
        self.items.push(item);
    }

    /// An expression for prose.
    pub(super) fn text(&mut self, text: &str) -> String {
        if !is_verbatim(text) {
            return literal(text);
        }
        self.import("cuddler::Text");
        format!("Text::verbatim({})", literal(text))
    }

    /// Like [`text`](Self::text), but long prose goes into a Markdown file of this name.
    pub(super) fn prose(&mut self, name: &str, text: &str) -> String {
        // Editors and git do not keep these reliably.
        let is_fragile = text.contains(['\r', '\0']) || text.starts_with('\u{feff}');
        if is_fragile || (text.len() <= 72 && !text.trim_end().contains('\n')) {
            return self.text(text);
        }
        format!("include_str!({})", self.file(&format!("{name}.md"), text.as_bytes()))
    }

    /// Puts a file beside the module, and returns the literal of its path.
    pub(super) fn file(&mut self, name: &str, bytes: &[u8]) -> String {
        let folder =
            if self.home == Home::Root { String::new() } else { format!("{}/", self.name()) };
        let candidates = (1_u64..).map(|n| {
            if n == 1 { format!("{folder}{name}") } else { format!("{folder}{n}-{name}") }
        });
        let path = candidates
            .into_iter()
            .find(|path| !self.beside.contains_key(&format!("src/{path}")))
            .unwrap_or_default();
        self.beside.insert(format!("src/{path}"), bytes.into());
        literal(&path)
    }

    pub(super) fn into_files(mut self) -> Files {
        let shared = match Vec::from_iter(self.from_shared.iter().map(String::as_str))[..] {
            [] => String::new(),
            [only] => format!("use crate::shared::{only};\n"),
            ref names => format!("use crate::shared::{{{}}};\n", names.join(", ")),
        };
        let summary = match self.home {
            Home::Root => {
                "//! A Cuddler Process catalog, with a module for each workflow.\n".into()
            }
            Home::Shared => "//! Steps and options that several workflows use.\n".into(),
            Home::Workflow(index) => {
                let id = self.plan.workflows[index].workflow.id();
                format!("//! The workflow `{id}`, with its steps.\n")
            }
        };
        let imports = self.imports.iter().map(|path| format!("use {path};\n")).collect();
        let head = [summary, self.declarations.iter().cloned().collect(), imports, shared];
        let path = format!("src/{}.rs", self.name());
        let sections: Vec<String> =
            head.into_iter().chain(self.items).filter(|section| !section.is_empty()).collect();
        self.beside.insert(path, sections.join("\n").into());
        self.beside
    }
}
