//! Damages the golden sources at random. `PROPTEST_CASES` makes the search longer.

use cuddler::ErrorKind;
use cuddler_migrate::{Importer, SourceKind};
use cuddler_tests::files::scratch;
use cuddler_tests::random;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::golden::{sources, stage};

const SPLINTERS: [&str; 20] = [
    "",
    " ",
    "\n",
    "0",
    "-1",
    "1.",
    "4294967296",
    "é",
    "审",
    "İ",
    "\u{200b}",
    "\u{a0}",
    "?",
    "|",
    "(",
    "☐",
    "___",
    "**",
    "# ",
    "end",
];

/// What to do, in which file, where, and with what.
type Mutation = (u8, Index, Index, Index);

fn mutated(text: &str, (action, _, at, other): Mutation) -> String {
    let mut pieces: Vec<&str> = match action {
        0..3 => text.split_inclusive('\n').collect(),
        // Whole values and cells, which leaves XML and JSON well formed more often.
        3..7 => split(text, |c| "\"<>|,\n".contains(c)),
        _ => split(text, |c| !c.is_alphanumeric()),
    };
    pieces.push("");
    let (at, from) = (at.index(pieces.len()), other.index(pieces.len()));
    match action {
        0 => drop(pieces.remove(at)),
        1 => pieces.insert(at, pieces[from]),
        2 => pieces.swap(at, from),
        // The even pieces are those between the separators.
        3 | 4 | 7 => pieces[at & !1] = pieces[from & !1],
        5 | 6 | 8 => pieces[at & !1] = other.get::<&str>(&SPLINTERS),
        _ => pieces.insert(at, other.get::<&str>(&SPLINTERS)),
    }
    pieces.concat()
}

fn split(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let halves = |piece: &'_ str| piece.strip_suffix(is_separator).unwrap_or(piece).len();
    text.split_inclusive(is_separator)
        .flat_map(|it| <[_; 2]>::from(it.split_at(halves(it))))
        .collect()
}

#[test]
fn a_damaged_source_gives_a_valid_catalog_or_a_refusal() {
    let cases = std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap());
    for &kind in SourceKind::ALL {
        let (whole, importer) = (sources(kind), Importer::new().kind(kind));
        let mutations =
            prop::collection::vec((0..10_u8, any::<Index>(), any::<Index>(), any::<Index>()), 1..6);
        let imported = std::cell::Cell::new(0);
        let outcome = TestRunner::new(random::seeded(cases)).run(&mutations, |mutations| {
            let (mut sources, folder) = (whole.clone(), scratch());
            for mutation in mutations {
                let text = sources.values_mut().nth(mutation.1.index(whole.len())).unwrap();
                *text = mutated(text, mutation);
            }
            stage(&sources, folder.path());
            match importer.import([&folder]) {
                Ok(import) => {
                    imported.set(imported.get() + 1);
                    for draft in import.into_drafts() {
                        prop_assert_eq!(draft.build().err().map(|it| it.to_string()), None);
                    }
                }
                Err(error) => {
                    let is_ours = error.message().contains("no valid workflow");
                    prop_assert!(error.kind() == ErrorKind::Invalid && !is_ours, "{error}");
                }
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{kind}: {failure}"));
        assert!(imported.get() * 10 > cases, "{kind}: few damaged sources get past the parser");
    }
}
