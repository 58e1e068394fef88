#[allow(dead_code)]
mod shadows {
    pub struct Result;
    pub struct String;
    pub struct Option;
}
#[allow(unused_imports)]
use shadows::{Option, Result, String};

fn main() {
    println!("{} {} {}", sop::id!("a"), sop::version!(env!("CARGO_PKG_VERSION")), sop::date!("2026-01-01"));
}
