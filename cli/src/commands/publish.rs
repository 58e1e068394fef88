use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use cuddler::publish::Feed;
use cuddler::{Error, ErrorKind};

use super::SchemaChoice;
use crate::output::{self, Status};

/// Package catalogs and list them in a feed
///
/// Set SOURCE_DATE_EPOCH to record that time instead of the current one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cuddler publish catalogs/* --feed feed
  cuddler publish catalogs/playbooks --feed feed --organization Support --tag intake --dry-run")]
pub(crate) struct Arguments {
    /// The catalogs' folders
    #[arg(required = true, value_name = "CATALOG")]
    catalogs: Vec<PathBuf>,
    /// The feed's folder; it is created if need be
    #[arg(long, value_name = "DIR")]
    feed: PathBuf,
    /// Make every check, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// The author to list
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The organization to list
    #[arg(long, value_name = "NAME")]
    organization: Option<String>,
    /// A category to list it in; repeat for more
    #[arg(long, value_name = "NAME")]
    category: Vec<String>,
    /// A tag to list it with; repeat for more
    #[arg(long, value_name = "NAME")]
    tag: Vec<String>,
    /// What installing it does
    #[arg(long, value_name = "TEXT")]
    installation_summary: Option<String>,
    #[command(flatten)]
    schemas: SchemaChoice,
}

pub(crate) fn run(arguments: Arguments) -> Result<Status, Error> {
    let feed = Feed::at(&arguments.feed)
        .dry_run(arguments.dry_run)
        .categories(arguments.category)
        .tags(arguments.tag);
    let feed = arguments.author.into_iter().fold(feed, Feed::author);
    let feed = arguments.organization.into_iter().fold(feed, Feed::organization);
    let feed = arguments.installation_summary.into_iter().fold(feed, Feed::installation_summary);
    let feed = source_date()?.into_iter().fold(feed, Feed::published_on);

    for published in feed.publish_paths(&arguments.catalogs, &arguments.schemas.load_aloud()?)? {
        let would_be = if arguments.dry_run && published.is_new() { "would have " } else { "" };
        output::data(format!("{would_be}{published}\n"))?;
        for warning in published.warnings() {
            output::message(format_args!("warning: {warning}"));
        }
    }
    Ok(Status::Fine)
}

fn source_date() -> Result<Option<SystemTime>, Error> {
    let Some(value) = std::env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty())
    else {
        return Ok(None);
    };
    let seconds = value.to_str().and_then(|text| text.parse().ok());
    let time = seconds
        .and_then(|seconds| SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)));
    let malformed = || {
        Error::new(
            ErrorKind::Usage,
            format!("SOURCE_DATE_EPOCH is {value:?}; set it to whole seconds since 1970"),
        )
    };
    time.map(Some).ok_or_else(malformed)
}
