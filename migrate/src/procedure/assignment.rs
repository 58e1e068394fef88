//! Who does a step, and by when.

use super::{Heading, Item};
use crate::markdown_text::one_line;

const OWNERS: &str = "who|by whom|owner|step owner|task owner|action owner|responsible|\
    responsibility|responsible party|responsible person|responsible role|person responsible|role|\
    performed by|done by|action by|assigned to|assignee|actor|performer|persona|wer|verantwortlich|\
    zuständig|qui|responsable|responsável|负责人|担当";
const DUE_TIMES: &str = "when|by when|due|due by|due date|deadline|timeframe|time frame|timing|\
    timeline|time limit|target date|complete by|sla|wann|frist|termin|quand|délai|échéance|plazo|\
    prazo|期限";
const LONGEST_VALUE: usize = 160;
/// More owners than this say nothing of who does a step.
const MOST_OWNERS: usize = 6;
const SEPARATOR: &str = "; ";

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Assignment {
    pub(crate) owner: Option<String>,
    pub(crate) due: Option<String>,
}

fn is_among(label: &str, list: &str) -> bool {
    let label = label.trim().trim_end_matches(['?', ':', '：']).trim_end_matches("(s)");
    label.len() < 24 && {
        let label = label.to_lowercase();
        list.split('|').any(|entry| entry == label)
    }
}

impl Assignment {
    /// Whether a header or a label says who or when.
    pub(crate) fn is_label(label: &str) -> bool {
        is_among(label, OWNERS) || is_among(label, DUE_TIMES)
    }

    /// Takes the value if its label says who or when, and that is not known yet.
    pub(crate) fn read(&mut self, label: &str, value: &str) {
        if self.owner.is_none() && is_among(label, OWNERS) {
            self.owner = Self::value(value);
        } else if self.due.is_none() && is_among(label, DUE_TIMES) {
            self.due = Self::value(value);
        }
    }

    /// The text on one line, unless it is a placeholder, a blank to fill in or an expression.
    pub(crate) fn value(text: &str) -> Option<String> {
        let value = one_line(Some(text).filter(|text| text.len() <= LONGEST_VALUE)?);
        let is_placeholder = !value.contains(char::is_alphanumeric)
            || ["n/a", "na", "none", "tbd", "tbc", "todo"].contains(&&*value.to_lowercase())
            || value.starts_with(['[', '=', '#'])
            || value.contains(['{', '`'])
            || value.contains("__")
            || value.split('<').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        (!is_placeholder).then_some(value)
    }

    /// Of a step in which routes may have joined several steps of the source.
    pub(super) fn of_items(items: &[Item]) -> Self {
        let mut parts = Vec::new();
        for heading in items.iter().filter_map(|item| item.heading.as_ref()) {
            parts.push(Self { owner: heading.owner.clone(), due: heading.due.clone() });
        }
        Self::shared(&parts)
    }

    /// Of a step that is made of these parts: all their owners, and the due time if they share it.
    pub(crate) fn shared(parts: &[Self]) -> Self {
        let mut owners = Vec::new();
        for part in parts {
            for owner in part.owner.iter().flat_map(|owners| owners.split(SEPARATOR)) {
                if owners.len() <= MOST_OWNERS && !owners.contains(&owner) {
                    owners.push(owner);
                }
            }
        }
        let due = parts.first().and_then(|first| first.due.clone());
        Self {
            owner: (1..=MOST_OWNERS).contains(&owners.len()).then(|| owners.join(SEPARATOR)),
            due: due.filter(|due| parts.iter().all(|part| part.due.as_ref() == Some(due))),
        }
    }
}

impl Heading {
    pub(crate) fn assigned(self, Assignment { owner, due }: Assignment) -> Self {
        Self { owner, due, ..self }
    }
}
