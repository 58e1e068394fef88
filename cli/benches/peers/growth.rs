//! Whether ten times the input takes ten times as long.

use std::path::Path;
use std::process::Command;

use crate::data::Data;
use crate::timing;
use crate::tools::CUDDLER;

const RUNS: usize = 7;

pub(crate) fn measure(work: &Path) {
    println!("\nGrowth; medians of {RUNS} runs\n");
    println!("| Input | Command | Time | At ten times the input | Growth | Peak memory there |");
    println!("|---|---|---|---|---|---|");
    let readers = ["check data", "fmt --check data"];

    let catalogs =
        [100, 1000].map(|catalogs| Data::Catalogs { catalogs, workflows: 10, steps: 10 });
    rows("11,100 files", catalogs, &readers, &work.join("catalogs"));
    let steps = [10_000, 100_000].map(|questions| Data::LongStep { questions });
    rows("one file of 10,000 questions", steps, &readers, &work.join("step"));

    let (folder, feeds) = (work.join("feed"), [1000, 10_000].map(|items| Data::Feed { items }));
    Data::Catalogs { catalogs: RUNS + 1, workflows: 1, steps: 6 }.write(&folder.join("new"));
    let commands = ["publish ../new/catalog-RUN --feed data", "check data"];
    rows("a feed of 1,000 items", feeds, &commands, &folder);
}

/// `RUN` in a command stands for the number of the run, so that each publishes a new catalog.
fn rows(input: &str, sizes: [Data; 2], commands: &[&str], work: &Path) {
    let folders = [work.join("once"), work.join("tenfold")];
    sizes.iter().zip(&folders).for_each(|(data, folder)| data.write(&folder.join("data")));
    for words in commands {
        let commands = folders.iter().map(|folder| {
            let mut runs = 0..;
            move || {
                let words = words.replace("RUN", &runs.next().unwrap().to_string());
                let mut command = Command::new(CUDDLER);
                command.args(words.split(' ')).current_dir(folder);
                command
            }
        });
        let [once, tenfold] = &timing::interleaved(commands.collect(), RUNS)[..] else { return };
        println!(
            "| {input} | `{}` | {:.1?} | {:.1?} | {:.1} | {:.0} MB |",
            words.split(' ').next().unwrap(),
            once.median,
            tenfold.median,
            tenfold.median.div_duration_f64(once.median),
            tenfold.peak_megabytes
        );
    }
}
