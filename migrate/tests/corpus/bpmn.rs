#[path = "../suite/bpmn/walk.rs"]
mod walk;

use cuddler::Workflow;
use cuddler_migrate::Importer;
use roxmltree::Node;

use crate::{files, import};

fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    let is_bpmn = node.tag_name().namespace().is_some_and(|uri| uri.ends_with("20100524/MODEL"));
    if is_bpmn { node.tag_name().name() } else { "" }
}

fn flows_from(node: Node<'_, '_>) -> usize {
    let siblings = node.parent().unwrap().children().filter(|each| tag(*each) == "sequenceFlow");
    siblings.filter(|flow| flow.attribute("sourceRef") == node.attribute("id")).count()
}

/// Only named tasks without forms, events on the way, and exclusive gateways.
fn is_plain(process: Node<'_, '_>) -> bool {
    process.descendants().all(|node| match tag(node) {
        "exclusiveGateway" | "eventBasedGateway" => true,
        "subProcess" | "callActivity" | "boundaryEvent" | "linkEventDefinition" => false,
        other if other.ends_with("Gateway") || other.ends_with("LoopCharacteristics") => false,
        "" => node.tag_name().name() != "formField",
        _ if walk::is_task(node) && walk::name(node).is_empty() => false,
        _ => !node.has_attribute("id") || flows_from(node) < 2,
    })
}

fn has_question_for(workflow: &Workflow, split: Node<'_, '_>) -> bool {
    workflow.steps().iter().flat_map(|step| step.questions()).any(|question| {
        (walk::name(split).is_empty() || question.title() == walk::name(split))
            && question.options().len() == flows_from(split)
            && question.routes().len() + 1 == flows_from(split)
    })
}

#[test]
#[ignore = "needs the corpus"]
fn models_keep_their_names_splits_and_sequences() {
    let (mut names, mut splits, mut workflows, mut compared) = (0, 0, 0, 0);
    for path in files("bpmn") {
        let imported = import(&Importer::new(), &path).unwrap();
        let text = imported.text.replace('\\', "");
        let xml = String::from_utf8(std::fs::read(&path).unwrap())
            .unwrap_or_else(|latin| latin.as_bytes().iter().copied().map(char::from).collect());
        let document = roxmltree::Document::parse(&xml).unwrap();
        let processes: Vec<_> = (document.descendants().filter(|node| tag(*node) == "process"))
            .filter(|node| {
                node.children().any(|it| walk::is_task(it) || tag(it).ends_with("Event"))
            })
            .collect();
        assert_eq!(processes.len(), imported.catalog.workflows().len(), "{path:?}");
        for (process, workflow) in processes.into_iter().zip(imported.catalog.workflows()) {
            workflows += 1;
            for node in process.descendants().filter(|node| !tag(*node).is_empty()) {
                let name = walk::name(node);
                if (walk::is_task(node) || tag(node) == "lane") && !name.is_empty() {
                    assert!(text.contains(&name), "{path:?} lost {name:?}");
                    names += 1;
                } else if tag(node) == "exclusiveGateway" && flows_from(node) > 1 {
                    assert!(has_question_for(workflow, node), "{path:?}: {node:?}");
                    splits += 1;
                }
            }
            if is_plain(process) {
                assert_eq!(
                    walk::of_workflow(workflow, 12),
                    walk::of_model(process, 12),
                    "{path:?}"
                );
                compared += 1;
            }
        }
    }
    println!(
        "{} models, {workflows} workflows, {names} task and lane names, {splits} exclusive splits; \
         {compared} processes with equal sequences",
        files("bpmn").len()
    );
    assert!(names > 0 && splits > 0 && compared > 0);
}
