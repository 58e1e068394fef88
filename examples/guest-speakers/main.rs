//! How a public agency hosts a speaker from outside government. The steps follow the TTS
//! Handbook's guidance (CC0), in our own words.

use std::path::PathBuf;

use cuddler::builder::StepBuilder;
use cuddler::prelude::*;

fn screen() -> StepBuilder {
    let changes = Question::long_text(id!("changes"), "How would the talk have to change?");
    Step::builder(id!("screen"))
        .title("Screen the talk")
        .ask(Question::short_text(id!("speaker"), "Who is the speaker?"))
        .ask(Question::date(id!("held-on"), "On what date is the talk?"))
        .ask(
            Question::percentage(id!("product-share"), "How much of it is about their products?")
                .when(10.0.., changes),
        )
        .ask(
            Question::select_many(id!("captures"), "How will the talk be captured?")
                .option("video", "Video")
                .option("photos", "Photographs"),
        )
}

fn paperwork() -> [StepBuilder; 2] {
    let release = Step::builder(id!("get-release"))
        .title("Get a release")
        .only_if(id!("screen"), id!("captures"), ["video", "photos"])
        .ask(Question::date(id!("signed-on"), "When was the release signed?"));
    let file = Step::builder(id!("file-forms"))
        .title("File the forms")
        .script(include_bytes!("file-forms.ps1"))
        .ask(Question::yes_no(id!("filed"), "Are the signed forms in the shared folder?"));
    [release, file]
}

fn main() -> Result<(), cuddler::Error> {
    let venue = Step::builder(id!("clear-venue"))
        .title("Clear the venue")
        .ask(Question::number(id!("guests"), "How many people will attend?"));
    let online = Workflow::builder(id!("online-talk"))
        .name("Online talk")
        .description("Host an outside speaker on a call.")
        .version(version!("1.0.0"))
        .step(screen())
        .steps(paperwork());
    let on_site = Workflow::builder(id!("on-site-talk"))
        .name("On-site talk")
        .description("Host an outside speaker in our building.")
        .version(version!("1.0.0"))
        .step(screen())
        .steps(paperwork())
        .step(venue);
    let catalog = Catalog::builder(id!("guest-speakers"))
        .name("Guest speakers")
        .description("How we host speakers from outside government.")
        .version(version!("1.0.0"))
        .workflows([online, on_site])
        .build()?;

    let out = std::env::args_os().nth(1).map_or("out".into(), PathBuf::from);
    println!("{}", catalog.emit(out.join("catalogs"))?);
    println!("{}", Feed::at(out.join("feed")).publish(&catalog)?);
    Ok(())
}
