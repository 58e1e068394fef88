//! Times whole `cuddler` processes beside other tools for the same files, and at larger sizes.
//!
//! It needs Node.js and npm, and installs the other tools under `target/`. Name `large`, `small`
//! or `growth` after `--` to run only those parts.

mod data;
mod growth;
mod timing;
mod tools;

use std::path::{Path, PathBuf};

use cuddler_tests::files::{self, scratch};
use data::Data;
use timing::Measurement;
use tools::{Job, Peers, Tool};

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if data::serve(&words) {
        return;
    }
    let is_wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    let work = scratch();
    let sizes = [
        ("large", Data::Catalogs { catalogs: 100, workflows: 10, steps: 10 }, 15),
        ("small", Data::Catalogs { catalogs: 1, workflows: 1, steps: 6 }, 101),
    ];
    for (name, data, runs) in sizes.into_iter().filter(|size| is_wanted(size.0)) {
        let (peers, folder) = (Peers::install(), work.path().join(name));
        data.write(&folder.join("data"));
        compare(&peers, &folder, runs);
    }
    if is_wanted("growth") {
        growth::measure(work.path());
    }
}

/// Every tool runs in `folder`, on the files in its `data`.
fn compare(peers: &Peers, folder: &Path, runs: usize) {
    let paths = data::json_files(folder, Path::new("data"));
    let bytes: u64 = paths.iter().map(|path| folder.join(path).metadata().unwrap().len()).sum();
    println!("\n{} files, {:.2} MB; medians of {runs} runs\n", paths.len(), bytes as f64 / 1e6);
    println!("| Tool | Time | Fastest run | Processor time | Peak memory | Against cuddler |");
    println!("|---|---|---|---|---|---|");

    let tools = peers.tools(folder, &paths);
    let victim = paths.iter().rfind(|path| path.to_string_lossy().ends_with(".process.json"));
    tools.iter().for_each(|tool| confirm(tool, folder, &paths, victim.unwrap()));
    let commands = tools.iter().map(|tool| || tool.command(folder));
    let measurements = timing::interleaved(commands.collect(), runs);
    for (tool, measurement) in tools.iter().zip(&measurements) {
        let Measurement { median, fastest, processor, peak_megabytes } = measurement;
        let ours = &measurements[tools.iter().position(|each| each.job == tool.job).unwrap()];
        println!(
            "| {} | {median:.1?} | {fastest:.1?} | {processor:.1?} | {peak_megabytes:.0} MB | {:.1} |",
            tool.name,
            median.div_duration_f64(ours.median)
        );
    }
}

/// A tool must count every file, and must find a fault that is planted in one of the last.
fn confirm(tool: &Tool, folder: &Path, paths: &[PathBuf], victim: &Path) {
    let (old, new) = match tool.job {
        Job::Check => (r#""answerType": "date""#, r#""answerType": "data""#),
        Job::Format => (r#""answerType": "date""#, r#""answerType":  "date""#),
        Job::Read => return,
    };
    let files = paths.iter().filter(|path| path.to_string_lossy().ends_with(tool.suffix)).count();
    assert_eq!(tool.files_processed(folder), files, "{} skipped some files", tool.name);

    files::replace_in(folder.join(victim), old, new);
    let (succeeded, printed) = tools::capture(&mut tool.command(folder));
    files::replace_in(folder.join(victim), new, old);
    let named = printed.contains(&*victim.to_string_lossy());
    assert!(!succeeded && named, "{} missed the planted fault:\n{printed}", tool.name);
}
