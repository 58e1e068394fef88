use cuddler::prelude::*;

mod sales {
    use cuddler::prelude::*;

    /// Intake
    #[derive(Step)]
    pub struct Intake {
        /// A question?
        notes: String,
    }
}

mod support {
    use cuddler::prelude::*;

    /// Intake
    #[derive(Step)]
    pub struct Intake {
        /// A question?
        notes: String,
    }
}

/// A name
///
/// A description.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Flow(sales::Intake, support::Intake);

fn main() {}
