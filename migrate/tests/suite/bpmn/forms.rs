use cuddler::{AnswerType, Catalog};
use cuddler_migrate::report::Status;
use serde_json::{Value, json};

use super::{asked, instructions, model, statuses};
use crate::support::{assert_contains, case, import};

fn with_embedded_form(form: &str) -> String {
    let more = format!(
        r#"<extensionElements><c:userTaskForm id="f">{form}</c:userTaskForm></extensionElements>
        <userTask id="A" name="Book"><extensionElements><c:formDefinition formKey="camunda-forms:bpmn:f"/>
        <c:assignmentDefinition candidateGroups="desk"/></extensionElements></userTask>"#
    );
    model("", "s>A>e", &more)
}

#[test]
fn an_embedded_form_is_asked() {
    let form = r#"{"components": [{"type": "text", "text": "Welcome"},
        {"type": "number", "key": "guestCount", "label": "Guests", "validate": {"max": 4}},
        {"type": "group", "label": "Stay", "components": [
            {"type": "datetime", "subtype": "date", "key": "from", "dateLabel": "Arrival"},
            {"type": "checklist", "key": "meals", "values": [{"label": "Tea", "value": "t"}]}]},
        {"type": "checkbox", "key": "paid"}, {"type": "button", "key": "go", "label": "Send"}]}"#;
    let (catalog, report) = import("m.bpmn", with_embedded_form(form));
    let questions = catalog.workflows()[0].steps()[0].questions();
    let asked: Vec<_> = questions.iter().map(|each| (each.title(), each.answer_type())).collect();
    use AnswerType::{Date, Number, SelectMany, SelectOne};
    assert_eq!(
        asked,
        [("Guests", Number), ("Arrival", Date), ("meals", SelectMany), ("paid", SelectOne)]
    );
    assert_eq!((&*questions[0].output_key(), report.count(Status::Dropped)), ("guestCount", 0));
    assert_contains(instructions(&catalog), &["Welcome", "Stay", "\"max\":4", "Done by: desk"]);
    assert_contains(import("m.bpmn", with_embedded_form("{")).1, &["embedded form is damaged"]);
}

fn form(components: &[Value]) -> Catalog {
    import("m.bpmn", with_embedded_form(&json!({"components": components}).to_string())).0
}

fn text(key: &str, hide: &str) -> Value {
    json!({"type": "textfield", "key": key, "conditional": {"hide": hide}})
}

#[test]
fn a_field_that_nobody_can_fill_in_is_not_asked() {
    let (catalog, report) = case("bpmn/flowable-readonly.bpmn");
    assert_eq!(asked(&catalog, &["yes"]), ["OK"]);
    assert_contains(
        instructions(&catalog),
        &["Not asked: Amount", "${total}", "variable approved"],
    );
    assert_eq!(statuses(&report, "u/amount"), [Status::Approximated]);
    assert_eq!(statuses(&report, "u/ok"), [Status::Approximated]);

    let task = r#"<userTask id="A" name="Look"><extensionElements><c:formData><c:formField id="sum">
        <c:validation><c:constraint name="readonly"/></c:validation></c:formField></c:formData>
        <c:formProperty id="secret" readable="false"/></extensionElements></userTask>"#;
    assert_eq!(asked(&import("m.bpmn", model("", "s>A>e", task)).0, &["done"]), ["Look"]);

    let catalog = form(&[
        json!({"type": "number", "key": "a", "readonly": true}),
        json!({"type": "number", "key": "b", "disabled": true}),
        json!({"type": "expression", "key": "c", "expression": "=a + b"}),
        text("d", "=true"),
        json!({"type": "number", "key": "e", "readonly": false, "conditional": {"hide": "=false"}}),
    ]);
    assert_eq!(asked(&catalog, &["1"]), ["e"]);
}

#[test]
fn a_hidden_group_is_passed_over() {
    let catalog = case("bpmn/form-hide.bpmn").0;
    assert_eq!(asked(&catalog, &["no"]), ["Is it damaged?"]);
    assert_eq!(asked(&catalog, &["yes", "12"]), ["Is it damaged?", "Amount claimed"]);
}

#[test]
fn the_choice_before_them_routes_to_hidden_fields() {
    let catalog = form(&[
        json!({"type": "radio", "key": "by", "values": ["air", "sea", "foot"]}),
        text("flight", r#"=by != "air""#),
        text("seat", r#"=not(by = "air")"#),
        text("ship", r#"= by!="sea""#),
        text("name", ""),
    ]);
    assert_eq!(asked(&catalog, &["air", "x", "x", "x"]), ["by", "flight", "seat", "name"]);
    assert_eq!(asked(&catalog, &["sea", "x", "x"]), ["by", "ship", "name"]);
    assert_eq!(asked(&catalog, &["foot", "x"]), ["by", "name"]);

    let catalog = form(&[
        json!({"type": "checkbox", "key": "ok"}),
        text("why", "=ok"),
        text("who", "=ok = false"),
    ]);
    assert_eq!(asked(&catalog, &["yes", "x"]), ["ok", "who"]);
    assert_eq!(asked(&catalog, &["no", "x"]), ["ok", "why"]);
}

#[test]
fn any_other_condition_is_asked() {
    let paid = json!({"type": "checkbox", "key": "paid"});
    let in_path = json!({"type": "group", "path": "old", "components": [paid]});
    for (before, hide) in [(&paid, "=paid or late"), (&paid, "=paidUp"), (&in_path, "=paid")] {
        let catalog = form(&[before.clone(), text("fee", hide)]);
        let question = format!("Does “fee” apply? It does not if {}", &hide[1..]);
        assert_eq!(asked(&catalog, &["yes", "no"]), ["paid", &question]);
        assert_eq!(asked(&catalog, &["yes", "yes", "x"]), ["paid", &question, "fee"]);
    }
}

#[test]
fn a_unit_is_in_the_title() {
    let dose = json!({"type": "number", "key": "dose", "label": "Dose", "appearance": {"suffixAdorner": "μg"}});
    assert_eq!(asked(&form(&[dose]), &["50"]), ["Dose (μg)"]);
}

#[test]
fn what_a_form_shows_and_a_step_cannot_is_approximated() {
    for component in [
        json!({"type": "iframe"}),
        json!({"type": "text", "text": "Pay {{sum}}"}),
        json!({"type": "text", "text": "Stop", "conditional": {"hide": "=ok"}}),
        json!({"type": "group", "label": "Rooms", "isRepeating": true}),
    ] {
        let xml = with_embedded_form(&json!({"components": [component]}).to_string());
        assert_eq!(import("m.bpmn", xml).1.count(Status::Approximated), 1, "{component}");
    }
}
