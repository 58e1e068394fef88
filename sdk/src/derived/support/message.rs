//! Text that is put together during `cargo check`, where `format!` cannot be used.

use cuddler_rules::naming::fingerprint;

const ROOM: usize = 1024;

/// A part that does not fit is left out.
#[derive(Clone, Copy)]
pub(super) struct Words {
    bytes: [u8; ROOM],
    length: usize,
}

impl Words {
    pub(super) const fn of(mut parts: &[&str]) -> Self {
        let mut words = Self { bytes: [0; ROOM], length: 0 };
        while let [part, later @ ..] = parts {
            words.push(part);
            parts = later;
        }
        words
    }

    pub(super) const fn push(&mut self, part: &str) {
        if self.length + part.len() <= ROOM {
            let free = self.bytes.split_at_mut(self.length).1;
            free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            self.length += part.len();
        }
    }

    pub(super) const fn push_capitalised(&mut self, part: &str) {
        let start = self.length;
        self.push(part);
        if start < self.length {
            self.bytes[start].make_ascii_uppercase();
        }
    }

    pub(super) const fn push_number(&mut self, number: usize) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.push("0123456789".split_at(number % 10).1.split_at(1).0);
    }

    pub(super) const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => panic!("whole strings were joined"),
        }
    }
}

/// Panics with the parts joined together.
#[track_caller]
pub(super) const fn fail(parts: &[&str]) -> ! {
    panic!("{}", Words::of(parts).as_str())
}

pub(super) const fn same(a: &str, b: &str) -> bool {
    a.len() == b.len() && fingerprint(&[a]) == fingerprint(&[b])
}
