//! Keeps a damaged file from taking the program with it, through a parser that is not ours.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Once, mpsc};
use std::time::Duration;

use crate::refusal::Refusal;

const THREAD: &str = "cuddler-pdf";
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` for a file of `size` bytes. It gets a pool of its own, since `lopdf` hands parts of
/// its work to whichever pool it is in.
pub(super) fn run<T: Send + 'static>(
    size: usize,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    silence_panics();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .stack_size(STACK_BYTES)
        .thread_name(|_| THREAD.into())
        .build()
        .map_err(|cause| {
            Refusal::new(format!("no thread could be started to read it: {cause}"), "try again")
        })?;
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(super::damaged("its parts contradict each other")));
        // Nobody listens once the time is up.
        let _ = sender.send(outcome);
    });
    let seconds = 60 + 2 * (size as u64 >> 20);
    receiver
        .recv_timeout(Duration::from_secs(seconds))
        .unwrap_or_else(|_| Err(Refusal::past_limit(format!("{seconds} seconds of reading"))))
}

/// The panics of all other threads go to the hook that was there before.
fn silence_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if std::thread::current().name() != Some(THREAD) {
                earlier(info);
            }
        }));
    });
}
