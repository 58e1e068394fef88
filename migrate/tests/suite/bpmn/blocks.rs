//! Random nests of splits, sub-processes and abrupt ends, whose runs are worked out from the nest.

use std::collections::BTreeSet;

use super::{built, definitions, dice, runs_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    GoesOn,
    Terminates,
    Fails,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    tasks: String,
    ending: Ending,
}

type Runs = BTreeSet<Run>;

fn just(tasks: &str, ending: Ending) -> Runs {
    Runs::from([Run { tasks: tasks.into(), ending }])
}

/// Each run of `first` that has this ending continues with each of `second`.
fn after(first: &Runs, ending: Ending, second: &Runs) -> Runs {
    let mut runs = Runs::new();
    for run in first {
        if run.ending == ending {
            runs.extend(
                second.iter().map(|next| Run { tasks: run.tasks.clone() + &next.tasks, ..*next }),
            );
        } else {
            runs.insert(run.clone());
        }
    }
    runs
}

fn then(first: &Runs, second: &Runs) -> Runs {
    after(first, Ending::GoesOn, second)
}

struct Block {
    first: String,
    last: String,
    runs: Runs,
}

struct Drawing<R> {
    roll: R,
    xml: String,
    count: usize,
}

impl<R: FnMut(usize) -> usize> Drawing<R> {
    fn id(&mut self) -> String {
        self.count += 1;
        format!("n{}.", self.count)
    }

    fn node(&mut self, tag: &str, attributes: &str, content: &str) -> String {
        let id = self.id();
        self.xml += &format!(r#"<{tag} id="{id}" name="{id}" {attributes}>{content}</{tag}>"#);
        id
    }

    fn flow(&mut self, from: &str, to: &str) {
        self.xml += &format!(r#"<sequenceFlow id="to-{to}" sourceRef="{from}" targetRef="{to}"/>"#);
    }

    /// A process or the content of a sub-process.
    fn scope(&mut self, depth: usize) -> Runs {
        let (start, body) = (self.node("startEvent", "", ""), self.block(depth));
        let end = self.node("endEvent", "", "");
        self.flow(&start, &body.first);
        self.flow(&body.last, &end);
        after(&body.runs, Ending::Terminates, &just("", Ending::GoesOn))
    }

    fn block(&mut self, depth: usize) -> Block {
        let kind = if depth == 0 { (self.roll)(4) } else { 2 + (self.roll)(9) };
        match kind {
            0 => self.way_out("<terminateEventDefinition/>", Ending::Terminates),
            1 => self.way_out("<errorEventDefinition/>", Ending::Fails),
            2 | 3 => {
                let id = self.node("task", "", "");
                Block { runs: just(&id, Ending::GoesOn), first: id.clone(), last: id }
            }
            4 | 5 => {
                let (one, two) = (self.block(depth - 1), self.block(depth - 1));
                self.flow(&one.last, &two.first);
                Block { runs: then(&one.runs, &two.runs), first: one.first, last: two.last }
            }
            6 => self.split("exclusiveGateway", depth - 1),
            7 => self.split("parallelGateway", depth - 1),
            8 => self.split("inclusiveGateway", depth - 1),
            _ => self.sub_process(depth - 1),
        }
    }

    fn way_out(&mut self, definition: &str, ending: Ending) -> Block {
        let (choice, end) =
            (self.node("exclusiveGateway", "", ""), self.node("endEvent", "", definition));
        self.flow(&choice, &end);
        let runs = &just("", ending) | &just("", Ending::GoesOn);
        Block { first: choice.clone(), last: choice, runs }
    }

    fn split(&mut self, tag: &str, depth: usize) -> Block {
        let (one, two, last) = (self.block(depth), self.block(depth), self.node(tag, "", ""));
        let (either, both) = (&one.runs | &two.runs, then(&one.runs, &two.runs));
        let (mut branches, mut default) = (vec![one, two], String::new());
        let runs = match tag {
            "exclusiveGateway" => either,
            "parallelGateway" => both,
            _ => {
                let other = self.block(0);
                default = format!(r#"default="to-{}""#, other.first);
                let runs = &(&either | &both) | &other.runs;
                branches.insert((self.roll)(3), other);
                runs
            }
        };
        let first = self.node(tag, &default, "");
        for branch in branches {
            self.flow(&first, &branch.first);
            self.flow(&branch.last, &last);
        }
        Block { first, last, runs }
    }

    fn sub_process(&mut self, depth: usize) -> Block {
        let first = self.id();
        self.xml += &format!(r#"<subProcess id="{first}">"#);
        let runs = self.scope(depth);
        self.xml += "</subProcess>";
        if runs.iter().all(|run| run.ending != Ending::Fails) || (self.roll)(3) == 0 {
            return Block { last: first.clone(), first, runs };
        }
        let host = format!(r#"attachedToRef="{first}""#);
        let catcher = self.node("boundaryEvent", &host, "<errorEventDefinition/>");
        let (remedy, last) = (self.block(0), self.node("exclusiveGateway", "", ""));
        self.flow(&catcher, &remedy.first);
        self.flow(&remedy.last, &last);
        self.flow(&first, &last);
        Block { first, last, runs: after(&runs, Ending::Fails, &remedy.runs) }
    }
}

#[test]
fn nested_splits_and_abrupt_ends_allow_exactly_their_runs() {
    let (mut compared, mut with_catchers) = (0, 0);
    for seed in 0..600 {
        let mut drawing = Drawing { roll: dice(seed), xml: String::new(), count: 0 };
        let expected: BTreeSet<String> =
            drawing.scope(3).into_iter().map(|run| run.tasks).collect();
        let xml = definitions(&format!(r#"<process id="p">{}</process>"#, drawing.xml));
        let (catalog, doubts) = built(&xml);
        assert_eq!((BTreeSet::from_iter(runs_of(&catalog, 40)), doubts), (expected, 0), "{xml}");
        compared += usize::from(xml.contains("terminate") && xml.contains("parallel"));
        with_catchers += usize::from(xml.contains("boundaryEvent"));
    }
    assert!(compared > 100 && with_catchers > 50, "{compared} {with_catchers}");
}
