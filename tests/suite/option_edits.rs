//! Renaming, relabelling and removing the options of a draft.

use cuddler::builder::CatalogBuilder;
use cuddler::prelude::*;
use cuddler::{Error, ErrorKind};
use cuddler_tests::sample::{self, empty_step, step, text, workflow};
use cuddler_tests::{assert_contains, files};

fn decision(id: &str, (value, label): (&str, &str)) -> Question {
    Question::select_one(sample::id(id), "What is the decision?")
        .options([("approved", "Approved"), (value, label), ("rejected", "Rejected")])
        .output_key("decision")
        .hint("Ask the desk.")
        .into()
}

/// A route, a gate in the same step, a stop and a gate in a later step all test the option.
fn claims(option: (&str, &str)) -> CatalogBuilder {
    let (value, _) = option;
    let mut routed = decision("decision", option);
    routed.edit(|question| question.when(value, text("reason")));
    let review = empty_step("review")
        .ask(routed)
        .ask(text("reviewer"))
        .ask(Question::date(id!("due"), "Due?").only_if(id!("decision"), value));
    let remind = step("remind").only_if(id!("review"), id!("decision"), value);
    let wait =
        step("wait").stop_when(cuddler::When::answer_in(id!("review"), id!("decision"), value));
    sample::catalog([workflow("claims", [review, remind, wait, step("pay")])])
}

const RETURNED: (&str, &str) = ("returned", "Returned");

/// As written, as built, and as loaded.
fn drafts(draft: CatalogBuilder) -> [CatalogBuilder; 3] {
    let (built, out) = (draft.clone().build().unwrap(), files::scratch());
    let loaded = Catalog::load(built.emit(&out).unwrap().folder()).unwrap();
    [draft, built.into_builder(), loaded.into_builder()]
}

fn question<'a>(draft: &'a mut CatalogBuilder, id: &str) -> &'a mut Question {
    draft.workflow_mut("claims").unwrap().step_mut("review").unwrap().question_mut(id).unwrap()
}

#[test]
fn prompts_routes_and_gates_follow_a_new_label_and_value() -> Result<(), Error> {
    for mut draft in drafts(claims(RETURNED)) {
        question(&mut draft, "decision").try_relabel_option("returned", "Sent back")?;
        assert_eq!(draft.clone().build()?, claims(("returned", "Sent back")).build()?);
        question(&mut draft, "decision").try_rename_option("returned", "back")?;
        assert_eq!(draft.build()?, claims(("back", "Sent back")).build()?);
    }
    Ok(())
}

#[test]
fn one_loop_relabels_a_catalog_and_leaves_its_gates_alone() -> Result<(), Error> {
    for mut draft in drafts(claims(RETURNED)) {
        for question in draft.questions_mut() {
            question.relabel_option("returned", "Sent back");
            question.relabel_option("yes", "Indeed");
        }
        assert_eq!(draft.build()?, claims(("returned", "Sent back")).build()?);
    }
    Ok(())
}

#[test]
fn a_gate_on_a_removed_option_is_refused() {
    for mut draft in drafts(claims(RETURNED)) {
        question(&mut draft, "decision").try_remove_option("returned").unwrap();
        let parts =
            ["step `remind`", "\"returned\" is not one of its options", "`reason` is never asked"];
        assert_contains(draft.build().unwrap_err(), &parts);
    }
}

#[test]
fn a_refused_edit_says_why_and_changes_nothing() {
    let catalog = claims(RETURNED).build().unwrap();
    let mut draft = catalog.clone().into_builder();
    let asked = question(&mut draft, "decision");
    let listed = "expected one of `approved`, `returned`, `rejected`";
    let mut refusals = vec![
        (asked.try_remove_option("retruned"), format!("{listed}; did you mean `returned`?")),
        (asked.try_rename_option("Rejected", "x"), "did you mean `rejected`?".into()),
        (
            asked.try_relabel_option("a\nb", "X"),
            format!("`decision` has no option `a\\nb`; {listed}"),
        ),
        (
            asked.try_rename_option("returned", "rejected"),
            "already has an option `rejected`".into(),
        ),
        (asked.try_relabel_option("returned", "rejected "), "the label `Rejected`".into()),
    ];
    asked.try_rename_option("returned", "returned").unwrap();
    asked.try_relabel_option("returned", "Returned").unwrap();
    refusals.push((question(&mut draft, "reason").try_remove_option("x"), "no options".into()));
    let gate = draft.questions_mut().find(|question| question.gate().is_some()).unwrap();
    refusals.push((gate.try_rename_option("yes", "x"), "is a gate".into()));
    for (result, expected) in refusals {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert_contains(error, &[&expected]);
    }
    assert_eq!(draft.build().unwrap(), catalog);
}

/// `decision` and its copy `again` are on two branches, and a later step may read them.
fn with_copies(option: (&str, &str), is_read: bool) -> CatalogBuilder {
    let fork = Question::yes_no(id!("first"), "Is it the first time?")
        .when(true, decision("decision", option))
        .otherwise(decision("again", option));
    let mut pay = step("pay");
    if is_read {
        pay = pay.only_if(id!("review"), id!("decision"), "approved");
    }
    sample::catalog([workflow("claims", [empty_step("review").ask(fork), pay])])
}

#[test]
fn parting_copies_that_a_gate_reads_is_refused() {
    let edits: [fn(&mut Question); 3] = [
        |question| question.relabel_option("returned", "Sent back"),
        |question| question.try_rename_option("returned", "back").unwrap(),
        |question| question.try_remove_option("returned").unwrap(),
    ];
    for edit in edits {
        for [one, other] in [["decision", "again"], ["again", "decision"]] {
            for mut draft in drafts(with_copies(RETURNED, true)) {
                edit(question(&mut draft, one));
                let error = draft.clone().build().unwrap_err();
                assert_contains(&error, &["SDK-013", "no longer reads its copy `again`"]);
                assert_eq!(error.diagnostics()[0].origin().file(), Some(file!()));
                let allowed = draft.clone().allow(Rule::BrokenGate).build().unwrap();
                assert_eq!(allowed.warnings().len(), 1);

                edit(question(&mut draft, other));
                assert_eq!(draft.build().unwrap().warnings(), []);
            }
        }
        let mut unread = with_copies(RETURNED, false);
        edit(question(&mut unread, "again"));
        assert_eq!(unread.build().unwrap().warnings(), []);
    }
}

#[test]
fn the_first_forms_only_warn_of_parted_copies() {
    let edits: [fn(&mut Question); 2] = [
        |question| question.rename_option("returned", "back"),
        |question| question.remove_option("returned"),
    ];
    for edit in edits {
        let mut draft = with_copies(RETURNED, true);
        edit(question(&mut draft, "again"));
        let catalog = draft.build().unwrap();
        assert_contains(&catalog.warnings()[0], &["no longer reads its copy `again`"]);
    }
}
