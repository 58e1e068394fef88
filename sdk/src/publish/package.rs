//! The zip, whose bytes depend on the catalog's content alone.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::files::sha256;
use crate::wire::Files;
use crate::wire::listing::Contents;
use crate::{Catalog, Diagnostic, Error, Rule, Severity};

pub(super) struct Package {
    pub(super) contents: Contents,
    pub(super) zip: Vec<u8>,
    pub(super) sha256: String,
}

impl Package {
    pub(super) fn of(catalog: &Catalog) -> Result<Self, Error> {
        Self::new(Contents::of(catalog), &catalog.files()?, catalog.warnings())
    }

    pub(super) fn new(
        contents: Contents,
        files: &Files,
        warnings: &[Diagnostic],
    ) -> Result<Self, Error> {
        let markers: Vec<Diagnostic> = (warnings.iter())
            .filter(|warning| warning.rule == Rule::UnresolvedMarker)
            .map(|warning| Diagnostic { severity: Severity::Error, ..warning.clone() })
            .collect();
        if !markers.is_empty() {
            let message =
                format!("`{}` cannot be published while parts are unresolved", contents.id);
            return Err(Error::refused(message).with_diagnostics(markers));
        }
        let zip = zip(files).map_err(std::io::Error::from)?;
        Ok(Self { contents, sha256: sha256(&zip), zip })
    }
}

fn zip(files: &Files) -> zip::result::ZipResult<Vec<u8>> {
    // Stored, since compressors change their output between releases.
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
