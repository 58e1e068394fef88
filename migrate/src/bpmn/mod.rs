//! BPMN 2.0: each process becomes a graph, then a graph with one thread, then steps.

mod context;
mod element;
mod embedded_form;
mod events;
mod extensions;
mod form;
mod form_routes;
pub(crate) mod graph;
mod items;
mod known;
mod links;
mod node;
pub(crate) mod notes;
mod process;
mod prose;
mod repair;
mod sequence;
mod split;
mod unread;

use std::collections::HashSet;

use encoding_rs::Encoding;

use self::context::Context;
use self::element::Element;
use self::notes::Note;
use self::unread::Unread;
use crate::formats::{Options, Reader};
use crate::ledger::Ledger;
use crate::procedure::Procedure;
use crate::refusal::Refusal;
use crate::source::{Source, xml};

pub(crate) struct Bpmn;

impl Reader for Bpmn {
    fn extensions(&self) -> &'static [&'static str] {
        &["bpmn", "bpmn2", "xml"]
    }

    fn recognises(&self, source: &Source) -> bool {
        let head = source.head();
        match source.extension().as_str() {
            "bpmn" | "bpmn2" => source.is_text(),
            "md" | "markdown" => false,
            _ => {
                head.starts_with('<')
                    && head.contains("definitions")
                    && head.contains(element::NAMESPACE_END)
            }
        }
    }

    fn read(
        &self,
        source: &Source,
        _: &Options,
        ledger: &mut Ledger,
    ) -> Result<Vec<Procedure>, Refusal> {
        procedures(source, ledger)
    }
}

fn procedures(source: &Source, ledger: &mut Ledger) -> Result<Vec<Procedure>, Refusal> {
    let text = text(source, ledger)?;
    let document = xml::parse(text.trim_start())?;
    let root = Element::new(document.root_element()).filter(|root| root.tag() == "definitions");
    let root = root.ok_or_else(|| {
        Refusal::new("it is XML but no BPMN 2.0 model", "export the model as BPMN 2.0 XML")
    })?;
    let context = Context::of(root);

    let (drawn, empty): (Vec<_>, Vec<_>) =
        root.children("process").partition(|process| process.all().any(Element::is_flow_node));
    if drawn.is_empty() {
        return Err(Refusal::new(
            "the model has no process with a task or an event",
            "export a process or collaboration diagram whose pools are expanded",
        ));
    }
    let drawn_ids: HashSet<&str> = drawn.iter().map(|process| process.id()).collect();
    let mut shared = context.about_model(root, &drawn_ids, &empty);

    let mut unread = Unread::of(root, &context.forms, ledger);

    let mut procedures = Vec::new();
    for (index, &process) in drawn.iter().enumerate() {
        let name = context.name_of(process);
        let mut graph = process::graph(process, &context);
        make_one_thread(&mut graph).map_err(|refusal| refusal.at(process.place()))?;

        ledger.enter(index, None);
        Note::routed(process.place(), &name).record(ledger, &mut unread);
        let mut about = context.about_process(process);
        about.append(&mut shared);
        about.iter().for_each(|note| drop(note.record(ledger, &mut unread)));
        let lines: Vec<&str> = about.iter().map(|note| note.text.as_str()).collect();
        let id = if name.is_empty() { process.id() } else { &name };
        procedures.push(Procedure {
            version: None,
            id: (drawn.len() > 1).then(|| id.to_owned()),
            description: lines.join("\n\n"),
            items: items::of(graph, index, ledger, &mut unread),
            name,
            catalog: None,
        });
        ledger.enter(index, None);
        unread.report_rest(process, ledger);
    }
    ledger.enter(0, None);
    unread.report_rest(root, ledger);
    Ok(procedures)
}

/// The items of a graph that another notation has drawn.
pub(crate) fn routed(
    mut graph: graph::Graph,
    procedure: usize,
    ledger: &mut Ledger,
) -> Result<Vec<crate::procedure::Item>, Refusal> {
    make_one_thread(&mut graph)?;
    Ok(items::of(graph, procedure, ledger, &mut Unread::default()))
}

fn make_one_thread(graph: &mut graph::Graph) -> Result<(), Refusal> {
    repair::connect(graph);
    sequence::branches(graph)?;
    repair::verify(graph);
    Ok(())
}

/// Valid UTF-8 wins over the declaration, which editors leave stale.
fn text(source: &Source, ledger: &mut Ledger) -> Result<String, Refusal> {
    let declared = || {
        let head = source.head();
        let declaration = head.strip_prefix("<?xml")?.split_once("?>")?.0;
        let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
        Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
    };
    match declared().filter(|_| str::from_utf8(&source.bytes).is_err()) {
        Some(encoding) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&source.bytes);
            let cause = format!("it is not in {}, the encoding that it declares", encoding.name());
            Ok(text.ok_or_else(|| Refusal::new(cause, "save it as UTF-8"))?.into_owned())
        }
        None => source.text(ledger),
    }
}
