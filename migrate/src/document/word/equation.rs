//! Equations, whose layout is their meaning: ½ must not become 12.

use roxmltree::Node;

use super::element::{Element, content};

/// Recurses no deeper than the XML, whose depth is limited.
pub(super) fn on_one_line(node: Node<'_, '_>) -> String {
    let name = node.tag_name().name();
    let inside = |between| {
        let parts = content(node).filter(|part| !part.tag_name().name().ends_with("Pr"));
        parts.map(on_one_line).collect::<Vec<_>>().join(between)
    };
    let sign = |key, usual| {
        node.child(&format!("{name}Pr")).and_then(|settings| settings.value(key)).unwrap_or(usual)
    };
    let term = |before: &str, after: &str| match inside("") {
        text if text.is_empty() => text,
        text if text.chars().all(char::is_alphanumeric) => format!("{before}{text}{after}"),
        text => format!("{before}({text}){after}"),
    };
    match name {
        "t" => node.text().unwrap_or_default().into(),
        "del" | "moveFrom" => String::new(),
        // A digit before a fraction is no part of its numerator.
        "f" => format!("({})", inside("/")),
        "num" | "den" => term("", ""),
        "sup" => term("^", " "),
        "sub" | "lim" => term("_", " "),
        "fName" => inside("") + " ",
        "deg" => term("", ", "),
        "rad" => format!("√({})", inside("")),
        "d" => [sign("begChr", "("), &inside(sign("sepChr", "|")), sign("endChr", ")")].concat(),
        "nary" => format!("{}{}", sign("chr", "∫"), inside("")),
        "m" | "eqArr" => inside("; "),
        "mr" => inside(", "),
        _ => inside(""),
    }
}
