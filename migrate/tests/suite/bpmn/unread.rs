use cuddler_migrate::report::Status;

use super::{instructions, model, statuses};
use crate::support::{assert_contains, case, import, refusal};

fn with_task(tag: &str, attributes: &str, content: &str) -> String {
    model("", "s>A>e", &format!(r#"<{tag} id="A" name="A" {attributes}>{content}</{tag}>"#))
}

fn extension(content: &str) -> String {
    format!("<extensionElements>{content}</extensionElements>")
}

#[test]
fn each_kind_of_unread_extension_is_reported_once() {
    let task = |id| {
        format!(
            r#"<task id="{id}" c:class="X" c:assignee="Ann"><extensionElements><c:hook/></extensionElements></task>"#
        )
    };
    let (_, report) = import("m.bpmn", model("", "s>A>B>e", &(task("A") + &task("B"))));
    assert_eq!(report.count(Status::Dropped), 2);
    assert_contains(
        report,
        &["\"A\": the extension `c:hook` is not read, here and in 1 more", "`c:class`"],
    );
}

#[test]
fn what_is_not_known_puts_its_element_in_doubt() {
    let assignment = extension(r#"<c:assignmentDefinition quorum="2"/>"#);
    for (tag, attributes, content, name) in [
        ("task", r#"c:class="X""#, "", "c:class"),
        ("task", r#"retries="3""#, "", "retries"),
        ("task", r#"startQuantity="2""#, "", "startQuantity"),
        ("task", "", &extension("<c:taskListener/>"), "c:taskListener"),
        ("task", "", &assignment, "c:assignmentDefinition quorum"),
        ("task", "", "<c:stray/>", "c:stray"),
        ("task", "", "<rendering/>", "rendering"),
        (
            "task",
            "",
            "<dataInputAssociation><transformation/></dataInputAssociation>",
            "transformation",
        ),
        ("magicTask", "", "", "magicTask"),
        ("eventBasedGateway", r#"eventGatewayType="Parallel""#, "", "eventGatewayType"),
    ] {
        let report = import("m.bpmn", with_task(tag, attributes, content)).1;
        assert!(!statuses(&report, "A").contains(&Status::Mapped), "{name}");
        assert_eq!(report.count(Status::Approximated), 1, "{name}");
        assert_contains(report.to_json(), &[&format!("meaning: `{name}`")]);
    }
}

#[test]
fn flows_processes_and_declarations_answer_for_their_own() {
    let more = r#"<sequenceFlow id="f" sourceRef="A" targetRef="e" c:skipExpression="x"/><c:odd/>"#;
    let xml =
        model("A", "s>A", more).replace("<process ", r#"<choreography id="dance"/><process "#);
    let report = import("m.bpmn", xml).1;
    for id in ["f", "p", "dance"] {
        assert_eq!(statuses(&report, id).last(), Some(&Status::Approximated), "{id}");
    }
    assert_eq!(statuses(&report, "A"), [Status::Mapped]);
}

#[test]
fn what_is_harmless_leaves_it_mapped() {
    let content = extension(
        r#"<c:userTask/><c:properties/><c:signavioMetaData metaKey="bgcolor" metaValue="red"/>"#,
    ) + "<incoming>f</incoming><ioSpecification><dataInput/></ioSpecification>";
    let xml =
        with_task("userTask", r#"c:asyncBefore="true" c:class="" startQuantity="1""#, &content);
    assert_eq!(import("m.bpmn", xml).1.count(Status::Approximated), 0);
}

#[test]
fn callees_rules_and_collections_are_kept_and_approximated() {
    assert_contains(instructions(&case("bpmn/zeebe-call.bpmn").0), &["Calls kyc-check"]);
    let each = |attributes: &str, content: &str| {
        format!(
            "<multiInstanceLoopCharacteristics {attributes}>{content}</multiInstanceLoopCharacteristics>"
        )
    };
    let zeebe_each = each("", &extension(r#"<c:loopCharacteristics inputCollection="rooms"/>"#));
    for (tag, attributes, content, text) in [
        ("callActivity", r#"calledElement="${a ? b : c}""#, "", "Calls ${a ? b : c}"),
        ("businessRuleTask", r#"c:decisionRef="risk""#, "", "Decision: risk"),
        (
            "businessRuleTask",
            "",
            &extension(r#"<c:calledDecision decisionId="risk"/>"#),
            "Decision: risk",
        ),
        ("scriptTask", "", &extension(r#"<c:script expression="a + b"/>"#), "not run: a + b"),
        ("receiveTask", r#"messageRef="paid""#, "", "Message: paid"),
        ("userTask", r#"c:formKey="intake""#, "", "Form: intake"),
        ("userTask", r#"c:skipExpression="small""#, "", "Skipped if: small"),
        ("task", "", &each(r#"c:collection="rooms""#, ""), "Repeats for each of rooms"),
        ("task", "", &zeebe_each, "Repeats for each of rooms"),
        ("task", "", r#"<standardLoopCharacteristics loopMaximum="3"/>"#, "at most 3 times"),
    ] {
        let (catalog, report) = import("m.bpmn", with_task(tag, attributes, content));
        assert_contains(instructions(&catalog), &[text]);
        assert_eq!(
            (report.count(Status::Approximated), report.count(Status::Dropped)),
            (1, 0),
            "{text}"
        );
    }
}

#[test]
fn html_loses_only_the_tags_that_say_nothing() {
    let read = |html: &str| {
        let content =
            format!(r#"<documentation textFormat="text/html"><![CDATA[{html}]]></documentation>"#);
        let (catalog, report) = import("m.bpmn", with_task("task", "", &content));
        let text = instructions(&catalog).replace('\\', "");
        let note = text.lines().find_map(|line| line.strip_prefix("- ")).unwrap().to_owned();
        (note, report.count(Status::Approximated))
    };
    assert_eq!(read("<p>Give 50&nbsp;&mu;g at 4&#176;C</p>"), ("Give 50 μg at 4°C".into(), 0));
    for html in [
        "10<sup>6</sup>",
        "<s>63</s>72",
        r#"<span style="text-decoration: line-through">63</span>72"#,
    ] {
        assert_eq!(read(html), (html.into(), 1));
    }
}

#[test]
fn a_label_that_the_diagram_strikes_through_gets_a_marker() {
    let diagram = r#"<c:BPMNDiagram><c:BPMNShape bpmnElement="A"><c:BPMNLabel labelStyle="old"/></c:BPMNShape>
        <c:BPMNLabelStyle id="old"><c:Font isStrikeThrough="true"/></c:BPMNLabelStyle></c:BPMNDiagram>"#;
    let xml = model("A B", "s>A>B>e", "").replace("</process>", &format!("</process>{diagram}"));
    let (catalog, report) = import("m.bpmn", xml);
    assert_contains(instructions(&catalog), &["<UNRESOLVED: “A” is struck through"]);
    assert_eq!(report.count(Status::Unresolved), 1);
}

#[test]
fn bytes_that_the_declared_encoding_lacks_are_refused() {
    let xml = format!(r#"<?xml version="1.0" encoding="Shift_JIS"?>{}"#, model("A~", "", ""));
    let bytes: Vec<u8> = xml.bytes().map(|byte| if byte == b'~' { 0xff } else { byte }).collect();
    assert_contains(refusal("m.bpmn", bytes), &["not in Shift_JIS", "save it as UTF-8"]);
}
