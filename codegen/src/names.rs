//! Rust names for files, subschemas and keys.

use quote::format_ident;
use syn::Ident;

pub(crate) fn module_name(file: &str) -> String {
    let stem = file.trim_end_matches(".json").trim_end_matches(".schema").to_ascii_lowercase();
    let name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let usable = name != "support" && syn::parse_str::<syn::Ident>(&name).is_ok();
    if usable { name } else { format!("schema_{name}") }
}

/// PascalCase with no two capitals in a row, and a letter first.
pub(crate) fn type_name(hint: &str) -> String {
    let mut name = String::new();
    let mut starts_word = true;
    for c in hint.chars() {
        if c.is_ascii_alphanumeric() {
            let after_small = name.is_empty() || name.ends_with(|c: char| c.is_ascii_lowercase());
            let capital = (starts_word || c.is_ascii_uppercase()) && after_small;
            name.push(if capital { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() });
        }
        starts_word = !c.is_ascii_alphanumeric();
    }
    let usable = name.len() > 1 && name.starts_with(|c: char| c.is_ascii_alphabetic());
    if usable { name } else { format!("Type{name}") }
}

/// The Rust name of the variant for a string.
pub(crate) fn variant_name(value: &str) -> Ident {
    match type_name(value).as_str() {
        "Self" => format_ident!("TypeSelf"),
        name => format_ident!("{name}"),
    }
}

/// The Rust name of the field for a JSON key.
pub(crate) fn field_name(key: &str) -> Ident {
    let mut name = String::new();
    for word in key.split(|c: char| !c.is_ascii_alphanumeric()) {
        for (index, c) in word.char_indices() {
            if (index == 0 || c.is_ascii_uppercase()) && !name.is_empty() {
                name.push('_');
            }
            name.push(c.to_ascii_lowercase());
        }
    }
    let prefixed = || format_ident!("{}", format!("key_{name}").trim_end_matches('_'));
    syn::parse_str(&name).ok().filter(|_| name != "gen").unwrap_or_else(prefixed)
}
