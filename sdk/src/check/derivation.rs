//! Where a feed is valid, but not as the standard has a publisher derive it. These are warnings.

use std::collections::HashSet;
use std::path::Path;

use cuddler_rules::json::{Document, Node};
use cuddler_rules::path::FileKind;

use super::fault::{fault, quoted};
use super::file::File;
use super::store::Store;
use crate::files::shown;
use crate::wire::Files;
use crate::wire::feed::{Contradiction, Item};
use crate::wire::listing::Contents;
use crate::{Diagnostic, Origin, Rule, Version};

/// Only the first item that is out of place is named, since one sorting mends them all.
pub(super) fn check_order<'a>(file: &mut File<'a>, items: &[Item<'a>]) {
    let mut before = None;
    for item in items {
        let (Some(id), Some(version)) = (item.catalog_id(), item.version()) else { continue };
        let Ok(number) = version.text.parse::<Version>() else { continue };
        let (key, at) = ((id.text, number), id.node);
        if let Some((earlier, earlier_at)) = before.filter(|(earlier, _)| key < *earlier) {
            let [this, earlier] =
                [key, earlier].map(|(id, number)| format!("{} {number}", quoted(&id)));
            let message = format!("{this} is listed after {earlier}");
            let help =
                "sort the items by catalog id, then by version; publishing a version does that";
            let fault = fault(Rule::MisderivedFeed, message, help).with_code("unsorted-items");
            return file.add_related(at, Some(earlier_at), fault);
        }
        before = Some((key, at));
    }
}

pub(super) fn check_times<'a>(file: &mut File<'a>, item: Item<'a>) {
    for time in item.times().filter(|time| !time.text.ends_with('Z')) {
        let message = format!("the time {} does not end in `Z`", quoted(&time.text));
        let help = "write it in UTC, as in `2027-01-15T08:00:00Z`";
        file.add(time.node, fault(Rule::MisderivedFeed, message, help).with_code("not-utc"));
    }
}

/// For a package that has no error, and holds the `referenced` files.
pub(super) fn contradictions<'a>(
    item: Item<'a>,
    package: &Path,
    referenced: &HashSet<String>,
) -> Vec<(Node<'a>, Diagnostic)> {
    let Some(derived) = derived_item(package, referenced) else { return Vec::new() };
    let Ok(derived) = Document::parse(&derived) else { return Vec::new() };
    let in_words = |texts: &[String]| match texts {
        [] => "nothing".to_owned(),
        _ => texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "),
    };
    let mut faults = Vec::new();
    for Contradiction { key, at, listed, derived } in
        item.contradictions(Item { node: derived.root() })
    {
        let message = format!(
            "`{key}` has {}, but the package gives {}",
            in_words(&listed),
            in_words(&derived)
        );
        let fault = fault(Rule::MisderivedFeed, message, "list what the package holds")
            .with_code("package-listing")
            .with_related(Origin::whole_file(shown(package)));
        let fault = match at.as_str() {
            Some(_) => fault.with_values(derived.concat(), listed.concat()),
            None => fault.with_values(derived, listed),
        };
        faults.push((at, fault));
    }
    faults
}

/// The item that we would write for the package; none if its manifests have too odd a shape.
fn derived_item(package: &Path, referenced: &HashSet<String>) -> Option<String> {
    let store = Store::package(package).ok()?.ok()?;
    let mut manifests = Files::new();
    for path in referenced {
        if matches!(FileKind::of(path), Some(FileKind::Catalog | FileKind::Workflow)) {
            let bytes = store.read(path).ok()?;
            let text = cuddler_rules::json::decode(&bytes).ok()?;
            manifests.insert(path.clone(), text.into_owned().into_bytes());
        }
    }
    Contents::read(&manifests).ok()?.bare_item().ok()
}
