use cuddler_rules::suggest;

use crate::{Error, Id};

/// Where a question, a step or a workflow goes among its siblings.
///
/// ```
#[doc = crate::examples::set_up!(workflow)]
/// claim.insert_step(Position::Before(id!("pay")), review.id(id!("audit")))?;
/// assert_eq!(claim.build()?.steps()[1].id(), "audit");
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// Ahead of all others.
    First,
    /// After all others.
    Last,
    /// Just before the one with this id.
    Before(Id),
    /// Just after the one with this id.
    After(Id),
}

/// The ids in one list of a draft.
pub(super) struct Siblings<'a> {
    pub(super) noun: &'static str,
    pub(super) parent: &'a Id,
    pub(super) ids: Vec<&'a Id>,
}

impl Siblings<'_> {
    pub(super) fn find(&self, id: &str) -> Result<usize, Error> {
        self.ids.iter().position(|each| **each == id).ok_or_else(|| {
            let advice = suggest::advice(id, self.ids.iter().map(|each| each.as_str()));
            Error::invalid(format!("`{}` has no {} `{id}`; {advice}", self.parent, self.noun))
        })
    }

    /// The index that something inserted at `position` gets.
    pub(super) fn index(&self, position: &Position) -> Result<usize, Error> {
        match position {
            Position::First => Ok(0),
            Position::Last => Ok(self.ids.len()),
            Position::Before(id) => self.find(id.as_str()),
            Position::After(id) => Ok(self.find(id.as_str())? + 1),
        }
    }

    /// The index of `id` now, and the one it has after moving to `position`.
    pub(super) fn moving(&self, id: &str, position: &Position) -> Result<(usize, usize), Error> {
        let (from, to) = (self.find(id)?, self.index(position)?);
        Ok((from, to - usize::from(to > from)))
    }

    /// The index of `old`, if `new` is free for it.
    pub(super) fn renaming(&self, old: &str, new: &Id) -> Result<usize, Error> {
        if *new != old && self.ids.contains(&new) {
            return Err(Error::invalid(format!(
                "`{}` already has a {} `{new}`",
                self.parent, self.noun
            )));
        }
        self.find(old)
    }
}
