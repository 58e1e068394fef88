//! A report in a few lines: what needs a person, worst first.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use cuddler_rules::printable;

use super::{FileReport, Item, Report, STATUSES, Status};

/// Nothing else tells of a refused file in a script, so many more of those are shown.
const MOST_REFUSALS: usize = 200;
const MOST_DOUBTS: usize = 20;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let refusals = Vec::from_iter(self.files.iter().filter_map(|file| file.refusal.as_ref()));
        for refusal in refusals.iter().take(MOST_REFUSALS) {
            writeln!(f, "refused: {refusal}")?;
        }
        let doubts = self.doubts();
        for doubt in doubts.iter().take(MOST_DOUBTS) {
            writeln!(f, "{}", printable::line(doubt))?;
        }
        let more =
            refusals.len().saturating_sub(MOST_REFUSALS) + doubts.len().saturating_sub(MOST_DOUBTS);
        if more > 0 {
            writeln!(f, "… and {more} more, which the full report lists")?;
        }

        let is_imported = |file: &&FileReport| file.kind.is_some() && file.refusal.is_none();
        let imported = self.files.iter().filter(is_imported).count();
        let totals = STATUSES.map(|status| format!("{} {status}", self.count(status)));
        write!(f, "imported {imported} of {} files: {}", self.files.len(), totals.join(", "))?;
        match self.files.iter().filter(|file| file.is_left_unread).count() {
            0 => Ok(()),
            1 => write!(f, "; 1 document left unread"),
            count => write!(f, "; {count} documents left unread"),
        }
    }
}

impl Report {
    /// Documents that gave nothing, then markers, then doubts about whole files, then what was left out.
    fn doubts(&self) -> Vec<String> {
        let warnings = |is_left_unread: bool| {
            let files = self.files.iter().filter(move |file| file.is_left_unread == is_left_unread);
            files.flat_map(|file| {
                file.warnings.iter().map(|warning| format!("warning: {}: {warning}", file.path))
            })
        };
        let mut doubts = Vec::from_iter(warnings(true));
        doubts.append(&mut self.lines(Status::Unresolved));
        doubts.extend(warnings(false));
        doubts.append(&mut self.lines(Status::Dropped));
        doubts
    }

    /// The files that have most come first. If not all fit, each file's first goes before any second.
    fn lines(&self, status: Status) -> Vec<String> {
        let mut by_file = Vec::from_iter(self.files.iter().map(|file| file.lines(status)));
        by_file.sort_by_key(|lines| Reverse(lines.len()));
        let mut ranked =
            Vec::from_iter(by_file.into_iter().flat_map(|lines| lines.into_iter().enumerate()));
        if ranked.len() > MOST_DOUBTS {
            ranked.sort_by_key(|(rank, _)| *rank);
        }
        ranked.into_iter().map(|(_, line)| line).collect()
    }
}

impl FileReport {
    /// One for each reason, at its first place.
    fn lines(&self, status: Status) -> Vec<String> {
        let (mut firsts, mut counts) = (Vec::new(), HashMap::new());
        for item in self.items.iter().filter(|item| item.status == status) {
            let count = counts.entry(item.reason()).or_insert(0_usize);
            *count += 1;
            if *count == 1 {
                firsts.push(item);
            }
        }
        let line = |item: &Item| {
            let others = match counts[&item.reason()] - 1 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            format!(
                "{status}: {}, {}{others}: {}",
                self.path,
                item.place,
                item.reason().unwrap_or_default()
            )
        };
        firsts.into_iter().map(line).collect()
    }
}
