//! Times what `cuddler doc` does for 1,000 steps: load, render and write.

use std::time::Instant;

use cuddler::doc::{Format, Site};
use cuddler::prelude::*;
use cuddler_tests::files::scratch;
use cuddler_tests::sample;

/// No two steps share a layout: the bits of a step's number say which titles take two lines.
fn all_different() -> Catalog {
    let step = |n: usize| {
        let question = |q: usize| {
            let title = "Is this part in order? ".repeat(1 + (n >> q & 1));
            let question = Question::yes_no(sample::id(format!("q{q}")), title.trim());
            if q % 4 == 1 && q < 9 { question.when(false, Next::Complete) } else { question }
        };
        (0..10).fold(sample::empty_step(&format!("step-{n}")), |step, q| step.ask(question(q)))
    };
    let workflow =
        |w: usize| sample::workflow(&format!("flow-{w}"), (w * 100..w * 100 + 100).map(step));
    sample::catalog((0..10).map(workflow)).build().unwrap()
}

fn main() {
    let catalogs = [
        ("one shape, 5 questions", sample::large("big", 10, 100, "")),
        ("all different, 10 questions", all_different()),
    ];
    for (name, catalog) in catalogs {
        let out = scratch();
        let folder = catalog.emit(&out).unwrap().folder().to_owned();
        for format in [Format::Html, Format::Markdown] {
            let mut times: [_; 5] = std::array::from_fn(|run| {
                let (start, site) = (Instant::now(), out.path().join(format!("{format:?}-{run}")));
                Site::from_path(&folder, format).unwrap().write(site).unwrap();
                start.elapsed()
            });
            times.sort();
            println!("1,000 steps ({name}) as {format:?}: {:.0?}", times[2]);
        }
    }
}
