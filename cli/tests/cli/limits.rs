//! Each limit, under a cap on memory and on processor time.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use cuddler_tests::files::{self, rich_on_disk, scratch};
use cuddler_tests::{assert_contains, sample};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{CUDDLER, run};

const TRIAGE: &str = "intake/triage.process.json";

#[track_caller]
pub(crate) fn refused(folder: impl AsRef<Path>, words: &str, reason: &str) {
    let script = format!("ulimit -d 1500000; ulimit -t 60; exec \"$0\" {words}");
    let outcome = run(Command::new("sh").args(["-c", &script, CUDDLER]).current_dir(folder));
    assert_eq!(outcome.code, 1, "{words}: {}", outcome.stderr);
    assert_contains(outcome.stdout + &outcome.stderr, &[reason]);
}

#[test]
fn a_file_or_a_script_past_256_mib_is_refused_unread() {
    for path in [TRIAGE, "intake/fix/script.ps1"] {
        let (out, root) = rich_on_disk();
        File::create(root.join(path)).unwrap().set_len(5 << 30).unwrap();
        for words in ["check ops", "publish ops --feed feed", "diff ops ops", "fmt - </dev/zero"] {
            refused(&out, words, "256 MiB");
        }
        assert!(!out.path().join("feed").exists());
    }
}

#[test]
fn deep_nesting_and_what_would_format_to_a_huge_file_are_refused() {
    let (out, root) = rich_on_disk();
    files::write(root.join(TRIAGE), "[".repeat(1_000_000));
    refused(&out, "check ops", "limit of 128");
    refused(&out, "fmt ops", "limit of 128");
    files::write(
        root.join(TRIAGE),
        format!("{}{}0{}", "[".repeat(128), "0,".repeat(1_100_000), "]".repeat(128)),
    );
    refused(&out, "fmt ops", "256 MiB");
}

#[test]
fn a_pipe_is_not_read() {
    let (out, root) = rich_on_disk();
    std::fs::remove_file(root.join(TRIAGE)).unwrap();
    assert!(Command::new("mkfifo").arg(root.join(TRIAGE)).status().unwrap().success());
    refused(&out, "check ops", "not a regular file");
    refused(&out, "fmt ops", "not a regular file");
}

#[test]
fn a_million_faults_on_one_line_give_200_and_a_count() {
    let (out, root) = rich_on_disk();
    files::replace_in(
        root.join(TRIAGE),
        "\"questions\": [",
        &format!("\"questions\": [{}", "0,".repeat(1_000_000)),
    );
    refused(&out, "check ops", "… and 9801 more");
}

#[test]
fn a_package_is_limited_by_what_it_really_holds() {
    let out = scratch();
    let package = |name: &str, fill: &dyn Fn(&mut ZipWriter<std::io::BufWriter<File>>)| {
        let mut writer =
            ZipWriter::new(std::io::BufWriter::new(File::create(out.path().join(name)).unwrap()));
        fill(&mut writer);
        writer.finish().unwrap();
    };
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    package("many.zip", &|zip| {
        (0..=100_000).for_each(|n| zip.start_file(n.to_string(), stored).unwrap())
    });
    refused(&out, "check many.zip", "100,000 entries");
    package("escape.zip", &|zip| zip.start_file("../catalog.manifest.json", stored).unwrap());
    refused(&out, "check escape.zip", "outside its folder");
    package("bomb.zip", &|zip| {
        zip.start_file(
            "catalog.manifest.json",
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        (0..257).for_each(|_| zip.write_all(&vec![b' '; 1 << 20]).unwrap());
    });
    refused(&out, "check bomb.zip", "256 MiB");
    File::create(out.path().join("huge.zip")).unwrap().set_len(2 << 30).unwrap();
    refused(&out, "check huge.zip", "1 GiB");
}

#[test]
fn an_archive_that_inflates_past_1_gib_is_refused() {
    let mut one = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    one.start_file("big", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    (0..220).for_each(|_| one.write_all(&vec![b' '; 1 << 20]).unwrap());
    let mut one = one.finish_into_readable().unwrap();

    let out = scratch();
    let steps = ["a", "b", "c", "d", "e"].map(|id| sample::step(id).script("ls"));
    let root = sample::catalog_of(steps).emit(&out).unwrap().folder().to_owned();
    let mut zip = ZipWriter::new(File::create(out.path().join("big.zip")).unwrap());
    for (path, bytes) in files::tree(root) {
        if path.ends_with(".ps1") {
            zip.raw_copy_file_rename(one.by_index(0).unwrap(), path).unwrap();
        } else {
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(&bytes).unwrap();
        }
    }
    zip.finish().unwrap();
    refused(&out, "check big.zip", "1 GiB");
    refused(&out, "import big.zip --out catalogs", "1 GiB");
}
