//! The files ask what the conditions say, whatever those are. Set `MEANING_CASES` for a longer run.

use cuddler::prelude::*;
use cuddler::run::Session;
use cuddler_tests::authored::{Asked, Procedure};
use cuddler_tests::files::scratch;
use cuddler_tests::plan::dice;
use cuddler_tests::sample::catalog;
use proptest::prelude::*;

use crate::random::seeded;

fn cases() -> u32 {
    std::env::var("MEANING_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(150)
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn the_emitted_files_ask_what_a_direct_evaluation_asks(mut plan in dice(), mut replies in dice()) {
        let (procedure, out) = (Procedure::roll(&mut plan), scratch());
        let built = catalog([procedure.builder()]).build().unwrap();
        built.emit(&out).unwrap();
        let loaded = Catalog::load(out.path().join("ops")).unwrap();
        prop_assert!(loaded == built);

        let workflow = &loaded.workflows()[0];
        let schemas = Vec::from_iter(workflow.steps().iter().map(|step| jsonschema::validator_for(&step.output_schema()).unwrap()));
        for _ in 0..6 {
            let Some(expected) = procedure.evaluate(&mut replies) else { continue };
            let mut session = Session::new(workflow);
            for Asked { step, question, answer } in expected {
                let due = session.current().map(|(step, question)| (step.id().to_string(), question.id().to_string()));
                prop_assert_eq!(due, Some((step, question)));
                session.answer(answer).unwrap();
            }
            prop_assert!(session.current().is_none());
            for (step, schema) in workflow.steps().iter().zip(&schemas) {
                if let Some(outputs) = session.outputs().get(step.id().as_str()) {
                    prop_assert!(schema.is_valid(outputs), "{outputs}");
                    prop_assert!(cuddler::__private::read_step(step, outputs).is_ok(), "{outputs}");
                }
            }
        }
    }

    #[test]
    fn a_draft_that_is_not_changed_gives_the_same_catalog(mut plan in dice()) {
        let (built, out) = (catalog([Procedure::roll(&mut plan).builder()]).build().unwrap(), scratch());
        built.emit(&out).unwrap();
        prop_assert!(built.clone().into_builder().build().unwrap() == built);
        prop_assert!(Catalog::load(out.path().join("ops")).unwrap().into_builder().build().unwrap() == built);
    }
}
