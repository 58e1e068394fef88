//! From the bytes of a page to its outline.

mod charset;
mod furniture;
mod inline;
mod lists;
mod parse;
mod style;
mod tables;
mod tree;
mod typed;
mod walk;

use self::furniture::Furniture;
use self::style::Sheet;
use self::tree::Node;
use self::walk::Walker;
use crate::document::outline::{Block, Content, Outline};
use crate::document::rules::vocabulary;
use crate::document::word::{self, headings};
use crate::ledger::Ledger;
use crate::refusal::Refusal;
use crate::source::Source;

pub(super) fn outline(source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
    let text = charset::text(source, ledger)?;
    let tree = parse::tree(&text)?;
    let root = tree.root();
    let (sheet, furniture) = (Sheet::of(root), Furniture::of(root));
    ledger.enter(0, None);
    let mut pieces =
        typed::recovered(Walker::new(&sheet, &furniture, text.len(), ledger).page(root));
    if pieces.is_empty() {
        return Err(Refusal::new(
            "the page has no text of its own; a script or a frame may supply it",
            "open it in a browser, and save the page or the frame as it is shown",
        ));
    }
    headings::infer(&mut pieces);
    let blocks = word::lists::blocks(pieces);
    Ok(Outline { title: title(root, &blocks, ledger), blocks, ..Outline::default() })
}

/// The page's `<title>`, unless a heading names the document: that one has no site's name in it.
fn title(root: Node<'_>, blocks: &[Block], ledger: &mut Ledger) -> Option<String> {
    let head = root.descendants().find(|node| node.name() == "head")?;
    let element = head.children().find(|node| node.name() == "title")?;
    let title = element.excerpt();
    let first_heading = blocks.iter().enumerate().find_map(|(index, block)| match &block.content {
        Content::Heading { level, text } => Some((index, *level, text.plain.as_str())),
        _ => None,
    });
    let is_named = first_heading.is_some_and(|(index, level, text)| {
        (level == 1 || index == 0 && title == text) && !vocabulary::names_section(text)
    });
    if title.is_empty() {
        return None;
    }
    if is_named {
        ledger.dropped(element.place(), &title, "the page's heading names the workflow");
        return None;
    }
    ledger.mapped(element.place(), &title);
    Some(title)
}
