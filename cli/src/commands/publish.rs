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
  cuddler publish catalogs/* --feed feed --deny-warnings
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
    /// Write nothing, and exit with 1, if a new version has a warning or is too small a bump
    #[arg(long)]
    deny_warnings: bool,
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
    let mut feed = Feed::at(&arguments.feed)
        .dry_run(arguments.dry_run)
        .deny_warnings(arguments.deny_warnings)
        .categories(arguments.category)
        .tags(arguments.tag);
    if let Some(author) = arguments.author {
        feed = feed.author(author);
    }
    if let Some(organization) = arguments.organization {
        feed = feed.organization(organization);
    }
    if let Some(summary) = arguments.installation_summary {
        feed = feed.installation_summary(summary);
    }
    if let Some(time) = source_date()? {
        feed = feed.published_on(time);
    }

    for published in feed.publish_paths(&arguments.catalogs, &arguments.schemas.load_aloud()?)? {
        output::diagnostics(published.diagnostics());
        name_left_out(published.left_out());
        let would_be = if arguments.dry_run && published.is_new() { "would have " } else { "" };
        output::data(format!("{would_be}{published}\n"))?;
        for warning in published.warnings() {
            output::line(format_args!("warning: {warning}"));
        }
    }
    Ok(Status::Fine)
}

fn name_left_out(files: &[PathBuf]) {
    const MOST_NAMED: usize = 200;
    if files.is_empty() {
        return;
    }
    output::line(
        "note: the catalog does not declare these files, so they are left out of its package:",
    );
    for file in files.iter().take(MOST_NAMED) {
        output::line(format_args!("  {}", file.display()));
    }
    if files.len() > MOST_NAMED {
        output::line(format_args!("  … and {} more", files.len() - MOST_NAMED));
    }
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
