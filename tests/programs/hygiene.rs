#![forbid(unsafe_code, unreachable_pub, unreachable_patterns)]

#[allow(dead_code, non_camel_case_types)]
mod shadows {
    pub(crate) struct Result;
    pub(crate) struct String;
    pub(crate) struct Option;
    pub(crate) struct Some;
    pub(crate) struct Ok;
    pub(crate) struct str;
    pub(crate) mod core {}
}
#[allow(unused_imports)]
use shadows::{Ok, Option, Result, Some, String, core, str};

#[derive(sop::Choice)]
enum Date {
    First,
    Second,
}

/// Meet
#[derive(sop::Step)]
#[cuddler(summary = SUMMARY, script = b"ls")]
struct Meet {
    /// Which date is it?
    #[route(Date::First => r#type, _ => complete)]
    date: Date,
    /// What type?
    #[route("none" => complete, _ => complete)]
    r#type: std::option::Option<std::string::String>,
}

const SUMMARY: &std::primitive::str = "Meet them.";

/// Part
#[derive(sop::Step)]
struct Part {
    /// Gladly?
    #[route(true => complete, false => complete)]
    gladly: bool,
}

/// Dating
///
/// Meet and part.
#[derive(sop::Workflow)]
#[cuddler(version = env!("CARGO_PKG_VERSION"))]
struct Dating(Meet, #[cuddler(only_if(Meet::date = Date::Second))] Part);

/// Life
///
/// All of it.
#[derive(sop::Catalog)]
#[cuddler(version = "1.0.0")]
struct Life(Dating);

fn main() {
    assert_eq!(*<Life as sop::CatalogDefinition>::catalog().id(), sop::id!("life"));
    println!("{} {}", sop::version!(env!("CARGO_PKG_VERSION")), sop::date!("2026-01-01"));
}
