//! Prints schemas for `.ci/model-clients`, one a line: first one that no client takes, then strict ones.

use cuddler::prelude::*;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::plan::{Plan, dice};
use cuddler_tests::purchasing::{Purchasing, Request};
use cuddler_tests::{random, sample};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn main() -> Result<(), cuddler::Error> {
    println!("{}", Request::step().output_schema());

    let mut catalogs =
        vec![GuestSpeakers::catalog(), Purchasing::catalog(), sample::rich().build()?];
    let mut runner = TestRunner::new(random::seeded(1));
    for _ in 0..40 {
        let mut dice = dice().new_tree(&mut runner).expect("dice always roll").current();
        catalogs.push(Plan::roll(&mut dice).draft().build()?);
    }
    for step in catalogs.iter().flat_map(Catalog::workflows).flat_map(Workflow::steps) {
        println!("{}", step.strict_output_schema());
        for question in step.questions() {
            println!("{}", question.strict_output_schema());
        }
    }
    Ok(())
}
