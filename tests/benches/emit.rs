//! Times building and emitting beside plainly writing the same files.

use std::time::{Duration, Instant};

use cuddler_tests::files::{scratch, tree};
use cuddler_tests::sample;

const RUNS: usize = 5;

/// Each run gets a new folder. They are deleted only at the end, as deleting slows later writes.
fn median(folders: &mut Vec<tempfile::TempDir>, run: impl Fn(&std::path::Path)) -> Duration {
    let mut times: [Duration; RUNS] = std::array::from_fn(|_| {
        let out = scratch();
        let start = Instant::now();
        run(out.path());
        let time = start.elapsed();
        folders.push(out);
        time
    });
    times.sort();
    times[RUNS / 2]
}

fn main() {
    let mut folders = Vec::new();
    for workflows in [10, 100] {
        let emit = median(&mut folders, |out| {
            drop(sample::large("big", workflows, 100, "").emit(out).unwrap())
        });
        let files = tree(folders.last().unwrap());
        let plain = median(&mut folders, |out| {
            for n in 0..workflows {
                std::fs::create_dir_all(out.join(format!("big/flow-{n}"))).unwrap();
            }
            files.iter().for_each(|(path, bytes)| std::fs::write(out.join(path), bytes).unwrap());
        });
        let (steps, ratio) = (workflows * 100, emit.as_secs_f64() / plain.as_secs_f64());
        println!(
            "{steps} steps: build and emit {emit:.2?}, plain write {plain:.2?}, ratio {ratio:.2}"
        );
    }
    let time = median(&mut folders, |_| {
        let questions = (0..100_000).map(|n| sample::text(&format!("q{n}")));
        sample::empty_step("long").ask_all(questions).build().unwrap();
    });
    println!("one step of 100,000 questions: build {time:.0?}");
}
