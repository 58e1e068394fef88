//! `cuddler run` on a pseudo-terminal, with its answers piped.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cuddler::prelude::*;
use cuddler_tests::files::scratch;
use cuddler_tests::sample::{catalog_of, step, text};
use pty_process::blocking::{Command, Pty};
use serde_json::{Value, json};

use crate::CUDDLER;

/// How an editor turns on bracketed paste, which it does when it is ready for a line.
const READY: &str = "\u{1b}[?2004h";

struct Terminal {
    keyboard: Arc<Pty>,
    screen: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    child: Child,
    _folder: Box<dyn AsRef<std::path::Path>>,
}

impl Terminal {
    /// Runs a step that asks the short `note`, the long `story` and the short `last`.
    fn start(kind: &str) -> Self {
        let folder = scratch();
        let step = step("s").ask(Question::long_text(id!("story"), "Story?")).ask(text("last"));
        catalog_of([step]).emit(&folder).unwrap();
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 200)).unwrap();
        let command = Command::new(CUDDLER).args(["run", "ops", "flow"]).current_dir(&folder);
        let child = command.env("TERM", kind).stdout(Stdio::piped()).spawn(pts).unwrap();
        let (keyboard, (sender, screen)) = (Arc::new(pty), mpsc::channel());
        let pty = Arc::clone(&keyboard);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = (&*pty).read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self { keyboard, screen, unread: Vec::new(), child, _folder: Box::new(folder) }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|at| at == text.as_bytes()) {
                self.unread.drain(..at + text.len());
                return;
            }
            match self.screen.recv_timeout(Duration::from_secs(60)) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    #[track_caller]
    fn type_after(&mut self, cue: &str, keys: impl AsRef<[u8]>) {
        self.wait_for(cue);
        (&*self.keyboard).write_all(keys.as_ref()).unwrap();
    }

    /// All of stdout, which must be the answers alone.
    fn answers(self) -> Value {
        let output = self.child.wait_with_output().unwrap();
        assert!(output.status.success());
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["s"].take()
    }
}

#[test]
fn arrow_keys_edit_a_paste_is_one_answer_and_a_long_line_is_whole() {
    let (mut terminal, long) = (Terminal::start("xterm"), "x".repeat(5000));
    terminal.type_after(READY, "ac\u{1b}[Db\u{1b}[Cd\r");
    terminal.type_after(READY, "\u{1b}[200~one\r\rtwo\u{1b}[201~\r");
    terminal.type_after(READY, "three\r");
    terminal.type_after(READY, "\r");
    terminal.type_after(READY, format!("{long}\r"));
    let expected = json!({"note": "abcd", "story": "one\n\ntwo\nthree", "last": long});
    assert_eq!(terminal.answers(), expected);
}

#[test]
fn bad_bytes_are_asked_again_and_what_is_typed_ahead_is_kept() {
    let mut terminal = Terminal::start("xterm");
    terminal.type_after(READY, b"caf\xe9\r");
    terminal.wait_for("not UTF-8");
    terminal.type_after(READY, "\u{1b}[200~a\rb\u{1b}[201~\rstory\r\rend\r");
    assert_eq!(terminal.answers(), json!({"note": "a\nb", "story": "story", "last": "end"}));
}

#[test]
fn a_dumb_terminal_gets_no_prompt_on_stdout() {
    let mut terminal = Terminal::start("dumb");
    terminal.type_after("> ", "a\rb\r\rc\r");
    assert_eq!(terminal.answers(), json!({"note": "a", "story": "b", "last": "c"}));
}

#[test]
fn control_c_and_control_d_end_the_run_and_restore_the_terminal() {
    for (key, code) in [("\u{3}", 130), ("\u{4}", 1)] {
        let mut terminal = Terminal::start("xterm");
        terminal.type_after(READY, key);
        terminal.wait_for("\u{1b}[?2004l");
        let output = terminal.child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(code), Vec::new()));
    }
}
