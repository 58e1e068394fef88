use cuddler::Error;
use cuddler_migrate::table::{Role, TableOptions};

#[derive(clap::Args)]
#[command(next_help_heading = "Tables")]
pub(super) struct TableFlags {
    /// Read this sheet; repeat it for several [default: detected]
    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,
    /// The row of the headers, or 0 if there is none [default: detected]
    #[arg(long, value_name = "ROW")]
    header_row: Option<usize>,
    /// Give a column, by header or letter, a role: workflow, section, id, step, question, type,
    /// options, if-yes, if-no, next or notes
    #[arg(long, value_name = "ROLE=HEADER", value_parser = column)]
    column: Vec<(Role, String)>,
    /// The separator of a CSV file: one character, or `tab` [default: detected]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<char>,
    /// The encoding of a CSV file, such as windows-1252 [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
}

impl TableFlags {
    pub(super) fn into_options(self) -> Result<TableOptions, Error> {
        let options = self.sheet.into_iter().fold(TableOptions::new(), TableOptions::sheet);
        let options = self.header_row.into_iter().fold(options, TableOptions::header_row);
        let options = self
            .column
            .into_iter()
            .fold(options, |options, (role, header)| options.column(role, header));
        let options = self.delimiter.into_iter().try_fold(options, TableOptions::delimiter)?;
        self.encoding.as_deref().into_iter().try_fold(options, TableOptions::encoding)
    }
}

fn column(text: &str) -> Result<(Role, String), String> {
    let (role, header) = text.split_once('=').ok_or("expected ROLE=HEADER, such as step=Task")?;
    Ok((role.parse().map_err(|error: Error| error.to_string())?, header.trim().into()))
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().map_err(|_| "expected one character, or `tab`"),
    }
}
