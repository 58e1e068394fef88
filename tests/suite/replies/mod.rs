//! A change that makes the same replies give another result is breaking: both catalogs are played.
//! Set `REPLIES_CASES` for a longer run.

mod files;
mod mutation;
mod player;

use cuddler::diff::{Bump, Diff, Impact};
use cuddler::prelude::*;
use cuddler_tests::authored::Procedure;
use cuddler_tests::plan::{Dice, Plan, dice};
use cuddler_tests::purchasing::Purchasing;
use cuddler_tests::{random, sample};
use proptest::prelude::*;

use files::Files;
use mutation::Mutation;

const PLAYS: usize = 24;

fn cases(usual: u32) -> ProptestConfig {
    let cases = std::env::var("REPLIES_CASES").map_or(usual, |cases| cases.parse().unwrap());
    // Shrinking loads hundreds of catalogs, and a failure shows its edit without it.
    ProptestConfig { max_shrink_iters: 0, ..random::seeded(cases) }
}

fn catalogs() -> impl Strategy<Value = Catalog> {
    let planned = dice().prop_map(|mut dice| Plan::roll(&mut dice).draft());
    let authored =
        dice().prop_map(|mut dice| sample::catalog([Procedure::roll(&mut dice).builder()]));
    let purchasing = Just(()).prop_map(|()| Purchasing::catalog().into_builder());
    let drafts = prop_oneof![4 => planned, 3 => authored, 2 => random::catalog(), 1 => purchasing];
    drafts.prop_filter_map("a valid catalog", |draft| {
        Rule::ALL.iter().fold(draft, |draft, &rule| draft.allow(rule)).build().ok()
    })
}

/// What differs when the same replies are given to both, if some do give another result.
fn other_result(old: &Catalog, new: &Catalog, dice: &mut Dice) -> Option<String> {
    let seed = dice.below(256) * PLAYS;
    (seed..seed + PLAYS)
        .find_map(|seed| player::other_result(&old.workflows()[0], &new.workflows()[0], seed))
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn another_result_is_always_breaking(catalog in catalogs(), mut dice in dice()) {
        let files = Files::of(&catalog);
        let old = files.load().unwrap();
        for _ in 0..8 {
            let (mut changed, mut applied) = (files.clone(), Vec::new());
            for _ in 0..=usize::from(dice.one_in(4)) {
                let mutation = Mutation::OF_MEANING[dice.below(Mutation::OF_MEANING.len())];
                mutation.apply(&mut changed, &mut dice);
                applied.push(mutation);
            }
            let Ok(new) = changed.load() else { continue };
            let diff = Diff::between(&old, &new);
            if diff.required_bump() != Bump::Major {
                let other = other_result(&old, &new, &mut dice);
                prop_assert!(other.is_none(), "{applied:?}: {other:?}\n{diff}\n{}", files.diff(&changed));
            }
        }
    }

    #[test]
    fn wording_is_never_breaking_and_the_same_catalog_is_no_change(catalog in catalogs(), mut dice in dice()) {
        let mut files = Files::of(&catalog);
        let (old, original) = (files.load().unwrap(), files.clone());
        let same = Diff::between(&old, &old);
        prop_assert_eq!((same.differences(), same.required_bump()), (&[][..], Bump::None));

        for mutation in Mutation::OF_WORDING {
            mutation.apply(&mut files, &mut dice);
        }
        let new = files.load().unwrap();
        let diff = Diff::between(&old, &new);
        let is_wording = diff.differences().iter().all(|each| each.impact() == Impact::Wording);
        prop_assert!(is_wording && !diff.differences().is_empty(), "{diff}\n{}", original.diff(&files));
        prop_assert_eq!(other_result(&old, &new, &mut dice), None);
    }
}

/// Without this, a player that saw nothing would pass the test above.
#[test]
fn the_player_sees_each_kind_of_mutation() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(random::seeded(1));
    let mut unseen = Mutation::OF_MEANING.to_vec();
    unseen.retain(|mutation| !mutation.keeps_every_result());
    for _ in 0..400 {
        let (catalog, mut dice) = (catalogs(), dice()).new_tree(&mut runner).unwrap().current();
        let files = Files::of(&catalog);
        let old = files.load().unwrap();
        unseen.retain(|mutation| {
            let mut changed = files.clone();
            mutation.apply(&mut changed, &mut dice);
            !changed.load().is_ok_and(|new| other_result(&old, &new, &mut dice).is_some())
        });
        if unseen.is_empty() {
            return;
        }
    }
    panic!("no play showed {unseen:?}");
}
