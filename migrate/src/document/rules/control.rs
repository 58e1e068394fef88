//! What a document says of itself: its version, its owner and its revision history. That belongs to
//! the workflow, and to none of its steps.

use cuddler::Version;

use super::nodes::{self, Kind, Node};
use super::runs::Run;
use super::vocabulary::{self, Topic};
use super::{fields, labels};
use crate::document::outline::Inline;
use crate::ledger::Ledger;
use crate::markdown_text::one_line;
use crate::procedure::version;

/// Only a document's control data has these labels, and those of a version.
const SURE_LABELS: &str = "owner|document owner|process owner|sop owner|author|authors|\
    prepared by|written by|reviewed by|approved by|approver|effective date|effective|document id|\
    document no|document number|sop id|sop no|sop number|sop #|last updated|last reviewed|\
    last revised|last modified|next review|next review date|review date|revision date|supersedes";
/// These may stand beside them.
const OTHER_LABELS: &str = "document|title|sop|id|date|status|department|created|updated|issued|\
    issue date|classification|category|review cycle|review frequency|page|site|team|maintainer";
const SECTIONS: &str = "revision history|version history|document history|change history|\
    amendment history|revision log|revision record|record of revisions|record of changes|\
    protocol revision record|document revision history|document control|document information|\
    änderungshistorie|historique des révisions|historial de revisiones|修订历史|修订记录|改訂履歴";
/// Within a step, these may be about its work.
const LOOSE_SECTIONS: &str = "revisions|history|changelog|change log|version control";

#[derive(Default)]
pub(super) struct Control {
    pub(super) version: Option<Version>,
    /// The highest in its history.
    latest: Option<Version>,
    paragraphs: Vec<String>,
}

/// Where a node stands in relation to the steps.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Outside,
    /// It starts a step or names the document, and so stays.
    Fixed,
    InStep,
}

impl Control {
    /// Empties the nodes that hold it, and accounts for them.
    pub(super) fn take(
        nodes: &mut [Node],
        runs: &[Run],
        title: Option<usize>,
        ledger: &mut Ledger,
    ) -> Self {
        let mut standings = vec![Standing::Outside; nodes.len()];
        for run in runs {
            standings[run.first()..run.end(nodes)].fill(Standing::InStep);
        }
        for &at in runs.iter().flat_map(|run| &run.starts).chain(&title) {
            standings[at] = Standing::Fixed;
        }
        let (mut control, footer) = (Self::default(), footer(nodes));
        ledger.enter(0, None);
        let mut at = 0;
        while at < nodes.len() {
            let mut end = at + 1;
            let is_free = standings[at] == Standing::Outside
                && may_have_label(&nodes[at])
                && is_about_document(nodes, at);
            if is_section(nodes, at, &standings) {
                end = nodes[at].end;
                for node in &mut nodes[at..end] {
                    control.read_history(node);
                    control.take_node(node, ledger);
                }
            } else if at == 0 && nodes[at].markdown.starts_with("```yaml\n") {
                control.take_front_matter(&mut nodes[at], ledger);
            } else if (is_free || at >= footer && standings[at] != Standing::Fixed)
                && is_control(&nodes[at], at >= footer)
            {
                control.read_history(&nodes[at]);
                control.take_node(&mut nodes[at], ledger);
            } else if is_free && at < runs[0].first() {
                control.read_version(&nodes[at]);
            }
            at = end;
        }
        control.version = control.version.or(control.latest);
        control
    }

    /// A workflow's description, or else its name, followed by the text that was taken. Only the
    /// first workflow gets that.
    pub(super) fn after(&mut self, description: Option<String>, name: &str) -> String {
        let mut paragraphs = std::mem::take(&mut self.paragraphs);
        if paragraphs.is_empty() {
            return description.unwrap_or_default();
        }
        paragraphs.insert(0, description.unwrap_or_else(|| name.into()));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n")
    }

    fn read_version(&mut self, node: &Node) {
        if self.version.is_some() || node.markdown.len() > 2000 || is_history(node) {
            return;
        }
        let mut labelled = labels::of(node, is_label).into_iter();
        let labelled = labelled.find(|found| version::is_label(&found.label));
        self.version = labelled.and_then(|found| version::leading(&found.value));
        if self.version.is_none() {
            self.version = labels::lines(node).iter().find_map(|line| lone_version(line));
        }
    }

    fn read_history(&mut self, node: &Node) {
        let mut versions = Vec::new();
        if let Kind::Table(rows) = &node.kind {
            let column = rows.first().and_then(|header| version_column(header));
            for row in rows.iter().skip(1).filter(|_| is_history(node)) {
                versions.extend(column.and_then(|at| version::leading(&row.get(at)?.plain)));
            }
        } else if node.level().is_none_or(|_| !is_among(node.wording(), SECTIONS)) {
            // The number of an entry, as in "1. First issue", is no version.
            let is_entry = |line: &&str| {
                let first = line.split(' ').next().unwrap_or_default().trim_end_matches('.');
                first.contains('.') || first.starts_with(char::is_alphabetic)
            };
            let lines = labels::lines(node);
            let lines = lines.iter().map(String::as_str).chain([node.text.as_str()]);
            versions.extend(lines.filter(is_entry).filter_map(version::leading));
        }
        self.latest = self.latest.max(versions.into_iter().max());
    }

    fn take_node(&mut self, node: &mut Node, ledger: &mut Ledger) {
        if matches!(node.kind, Kind::Table(_)) || self.latest.is_none() {
            self.read_version(node);
        }
        let text = match &node.kind {
            Kind::Table(rows) => table_text(rows),
            _ if node.text.is_empty() || says_more(&node.markdown) => node.markdown.trim().into(),
            _ if node.markdown.trim().contains('\n') => labels::lines(node).join("\n"),
            _ => node.text.clone(),
        };
        let text = match &node.kind {
            Kind::Item { marker: Some(marker), .. } => format!("{marker} {text}"),
            _ => text,
        };
        if !text.is_empty() || !node.doubts.is_empty() {
            let marker = ledger.judge(node.place.clone(), &text, &node.doubts);
            self.paragraphs.extend([text].into_iter().chain(marker));
        }
        (node.text, node.markdown, node.doubts) = Default::default();
        if node.level().is_none() {
            node.kind = Kind::Verbatim;
        }
    }

    /// Takes the keys of one line that are control data, and leaves the others.
    fn take_front_matter(&mut self, node: &mut Node, ledger: &mut Ledger) {
        let lines: Vec<&str> = node.markdown.lines().collect();
        if !lines.iter().skip(1).take(3).any(|line| matches!(line.trim(), "---" | "+++")) {
            return;
        }
        let (mut kept, mut taken, mut is_nested) = (Vec::new(), Vec::new(), false);
        for (index, line) in lines.iter().enumerate() {
            is_nested |= line.starts_with('[');
            let goes_on = lines.get(index + 1).is_some_and(|next| next.starts_with([' ', '\t']));
            let entry = line.split_once([':', '=']).filter(|(key, value)| {
                let is_whole = !value.trim().is_empty() && !goes_on && !is_nested;
                is_whole
                    && !key.starts_with([' ', '\t'])
                    && is_sure_label(&key.replace(['_', '-'], " "))
            });
            let Some((key, value)) = entry else {
                kept.push(*line);
                continue;
            };
            if version::is_label(&key.replace(['_', '-'], " ")) {
                self.version = self.version.or(version::leading(value));
            }
            taken.push(*line);
        }
        if !taken.is_empty() {
            self.paragraphs.push(taken.join("\n"));
            // Only the two fences and the two delimiters may be left.
            if kept.len() <= 4 {
                ledger.mapped(node.place.clone(), &taken.join("\n"));
                kept.clear();
            }
            node.markdown = kept.join("\n");
        }
    }
}

fn is_among(label: &str, list: &str) -> bool {
    label.len() < 40 && {
        let label = label.trim().trim_end_matches([':', '.', '：']).to_lowercase();
        list.split('|').any(|entry| entry == label)
    }
}

fn is_sure_label(label: &str) -> bool {
    is_among(label, SURE_LABELS) || label.len() < 40 && version::is_label(label)
}

fn is_label(label: &str) -> bool {
    is_sure_label(label) || is_among(label, OTHER_LABELS)
}

/// A short line such as "Revision 2", and not a sentence that starts so.
fn lone_version(line: &str) -> Option<Version> {
    let has_words = line.split(' ').skip(2).any(|word| word.starts_with(char::is_lowercase));
    if line.len() > 60 || has_words { None } else { version::stated(line) }
}

/// Whether a section such as "Revision history" starts here, and holds nothing to do.
fn is_section(nodes: &[Node], at: usize, standings: &[Standing]) -> bool {
    let node = &nodes[at];
    if node.text.len() > 50 || node.end == at + 1 || node.depth > 0 {
        return false;
    }
    let is_named = is_among(node.wording(), SECTIONS)
        || standings[at] == Standing::Outside && is_among(node.wording(), LOOSE_SECTIONS);
    is_named
        && !standings[at..node.end].contains(&Standing::Fixed)
        && !nodes[at..node.end].iter().any(Node::has_box)
        // It may only seem to head the sections after it, if those are marked less formally.
        && !nodes[at + 1..node.end].iter().any(|inner| {
            inner.level().is_some() && vocabulary::names_section(inner.wording())
        })
}

/// A quick test, which spares most passages any further reading.
fn may_have_label(node: &Node) -> bool {
    let has_value = || node.text.contains(|c: char| c == ':' || c == '：' || c.is_ascii_digit());
    matches!(node.kind, Kind::Table(_)) || node.text.len() <= 600 && has_value()
}

/// Under "Prerequisites", a version is that of something else.
fn is_about_document(nodes: &[Node], at: usize) -> bool {
    nodes[at].depth == 0
        && nodes::ancestors(nodes, at).all(|outer| {
            outer.text.is_empty()
                || outer.parent.is_none() && !vocabulary::names_section(outer.wording())
                || vocabulary::topic(&outer.text) == Topic::Unknown
                    && outer.level() >= Some(nodes::INFORMAL_LEVEL)
        })
}

/// Where the lines such as "Last updated: …" start that end the document.
fn footer(nodes: &[Node]) -> usize {
    let is_line = |node: &&Node| node.depth == 0 && is_control(node, true);
    let start = nodes.len() - nodes.iter().rev().take(12).take_while(is_line).count();
    let mut found = nodes[start..].iter().flat_map(|node| labels::of(node, is_sure_label));
    // An owner or a version may be those of the last step.
    let is_sure = found.any(|it| !is_among(&it.label, "owner|version|approved by|approver|author"));
    if is_sure { start } else { nodes.len() }
}

/// Whether the node is nothing but control data. Among others such, it needs no sure label.
fn is_control(node: &Node, is_among_others: bool) -> bool {
    if is_history(node) {
        return true;
    }
    if let Kind::Table(rows) = &node.kind {
        let found = labels::of(node, is_label);
        let is_filled =
            |it: &&labels::Labelled| !it.value.contains("__") && is_sure_label(&it.label);
        let has_version = found.iter().any(|it| version::is_label(&it.label));
        let is_short = rows.iter().flatten().all(|cell| cell.plain.len() < 200);
        return found.iter().any(|it| is_filled(&it))
            && (found.len() > 1 || rows.len() <= 2)
            && is_short
            && (has_version || fields::of(node).is_empty());
    }
    if node.text.is_empty() || node.text.len() > 600 || node.text.contains("__") || node.has_box() {
        return false;
    }
    let mut is_sure = is_among_others;
    for line in labels::lines(node) {
        let found = labels::in_line(&line, is_label);
        let is_version = lone_version(&line).is_some();
        is_sure |=
            is_version || found.iter().any(|it| is_sure_label(&it.label) && !it.value.is_empty());
        let is_labelled = found.first().is_some_and(|it| line.starts_with(&it.label));
        // Among sure labels, a short value under any other is control data too.
        let is_field = !is_among_others
            && line.len() <= 80
            && !vocabulary::is_aside(&line)
            && !line.ends_with(['.', '!'])
            && line.split_once(": ").is_some_and(|(label, _)| label.split(' ').count() <= 3);
        let is_date = line.len() >= 8 && !line.contains(char::is_alphabetic);
        if !(is_version || is_date || is_field || is_labelled && line.len() <= 160) {
            return false;
        }
    }
    is_sure
}

fn version_column(header: &[Inline]) -> Option<usize> {
    header.iter().position(|cell| cell.plain.len() < 40 && version::is_label(&cell.plain))
}

/// A table such as `Version | Date | Change`.
fn is_history(node: &Node) -> bool {
    let Kind::Table(rows) = &node.kind else { return false };
    let Some(header) = rows.first().filter(|header| version_column(header).is_some()) else {
        return false;
    };
    let is_usual = |cell: &Inline| {
        let name = cell.plain.to_lowercase();
        ["date", "change", "author", "description"].iter().any(|word| name.contains(word))
    };
    let has_values = header.iter().any(|cell| cell.plain.contains(|c: char| c.is_ascii_digit()));
    !has_values && header.iter().any(is_usual) && version_column(header) < Some(2)
}

/// Plain text would lose a link, or show struck text as if it held.
fn says_more(markdown: &str) -> bool {
    ["](", "~~", "<", "[^"].iter().any(|mark| markdown.contains(mark))
}

/// A line for each row, since a description is shown as plain text.
fn table_text(rows: &[Vec<Inline>]) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let shown = |cell: &Inline| {
            one_line(if says_more(&cell.markdown) { &cell.markdown } else { &cell.plain })
        };
        let cells: Vec<String> = row.iter().map(shown).filter(|cell| !cell.is_empty()).collect();
        lines.push(match &cells[..] {
            [label, value] if row.len() == 2 => format!("{}: {value}", label.trim_end_matches(':')),
            _ => cells.join(" · "),
        });
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
