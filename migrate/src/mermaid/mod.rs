//! Mermaid flowcharts. A chart is parsed, drawn as the graph of a BPMN process, and routed as one.

mod chart;
mod label;
mod parse;
mod routes;
mod subgraphs;
mod tokens;

pub(crate) use self::chart::Chart;
pub(crate) use self::parse::chart;
pub(crate) use self::routes::items;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::Source;

pub(crate) struct Mermaid;

impl Reader for Mermaid {
    fn extensions(&self) -> &'static [&'static str] {
        &["mermaid", "mmd"]
    }

    /// `.mmd` is MultiMarkdown's ending too, and some save a chart in its fence.
    fn recognises(&self, source: &Source) -> bool {
        let is_markdown = |line: &str| line.starts_with("# ") || line.starts_with("```");
        self.extensions().contains(&source.extension().as_str())
            && source.is_text()
            && (self.resembles(source) || !source.head().lines().any(is_markdown))
    }

    fn resembles(&self, source: &Source) -> bool {
        parse::is_flowchart(&source.head())
    }

    fn read(
        &self,
        source: &Source,
        _: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        let chart = chart(&source.text(ledger)?, 1)?;
        let (name, description) = (chart.title.clone(), chart.description.clone());
        let items = items(chart, 0, ledger)?;
        Ok(vec![Procedure { name, description, items, ..Procedure::default() }])
    }
}
