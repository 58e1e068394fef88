use std::path::{Path, PathBuf};

use cuddler::diff::Diff;
use cuddler::feed::Index;
use cuddler::{Catalog, Error, ErrorKind};
use cuddler_rules::path::FileKind;

use crate::output::{self, Status};

/// Show what changed between two versions of a catalog, and the version bump it needs
///
/// Exits with 1 if the new version is too small a bump.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler diff feed catalogs/playbooks    (against its latest published version)
  cuddler diff feed/packages/playbooks/playbooks-2.3.0.zip catalogs/playbooks
  cuddler diff old/playbooks new/playbooks --format markdown")]
pub(crate) struct Arguments {
    /// The earlier catalog: a folder, a package, or a feed for its latest published version
    old: PathBuf,
    /// The later catalog: a folder or a package
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, clap::ValueEnum)]
enum Format {
    /// A line for each change
    Human,
    /// One object
    Json,
    /// A table for a pull request comment
    Markdown,
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    if let Ok(Some(_)) = feed_at(&arguments.new) {
        let message = "a feed holds the earlier version, so it comes first: `diff FEED CATALOG`";
        return Err(Error::new(ErrorKind::Usage, message));
    }
    let diff = match feed_at(&arguments.old)? {
        Some(feed) => since_latest(&feed, &Catalog::load(arguments.new)?)?,
        None => Diff::between(&Catalog::load(arguments.old)?, &Catalog::load(arguments.new)?),
    };
    output::data(match arguments.format {
        Format::Human => format!("{diff}\n"),
        Format::Json => diff.to_json(),
        Format::Markdown => diff.to_markdown(),
    })?;
    Ok(Status::fine_if(diff.is_bump_enough()))
}

/// The feed that `path` is. A catalog's folder stays a catalog, even with a feed in it.
fn feed_at(path: &Path) -> Result<Option<Index>, Error> {
    let holds = |kind: FileKind| path.join(kind.file_name()).exists();
    if path.ends_with(FileKind::Feed.file_name())
        || (holds(FileKind::Feed) && !holds(FileKind::Catalog))
    {
        return Index::open(path).map(Some);
    }
    // A file of another name is known by its content.
    let is_json = path.is_file() && path.extension().is_some_and(|extension| extension == "json");
    Ok(if is_json { Index::open(path).ok() } else { None })
}

fn since_latest(feed: &Index, catalog: &Catalog) -> Result<Diff, Error> {
    const MOST_NAMED: usize = 20;
    let latest = feed.latest(catalog.id())?;
    for reason in feed.passed_over().take(MOST_NAMED) {
        output::line(format_args!("note: passed over {reason}"));
    }
    let published = latest.load()?;
    output::line(format_args!("comparing with {latest}, the latest published version"));
    Ok(Diff::between(&published, catalog))
}
