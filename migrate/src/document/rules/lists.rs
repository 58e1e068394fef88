//! The lists within a step. A list is judged whole, since no lexicon has every verb, and many verbs
//! are nouns too.

use std::ops::Range;

use super::nodes::{Kind, Node};
use super::vocabulary;
use crate::capture::{is_determiner, is_noun, lists};

/// No command starts with one of these.
const NO_VERBS: &str = "i you we he she it they there here who what when where why how which if \
    unless once after before while for from in on at to with without by of as and or but so no not \
    only is are was were can may must should will some most one two three see do never always \
    otherwise within during under about e example";
const AUXILIARIES: &str = "is are was were has have will can may must should means";

pub(super) struct List {
    /// The item or the paragraph right before it.
    pub(super) lead: Option<usize>,
    /// There is at least one.
    pub(super) items: Vec<usize>,
    /// Most of its items are commands.
    pub(super) has_tasks: bool,
}

/// The lists of the step that is made of the nodes in `own`.
pub(super) fn within(nodes: &[Node], own: Range<usize>) -> Vec<List> {
    let (mut lists, mut is_listed) = (Vec::new(), vec![false; own.len()]);
    for first in own.start + 1..own.end {
        let (mut items, mut at) = (Vec::new(), first);
        while at < own.end
            && nodes[at].is_item()
            && nodes[at].depth == nodes[first].depth
            && !std::mem::replace(&mut is_listed[at - own.start], true)
        {
            items.push(at);
            at = nodes[at].end;
        }
        if items.is_empty() {
            continue;
        }
        let before = &nodes[first - 1];
        let leads = nodes[first].parent == Some(first - 1)
            || matches!(before.kind, Kind::Paragraph) && before.depth == nodes[first].depth;
        let commands = items.iter().filter(|at| is_task(nodes[**at].wording())).count();
        let has_tasks = commands * 2 > items.len() && items.len() > 1;
        lists.push(List { lead: leads.then_some(first - 1), items, has_tasks });
    }
    lists
}

impl List {
    /// The words that an item completes, as "Chat" completes "Remove from:".
    pub(super) fn completed_by<'a>(&self, nodes: &'a [Node], item: &Node) -> Option<&'a str> {
        let text = nodes[self.lead?].wording();
        let lead = text.trim_end_matches([':', '：', ' ']);
        let last = lead.rsplit(' ').next().unwrap_or(lead);
        // "Follow this flow:" is a whole sentence.
        let is_whole =
            lead.split(' ').any(|word| lists("this these following below follows", word));
        let is_open = lists("from to for in on with of into", last)
            || lead.len() < text.len()
                && is_task(lead)
                && !is_whole
                && !vocabulary::announces_steps(lead);
        let is_fragment = item.wording().split(' ').count() <= 6
            && item.number().is_none()
            && !is_task(item.wording())
            && !item.wording().ends_with(['.', '?']);
        (is_open && is_fragment && lead.len() <= 80 && !lead.contains(". ")).then_some(lead)
    }
}

fn first_words(text: &str) -> Vec<String> {
    text.split(' ').take(4).map(str::to_lowercase).collect()
}

/// It starts with a verb that we know, or with a word that has an object as a verb does.
fn is_task(text: &str) -> bool {
    if vocabulary::is_command(text) {
        return !is_thing(text);
    }
    may_be_task(text) && first_words(text).get(1).is_some_and(|word| is_determiner(word))
}

/// Nothing shows that it is a statement, a label or a remark.
pub(super) fn may_be_task(text: &str) -> bool {
    let words = first_words(text);
    let [first, _, ..] = &words[..] else { return false };
    let is_inflected = first.len() > 4 && (first.ends_with("ing") || first.ends_with("ed"))
        || first.ends_with('s') && !first.ends_with("ss");
    let is_word = first.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let is_name = text.chars().skip(1).take(first.len()).any(char::is_uppercase);
    let is_no_verb =
        is_inflected || is_determiner(first) || is_noun(first) || lists(NO_VERBS, first);
    let states =
        words.iter().any(|word| lists(AUXILIARIES, word) || word.ends_with(':') || word == "of");
    is_word && !(is_name || is_no_verb || states || vocabulary::is_aside(text))
}

/// Its first word reads as a noun, as in "email address" and "copy of the receipt".
pub(super) fn is_thing(text: &str) -> bool {
    const ALSO_NOUNS: &str = "contact email log order record report request start test schedule";
    match &first_words(text)[..] {
        [_, second, ..] if second == "of" => true,
        [first, second, ..] => {
            lists(ALSO_NOUNS, first) && is_noun(second.trim_end_matches([':', ',']))
        }
        _ => false,
    }
}
