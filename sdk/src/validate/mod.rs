//! The only way from a draft to a `Step`, a `Workflow` or a `Catalog`.

mod catalog;
mod faults;
mod paths;
mod question;
mod step;
mod workflow;

use faults::Faults;

use crate::diagnostic::Allowed;
use crate::{Catalog, Error, Step, Workflow};

pub(crate) fn step(mut draft: Step) -> Result<Step, Error> {
    let mut faults = Faults::default();
    step::check(&mut draft, Allowed::default(), &mut faults);
    faults.finish("step", draft.id())?;
    Ok(draft)
}

pub(crate) fn workflow(mut draft: Workflow) -> Result<Workflow, Error> {
    let mut faults = Faults::default();
    workflow::check(&mut draft, Allowed::default(), &mut faults);
    paths::check(std::slice::from_mut(&mut draft), &[], Allowed::default(), &mut faults);
    faults.finish("workflow", draft.id())?;
    Ok(draft)
}

/// Whatever `allowed` lets through stays allowed where it occurs, and only there.
pub(crate) fn catalog(mut draft: Catalog, allowed: Allowed) -> Result<Catalog, Error> {
    let mut faults = Faults::default();
    catalog::check(&mut draft, allowed, &mut faults);
    draft.warnings = faults.finish("catalog", draft.id())?;
    Ok(draft)
}
