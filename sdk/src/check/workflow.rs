//! The rules of one `workflow.manifest.json`.

use cuddler_rules::json::{Kind, Node};
use cuddler_rules::path;

use super::fault::{fault, quoted};
use super::file::File;
use crate::{Origin, Rule};

/// The rules that need no other file.
pub(super) fn check_alone(file: &mut File<'_>) {
    let ids = file.root.list("steps").filter_map(|step| step.get("id"));
    file.require_distinct(ids, Rule::DuplicateStep, "steps");
    check_header(file);
    for step in file.root.list("steps") {
        check_names(file, ["id", "questionnairePath", "scriptPath"].map(|key| step.get(key)));
    }
}

/// What a catalog's manifest has too.
pub(super) fn check_header(file: &mut File<'_>) {
    check_names(file, [file.root.get("id")]);
    if let Some(version) = file.root.get("version").filter(|version| version.kind() == Kind::Number)
    {
        let help = format!("write it as \"{:.0}.0.0\"", version.as_f64().unwrap_or(1.0).min(1e15));
        file.add(version, fault(Rule::IntegerVersion, "the version is an integer", help));
    }
}

/// Warns of the first of an id and its paths that Windows cannot use; the others mostly repeat it.
pub(super) fn check_names<'a>(
    file: &mut File<'a>,
    names: impl IntoIterator<Item = Option<Node<'a>>>,
) {
    let unusable = names
        .into_iter()
        .flatten()
        .find_map(|node| Some((node, path::windows_fault(&node.as_str()?)?)));
    if let Some((node, cause)) = unusable {
        file.add(node, fault(Rule::WindowsName, cause, "choose another name"));
    }
}

/// The id in a reference must be the id inside the file that it leads to.
pub(super) fn require_same_id<'a>(
    file: &mut File<'a>,
    reference: Node<'a>,
    rule: Rule,
    inside: &str,
    other_path: &str,
) {
    let Some(node) = reference.get("id") else { return };
    if let Some(id) = node.as_str().filter(|id| id != inside) {
        let message = format!(
            "this id is {}, but the file that it refers to has the id {}",
            quoted(&id),
            quoted(inside)
        );
        let fault = fault(rule, message, "make the two the same").with_values(inside, id);
        file.add(node, fault.with_related(Origin::whole_file(other_path)));
    }
}
