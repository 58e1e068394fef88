//! Reads Markdown into the outline model.

mod blocks;
mod dialects;
mod front_matter;
mod inline;
mod rows;
mod tag;

use self::blocks::blocks;
pub(crate) use self::front_matter::FrontMatter;
use super::outline::{Block, Content, Outline};
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::markdown_text::fenced;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::report::Place;
use crate::source::Source;

pub(crate) struct Markdown;

impl Reader for Markdown {
    fn extensions(&self) -> &'static [&'static str] {
        &["markdown", "md"]
    }

    fn recognises(&self, source: &Source) -> bool {
        source.is_text() && self.extensions().contains(&source.extension().as_str())
    }

    fn resembles(&self, source: &Source) -> bool {
        let is_marked = |line: &str| {
            ["# ", "## ", "### ", "```", "**"].iter().any(|mark| line.starts_with(mark))
                || line.contains("](")
        };
        source.text(&mut Ledger::default()).is_ok_and(|text| text.lines().any(is_marked))
    }

    fn read(
        &self,
        source: &Source,
        options: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        super::procedures(source, self.outline(source, ledger)?, options, ledger)
    }

    fn outline(&self, source: &Source, ledger: &mut Ledger) -> Result<Outline, Refusal> {
        outline(&source.text(ledger)?, ledger)
    }
}

pub(crate) fn outline(text: &str, ledger: &mut Ledger) -> Result<Outline, Refusal> {
    let (mut outline, mut head) = (Outline::default(), "");
    if let Some(front_matter) = FrontMatter::of(text) {
        head = front_matter.whole;
        let content = Content::Verbatim(fenced("yaml", head));
        outline.blocks.push(Block { place: Place::Line { line: 1 }, content });
        match front_matter.title() {
            Ok(title) => outline.title = title,
            Err(Refusal { cause, .. }) => {
                ledger.warn(format!("its front matter is only kept as text, since {cause}"));
            }
        }
    }
    let body = dialects::as_common_mark(&text[head.len()..]);
    outline.blocks.append(&mut blocks(&body, 1 + head.matches('\n').count())?);
    Ok(outline)
}
