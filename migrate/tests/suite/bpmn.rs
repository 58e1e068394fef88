mod blocks;
mod events;
mod forms;
mod splits;
mod unread;
mod walk;

use cuddler::run::Session;
use cuddler::{AnswerType, Catalog};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Place, Report, Status};
use serde_json::Value;

use crate::support::{assert_contains, folder, import, outline, refusal, titles};

fn definitions(body: &str) -> String {
    format!(
        r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:c="urn:c">{body}</definitions>"#
    )
}

/// Nodes are `tag:id`, named by their ids, and paths are `a>b>c`.
fn drawn(nodes: &str, paths: &str) -> String {
    let mut xml = String::new();
    for node in nodes.split_whitespace() {
        let (tag, id) = node.split_once(':').unwrap_or(("task", node));
        xml += &format!(r#"<{tag} id="{id}" name="{id}"/>"#);
    }
    for path in paths.split_whitespace() {
        for pair in path.split('>').collect::<Vec<_>>().windows(2) {
            let (id, from, to) = (xml.len(), pair[0], pair[1]);
            xml +=
                &format!(r#"<sequenceFlow id="{from}{id}" sourceRef="{from}" targetRef="{to}"/>"#);
        }
    }
    xml
}

fn model(nodes: &str, paths: &str, more: &str) -> String {
    let drawn = drawn(&format!("startEvent:s endEvent:e {nodes}"), paths);
    definitions(&format!(r#"<process id="p">{drawn}{more}</process>"#))
}

fn built(model: &str) -> (Catalog, usize) {
    let folder = folder(&[("m.bpmn", model)]);
    let import = Importer::new().import([&folder]).unwrap_or_else(|e| panic!("{e}\n{model}"));
    let doubts = import.report().count(Status::Unresolved);
    (import.into_draft().unwrap().build().unwrap(), doubts)
}

/// The whole runs of up to five tasks.
fn runs(model: &str) -> Vec<String> {
    runs_of(&import("m.bpmn", model).0, 6)
}

/// The whole runs with fewer tasks than `length`.
fn runs_of(catalog: &Catalog, length: usize) -> Vec<String> {
    let runs = walk::of_workflow(&catalog.workflows()[0], length);
    runs.iter().filter_map(|run| Some(run.concat().strip_suffix("END")?.into())).collect()
}

/// The titles of all that a session asks when it gets these answers, which must finish it.
#[track_caller]
fn asked(catalog: &Catalog, answers: &[&str]) -> Vec<String> {
    let (mut session, mut titles) = (Session::new(&catalog.workflows()[0]), Vec::new());
    for answer in answers {
        let (_, question) = session.current().unwrap_or_else(|| panic!("ended after {titles:?}"));
        titles.push(question.title().to_owned());
        let value = answer.parse::<u32>().map_or(Value::from(*answer), Value::from);
        session.answer(value).unwrap();
    }
    assert!(session.current().is_none(), "goes on after {titles:?}");
    titles
}

/// The statuses of the report's lines about an element.
fn statuses(report: &Report, id: &str) -> Vec<Status> {
    let is_about = |place: &Place| matches!(place, Place::Element { element, .. } if element == id);
    let items = report.files()[0].items().iter().filter(|item| is_about(item.place()));
    items.map(|item| item.status()).collect()
}

fn instructions(catalog: &Catalog) -> String {
    catalog.workflows()[0].steps().iter().filter_map(|step| step.instructions()).collect()
}

fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut state = seed;
    move |sides| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % sides
    }
}

fn leads(edges: &[(usize, usize)], from: usize, to: usize) -> bool {
    let mut reached = vec![from];
    while let Some(edge) = edges.iter().find(|(a, b)| reached.contains(a) && !reached.contains(b)) {
        reached.push(edge.1);
    }
    reached.contains(&to)
}

#[test]
fn generated_processes_allow_exactly_their_sequences_of_tasks() {
    let (mut compared, mut with_loops, mut with_steps) = (0, 0, 0);
    for seed in 0..1000 {
        let mut roll = dice(seed);
        let count = 2 + roll(10);
        let id = |index: usize| if index < count { format!("n{index}") } else { "e".into() };
        let (mut nodes, mut paths, mut loops) = (String::new(), "s>n0".to_owned(), false);
        let mut edges = Vec::new();
        for index in 0..count {
            let extra = if roll(5) < 2 { 1 + roll(2) } else { 0 };
            nodes += &format!(" {}:n{index}", if extra > 0 { "exclusiveGateway" } else { "task" });
            for exit in 0..=extra {
                let target = if exit > 0 || roll(8) == 0 { roll(count + 1) } else { index + 1 };
                loops |= target <= index;
                edges.push((index, target));
                paths += &format!(" n{index}>{}", id(target));
            }
        }
        let xml = model(&nodes, &paths, "");
        let (catalog, doubts) = built(&xml);
        let is_sound = (0..count).all(|node| leads(&edges, 0, node) && leads(&edges, node, count));
        assert_eq!(doubts == 0, is_sound, "{xml}");
        if is_sound {
            let document = roxmltree::Document::parse(&xml).unwrap();
            let process = document.root_element().first_element_child().unwrap();
            let workflow = &catalog.workflows()[0];
            assert_eq!(walk::of_workflow(workflow, 7), walk::of_model(process, 7), "{xml}");
            compared += 1;
            with_loops += usize::from(loops);
            with_steps += usize::from(workflow.steps().len() > 1);
        }
    }
    println!("{compared} compared, {with_loops} with loops, {with_steps} with several steps");
    assert!(compared > 500 && with_loops > 250 && with_steps > 250);
}

#[test]
fn any_tangle_builds_and_asks_every_task() {
    let tags = ["task", "task", "task", "exclusiveGateway", "parallelGateway", "inclusiveGateway"];
    for seed in 0..1000 {
        let mut roll = dice(seed);
        let count = 1 + roll(10);
        let nodes: Vec<String> = (0..count).map(|n| format!("{}:n{n}", tags[roll(6)])).collect();
        let flows =
            (0..roll(2 * count + 1)).map(|_| format!(" n{}>n{}", roll(count), roll(count + 1)));
        let xml = model(&nodes.join(" "), &format!("s>n0{}", flows.collect::<String>()), "");
        let catalog = built(&xml).0;
        let questions = || catalog.workflows()[0].steps().iter().flat_map(|step| step.questions());
        for task in nodes.iter().filter_map(|node| node.strip_prefix("task:")) {
            assert_eq!(questions().filter(|each| each.title() == task).count(), 1, "{xml}");
        }
    }
}

#[test]
fn steps_are_cut_around_loops_and_branches() {
    let xml = model("A B C D exclusiveGateway:ok", "s>A>B>ok>D>e ok>C>B", "");
    let catalog = import("m.xml", xml).0;
    assert_eq!(titles(&catalog), ["A", "B", "D"]);
    assert_eq!(outline(&catalog.workflows()[0].steps()[1]), ["b: ok", "ok: end c", "c: b"]);
}

#[test]
fn an_early_end_skips_all_later_tasks() {
    assert_eq!(
        runs(&model("A B C exclusiveGateway:x endEvent:f", "s>A>x>B>C>e x>f", "")),
        ["ABC", "A"]
    );
}

#[test]
fn options_are_names_then_conditions_then_targets() {
    let flows = r#"<sequenceFlow id="1" name="Go" sourceRef="x" targetRef="A"/>
        <sequenceFlow id="2" name="Go" sourceRef="x" targetRef="B"/>
        <sequenceFlow id="3" sourceRef="x" targetRef="e"><conditionExpression>n &gt; 1</conditionExpression></sequenceFlow>"#;
    let catalog = import("m.bpmn", model("A B C eventBasedGateway:x", "s>x>C", flows)).0;
    let options = catalog.workflows()[0].steps()[0].questions()[0].options();
    let options: Vec<_> = options.iter().map(|each| (each.value(), each.label())).collect();
    assert_eq!(options, [("c", "C"), ("go", "Go"), ("go-2", "Go (2)"), ("n-1", "n > 1")]);
}

#[test]
fn parallel_branches_run_in_sequence() {
    let gateways = "parallelGateway:f parallelGateway:g parallelGateway:j";
    let nested = model(&format!("A B C D {gateways}"), "s>f>g>A>j g>B>j f>C>j>D>e", "");
    assert_eq!(runs(&nested), ["ABCD"]);
    assert_eq!(import("m.bpmn", nested).1.count(Status::Approximated), 2);
    assert_eq!(runs(&model("A B C", "s>A>B A>C", "")), ["ABC"]);
    let early = "A B C exclusiveGateway:x parallelGateway:f parallelGateway:j";
    assert_eq!(runs(&model(early, "s>f>A>x>j x>e f>B>j>C>e", "")), ["ABC", "A"]);
}

#[test]
fn inclusive_branches_are_each_optional() {
    let xml = model("A B C inclusiveGateway:f inclusiveGateway:j", "s>f>A>j f>B>j>C>e", "");
    assert_eq!(runs(&xml), ["ABC", "AC", "BC", "C"]);
}

#[test]
fn sub_processes_links_and_several_starts_are_routes() {
    let more = format!(
        r#"<subProcess id="sub">{}</subProcess>
        <intermediateThrowEvent id="t"><linkEventDefinition name="L"/></intermediateThrowEvent>
        <intermediateCatchEvent id="c"><linkEventDefinition name="L"/></intermediateCatchEvent>"#,
        drawn("startEvent:i B C endEvent:o", "i>B>C>o")
    );
    assert_eq!(runs(&model("A D startEvent:r", "s>A>sub>t c>D>e r>D", &more)), ["ABCD", "D"]);
}

#[test]
fn boundary_events_and_event_sub_processes_lead_to_their_tasks() {
    let with = |interrupts| {
        let event = format!(
            r#"<boundaryEvent id="b" attachedToRef="A" cancelActivity="{interrupts}">
            <timerEventDefinition><timeDuration>PT2H</timeDuration></timerEventDefinition></boundaryEvent>"#
        );
        model("A B C", "s>A>B>e b>C", &event)
    };
    assert_eq!(runs(&with(true)), ["AB", "AC"]);
    assert_eq!(runs(&with(false)), ["AB", "ACB"]);
    assert_contains(instructions(&import("m.bpmn", with(true)).0), &["timer PT2H"]);
    let handler = drawn("startEvent:i B", "i>B");
    let handler = format!(r#"<subProcess id="h" triggeredByEvent="true">{handler}</subProcess>"#);
    assert_eq!(runs(&model("A", "s>A>e", &handler)), ["AB", "A"]);
}

#[test]
fn endless_loops_and_strays_get_markers() {
    let catalog = import("m.bpmn", model("A B C", "s>A>B>A", "")).0;
    assert_contains(
        instructions(&catalog),
        &["has no way out", "<UNRESOLVED: nothing leads to “C”"],
    );
}

#[test]
fn fields_are_typed_and_lanes_and_notes_are_kept() {
    let more = r#"<laneSet><lane id="l" name="Front desk"><flowNodeRef>A</flowNodeRef></lane></laneSet>
        <userTask id="A" name="Sign in"><documentation>Be kind.</documentation><extensionElements><c:formData>
        <c:formField id="guest_age" label="Age" type="long"/><c:formField id="guest_age" type="date"/>
        <c:formField id="room" type="enum"><c:value id="01" name="Attic"/></c:formField>
        </c:formData></extensionElements></userTask>
        <textAnnotation id="n"><text>Bring a pen</text></textAnnotation><association sourceRef="n" targetRef="A"/>"#;
    let catalog = import("m.bpmn", model("", "s>A>e", more)).0;
    let questions = catalog.workflows()[0].steps()[0].questions();
    let types: Vec<_> = questions.iter().map(|each| each.answer_type()).collect();
    assert_eq!(types, [AnswerType::Number, AnswerType::Date, AnswerType::SelectOne]);
    assert_eq!(questions[0].output_key(), "guest_age");
    assert_contains(
        instructions(&catalog),
        &["Sign in", "Lane: Front desk", "Be kind.", "Bring a pen"],
    );
}

#[test]
fn each_drawn_pool_is_a_workflow_in_the_declared_encoding() {
    let xml = definitions(
        r#"<collaboration><participant id="x" name="Bank"/><participant id="y" name="Café" processRef="a"/></collaboration>
        <process id="a"><task id="1" name="Brew"/></process><process id="b"><task id="2" name="Pay"/></process>"#,
    );
    let xml = format!(r#"<?xml version="1.0" encoding="ISO-8859-1"?>{xml}"#);
    let (catalog, report) = import("m.xml", xml.chars().map(|c| c as u8).collect::<Vec<_>>());
    assert_eq!((catalog.workflows().len(), catalog.workflows()[0].name()), (2, "Café"));
    assert_contains(report.to_json(), &["Bank", "an empty pool"]);
}

#[test]
fn bad_models_are_refused_with_the_cause() {
    assert_contains(refusal("m.bpmn", "<definitions/>"), &["no BPMN 2.0 model"]);
    assert_contains(refusal("m.bpmn", definitions("<process/>")), &["no process with a task"]);
    assert_contains(refusal("m.bpmn", format!("<!DOCTYPE a>{}", definitions(""))), &["DOCTYPE"]);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let ids: Vec<String> = (0..5000).map(|n| format!("n{n}")).collect();
    let catalog = built(&model(&ids.join(" "), &format!("s>{}>e", ids.join(">")), "")).0;
    assert_eq!(catalog.workflows()[0].steps().len(), 5000);
}
