use cuddler_migrate::Importer;
use cuddler_migrate::table::TableOptions;

use crate::{files, import};

/// The options that a refusal gives as its example.
fn suggested(message: &str) -> Option<TableOptions> {
    let value = |flag: &str| Some(message.split_once(flag)?.1.split_once('"')?.0);
    if let Some(sheet) = value("--sheet \"") {
        return Some(TableOptions::new().sheet(sheet));
    }
    let (role, header) = value("--column \"")?.split_once('=')?;
    Some(TableOptions::new().column(role.parse().ok()?, header))
}

#[test]
#[ignore = "needs the corpus"]
fn each_table_imports_or_names_the_flag_that_settles_it() {
    for path in files("table") {
        let imported = import(&Importer::new(), &path).unwrap_or_else(|error| {
            println!("{error}");
            let options = suggested(&error.to_string()).expect("the message names a flag");
            import(&Importer::new().table(options), &path).unwrap()
        });
        let steps = imported.catalog.workflows()[0].steps();
        let questions: usize = steps.iter().map(|step| step.questions().len()).sum();
        println!("{}: {} steps, {questions} questions", path.display(), steps.len());
        assert!(questions > 1, "{path:?}");
    }
}
