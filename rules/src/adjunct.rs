//! Adjuncts are open JSON objects, so they are kept as text.

use crate::json::{Document, Kind, Writer};

/// The canonical text of an adjunct, with `schema` as its `$schema`; or why `text` is not one.
pub fn canonical(text: &str, schema: &str) -> Result<String, String> {
    let document =
        Document::parse(text.trim_start_matches('\u{feff}')).map_err(|e| e.to_string())?;
    let root = document.root();
    if root.kind() != Kind::Object {
        return Err(format!("it is {}, not an object", root.kind()));
    }
    if root.get("$schema").is_some_and(|own| own.as_str().as_deref() != Some(schema)) {
        return Err(format!("its `$schema` must be {schema:?}, or be left out"));
    }
    let mut writer = Writer::new(String::new());
    writer.open('{');
    writer.key("$schema");
    writer.string(schema);
    for (key, value) in root.members().filter(|(key, _)| !key.is("$schema")) {
        writer.copy_key(key);
        writer.copy(value);
    }
    writer.close('}');
    Ok(writer.finish())
}
