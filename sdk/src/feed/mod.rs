//! Reading a feed: what is published, and the catalogs themselves. See [`Index`].
//!
//! Listing needs the `check` or the `publish` feature, and loading needs `check`.

mod index;
#[cfg(feature = "check")]
mod package;
mod release;

pub use index::Index;
pub use release::Release;
