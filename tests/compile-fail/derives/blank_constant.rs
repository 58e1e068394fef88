use cuddler::prelude::*;

const SUMMARY: &str = "";

/// Intake
#[derive(Step)]
#[cuddler(summary = SUMMARY)]
struct Intake {
    /// A question?
    notes: String,
}

fn main() {}
