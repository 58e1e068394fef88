//! Runs each `console` block of the README and the manual. A page's blocks share one folder, which
//! has a copy of `examples` and the example catalog `catalogs/guest-speakers`. In the output, `[..]`
//! stands for the rest of a line.

use std::path::Path;
use std::process::Command;

use cuddler::prelude::*;
use cuddler_tests::example::GuestSpeakers;
use cuddler_tests::files::{self, scratch};
use cuddler_tests::outside::checkout;

use crate::golden::copy;
use crate::{CUDDLER, run};

#[test]
fn the_manuals_transcripts_are_true() {
    let search_path = format!(
        "{}:{}",
        Path::new(CUDDLER).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut commands = 0;
    let mut pages = vec!["README.md".to_owned()];
    pages.extend(files::tree(checkout().join("docs")).keys().map(|name| format!("docs/{name}")));
    for page in pages.iter().filter(|name| name.ends_with(".md")) {
        let (text, folder) = (files::text(checkout().join(page)), scratch());
        copy(&checkout().join("examples"), &folder.path().join("examples"));
        GuestSpeakers::catalog().emit(folder.path().join("catalogs")).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for exchange in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &search_path);
            let actual = run(shell.current_dir(&folder)).stdout;
            let [mut actual_lines, expected_lines] =
                [&actual, expected].map(|text| text.trim_end().lines().map(str::trim_end));
            let mut next_matches = |line: &str| {
                actual_lines.next().is_some_and(|actual| {
                    line.strip_suffix("[..]")
                        .map_or(actual == line, |start| actual.starts_with(start))
                })
            };
            assert!(
                expected_lines.into_iter().all(&mut next_matches) && actual_lines.next().is_none(),
                "{page}: $ {command}\n{actual}"
            );
            commands += 1;
        }
    }
    assert!(commands > 0);
}
