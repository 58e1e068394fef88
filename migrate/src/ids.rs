//! Ids that come from the source's words, so that a small edit gives a small diff.

use std::collections::{HashMap, HashSet};

use cuddler::Id;

/// Hands out distinct ids within one step, workflow or catalog.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ids {
    /// Without hyphens, since `a-1` and `a1` would get one output key.
    taken: HashSet<String>,
    repeats: HashMap<Id, usize>,
}

impl Ids {
    /// An id made of the first words of `text`. A repeat gets a number.
    pub(crate) fn claim(&mut self, text: &str) -> Id {
        const MOST_WORDS: usize = 6;
        let slug = Id::slug(&text[..text.floor_char_boundary(400)]);
        self.claim_whole(&slug.as_str().split('-').take(MOST_WORDS).collect::<Vec<_>>().join("-"))
    }

    /// Like [`claim`](Self::claim), for a name that its author chose as an identifier.
    pub(crate) fn claim_whole(&mut self, name: &str) -> Id {
        let base = Id::slug(name);
        let count =
            self.repeats.entry(base.clone()).or_insert(usize::from(is_device_name(base.as_str())));
        loop {
            *count += 1;
            let id =
                if *count == 1 { Ok(base.clone()) } else { Id::new(format!("{base}-{count}")) };
            if let Some(id) = id.ok().filter(|id| self.taken.insert(id.as_str().replace('-', ""))) {
                return id;
            }
        }
    }
}

/// Windows cannot name a file so.
fn is_device_name(id: &str) -> bool {
    matches!(
        id.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}
