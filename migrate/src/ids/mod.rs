//! Ids that come from the source's words, so that a small edit gives a small diff.

pub(crate) mod kept;

use std::collections::{HashMap, HashSet};

use cuddler::__files::is_device_name;
use cuddler::Id;

/// Hands out distinct ids within one step, workflow or catalog.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ids {
    /// Without hyphens, since `a-1` and `a1` would get one output key.
    taken: HashSet<String>,
    repeats: HashMap<Id, usize>,
}

impl Ids {
    /// Hands out none of these.
    pub(crate) fn keeping<'a>(ids: impl IntoIterator<Item = &'a Id>) -> Self {
        let taken = ids.into_iter().map(|id| id.as_str().replace('-', "")).collect();
        Self { taken, repeats: HashMap::new() }
    }

    /// An id made of the first words of `text`. A repeat gets a number.
    pub(crate) fn claim(&mut self, text: &str) -> Id {
        const MOST_WORDS: usize = 6;
        let slug = Id::slug(&text[..text.floor_char_boundary(400)]);
        let all: Vec<&str> = slug.as_str().split('-').collect();
        if all.len() <= MOST_WORDS {
            return self.claim_whole(slug.as_str());
        }
        // A text that must be cut keeps the words that say something, and does not end in mid-phrase.
        let mut words: Vec<&str> =
            all.into_iter().filter(|word| !ARTICLES.contains(word)).take(MOST_WORDS).collect();
        while words.len() > 1 && words.pop_if(|word| LINKING_WORDS.contains(word)).is_some() {}
        self.claim_whole(&words.join("-"))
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

const ARTICLES: [&str; 3] = ["a", "an", "the"];
const LINKING_WORDS: [&str; 18] = [
    "and", "are", "as", "at", "by", "for", "from", "if", "in", "into", "is", "of", "on", "or",
    "that", "to", "with", "your",
];
