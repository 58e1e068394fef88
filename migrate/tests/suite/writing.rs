//! Saving reports and projects.

use cuddler::emit::EmitMode;
use cuddler::{Error, ErrorKind, id};
use cuddler_migrate::project::{Project, SdkSource};
use cuddler_tests::files::{self, scratch, tree};

use crate::support::{assert_contains, import};

fn kind(result: Result<(), Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn a_report_replaces_only_a_report_unless_it_is_forced() {
    let ((_, report), out) = (import("a.md", "1. Wash\n2. Dry\n"), scratch());
    let path = out.path().join("new/report.json");
    assert_eq!(kind(report.write_with(&path, EmitMode::Check)), Some(ErrorKind::Drift));
    assert!(tree(&out).is_empty());
    report.write(&path).unwrap();
    files::write(&path, report.to_json().replace('\n', "\r\n"));
    report.write_with(&path, EmitMode::Check).unwrap();
    report.write(&path).unwrap();

    files::write(&path, "mine");
    for mode in [EmitMode::Safe, EmitMode::Check] {
        assert_eq!(kind(report.write_with(&path, mode)), Some(ErrorKind::Refused));
    }
    report.write_with(&path, EmitMode::Force).unwrap();
    assert_eq!(tree(&out), [("new/report.json".into(), report.to_json().into())].into());
}

#[test]
#[cfg(unix)]
fn a_report_is_renamed_into_place_behind_its_link() {
    let ((_, report), out) = (import("a.md", "1. Wash\n2. Dry\n"), scratch());
    let [real, old, link] = ["real", "old", "link"].map(|name| out.path().join(name));
    files::write(&real, "");
    std::fs::hard_link(&real, &old).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    report.write(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!([files::text(real), files::text(old)], [report.to_json(), String::new()]);
}

#[test]
fn a_project_is_checked_refused_or_forced() {
    let sdk = SdkSource::Git("git@example.com:a/cuddler.git".into());
    let (project, out) = (Project::starter(id!("con")).sdk(sdk), scratch());
    assert_eq!(kind(project.write_with(&out, EmitMode::Check)), Some(ErrorKind::Drift));
    assert!(tree(&out).is_empty());
    project.write(&out).unwrap();
    assert_contains(files::text(out.path().join("Cargo.toml")), &["ssh://git@example.com/a/"]);

    files::write(out.path().join("README.md"), "mine");
    assert_eq!(kind(project.write(&out)), Some(ErrorKind::Refused));
    project.write_with(&out, EmitMode::Force).unwrap();
    project.write_with(&out, EmitMode::Check).unwrap();
}
