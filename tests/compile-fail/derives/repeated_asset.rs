use cuddler::prelude::*;

/// C
#[derive(Step)]
#[cuddler(script = b"ls")]
struct C {
    /// A question?
    notes: String,
}

/// BC
#[derive(Step)]
#[cuddler(id = "b-c", script = b"ls")]
struct BC {
    /// A question?
    notes: String,
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(id = "a-b", version = "1.0.0")]
struct AB(C);

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct A(BC);

/// A name
///
/// A description.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct All(AB, A);

fn main() {}
