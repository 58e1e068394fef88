//! Running a command many times.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub(crate) struct Measurement {
    pub(crate) median: Duration,
    pub(crate) fastest: Duration,
    /// User and system time of all threads; the median.
    pub(crate) processor: Duration,
    /// The most of any run.
    pub(crate) peak_megabytes: f64,
}

/// The commands take turns, so that a slow minute of the machine slows them all. The first round
/// only fills the file cache.
pub(crate) fn interleaved(
    mut commands: Vec<impl FnMut() -> Command>,
    runs: usize,
) -> Vec<Measurement> {
    let rounds: Vec<Vec<Measurement>> =
        (0..=runs).map(|_| commands.iter_mut().map(|command| once(command())).collect()).collect();
    let summary = |index: usize| {
        let all = || rounds[1..].iter().map(|round| &round[index]);
        let sorted = |time: fn(&Measurement) -> Duration| {
            let mut times: Vec<_> = all().map(time).collect();
            times.sort();
            times
        };
        let elapsed = sorted(|run| run.median);
        Measurement {
            median: elapsed[runs / 2],
            fastest: elapsed[0],
            processor: sorted(|run| run.processor)[runs / 2],
            peak_megabytes: all().map(|run| run.peak_megabytes).fold(0.0, f64::max),
        }
    };
    (0..commands.len()).map(summary).collect()
}

fn once(mut command: Command) -> Measurement {
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let ended = command.spawn().and_then(Wait4::wait4).unwrap();
    let elapsed = start.elapsed();
    assert!(ended.status.success(), "{:?} failed", command.get_program());
    Measurement {
        median: elapsed,
        fastest: elapsed,
        processor: ended.rusage.utime + ended.rusage.stime,
        peak_megabytes: ended.rusage.maxrss as f64 / 1e6,
    }
}
