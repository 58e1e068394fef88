//! A catalog with all that makes a review page hard to lay out or to keep harmless.

use cuddler::builder::{StepBuilder, WorkflowBuilder};
use cuddler::prelude::*;
use cuddler::{Group, When};

use crate::sample::{self, empty_step, id, text};

const ODD: &str = "a | \"]--> ``` <script>x()</script> direction LR %%{init}%% \u{1b}[2J\0 $$x$$";

const MARKUP: &str = r#"---
title: Front matter
---
<!-- A licence -->
<style>body { display: none }</style>
<iframe src="https://example.org/frame"></iframe> <svg onload="x()"></svg>

Text<br>with <span style="color:#eee">a pale span</span>, a note[^1], [a script](javascript:x()),
[a file](../files/form.pdf), [a site](https://example.org/a/long/address), [a part](#missing),
![](https://example.org/image.png) and <img src="https://example.org/raw.png" onerror="x()">.

- [ ] A task
- [x] A done task

> [!CAUTION]
> <UNRESOLVED: who may `override` this?>

| Category | Responsible | Equipment | Temperature | Concentration | Documentation | Verification |
|---|---|---|--:|--:|---|---|
| Decontamination | Supervisor | Thermocycler | 95 °C | 10<sup>6</sup> | Logbook | Countersignature |

<div><table><tr><td><b>Tags that are never closed

[^1]: The note."#;

pub fn catalog() -> Catalog {
    Catalog::builder(id!("awkward"))
        .name(ODD)
        .description("A long description. ".repeat(100))
        .version(version!("1.0.0"))
        .workflows([texts(), branches()])
        .build()
        .unwrap()
}

fn texts() -> WorkflowBuilder {
    let word = "Unbreakable".repeat(20);
    let options =
        [("odd", ODD), ("long", &word), ("chinese", "请在十个工作日内完成审批"), ("arabic", "نعم")];
    let pick = Question::select_one(id!("pick"), ODD).options(options).when("odd", Next::Complete);
    let odd = empty_step("odd").title(ODD).owner(&*word).due(ODD).instructions(MARKUP).ask(pick);
    let long = empty_step(&"long".repeat(15))
        .title(&*word)
        .only_when(When::answer_in(id!("odd"), id!("pick"), "long"))
        .instructions(format!("```\n{word}\n```\n\n{}", "- A rule.\n".repeat(501)));
    let steps =
        [odd.ask(Question::short_text(id!("word"), &*word).hint(&*word)), long.ask(text("note"))];
    sample::workflow("texts", steps).name(&*word).description(MARKUP)
}

fn branches() -> WorkflowBuilder {
    let options = |count| (0..count).map(|n| (format!("v{n}"), format!("Village {n}")));
    let mut fan = Question::select_one(id!("fan"), "Which village?").options(options(389));
    for n in 0..12 {
        fan = fan.when(format!("v{n}"), Next::goto(id(format!("q{n}"))));
    }
    let fan = empty_step("fan").ask(fan).ask_all((0..12).map(|n| text(&format!("q{n}"))));
    let item = empty_step("item").title("Item").ask(text("name"));
    let rounds = empty_step("rounds").ask(Group::new(id!("items"), item).repeat(5, "Another?"));
    sample::workflow("branches", [fan.stop_if(id!("fan"), "v388"), tangle(), rounds])
}

/// Thirty questions, each of which can skip ahead or go back.
fn tangle() -> StepBuilder {
    let mut step = empty_step("tangle");
    for n in 0..30_usize {
        let to = |n: usize| if n < 30 { Next::goto(id(format!("q{n}"))) } else { Next::Complete };
        let question = Question::select_one(id(format!("q{n}")), format!("How is part {n}?"))
            .options([("good", "Good"), ("skip", "Not fitted"), ("redo", "Faulty")]);
        step = step.ask(question.when("skip", to(n + 2 + n % 7)).when("redo", to(n - n % 5)));
    }
    step
}
