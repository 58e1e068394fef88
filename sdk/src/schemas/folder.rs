//! Reading a folder of schemas.

use std::path::{Path, PathBuf};

use cuddler_rules::json::{self, Document};
use cuddler_rules::path::FileKind;
use jsonschema::Registry;
use serde::Deserialize;

use super::{Schema, Set, options};
use crate::files::{self, Visit, shown};
use crate::{Diagnostic, Error, Origin, Rule};

const INDEX: &str = "specification.index.json";

#[derive(Deserialize)]
struct Index {
    schemas: Vec<Pin>,
}

#[derive(Deserialize)]
struct Pin {
    id: String,
    sha256: String,
}

pub(super) fn read(folder: &Path) -> Result<Set, Error> {
    let mut set = Set::default();
    let mut origins: Vec<Origin> = Vec::new();
    let (mut digests, mut pins) = (Vec::new(), Vec::new());
    for path in json_files(folder)? {
        let (bytes, origin) = (files::read(&path)?, Origin::whole_file(shown(&path)));
        let parsed = json::decode(&bytes).and_then(|text| {
            let id = Document::parse(&text)?
                .root()
                .text("$id")
                .map(|id| id.trim_end_matches('#').to_owned());
            Ok((id, text.into_owned()))
        });
        match parsed {
            Ok((_, text)) if path.ends_with(INDEX) => {
                pins.extend(
                    serde_json::from_str::<Index>(&text)
                        .into_iter()
                        .flat_map(|index| index.schemas),
                );
            }
            Ok((Some(id), text)) => match set.schemas.iter().position(|schema| schema.id == id) {
                Some(first) => {
                    let fault = Diagnostic::new(
                        Rule::UnknownSchema,
                        origin,
                        format!("two schemas have the `$id` {id:?}"),
                    );
                    set.faults.push(
                        fault.with_related(origins[first].clone()).with_help("remove one of them"),
                    );
                }
                None => {
                    set.schemas.push(Schema::new(id, text.into()));
                    origins.push(origin);
                    digests.push(files::sha256(&bytes));
                }
            },
            Err(fault) if shown(&path).ends_with(".schema.json") || path.ends_with(INDEX) => {
                set.faults.push(Diagnostic::new(
                    Rule::UnknownSchema,
                    origin,
                    format!("this is not JSON: {fault}"),
                ));
            }
            // A release also holds examples and fixtures.
            Ok((None, _)) | Err(_) => {}
        }
    }

    for ((schema, origin), digest) in set.schemas.iter().zip(&origins).zip(digests) {
        if let Some(pin) =
            pins.iter().find(|pin| pin.id == schema.id && !pin.sha256.eq_ignore_ascii_case(&digest))
        {
            let message =
                format!("this schema has the SHA-256 {digest}, but the index pins {}", pin.sha256);
            let help = "restore the released file; a change of line ends is enough to cause this";
            set.faults
                .push(Diagnostic::new(Rule::SchemaDigest, origin.clone(), message).with_help(help));
        }
    }
    if pins.is_empty() {
        set.notes.push(format!(
            "nothing was pinned: {} has no {INDEX} with digests of our shape",
            shown(folder)
        ));
    }
    if set.schemas.iter().all(|schema| schema.kind != Some(FileKind::Feed)) {
        set.notes.push(format!(
            "{} has no feed schema, so no feed is checked against it",
            shown(folder)
        ));
    }
    compile(&mut set, &origins, folder);
    Ok(set)
}

fn compile(set: &mut Set, origins: &[Origin], folder: &Path) {
    let mut fail = |origin: Origin, cause: String| {
        let fault = Diagnostic::new(
            Rule::UnknownSchema,
            origin,
            format!("a schema cannot be resolved: {cause}"),
        );
        set.faults
            .push(fault.with_help(
                "nothing is fetched, so every `$ref` must name a schema in this folder",
            ));
    };
    let resources = set.schemas.iter().map(|schema| (schema.id.as_str(), schema.value()));
    let registry =
        match Registry::new().retriever(NoFetching).extend(resources).and_then(|all| all.prepare())
        {
            Ok(registry) => registry,
            Err(cause) => return fail(Origin::whole_file(shown(folder)), cause.to_string()),
        };
    for (schema, origin) in set.schemas.iter().zip(origins) {
        let built = options().with_registry(&registry).build(schema.value());
        let validator = built.map_err(|cause| fail(origin.clone(), cause.to_string())).ok();
        schema.validator.get_or_init(|| validator);
    }
}

/// Another crate in the build may have turned on the validator's network features.
struct NoFetching;

impl jsonschema::Retrieve for NoFetching {
    fn retrieve(
        &self,
        _: &jsonschema::Uri<String>,
    ) -> Result<serde_json::Value, Box<dyn std::error::Error + Send + Sync>> {
        Err("no schema here has that `$id`".into())
    }
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for Visit { path, listing } in files::walk(folder, |_, _| true) {
        for name in listing?.names() {
            if name.ends_with(".json") && path.join(name).is_file() {
                found.push(path.join(name));
            }
        }
    }
    Ok(found)
}
