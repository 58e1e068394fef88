//! What the review pages say. `.ci/pages` looks at them in a browser.

mod reader;

use cuddler::doc::{Format, Site};
use cuddler::prelude::*;
use cuddler::{Group, Message, Rule, When};
use cuddler_tests::files::{self, scratch};
use cuddler_tests::purchasing::Purchasing;
use cuddler_tests::sample::{self, catalog_of, empty_step, id, step, text};
use cuddler_tests::{awkward, golden, outside};

use crate::assert_contains;

fn written(catalog: &Catalog, format: Format, name: &str) -> String {
    let out = scratch();
    Site::new([catalog], format).emit(&out).unwrap();
    let extension = if format == Format::Html { "html" } else { "md" };
    files::text(out.path().join(format!("{name}.{extension}")))
}

fn markdown(catalog: &Catalog) -> String {
    written(catalog, Format::Markdown, "ops/flow")
}

/// Without the style sheet.
fn html(catalog: &Catalog) -> String {
    written(catalog, Format::Html, "ops/flow").split_once("<main>").unwrap().1.to_owned()
}

#[track_caller]
fn assert_lacks(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(!page.contains(part), "{part:?} is in:\n{page}");
    }
}

fn with_instructions(source: &str) -> [String; 2] {
    let catalog = catalog_of([step("s").title("Mix it").instructions(source)]);
    [html(&catalog), markdown(&catalog)]
}

#[test]
fn the_purchasing_example_reads_as_it_was_written() {
    let page = |name| written(&Purchasing::catalog(), Format::Markdown, name);
    let pages = ["index", "purchasing/purchase"].map(|name| (format!("{name}.md"), page(name)));
    golden::assert_pinned(outside::checkout().join("tests/golden/outputs/pages"), pages);
}

#[test]
fn copies_name_the_earlier_answer_that_decides() {
    let copy = |name| Question::short_text(id(name), "Why?").output_key("why");
    let page = markdown(&catalog_of([empty_step("s")
        .ask(Question::yes_no(id!("urgent"), "Urgent?").when(false, Next::goto(id!("why-2"))))
        .ask(copy("why").otherwise(Next::goto(id!("caller"))))
        .ask(copy("why-2").otherwise(Next::goto(id!("note"))))
        .ask(text("caller"))
        .ask(text("note"))]));
    assert_eq!(page.matches("\n### ").count(), 4);
    assert_contains(
        page,
        &["What is caller?\n\n**Only if** [*Urgent?*](#s.1) is *Yes*. Otherwise"],
    );
}

#[test]
fn a_question_that_one_run_asks_twice_is_shown_twice() {
    let copy = |name| Question::yes_no(id(name), "Does it start?").output_key("starts");
    let first = copy("starts").when(true, Next::Complete);
    let step = empty_step("s").ask(first).ask(text("fix")).ask(copy("again"));
    let draft = sample::catalog([sample::workflow("flow", [step])]);
    let page = markdown(&draft.allow(Rule::DuplicateOutputKey).build().unwrap());
    assert_contains(page, &["1.1 Does it start?\n", "1.3 Does it start?\n"]);
}

#[test]
fn rounds_are_one_until_one_of_them_differs() {
    let part = empty_step("part").title("Part").ask(Question::yes_no(id!("worn"), "Worn?"));
    let part = part
        .ask(text("size"))
        .ask(Question::short_text(id!("why"), "Why?").only_if(id!("worn"), true));
    let order =
        empty_step("s").ask(Group::new(id!("parts"), part).repeat(12, "More?")).ask(text("end"));
    let page = markdown(&catalog_of([order.clone()]));
    assert_eq!(page.matches("\n### ").count(), 5, "{page}");
    assert_contains(page, &["1.3 Part: Why?", "up to 12 times in all", "parts1Why to parts12Why"]);

    let mut edited = order;
    edited.question_mut("parts-11-size").unwrap().edit(|size| size.title("Part 11: Weight?"));
    let page = markdown(&catalog_of([edited]));
    assert_contains(&page, &["Part 11: Weight?", "Part 12: Why?"]);
    assert_lacks(&page, &["Repeats"]);
}

#[test]
fn a_stop_says_if_skipping_its_step_does_not_avoid_it() {
    let asking = |name| empty_step(name).ask(Question::yes_no(id!("ok"), "OK?"));
    let is_ok = |name| When::answer_in(id(name), id!("ok"), true);
    let page = |stop| {
        let second = asking("b").only_when(is_ok("a")).stop_when(stop);
        markdown(&catalog_of([asking("a"), second, step("c")]))
    };
    assert_lacks(&page(is_ok("b")), &["done or skipped", "After step 2"]);
    assert_contains(
        page(!is_ok("b")),
        &["done or skipped", "n2g0 -->|\"otherwise\"| n3", "After step 2"],
    );
}

#[test]
fn a_gate_on_a_gate_is_no_question_either() {
    let catalog = Catalog::load(outside::checkout().join("tests/cases/flow/gate-on-gate")).unwrap();
    let name = format!("{}/{}", catalog.id(), catalog.workflows()[0].id());
    let page = written(&catalog, Format::Markdown, &name);
    assert_contains(&page, &["**Only if** the outcome of a check in [step 2", "(whether [*"]);
    for gate in catalog.workflows()[0].steps().iter().flat_map(Step::questions) {
        assert_eq!(page.contains(gate.title()), gate.gate().is_none(), "{}", gate.title());
    }
}

#[test]
fn overlapping_rules_say_which_wins_and_numbers_have_no_exponent() {
    let rules = Question::number(id!("n"), "How much?")
        .when(1e21.., Next::Complete)
        .when(2.5e-7.., Next::goto(id!("b")))
        .when(..-1e300, Next::Complete);
    let catalog = catalog_of([empty_step("s").ask(rules).ask(text("a")).ask(text("b"))]);
    for page in [html(&catalog), markdown(&catalog)] {
        let numbers = ["1,000,000,000,000,000,000,000", "0.00000025", "-1 × 10^300"];
        assert_contains(&page, &numbers);
        assert_contains(&page, &["The first that fits wins."]);
        assert_lacks(&page, &["e+", "e-7"]);
    }
    assert_lacks(&written(&Purchasing::catalog(), Format::Html, "purchasing/purchase"), &["wins"]);
}

#[test]
fn markup_is_shown_as_its_reader_would_see_it() {
    let source = "---\nlayout: page\n---\n<!-- Licensed to you\n\nunder terms -->\n\n# Step 2: Mix it\n\n\
                  Add<br>10<sup>6</sup> <span style=\"color:red\">cells</span> as <user>.[^a]\n\n\
                  - [x] Stir\n- [ ] Wait\n\n> [!WARNING]\n> Hot &amp; wet.\n\n\
                  <table><tr><td onclick=x colspan=2>R&amp;D<td><b>open\n\n[^a]: Or more.";
    for page in with_instructions(source) {
        assert_contains(
            &page,
            &[
                "<dt>layout</dt><dd>page</dd>",
                "Add<br>10<sup>6</sup> cells as &lt;user&gt;.<sup>a</sup>",
                "☑ Stir",
                "☐ Wait",
                "<b>Warning</b>",
                "<td colspan=\"2\">R&amp;D</td>",
                "</b></td></tr></table>",
            ],
        );
        assert_lacks(
            &page,
            &["Licensed", "color:red", "onclick", "[^", "[!", "Step 2", "---\nlayout"],
        );
    }
}

#[test]
fn labels_lose_their_formatting_and_nothing_else() {
    for (label, shown) in [
        ("<span style=\"color:red\">Stop</span><br/>now", "Stop now"),
        ("**Never** use 10<sup>6</sup>", "Never use 10^6"),
        ("Type <b> in /home/<user>", "Type &lt;b&gt; in /home/&lt;user&gt;"),
        (
            "See [VPAT&reg;](https://example.org) at R&D",
            "See VPAT® (https://example.org) at R&amp;D",
        ),
        ("Is 2**8 < 3**8?", "Is 2**8 &lt; 3**8?"),
    ] {
        let question = Question::select_one(id!("q"), label).options([("a", label), ("b", "B")]);
        let page = html(&catalog_of([empty_step("s").ask(question)]));
        assert_contains(page, &[&format!("</span> {shown}</h3>"), &format!("<li>{shown}<")]);
    }
}

#[test]
fn what_cannot_be_followed_leaves_its_address() {
    let source = "[The form](../form.md) ![](plan.png) ![Valve](https://example.org/v.png) \
                  <a href='a&amp;b.pdf'>raw</a> <img src=x.png onerror=y>";
    for page in with_instructions(source) {
        let marks =
            ["[link: ../form.md]", "[image: plan.png]", "[image: Valve, <a", "[link: a&amp;b.pdf]"];
        assert_contains(&page, &marks);
        assert_lacks(&page, &["<img", "onerror"]);
    }
}

#[test]
fn a_message_does_not_repeat_its_title() {
    let message = Message::assistant("Which valve?\n\nLook under the tank.");
    let question = Question::short_text(id!("q"), "Which valve?").conversation([message]);
    let page = html(&catalog_of([empty_step("s").summary("Step s").ask(question)]));
    assert_eq!((page.matches("Which valve?").count(), page.matches("Step s").count()), (1, 2));
    assert_contains(page, &["Look under the tank."]);
}

#[test]
fn markers_come_before_the_overview_and_long_texts_after_it() {
    let marked = step("s").ask(Question::short_text(id!("who"), "Who? <UNRESOLVED: name a role>"));
    let long = "It is long. ".repeat(200);
    let catalog = sample::catalog([sample::workflow("flow", [marked]).description(&*long)]);
    let catalog = catalog.build().unwrap();
    let page = markdown(&catalog);
    let parts = ["1 unresolved point", "(#s.2): name a role\n", "Overview", "It is long."];
    assert!(parts.map(|part| page.find(part).unwrap()).is_sorted(), "{page}");
    let index = written(&catalog, Format::Markdown, "index");
    assert!(index.len() < 600 && index.contains("has unresolved points"), "{index}");
}

#[test]
fn routes_come_before_a_long_list_which_is_folded() {
    let options = (0..389).map(|n| (format!("v{n}"), format!("Village {n}")));
    let question =
        Question::select_one(id!("q"), "Where?").options(options).when("v7", Next::Complete);
    let catalog = catalog_of([empty_step("s").ask(question).ask(text("a"))]);
    for page in [html(&catalog), markdown(&catalog)] {
        let parts = ["→ end this step", "<summary>389 options", "Village 388"];
        assert!(parts.map(|part| page.find(part).unwrap()).is_sorted());
    }
}

#[test]
fn a_long_workflow_is_drawn_in_parts_that_keep_any_title() {
    let first =
        empty_step("first").title("Turn direction LR").ask(Question::yes_no(id!("ok"), "OK?"));
    let is_ok = || When::answer_in(id!("first"), id!("ok"), true);
    let later = (0..600).map(|n| step(&format!("s{n}")).only_when(is_ok()));
    let page = markdown(&catalog_of([first].into_iter().chain(later)));
    let diagrams = Vec::from_iter(page.split("```").filter(|part| part.starts_with("mermaid")));
    assert!(diagrams.iter().all(|it| it.matches("-->").count() < 100 && !it.contains("direction")));
    assert_eq!(diagrams.concat().matches("{{\"Only if “OK?”").count(), 600);
}

#[test]
fn no_tag_or_control_of_the_awkward_catalog_reaches_a_page() {
    let catalog = awkward::catalog();
    for workflow in catalog.workflows() {
        for format in [Format::Html, Format::Markdown] {
            let page = written(&catalog, format, &format!("awkward/{}", workflow.id()));
            assert_lacks(
                &page,
                &["<script", "<img", "<iframe", "<svg", "javascript:", "\u{1b}", "\0"],
            );
        }
    }
}
