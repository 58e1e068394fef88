//! The keys that a dialect's documents need changed, in JSON that may not fit our schemas.

use cuddler_rules::path::FileKind;
use serde_json::Value;

const SCHEMA: &str = "$schema";

/// The `$schema` of a document.
pub(crate) fn schema_id(document: &Value) -> Option<&str> {
    document[SCHEMA].as_str()
}

/// Does nothing to a document that is no object, such as a feed.
pub(crate) fn set_schema_id(document: &mut Value, id: &str) {
    if let Value::Object(members) = document {
        members.insert(SCHEMA.into(), id.into());
    }
}

/// Calls `change` with each path by which a manifest of our shape refers to another file.
pub(crate) fn change_paths(kind: FileKind, manifest: &mut Value, change: impl Fn(&mut String)) {
    let change_in = |object: &mut Value, keys: &[&str]| {
        for key in keys {
            if let Some(Value::String(path)) = object.get_mut(key) {
                change(path);
            }
        }
    };
    let (list, keys): (&str, &[&str]) = match kind {
        FileKind::Catalog => {
            change_in(manifest, &super::view::ADJUNCT_KEYS.map(|(_, key)| key));
            ("workflows", &["path"])
        }
        FileKind::Workflow => ("steps", &["questionnairePath", "scriptPath"]),
        _ => return,
    };
    if let Some(Value::Array(entries)) = manifest.get_mut(list) {
        for entry in entries {
            change_in(entry, keys);
        }
    }
}
