//! Emits or publishes in a process of its own, for the tests that race or kill one.

use cuddler::prelude::*;
use cuddler_tests::sample;

fn main() -> Result<(), cuddler::Error> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["emit-rich", out] => drop(sample::rich().build()?.emit(out)?),
        ["publish-rich", feed] => drop(Feed::at(feed).publish(&sample::rich().build()?)?),
        ["emit-large", out, wording] => drop(sample::large("big", 4, 100, wording).emit(out)?),
        ["publish-many", feed, name, count] => {
            for patch in 0..count.parse().unwrap() {
                let draft = sample::large(name, 1, 2, "").into_builder();
                let catalog = draft.version(Version::new(1, 0, patch)).build()?;
                Feed::at(feed).publish(&catalog)?;
                println!("{name} {}", catalog.version());
            }
        }
        _ => panic!("unknown arguments {arguments:?}"),
    }
    Ok(())
}
