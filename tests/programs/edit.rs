use cuddler::prelude::*;

fn main() -> Result<(), cuddler::Error> {
    let mut draft = Catalog::load("catalogs/playbooks")?.into_builder(); // its existing warnings stay allowed
    for question in draft.questions_mut() {
        question.rename_option("support", "tech-support"); // routes and default texts follow; no such option, no change
    }
    let catalog = draft.version(version!("3.0.0")).build()?;
    catalog.emit("catalogs")?;
    Feed::at("feed").publish(&catalog)?;
    Ok(())
}
