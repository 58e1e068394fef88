//! The page of one workflow.

use rayon::prelude::*;

use super::names::Names;
use super::writer::Writer;
use super::{Format, markers, overview, step};
use crate::error::counted;
use crate::words::outline::{self, Values};
use crate::{Catalog, Workflow};

/// A longer description follows the overview.
const MOST_LEADING_LETTERS: usize = 600;
const MOST_LEADING_LINES: usize = 8;

/// Only on paper.
const SIGNATURE: &str = "<p class=\"signature\"><span>Approved by</span> <span>Signature</span> \
                         <span>Date</span></p>";

pub(super) fn path(folder: &str, workflow: &Workflow, format: Format) -> String {
    format!("{folder}/{}.{}", workflow.id(), format.extension())
}

/// Whether a description leaves room on the first screen for what follows it.
pub(super) fn is_short(description: &str, most_letters: usize) -> bool {
    description.chars().count() <= most_letters && description.lines().count() <= MOST_LEADING_LINES
}

pub(super) fn write(catalog: &Catalog, workflow: &Workflow, format: Format) -> String {
    let values = Values::of(workflow);
    let outlines = outline::of_steps(workflow, &values);
    let names = Names::new(workflow, &outlines, format);

    let mut w = Writer::new(format);
    let home = format!("../index.{}", format.extension());
    let home = w.line().words("Catalog: ").link(&home, |line| line.text(catalog.name()));
    w.paragraph("meta", &home.words(&format!(" {}", catalog.version())));
    w.heading(1, "_top", &w.line().text(workflow.name()));
    let steps = counted(workflow.steps().len(), "step");
    let facts = format!("Version {} · {steps} · {}", workflow.version(), workflow.id());
    w.paragraph("meta", &w.line().words(&facts));
    let is_short = is_short(workflow.description(), MOST_LEADING_LETTERS);
    if is_short {
        w.prose(workflow.description(), workflow.name());
    }
    markers::write(&mut w, catalog, &names);
    overview::write(&mut w, &names);
    if !is_short {
        w.heading(2, "_about", &w.line().words("Introduction"));
        w.prose(workflow.description(), workflow.name());
    }
    let sections: Vec<String> =
        (0..outlines.len()).into_par_iter().map(|index| step::write(&names, index)).collect();
    w.out.extend(sections);
    w.frame(SIGNATURE);
    w.finish(workflow.name())
}
