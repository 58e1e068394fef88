//! What steps ask beside their ticks, who does them, and what a document says of itself.

use cuddler::{AnswerType, Catalog, Question, Step};
use cuddler_migrate::report::Status;

use crate::support::{assert_contains, case, import, outline};

fn steps(catalog: &Catalog) -> &[Step] {
    catalog.workflows()[0].steps()
}

fn is_tick(question: &Question) -> bool {
    let first = question.options().first();
    question.id() == "done" || first.is_some_and(|option| option.label() == "Done")
}

/// Each question that is no tick, as `title: type`.
fn typed(catalog: &Catalog) -> Vec<String> {
    let mut lines = Vec::new();
    for question in steps(catalog)
        .iter()
        .flat_map(Step::questions)
        .filter(|it| !is_tick(it) && it.gate().is_none())
    {
        let options: Vec<&str> = question.options().iter().map(|option| option.label()).collect();
        let kind = match (question.answer_type(), question.unit()) {
            (AnswerType::Number, Some(unit)) => format!("number in {unit}"),
            (AnswerType::Number, None) => "number".into(),
            (AnswerType::Date, _) => "date".into(),
            (AnswerType::ShortText, _) => "text".into(),
            (AnswerType::LongText, _) => "long text".into(),
            _ => options.join("/"),
        };
        lines.push(format!("{}: {kind}", question.title()));
    }
    lines
}

fn asked(text: &str) -> String {
    let source = format!("## Procedure\n\n1. Put on gloves.\n2. {text}\n");
    typed(&import("a.md", source).0).join(" | ")
}

fn titles(step: &Step) -> Vec<&str> {
    step.questions().iter().map(Question::title).collect()
}

fn assignments(catalog: &Catalog) -> Vec<(Option<&str>, Option<&str>)> {
    steps(catalog).iter().map(|step| (step.owner(), step.due())).collect()
}

#[test]
fn prose_asks_for_readings_details_classes_and_approvals() {
    let (catalog, report) = case("prose/data-capture.md");
    assert_eq!(
        typed(&catalog),
        [
            "Width of the part (must be between 9.8 and 10.2 mm): number in mm",
            "Batch number: text",
            "Expiry date: date",
            "Classify the defect: High/Medium/Low",
            "Supervisor's approval: Approved/Not approved",
        ]
    );
    // No answer leads back, so a reading out of limits is recorded.
    assert_eq!(outline(&steps(&catalog)[0]), ["width-of-the-part: done", "done: end"]);
    assert_contains(&steps(&catalog)[0].questions()[0].hints()[0], &["9.8 and 10.2"]);
    assert_eq!(report.count(Status::Unresolved), 1);
    assert_contains(steps(&catalog)[3].instructions().unwrap(), &["<UNRESOLVED: ", "refused"]);
}

#[test]
fn a_reading_in_a_loop_is_a_number() {
    let typed = typed(&case("prose/loop-stop-action.md").0);
    assert!(typed.iter().any(|line| line.ends_with(": number in grams")), "{typed:?}");
}

#[test]
fn requests_are_found_however_they_are_worded() {
    let mut wrong = Vec::new();
    for (text, expected) in [
        ("Measure and record the pH.", "pH: number"),
        ("Measure the gap in mm. Record the value.", "Gap: number in mm"),
        ("Weigh the sample and record the weight in g.", "Weight of the sample: number in g"),
        ("Record the length and width in cm.", "Length: number in cm | Width: number in cm"),
        ("Record the temperature and weight in kg.", "Temperature: number | Weight: number in kg"),
        ("Record the start and end time.", "Start time: text | End time: text"),
        ("Record the mass (kg) and close the lid.", "Mass: number in kg"),
        ("Record the serial number in the log and sign it.", "Serial number: text"),
        (
            "On the sheet, record the date, site and any notes.",
            "Date: date | Site: text | Notes: long text",
        ),
        ("Write down the number of boxes.", "Number of boxes: number"),
        ("Count the colonies.", "Number of colonies: number"),
        ("Note the IP address.", "IP address: text"),
        ("Enter the lot number in the logbook.", "Lot number: text"),
        ("The operator records the pressure in bar.", "Pressure: number in bar"),
        ("The nurse must record the blood pressure.", "Blood pressure: text"),
        ("Record the weight of each tube.", "Weight of each tube: long text"),
        ("Record whether the seal is intact.", "Whether the seal is intact: Yes/No"),
        ("Record the temperature (2–8 °C).", "Temperature (2–8 °C): number in °C"),
        ("Check that the voltage is below 5 V.", "Voltage (below 5 V): number in V"),
        (
            "Check the humidity. It must not exceed 60%.",
            "Humidity (must not exceed 60%): number in %",
        ),
        ("Record the weight. It must be logged within 5 minutes.", "Weight: number"),
        ("Record the result as Pass or Fail.", "Result: Pass/Fail"),
        ("Set the priority to P1, P2, or P3 based on impact.", "Priority: P1/P2/P3"),
        ("Select the severity (Minor/Major).", "Severity: Minor/Major"),
        ("Rate the pain on a scale of 1 to 10.", "Rate the pain (on a scale of 1 to 10): number"),
        ("Classify severity.\n   - **S1**: outage\n   - **S2**: slow", "Classify severity: S1/S2"),
        ("Grade the egg as:\n   - A: clean\n   - B: stained", "Grade the egg: A/B"),
        (
            "Record the following:\n   - Lot number\n   - Mass (g)",
            "Lot number: text | Mass: number in g",
        ),
        ("Get sign-off from QA before shipping.", "Sign-off from QA: Approved/Not approved"),
        ("Approve or reject the claim.", "Approve or reject the claim: Approved/Not approved"),
        ("Record the flow.\n\n   Flow: ____ ml/min", "Flow: ___ ml/min: number in ml/min"),
    ] {
        let found = asked(text);
        if found != expected {
            wrong.push(format!("{text} gave {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_question_is_invented() {
    let mut wrong = Vec::new();
    for text in [
        "Measure 50 ml of water into the flask.",
        "Weigh out the flour.",
        "Note that the date may differ.",
        "Note: the weight is printed on the box.",
        "Do not record the name.",
        "Record the password.",
        "Record the meeting.",
        "Record the payment in the ledger.",
        "Record sets are listed on the left.",
        "Enter your domain name, and choose Continue.",
        "Log in and check the temperature.",
        "The tool will open the file and record the time.",
        "The system records the date.",
        "You can record the time.",
        "Record the weight if it has changed.",
        "Read the manual.",
        "Select Save or Cancel.",
        "Mark the ticket as done.",
        "Save the file as PDF or Word.",
        "Classify each finding as High or Low.",
        "Classify findings by type:\n   - Safe\n   - Unsafe",
        "Indicate the type (alias, failover, and so on).",
        "Document the features and decisions.",
        "Mark the ticket as done or close it.",
        "Determine the area of the code that is affected.",
        "Document the findings in notes.md.",
        "Obtain the authorization code.",
        "Get the approval form from the desk.",
        "Use an approved tool.",
        "Note the following:\n   - The door sticks\n   - Lights are slow",
        "Wait.\n\n   > Record the weight.",
        "Wait. ~~Record the weight.~~",
    ] {
        let found = asked(text);
        // A condition is asked about.
        if found.split(" | ").any(|line| !line.is_empty() && !line.ends_with("?: Yes/No")) {
            wrong.push(format!("{text} gave {found}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_new_question_takes_no_id_from_a_tick() {
    let (catalog, _) =
        import("a.md", "## Step 1: Weigh\n- [ ] Record the mass\n- [ ] Mass\n## Step 2: Go\n");
    let ids: Vec<&str> = steps(&catalog)[0].questions().iter().map(|it| it.id().as_str()).collect();
    assert_eq!(ids, ["mass-2", "record-the-mass", "mass"]);
}

#[test]
fn an_approval_needs_no_marker_if_the_source_says_what_follows_a_refusal() {
    let source =
        "## Procedure\n1. Obtain the manager's approval.\n2. If rejected, stop.\n3. Pay.\n";
    let (catalog, report) = import("a.md", source);
    assert_eq!(report.count(Status::Unresolved), 0);
    let asked: Vec<_> = typed(&catalog).into_iter().filter(|it| it.contains("Approved")).collect();
    assert_eq!(asked, ["Manager's approval: Approved/Not approved"]);
    assert!(!typed(&catalog).concat().contains("rejected"), "{:?}", typed(&catalog));
    assert!(steps(&catalog)[2].questions()[0].gate().is_some());
}

#[test]
fn what_is_asked_in_some_case_is_passed_over_in_the_other() {
    let (catalog, _) =
        import("a.md", "## Procedure\n1. Look.\n2. If the box is wet, record the weight.\n");
    assert_eq!(
        outline(&steps(&catalog)[1]),
        ["is-the-box-wet: weight end", "weight: done", "done: end"]
    );
    let later = "Inspect the box. If the box is wet, record the weight in kg.";
    assert_eq!(asked(later), "Is the box wet?: Yes/No | Weight: number in kg");
}

#[test]
fn a_table_of_limits_asks_for_its_readings() {
    let source = "## Step 1: Test\n| Point | Min | Max | Unit | Result |\n|-|-|-|-|-|\n\
        | Inlet | 2 | 4 | bar | |\n## Step 2: Go\n";
    assert_eq!(typed(&import("a.md", source).0), ["Inlet (Min: 2, Max: 4): number in bar"]);
}

#[test]
fn a_list_is_judged_whole() {
    let (catalog, _) = case("prose/verb-lexicon.md");
    assert_eq!(
        titles(&steps(&catalog)[0]),
        ["Block the drain", "Purge the line", "Contain the spill", "Confirm the valve is shut"]
    );
    assert_eq!(outline(&steps(&catalog)[1]), ["done: end"]);
}

#[test]
fn a_column_of_boxes_adds_no_questions() {
    let (catalog, _) = case("prose/done-column.md");
    assert_eq!(titles(&steps(&catalog)[0]), ["Revoke the tokens", "Wipe the disk"]);
}

#[test]
fn an_item_is_titled_with_the_words_that_it_completes() {
    let (catalog, _) = case("prose/parent-context.md");
    let step = &steps(&catalog)[0];
    for (id, title) in [("chat", "Remove from: Chat"), ("chat-2", "Remove admin rights from: Chat")]
    {
        assert_eq!(step.questions().iter().find(|it| it.id() == id).unwrap().title(), title);
    }
}

#[test]
fn a_table_under_a_step_gives_its_owner_and_due_time() {
    let (catalog, _) = case("prose/step-metadata-table.md");
    assert_eq!(
        assignments(&catalog),
        [(Some("Clerk"), Some("On receipt")), (Some("Treasurer"), Some("Within 2 days"))]
    );
    assert!(steps(&catalog).iter().all(|step| outline(step) == ["done: end"]));
}

#[test]
fn owners_come_from_labels_and_columns() {
    for source in [
        "## Step 1: Pay\n**Owner:** Clerk\n**Due:** 2 days\n## Step 2: File\n",
        "## Step 1: Pay\n- Who: Clerk\n- When: 2 days\n## Step 2: File\nOwner: TBD\n",
        "## Steps\n1. Pay (Owner: Clerk, Due: 2 days)\n2. Fill in these fields:\n   - Owner: root\n",
        "## Step 1: Pay\n| Who | Clerk |\n|-|-|\n| When | 2 days |\n## Step 2: File\n",
        "| Step | Who | Does | Deadline |\n|-|-|-|-|\n| 1 | Clerk | Pay | 2 days |\n| 2 | - | File | |\n",
    ] {
        let (catalog, _) = import("a.md", source);
        assert_eq!(
            assignments(&catalog),
            [(Some("Clerk"), Some("2 days")), (None, None)],
            "{source}"
        );
        assert_eq!(steps(&catalog)[1].questions().len(), 1);
    }
}

#[test]
fn control_data_goes_to_the_workflow_and_into_no_step() {
    let (catalog, _) = case("prose/front-and-back-matter.md");
    let workflow = &catalog.workflows()[0];
    assert_eq!(workflow.version().to_string(), "3.2.0");
    let moved = ["SOP-014", "Facilities Manager", "Site Director", "added the badge check"];
    assert_contains(workflow.description(), &moved);
    let texts: Vec<&str> = steps(&catalog).iter().filter_map(Step::instructions).collect();
    assert_contains(texts[0], &["Never lend a master key."]);
    assert!(!moved.iter().any(|words| texts.concat().contains(words)), "{texts:?}");
    assert_eq!(assignments(&catalog), [(None, None); 2]);
}

#[test]
fn only_the_documents_own_version_is_taken() {
    const STEPS: &str = "## Procedure\n1. Open up.\n2. Lock up.\n\n";
    for (before, after, version) in [
        ("---\nversion: \"2.1\"\n---\n", "", "2.1.0"),
        ("**Version:** v2.1.3\n**Owner:** Ada\n\n", "", "2.1.3"),
        ("Revision 04\n\n", "", "4.0.0"),
        (
            "",
            "## Version history\n| Rev | Date |\n|-|-|\n| 1.10 | May |\n| 1.9 | April |\n",
            "1.10.0",
        ),
        ("", "Last updated: May\nVersion: 7\n", "7.0.0"),
        ("Version: 2024-05-01\n\n", "", "1.0.0"),
        (
            "",
            "## Revisions\n| Version | Description |\n|-|-|\n| 1.0.1 | Typos |\n| 1.1.0 | Key |\n",
            "1.1.0",
        ),
        ("## Prerequisites\n- Version: 9.4\n", "", "1.0.0"),
        ("Version 5 of the till has no key.\n\n", "", "1.0.0"),
    ] {
        let title = if before.starts_with("---") { "" } else { "# Till\n\n" };
        let (catalog, _) = import("a.md", format!("{title}{before}{STEPS}{after}"));
        assert_eq!(catalog.workflows()[0].version().to_string(), version, "{before}{after}");
    }
}

#[test]
fn rows_of_a_sheet_have_owners_and_readings_and_keep_their_routes() {
    let source = "Version: 2.5,,,,\nStep,Action,Owner,Due,If no\n1,Is it cold?,Clerk,,3\n\
        2,Record the temperature in °C,Nurse,,\n3,Record the lot number,Clerk,,\n\
        4,Obtain QA approval,Lead,Friday,\n";
    let (catalog, report) = import("a.csv", source);
    assert_eq!(catalog.workflows()[0].version().to_string(), "2.5.0");
    assert_eq!(
        outline(&steps(&catalog)[0]),
        [
            "is-it-cold: temperature lot-number",
            "temperature: record-the-temperature-in-degc",
            "record-the-temperature-in-degc: lot-number",
            "lot-number: record-the-lot-number",
            "record-the-lot-number: end",
        ]
    );
    assert_eq!(
        assignments(&catalog),
        [(Some("Clerk; Nurse"), None), (Some("Lead"), Some("Friday"))]
    );
    let items = report.files()[0].items();
    let open = items.iter().find(|item| item.status() == Status::Unresolved).unwrap();
    assert_eq!(open.step(), Some(steps(&catalog)[1].id()));
}

#[test]
fn columns_give_a_reading_its_unit_and_limits() {
    let source = "Check,Type,Min,Max,Unit\nOil level,number,2,4,l\nTyre,,30,35,psi\nHorn,,,,\n";
    assert_eq!(
        typed(&import("a.csv", source).0),
        ["Oil level (Min: 2, Max: 4): number in l", "Tyre (Min: 30, Max: 35): number in psi"]
    );
}

#[test]
fn the_innermost_lane_owns_a_task() {
    let source = r#"<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:c="urn:c">
        <process id="p"><laneSet><lane id="l" name="Office"><flowNodeRef>a</flowNodeRef>
        <childLaneSet><lane id="m" name="Desk"><flowNodeRef>a</flowNodeRef></lane></childLaneSet>
        </lane></laneSet><startEvent id="s"/><task id="a" name="Greet"/>
        <userTask id="b" name="Pay" c:assignee="Ann" c:dueDate="${soon}"/>
        <sequenceFlow id="f" sourceRef="s" targetRef="a"/><sequenceFlow id="g" sourceRef="a" targetRef="b"/>
        </process></definitions>"#;
    assert_eq!(
        assignments(&import("a.bpmn", source).0),
        [(Some("Desk"), None), (Some("Ann"), None)]
    );
}

#[test]
fn a_stage_has_its_personas_and_its_sla() {
    let design = "# SDD: Claim\n### Case Metadata\ncase-entered\n### Stage 1: Intake\n#### Stage SLA\n\
        | SLA | Unit |\n|-|-|\n| 2 | m |\n#### Tasks\n| Task Name | Type | Persona |\n|-|-|-|\n\
        | Scan | rpa | system |\n| Check | action | Clerk |\n";
    assert_eq!(assignments(&import("sdd.md", design).0), [(Some("Clerk"), Some("2 months"))]);
    let plan = r#"{"name": "Claim", "nodes": [{"id": "a", "type": "case-management:Stage", "data": {
        "label": "Intake", "slaRules": [{"expression": "=js:vars.big", "count": 1, "unit": "h"},
        {"expression": "=js:true", "count": 3, "unit": "d"}]}}]}"#;
    let due = "3 days, unless another of its SLA rules holds";
    assert_eq!(assignments(&import("caseplan.json", plan).0), [(None, Some(due))]);
}

proptest::proptest! {
    #![proptest_config(cuddler_tests::random::seeded(48))]

    #[test]
    fn any_wording_gives_a_valid_workflow(
        text in r"((Record|Classify|Get|Rate|Check|Owner:|Version:|the|as|or|and|in|é|mm|date|approval|between|from|2|\(|\)|,|:|;|/|\.|must|\n   -) ?){1,14}",
    ) {
        let (catalog, _) = import("a.md", format!("{text}\n\n## Step 1: Go\n{text}\n## Step 2: Stop\n"));
        proptest::prop_assert!(!steps(&catalog).is_empty());
    }
}
