use std::borrow::{Borrow, Cow};
use std::fmt;
use std::str::FromStr;

use cuddler_rules::syntax;

use crate::Error;

/// The id of a catalog, workflow, step or question: `a-z` and `0-9` in words joined by single
/// hyphens, starting with a letter.
///
/// Write a literal with [`id!`](crate::id).
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Cow<'static, str>);

impl Id {
    /// Makes an id from text that should already be one. For any other text, use
    /// [`slug`](Self::slug).
    ///
    /// ```
    /// # use cuddler::prelude::*;
    /// assert_eq!(Id::new("lead-intake")?, id!("lead-intake"));
    /// assert!(Id::new("Lead intake").is_err());
    /// # Ok::<(), cuddler::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if it is not an id. So is the error of `parse`.
    pub fn new(text: impl Into<String>) -> Result<Self, Error> {
        let text = text.into();
        match syntax::id_fault(&text) {
            Some(fault) => Err(Error::invalid(fault)),
            None => Ok(Self(text.into())),
        }
    }

    /// Makes an id from any text, such as a title.
    ///
    /// Other scripts are transliterated, and the result is cut after a word to 60 characters.
    /// Different texts can give one id; `build()` reports that.
    ///
    /// ```
    /// # use cuddler::Id;
    /// assert_eq!(Id::slug("Résumé check"), "resume-check");
    /// assert_eq!(Id::slug("2nd review"), "n2nd-review");
    /// assert_eq!(Id::slug("?"), "untitled");
    /// ```
    pub fn slug(text: impl AsRef<str>) -> Self {
        const LONGEST: usize = 60;
        let ascii = deunicode::deunicode(text.as_ref()).replace('\'', "").to_ascii_lowercase();
        let mut slug = String::new();
        for word in ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()) {
            if slug.is_empty() {
                slug.extend(word.starts_with(|c: char| c.is_ascii_digit()).then_some('n'));
            } else if slug.len() + 1 + word.len() <= LONGEST {
                slug.push('-');
            } else {
                break;
            }
            slug.push_str(word);
        }
        slug.truncate(LONGEST);
        Self(if slug.is_empty() { "untitled".into() } else { slug.into() })
    }

    pub(crate) const fn from_static(text: &'static str) -> Self {
        assert!(syntax::is_id(text), "not a valid id");
        Self(Cow::Borrowed(text))
    }

    /// For ids that are joined by hyphens, which is always an id again.
    pub(crate) fn generated(text: String) -> Self {
        debug_assert!(syntax::is_id(&text));
        Self(text.into())
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Id {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(text)
    }
}

impl AsRef<str> for Id {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Id {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl PartialEq<&str> for Id {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}
