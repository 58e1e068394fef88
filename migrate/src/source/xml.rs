//! XML within our limits, with no DTD and so no entities.

use quick_xml::events::Event;
use roxmltree::{Document, Node};

use crate::refusal::Refusal;

const MAX_DEPTH: usize = 256;

pub(crate) fn parse(text: &str) -> Result<Document<'_>, Refusal> {
    // The tree parser recurses, so the depth is measured first by one that does not.
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0_usize);
    loop {
        match reader.read_event().map_err(Refusal::damaged)? {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(Refusal::past_limit("256 levels of nesting"));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::DocType(_) => {
                return Err(Refusal::new(
                    "its XML has a DOCTYPE, whose entities we never expand",
                    "remove the DOCTYPE declaration",
                ));
            }
            Event::Eof => return Document::parse(text).map_err(Refusal::damaged),
            _ => {}
        }
    }
}

/// All the text inside an element.
pub(crate) fn text_of(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}
