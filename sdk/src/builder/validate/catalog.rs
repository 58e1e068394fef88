use cuddler_rules::flow::Flow;
use cuddler_rules::{adjunct, syntax};

use super::faults::{Faults, Part};
use super::{outline, workflow};
use crate::{Catalog, Rule};

/// Returns the flow of each step of each workflow.
pub(super) fn check(catalog: &Catalog, faults: &mut Faults) -> Vec<Vec<Flow>> {
    let mut reporter = workflow::check_header(&catalog.header, Part::default(), faults);
    reporter.syntax(catalog.source_repository().and_then(syntax::repository_fault));
    reporter.syntax(catalog.exported_at().and_then(syntax::export_time_fault));
    reporter.text("the source plugin", &catalog.source_plugin);
    if catalog.workflows.is_empty() {
        reporter.fail(Rule::SchemaViolation, "it has no workflows", "a catalog has at least one");
    }
    for adjunct in &catalog.adjuncts {
        let kind = adjunct.kind.file_kind();
        let mut reporter = faults.of(Part::default(), adjunct.origin.clone());
        reporter.path(kind, adjunct.path.as_deref());
        reporter.marker(kind.file_name(), &adjunct.json);
    }
    outline::check_catalog(catalog, faults);

    let mut flows = Vec::new();
    for (index, each) in catalog.workflows.iter().enumerate() {
        flows.push(workflow::check(
            each,
            Part { workflow: Some(index), ..Part::default() },
            faults,
        ));
    }
    flows
}

pub(super) fn make_adjuncts_canonical(catalog: &mut Catalog, faults: &mut Faults) {
    for adjunct in &mut catalog.adjuncts {
        match adjunct::canonical(&adjunct.json, adjunct.kind.schema().id) {
            Ok(canonical) => adjunct.json = canonical,
            Err(cause) => {
                let message =
                    format!("{} is not valid: {cause}", adjunct.kind.file_kind().file_name());
                faults.of(Part::default(), adjunct.origin.clone()).fail(
                    Rule::WrongAdjunct,
                    message,
                    "",
                );
            }
        }
    }
}
