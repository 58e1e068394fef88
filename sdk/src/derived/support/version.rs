//! A `version` that is a constant.

use std::marker::PhantomData;
use std::ops::Deref;

use cuddler_rules::syntax;

use super::message::fail;
use crate::Version;

/// Lets a `version` constant be a string or a [`Version`].
pub struct AsVersion<T>(pub T);

impl AsVersion<&'static str> {
    pub const fn get(self) -> Result<Version, &'static str> {
        match syntax::parse_version(self.0) {
            Some([major, minor, patch]) => Ok(Version::new(major, minor, patch)),
            None => Err(self.0),
        }
    }
}

impl AsVersion<Version> {
    pub const fn get(self) -> Result<Version, &'static str> {
        Ok(self.0)
    }
}

#[track_caller]
pub const fn valid_version(version: Result<Version, &str>) -> Version {
    match version {
        Ok(version) => version,
        Err(text) => fail(&[
            "\"",
            text,
            "\" is not a valid version: write MAJOR.MINOR.PATCH, like \"1.0.0\"",
        ]),
    }
}

#[diagnostic::on_unimplemented(
    message = "a `version` constant must be a `&str` or a `Version`, not `{Self}`",
    label = "not a version"
)]
pub trait VersionConstant {}

/// Where the lookup of `get` ends for any other type, so that the error is in plain words.
pub struct NoVersion<T>(PhantomData<T>);

impl<T> Deref for AsVersion<T> {
    type Target = NoVersion<T>;

    fn deref(&self) -> &NoVersion<T> {
        &NoVersion(PhantomData)
    }
}

impl<T> NoVersion<T> {
    pub const fn get(&self) -> Result<Version, &'static str>
    where
        T: VersionConstant,
    {
        Err("")
    }
}
