//! The hidden set-up that the examples in the documentation share. They run with the default features.

/// Hidden lines for the start of an example. Each arm says what it adds to the one that it builds on.
macro_rules! set_up {
    // The prelude, and the builder `review`.
    (step) => {
        r#"# use cuddler::prelude::*;
# let amount = Question::number(id!("amount"), "How much is claimed?").range(1..=5000).whole();
# let reason = Question::short_text(id!("reason"), "Why not?").only_if(id!("approved"), false);
# let mut review = Step::builder(id!("review")).title("Review").ask(amount.unit("euros"))
#     .ask(Question::yes_no(id!("approved"), "Do you approve?")).ask(reason);"#
    };
    // The builders `pay` and `claim`.
    (workflow) => {
        concat!(
            crate::examples::set_up!(step),
            r#"
# let pay = Step::builder(id!("pay")).title("Pay")
#     .ask(Question::date(id!("paid-on"), "When was it paid?"));
# let mut claim = Workflow::builder(id!("claim")).name("Claim").description("Settle an expense claim.")
#     .version(version!("1.0.0")).step(review.clone().stop_if(id!("approved"), false)).step(pay.clone());"#
        )
    };
    // `catalog`, which is the one on the front page.
    (catalog) => {
        concat!(
            crate::examples::set_up!(workflow),
            r#"
# let catalog = Catalog::builder(id!("finance")).name("Finance").description("How we handle money.")
#     .version(version!("1.0.0")).workflow(claim.clone()).build()?;"#
        )
    };
    // `session`, at its first question.
    (session) => {
        concat!(
            crate::examples::set_up!(catalog),
            "\n# let mut session = cuddler::run::Session::new(&catalog.workflows()[0]);"
        )
    };
    // An empty working folder. Each example is a process of its own, so it may change that.
    (folder) => {
        concat!(
            crate::examples::set_up!(catalog),
            "\n# let folder = tempfile::tempdir()?;\n# std::env::set_current_dir(&folder)?;"
        )
    };
    // The catalog's files, in `catalogs/finance`.
    (emitted) => {
        concat!(crate::examples::set_up!(folder), "\n# catalog.emit(\"catalogs\")?;")
    };
    // Its versions 1.0.0 and 1.1.0, published to `feed`.
    (feed) => {
        concat!(
            crate::examples::set_up!(folder),
            r#"
# let later = catalog.clone().into_builder().version(version!("1.1.0")).build()?;
# Feed::at("feed").publish_all([&catalog, &later])?;"#
        )
    };
    // The dialect `official`, which changes nothing.
    (dialect) => {
        concat!(
            crate::examples::set_up!(folder),
            r#"
# let official = cuddler::dialect::Dialect::new(&Default::default(), |_, _| Ok(()), |_, _| Ok(()))?;"#
        )
    };
}

pub(crate) use set_up;
