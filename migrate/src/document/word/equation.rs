//! Equations, whose layout is their meaning: ½ must not become 12.

use roxmltree::Node;

use super::element::{Element, characters, content};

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
        "r" if is_struck(node) => String::new(),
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
        "acc" => inside("") + sign("chr", "\u{302}"),
        "bar" => format!("bar({})", inside("")),
        "m" | "eqArr" => inside("; "),
        "mr" => inside(", "),
        _ => inside(""),
    }
}

/// What [`on_one_line`] leaves out since it is struck through, each run after a space.
pub(super) fn struck_text(equation: Node<'_, '_>) -> String {
    let runs = equation.descendants().filter(|node| node.is("r") && is_struck(*node));
    runs.flat_map(|run| [" ".into(), characters(run)]).collect()
}

/// A run of an equation has two lists of properties, of which one is that of any run.
fn is_struck(run: Node<'_, '_>) -> bool {
    run.children().any(|it| it.switch("strike").max(it.switch("dstrike")) == Some(true))
}
