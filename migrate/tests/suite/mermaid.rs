//! Mermaid flowcharts.

use cuddler::{Catalog, ErrorKind, Next};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Report, Status};
use cuddler_tests::random;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{assert_contains, case, folder, import, import_with, refusal, titles};

const CHART: &str = "```mermaid\ngraph TD\nA[Review the request] --> B{Approved?}\n\
    B -->|Yes| C[Pay the refund]\nB -->|No| D[Send a letter]\n```\n";

fn chart(statements: &str) -> (Catalog, Report) {
    import("chart.mmd", format!("flowchart TD\n{statements}\n"))
}

/// The titles of what is asked, if each question that routes gets the next of `labels`.
fn walk(catalog: &Catalog, labels: &[&str]) -> Vec<String> {
    let (mut labels, mut asked) = (labels.iter(), Vec::new());
    for step in catalog.workflows()[0].steps() {
        let mut next = Next::Goto(step.entry().clone());
        while let Next::Goto(id) = &next {
            let question = step.question(id).unwrap();
            asked.push(question.title().to_owned());
            let mut taken = None;
            if !question.routes().is_empty() {
                let label = labels.next().expect("an answer for each choice");
                let option = question.options().iter().find(|it| it.label() == *label).unwrap();
                taken = question.routes().iter().find(|route| {
                    route.condition().comparisons().all(|it| it.1.as_str() == Some(option.value()))
                });
            }
            next = taken.map_or(question.default_route(), |route| route.next()).clone();
        }
    }
    asked
}

#[test]
fn a_chart_that_is_the_procedure_gives_its_routes() {
    let (catalog, report) = case("prose/flowchart.md");
    assert_eq!(walk(&catalog, &["Yes"]), ["Review the request", "Approved?", "Pay the refund"]);
    assert_eq!(walk(&catalog, &["No"])[2..], ["Send the rejection letter"]);
    assert_eq!(catalog.workflows()[0].name(), "Refund request");
    assert_contains(catalog.workflows()[0].steps()[0].instructions().unwrap(), &["- Treasurer"]);
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn every_way_to_write_an_arrow_gives_the_same_route() {
    for arrow in [
        "-->|Yes|",
        "--> |\"Yes\"| ",
        " -- Yes --> ",
        "--Yes-->",
        " -- \"Yes\" ---> ",
        " == Yes ==> ",
        " -. Yes .-> ",
        "-.->|Yes|",
        " e1@-->|Yes| ",
        " ==> Y[Yes] --> ",
        "\n  -->|Yes| ",
    ] {
        let (catalog, report) = chart(&format!("Q{{Wet?}}{arrow}A[Dry it]; Q -->|No| B[Pack it]"));
        assert_eq!(walk(&catalog, &["Yes"]), ["Wet?", "Dry it"], "{arrow}");
        assert_eq!(report.count(Status::Unresolved), 0, "{arrow}");
    }
}

#[test]
fn a_node_says_what_the_chart_shows() {
    for (node, shown) in [
        ("([Dry it])", "Dry it"),
        ("[/Dry it\\]:::warm", "Dry it"),
        (">Dry it]", "Dry it"),
        ("[\"Dry [all] --> it; now\"]", "Dry [all] --> it; now"),
        ("[Dry<br/>it\\nwell]", "Dry it well"),
        ("[\"`Dry **it**\nwell`\"]", "Dry it well"),
        ("[\"Dry #quot;it#quot; &amp; 10<sup>2</sup> more\"]", "Dry \"it\" & 10² more"),
        ("[\"1. Keep <name> < 5\"]", "1. Keep <name> < 5"),
        ("@{ shape: rect, label: \"Dry, then fold\" }", "Dry, then fold"),
    ] {
        let (catalog, _) = chart(&format!("S((Start)) --> dry-it --> END{{end}}\ndry-it{node}"));
        assert_eq!(walk(&catalog, &[]), [shown]);
    }
}

#[test]
fn a_loop_is_walked_until_it_is_left() {
    let (catalog, _) = chart("A[Wash] --> B[Test]\nB -->|dirty| A\nB -->|clean| C[Dry]");
    let round = ["Wash", "Test", "What follows “Test”?"];
    assert_eq!(walk(&catalog, &["dirty", "clean"]), [&round[..], &round, &["Dry"]].concat());
}

#[test]
fn arrows_enter_and_leave_a_subgraph_where_its_flow_does() {
    let (catalog, report) =
        chart("A --> G --> D\nsubgraph G[Cleaning]\ndirection LR\nB --> C\nend\nA -.- N[Be quick]");
    assert_eq!(walk(&catalog, &[]), ["A", "B", "C", "D"]);
    assert_eq!(report.count(Status::Unresolved), 0);
}

#[test]
fn what_a_chart_leaves_open_gets_a_marker() {
    for (statements, marker) in [
        ("A --> B\nB -> C", "“B -› C” in the chart is not understood"),
        ("A --> B[Open\nA --> C[Shut]", "“A --› B\\[Open” in the chart is not understood"),
        ("A --> B & C", "several arrows leave “A”"),
        ("A --> C\nB --> C", "several starts lead to “C”"),
        ("A --> B\nC[Sweep]", "no arrow touches “Sweep”"),
        ("A --> B\nC --> D", "nothing leads to “C”"),
        ("A --> B --> A", "has no way out"),
        ("A{Wet?} -->|Yes| B", "say what follows otherwise"),
        ("A <--> B", "also points back"),
    ] {
        let (catalog, report) = chart(statements);
        let steps = catalog.workflows()[0].steps().iter();
        assert_contains(steps.filter_map(|it| it.instructions()).collect::<String>(), &[marker]);
        assert_eq!(report.count(Status::Unresolved), 1, "{statements}");
    }
}

#[test]
fn a_chart_that_illustrates_written_steps_stays_text() {
    for written in [
        "## Procedure\n1. Open the post.\n2. File it.\n",
        "## Details\n1. Review the request.\n2. Pay the refund.\n",
        "## Review the request\nRead it.\n## Pay the refund\nUse the till.\n",
        "## Step 1: Post\nRead it.\n## Step 2: Till\nUse it.\n",
    ] {
        let (catalog, _) = import("a.md", format!("# Refunds\n## Overview\n{CHART}{written}"));
        assert!(!titles(&catalog).contains(&"Approved?"), "{written}");
        assert_contains(catalog.workflows()[0].steps()[0].instructions().unwrap(), &["```mermaid"]);
    }
}

#[test]
fn a_chart_beside_a_list_that_it_does_not_draw_gets_a_marker() {
    let list = "## Printer\n1. Open the tray.\n2. Load paper.\n";
    let (catalog, report) = import("a.md", format!("# Refunds\n## Decision tree\n{CHART}{list}"));
    assert_eq!(titles(&catalog), ["Review the request", "Approved?"]);
    assert_contains(report.to_json(), &["name their heading with --section"]);

    let document = format!("# Refunds\n## Decision tree\n{CHART}{list}");
    for (section, first) in [("Decision tree", "Review the request"), ("Printer", "Open the tray.")]
    {
        let (catalog, report) =
            import_with(&Importer::new().section(section), "a.md", &document).unwrap();
        assert_eq!((titles(&catalog)[0], report.count(Status::Unresolved)), (first, 0));
    }
}

#[test]
fn each_chart_of_a_document_is_a_workflow() {
    let (catalog, _) = import("a.md", format!("# Refunds\n## By card\n{CHART}## In cash\n{CHART}"));
    let names: Vec<&str> = catalog.workflows().iter().map(|it| it.name()).collect();
    assert_eq!(names, ["Refunds: By card", "Refunds: In cash"]);
}

#[test]
fn other_diagrams_and_huge_charts_are_refused() {
    assert_contains(
        refusal("a.mmd", "\nsequenceDiagram\nA->>B: Hi"),
        &["line 2", "no Mermaid flowchart"],
    );
    assert_contains(refusal("a.mmd", "graph TD\nA -> B"), &["line 2", "no arrow"]);
    let group = (0..200).map(|n| format!("n{n}")).collect::<Vec<_>>().join(" & ");
    assert_contains(refusal("a.mmd", format!("graph TD\n{group} --> {group}")), &["limit of 2000"]);
}

#[test]
fn any_text_gives_a_valid_catalog_or_a_refusal() {
    const SPLINTERS: &str = "A B G end [ ] ( ) { } \" | & ; %% %%{ @{ ::: -- == -. .-> < x é 审 \n \
        <br> #35; ` \\ ? click accDescr label: subgraph";
    let node = || {
        prop::sample::select(vec![
            "A", "B[Wash]", "C{Wet?}", "D[no]", "E((end))", "G", "H", "A & C",
        ])
    };
    let link = prop::sample::select(vec!["-->", "-->|Yes|", "-- No -->", "-.-", "<-->", "~~~"]);
    let splinter = prop::sample::select(SPLINTERS.split(' ').collect::<Vec<_>>());
    let statement = prop_oneof![
        6 => (node(), link, node()).prop_map(|(from, link, to)| format!("{from} {link} {to}")),
        2 => prop::sample::select(vec!["subgraph G", "subgraph H[Two]", "end"]).prop_map(String::from),
        2 => prop::collection::vec(splinter, 1..10).prop_map(|parts| parts.concat()),
    ];
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let imported = std::cell::Cell::new(0);
    let outcome = TestRunner::new(random::seeded(cases)).run(
        &prop::collection::vec(statement, 1..14),
        |lines| {
            match Importer::new()
                .import([&folder(&[("a.mmd", format!("graph TD\n{}", lines.join("\n")))])])
            {
                Ok(import) => {
                    imported.set(imported.get() + 1);
                    let built = import.into_draft().unwrap().build();
                    prop_assert_eq!(built.err().map(|it| it.to_string()), None);
                }
                Err(error) => {
                    prop_assert!(
                        error.kind() == ErrorKind::Invalid && error.message().contains("no arrow"),
                        "{error}"
                    );
                }
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(imported.get() * 2 > cases);
}
