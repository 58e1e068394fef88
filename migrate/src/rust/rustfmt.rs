//! Laying code out with rustfmt's defaults, whatever configuration the current folder has.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// `None` without rustfmt. The code is laid out readably all the same.
#[cfg(not(windows))]
pub(super) fn format(code: &[u8]) -> Option<Vec<u8>> {
    run(code, Path::new("/dev/null"))
}

/// rustfmt does not take `NUL` for a file, so it gets a real one that not even a kill leaves behind.
#[cfg(windows)]
pub(super) fn format(code: &[u8]) -> Option<Vec<u8>> {
    use std::fs::OpenOptions;
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let path = std::env::temp_dir().join(cuddler::__files::temporary_name());
    let mut options = OpenOptions::new();
    options.write(true).create_new(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let _open_until_the_end = options.open(&path).ok()?;
    run(code, &path)
}

fn run(code: &[u8], empty_configuration: &Path) -> Option<Vec<u8>> {
    let mut command = Command::new("rustfmt");
    command.args(["--edition", "2024", "--config-path"]).arg(empty_configuration);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    // It reads all its input before it writes, so this cannot block on its output.
    let written = child.stdin.take()?.write_all(code);
    let output = child.wait_with_output().ok()?;
    (written.is_ok() && output.status.success() && !output.stdout.is_empty())
        .then_some(output.stdout)
}
