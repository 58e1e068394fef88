//! What a service does with a catalog: it loads the latest version from a feed, keeps a session
//! between requests while a model fills it in, and reads the result as a struct. The feed is
//! written to `out/`, or to the folder given.

#[path = "../purchasing/catalog.rs"]
pub mod catalog;

use std::path::{Path, PathBuf};

use catalog::{Purchase, Purchasing};
use cuddler::Error;
use cuddler::feed::Index;
use cuddler::prelude::*;
use cuddler::run::{Reply, SavedSession, Session};

/// What the user says, one request each, and what a model would reply to it.
const SCRIPT: [(&str, &str); 9] = [
    ("I need a printer.", r#"{"needs": ["hardware"]}"#),
    ("One for labels.", r#"{"lines1Article": "Label printer"}"#),
    ("One for each desk.", r#"{"ask": "How many desks are there?"}"#),
    ("Two.", r#"{"lines1Quantity": 2}"#),
    ("That is all.", r#"{"lines1Again": "no"}"#),
    ("Our usual supplier.", r#"{"knownSupplier": "yes"}"#),
    ("No hurry.", r#"{"hasNeededBy": "no"}"#),
    ("They quote 640 euros.", r#"{"total": 640}"#),
    ("Turned down.", r#"{"decision": "rejected"}"#),
];

fn main() -> Result<(), Error> {
    let purchase = run(&std::env::args_os().nth(1).map_or("out".into(), PathBuf::from))?;
    let line = &purchase.request.lines[0];
    println!("{} × {}: {:?}", line.quantity, line.article, purchase.approve.decision);
    Ok(())
}

pub fn run(out: &Path) -> Result<Purchase, Error> {
    let feed = out.join("service-feed");
    println!("{}", Feed::at(&feed).deny_warnings(true).publish(&Purchasing::catalog())?);

    let catalog = Index::open(&feed)?.latest("purchasing")?.load()?;
    let mut stored = Session::new(&catalog.workflows()[0]).save(&catalog)?.to_json();

    for (said, scripted) in SCRIPT {
        let mut session = Session::resume(&catalog, &SavedSession::from_json(&stored)?)?;
        println!("user: {said}");
        session.say(said)?;
        // A real worker sends the request to a model.
        if let Reply::Asked(question) = session.consult(|_request| Ok(scripted))? {
            println!("model: {question}");
        }
        stored = session.save(&catalog)?.to_json();
    }

    // The last answer comes from a form, with no model.
    let mut session = Session::resume(&catalog, &SavedSession::from_json(&stored)?)?;
    session.answer_text("The warehouse has two spare.")?;
    session.finish()
}
