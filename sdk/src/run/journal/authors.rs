//! Whose work a resumed run goes on with.

use cuddler_rules::printable;

use crate::error::counted;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Author {
    /// A person or a file.
    NoWorker,
    /// Version 1 does not say which.
    UnknownWorker,
    Worker(String),
}

#[derive(Default)]
pub(super) struct Authors {
    /// Of each answer that stands, oldest first.
    answers: Vec<Author>,
    /// Who has asked the user at the current question.
    askers: Vec<Author>,
}

impl Authors {
    pub(super) fn answered(&mut self, author: Author) {
        self.answers.push(author);
        self.askers.clear();
    }

    pub(super) fn asked(&mut self, author: Author) {
        if !self.askers.contains(&author) {
            self.askers.push(author);
        }
    }

    pub(super) fn went_back(&mut self) {
        self.answers.pop();
        self.askers.clear();
    }

    /// A sentence for each worker but this one whose answers or questions are reused.
    pub(super) fn other_than(&self, worker: &str) -> Vec<String> {
        let mut notices = Vec::new();
        let mut answers: Vec<&Author> = self.answers.iter().collect();
        answers.sort();
        for same in answers.chunk_by(|a, b| a == b) {
            if let Some(other) = same[0].unless(worker) {
                notices.push(format!("reusing {} from {other}", counted(same.len(), "answer")));
            }
        }
        for other in self.askers.iter().filter_map(|asker| asker.unless(worker)) {
            notices.push(format!("continuing the conversation of {other}"));
        }
        notices
    }
}

impl Author {
    /// Its description, if it is a worker that may not be this one.
    fn unless(&self, worker: &str) -> Option<String> {
        match self {
            Self::NoWorker => None,
            Self::Worker(name) if name == worker => None,
            Self::Worker(name) => Some(format!("another worker, `{}`", printable::line(name))),
            Self::UnknownWorker => {
                Some("an earlier worker, whose command the journal does not have".into())
            }
        }
    }
}
