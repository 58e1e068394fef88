//! Measures the processor time of `Catalog::load` beside that of `check`, each in a new process.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use cuddler::check::Checker;
use cuddler::prelude::*;
use cuddler::{Group, When};
use cuddler_tests::files::{scratch, tree};
use cuddler_tests::sample;
use wait4::Wait4;

const RUNS: usize = 15;

/// Ten workflows of 20 steps, each with a gate on the step before, conditions and a repeat.
fn with_conditions() -> Catalog {
    let step = |n: usize| {
        let item = sample::empty_step("item")
            .ask(sample::text("name"))
            .ask(Question::number(id!("price"), "What did it cost?").range(0..).unit("euros"));
        let is_serious =
            When::all([When::answer(id!("damage"), 5_000..), !When::answer(id!("rented"), true)]);
        let step = sample::empty_step(&format!("step-{n}"))
            .ask(Question::number(id!("damage"), "How large is the damage?").range(0..))
            .ask(Question::yes_no(id!("rented"), "Is the home rented?"))
            .ask(Question::long_text(id!("shelter"), "Where do they stay?").only_when(is_serious))
            .ask(Group::new(id!("items"), item).repeat(3, "Is there another item?"))
            .ask(Question::date(id!("seen"), "When was it seen?").optional("Was it inspected?"));
        match n.checked_sub(1) {
            Some(before) => step.only_if(sample::id(format!("step-{before}")), id!("damage"), 1..),
            None => step,
        }
    };
    let workflow = |n| sample::workflow(&format!("flow-{n}"), (0..20).map(step));
    sample::catalog((0..10).map(workflow)).build().unwrap()
}

fn one_large_step() -> Catalog {
    let questions = (0..10_000).map(|n| sample::text(&format!("q{n}")));
    sample::catalog_of([sample::empty_step("long").ask_all(questions)])
}

fn folder(catalog: &Catalog, out: &Path) -> PathBuf {
    catalog.emit(out).unwrap().folder().to_owned()
}

fn package(catalog: &Catalog, feed: &Path) -> PathBuf {
    Feed::at(feed).publish(catalog).unwrap();
    feed.join(tree(feed).into_keys().find(|path| path.ends_with(".zip")).unwrap())
}

/// User and system time, of all threads.
fn processor_time(work: &str, path: &Path) -> Duration {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let ended = command.arg(work).arg(path).spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success());
    ended.rusage.utime + ended.rusage.stime
}

fn compare(name: &str, path: &Path) {
    let (mut checks, mut loads) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        checks.push(processor_time("--check", path));
        loads.push(processor_time("--load", path));
    }
    checks.sort();
    loads.sort();
    let (check, load) = (checks[RUNS / 2], loads[RUNS / 2]);
    let ratio = load.div_duration_f64(check);
    println!("{name}: check {check:.1?}, load {load:.1?}, ratio {ratio:.1}");
}

fn compare_all() {
    let scratch = scratch();
    let out = |name| scratch.path().join(name);
    let many = sample::large("many", 10, 100, "");
    compare("1,000 steps of five questions", &folder(&many, &out("many")));
    compare("the same in a package", &package(&many, &out("feed")));
    compare("200 steps with conditions", &folder(&with_conditions(), &out("conditions")));
    compare("one step of 10,000 questions", &folder(&one_large_step(), &out("large")));
    compare("six steps", &folder(&sample::large("small", 1, 6, ""), &out("small")));
}

fn main() {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, work, path] if work == "--check" => {
            assert!(Checker::default().check_paths([path]).unwrap().is_valid());
        }
        [_, work, path] if work == "--load" => drop(Catalog::load(path).unwrap()),
        _ => compare_all(),
    }
}
