//! Running a shell command within a time limit.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::exchange::MOST_BYTES;

/// The exit status, unless time ran out, and what was printed, up to one byte past the limit.
pub(super) fn execute(
    line: &str,
    input: String,
    timeout: Duration,
) -> io::Result<(Option<ExitStatus>, Vec<u8>)> {
    let group = Group::new()?;
    let mut child = group.shell(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
    // Each pipe has a thread, since a command need not read its input, nor ever stop printing.
    std::thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    let (sender, printed) = mpsc::channel();
    std::thread::spawn(move || {
        let mut output = Vec::new();
        let _ = stdout.map(|stdout| stdout.take(MOST_BYTES as u64 + 1).read_to_end(&mut output));
        sender.send(output)
    });

    let status = wait(&mut child, timeout)?;
    // Whatever the command started may still hold the pipe open.
    let receive = || printed.recv_timeout(Duration::from_secs(1)).ok();
    let output = status.and_then(|_| receive()).or_else(|| {
        group.kill();
        // It may have ended by itself just now.
        let _ = child.kill().and_then(|()| child.wait());
        receive()
    });
    Ok((status, output.unwrap_or_default()))
}

fn wait(child: &mut Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    loop {
        let status = child.try_wait()?;
        if status.is_some() || start.elapsed() >= timeout {
            return Ok(status);
        }
        let pause = start.elapsed() / 10;
        std::thread::sleep(pause.clamp(Duration::from_millis(1), Duration::from_millis(50)));
    }
}

/// A process group, so that all that a command starts can be ended at once.
///
/// Ctrl-C reaches only our own group, and a library must not install a signal handler. So the
/// group's leader waits on a pipe from us, and ends the group if we die and the pipe closes.
#[cfg(unix)]
struct Group {
    leader: Child,
}

#[cfg(unix)]
impl Group {
    fn new() -> io::Result<Self> {
        let mut leader = Self::sh("read _; kill -s KILL 0", 0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self { leader: leader.spawn()? })
    }

    fn shell(&self, line: &str) -> Command {
        Self::sh(line, self.leader.id().cast_signed())
    }

    fn sh(line: &str, group: i32) -> Command {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new("sh");
        command.args(["-c", line]).process_group(group);
        command
    }

    fn kill(&self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for Group {
    /// Ends only the leader, so a server that the command left for its next start lives on.
    fn drop(&mut self) {
        let _ = self.leader.kill().and_then(|()| self.leader.wait());
    }
}

/// On Windows the command shares our console, and only its shell can be ended.
#[cfg(not(unix))]
struct Group;

#[cfg(not(unix))]
impl Group {
    fn new() -> io::Result<Self> {
        Ok(Self)
    }

    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("cmd");
        // `arg` would write a quote as `\"`, which cmd does not understand. With `/S`, cmd removes
        // the outer quotes and takes the rest as it was typed.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{line}\""));
        #[cfg(not(windows))]
        command.arg("/C").arg(line);
        command
    }

    fn kill(&self) {}
}
