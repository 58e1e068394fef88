use cuddler::prelude::*;

fn main() {
    let _ = id!("Lead_Intake");
}
