//! What changed between two versions of a catalog, and the version bump that it needs: see [`Diff`].

mod asking;
mod assumptions;
mod catalog;
mod change;
mod conditions;
mod difference;
mod gates;
mod likeness;
mod log;
mod options;
mod outputs;
mod pairing;
mod question;
mod render;
mod routes;
mod sentence;
mod shapes;
mod step;
mod voice;
mod workflow;

pub use difference::{Bump, Difference, DifferenceKind, Impact};

use crate::{Catalog, Version};
use log::Log;

/// The changes in meaning from one catalog to another. It displays as a list for people.
///
/// Whatever makes the same replies give another result is [breaking](Impact::Breaking). Layout, the
/// spelling of numbers, and routes that say the same in another way are no change. A published
/// version can never be replaced, though, so files that differ in any way
/// [need a patch](Self::required_bump).
///
/// ```
/// # use cuddler::{diff::Diff, prelude::*};
/// # fn catalog(most: u32) -> Result<Catalog, cuddler::Error> {
/// #     let seats = Question::number(id!("seats"), "How many seats?").range(1..=most);
/// #     let step = Step::builder(id!("order")).title("Order").ask(seats);
/// #     let flow = Workflow::builder(id!("buy")).name("Buy").description("Buy seats.");
/// #     let catalog = Catalog::builder(id!("it")).name("IT").description("How we buy.");
/// #     let version = version!("1.0.0");
/// #     catalog.version(version).workflow(flow.version(version).step(step)).build()
/// # }
/// let diff = Diff::between(&catalog(100)?, &catalog(50)?);
/// let range = &diff.differences()[0];
/// assert_eq!((range.before(), range.after()), (Some("1 to 100"), Some("1 to 50")));
/// assert_eq!(diff.required_version(), version!("2.0.0"));
/// # Ok::<(), cuddler::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Diff {
    old_version: Version,
    new_version: Version,
    differences: Vec<Difference>,
    is_same_package: bool,
}

impl Diff {
    /// Compares two catalogs.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// use cuddler::diff::{Bump, Diff};
    ///
    /// let reworded = catalog.clone().into_builder().name("Money").build()?;
    /// assert_eq!(Diff::between(&catalog, &reworded).required_bump(), Bump::Patch);
    /// assert_eq!(Diff::between(&catalog, &catalog).required_bump(), Bump::None);
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn between(old: &Catalog, new: &Catalog) -> Self {
        let mut log = Log::default();
        catalog::compare(old, new, &mut log);
        log.differences.sort_by_key(|difference| std::cmp::Reverse(difference.impact));
        // The version `2` and the version `2.0.0` are one release, but not the same bytes.
        let is_respelled =
            old.version() != new.version() && old.version().release() == new.version().release();
        Self {
            is_same_package: log.differences.is_empty()
                && !is_respelled
                && old.has_same_content(new),
            old_version: old.version().release(),
            new_version: new.version().release(),
            differences: log.differences,
        }
    }

    /// The changes, gravest first.
    pub fn differences(&self) -> &[Difference] {
        &self.differences
    }

    /// The smallest bump that covers them: major for breaking, minor for additive, patch for wording
    /// and for any other change to the files.
    pub fn required_bump(&self) -> Bump {
        match self.differences.first().map(Difference::impact) {
            None if self.is_same_package => Bump::None,
            None | Some(Impact::Wording) => Bump::Patch,
            Some(Impact::Additive) => Bump::Minor,
            Some(Impact::Breaking) => Bump::Major,
        }
    }

    /// The lowest version that the new catalog may have.
    pub fn required_version(&self) -> Version {
        let [major, minor, patch] =
            [Version::major, Version::minor, Version::patch].map(|part| part(self.old_version));
        match self.required_bump() {
            Bump::None => self.old_version,
            Bump::Patch => Version::new(major, minor, patch.saturating_add(1)),
            Bump::Minor => Version::new(major, minor.saturating_add(1), 0),
            Bump::Major => Version::new(major.saturating_add(1), 0, 0),
        }
    }

    /// Whether the new catalog has at least the [required version](Self::required_version).
    /// Workflows' own versions do not count.
    ///
    /// ```
    #[doc = crate::examples::set_up!(catalog)]
    /// let mut draft = catalog.clone().into_builder().version(version!("1.1.0"));
    /// draft.workflow_mut("claim")?.remove_step("pay")?;
    /// assert!(!cuddler::diff::Diff::between(&catalog, &draft.build()?).is_bump_enough());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    pub fn is_bump_enough(&self) -> bool {
        self.new_version >= self.required_version()
    }
}
