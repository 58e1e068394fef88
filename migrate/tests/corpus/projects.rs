use cuddler_migrate::Importer;
use cuddler_migrate::project::Project;
use cuddler_tests::outside::verify_project;

use crate::corpus;

#[test]
#[ignore = "needs the corpus"]
fn imported_files_become_rust_that_emits_the_same_bytes() {
    for folder in ["markdown", "docx", "table", "bpmn", "uipath/caseplan", "uipath/sdd", "xlsform"]
    {
        let import = Importer::new().keep_going(true).import([corpus().join(folder)]).unwrap();
        let (catalog, out) =
            (import.into_draft().unwrap().build().unwrap(), tempfile::tempdir().unwrap());
        let workflows = catalog.workflows().len();
        Project::new(catalog).write(&out).unwrap();
        verify_project(out.path());
        println!("{folder}: {workflows} workflows go through Rust to the same bytes");
    }
}
