//! Times `cargo check` of derived steps beside serde's derives on the same structs.

use std::fmt::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use cuddler_tests::files::{self, scratch};
use cuddler_tests::outside::{cargo, project};

const DEPENDENCIES: &str = r#"cuddler = { path = SDK, default-features = false }
serde = { version = "1", features = ["derive"] }"#;

fn source(steps: usize, per_workflow: usize, ours: bool) -> String {
    let [choice, step] =
        if ours { ["Choice", "Step"] } else { ["serde::Serialize, serde::Deserialize"; 2] };
    let route = |arms| if ours { format!("#[route({arms})]") } else { String::new() };
    let (first, second) = (
        route("Service::Support => share, Service::Sales => due"),
        route("50.0.. => notes, _ => due"),
    );
    let mut source = format!(
        "use cuddler::prelude::*;\n#[derive({choice})] pub enum Service {{ Sales, Support }}\n"
    );
    for n in 0..steps {
        let _ = writeln!(
            source,
            "/// Step {n}\n#[derive({step})] pub struct Step{n} {{\n/// Who?\nname: String,\n/// Which?\n{first} service: Service,\n\
             /// Share?\n{second} share: Option<Percentage>,\n/// When?\ndue: Option<Date>,\n/// Else?\nnotes: LongText }}"
        );
    }
    let container = |derive: &str, name: &str, children: Vec<String>| {
        format!(
            "/// A\n///\n/// B\n#[derive({derive})] #[cuddler(version = \"1.0.0\")] pub struct {name}({});\n",
            children.join(", ")
        )
    };
    if ours {
        let workflows = 0..steps / per_workflow;
        for n in workflows.clone() {
            let children = (0..per_workflow).map(|step| format!("Step{}", n * per_workflow + step));
            source += &container("Workflow", &format!("Flow{n}"), children.collect());
        }
        source += &container("Catalog", "All", workflows.map(|n| format!("Flow{n}")).collect());
    }
    source + "fn main() {}\n"
}

/// The best of three checks of the crate alone, with no incremental cache.
fn check(source: &str) -> Duration {
    let folder = scratch();
    project(
        folder.path(),
        "timed",
        &format!("{DEPENDENCIES}\n[profile.dev.package.timed]\nincremental = false"),
        "fn main() {}",
    );
    cargo(folder.path(), &["check"]);
    let run = |_| {
        files::write(folder.path().join("src/main.rs"), source);
        let start = Instant::now();
        cargo(folder.path(), &["check"]);
        start.elapsed()
    };
    (0..3).map(run).min().unwrap()
}

fn cold_build() -> Duration {
    let folder = scratch();
    let dependency = "cuddler = { path = SDK, default-features = false }";
    project(folder.path(), "cold", dependency, include_str!("../programs/builders.rs"));
    let start = Instant::now();
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--target-dir", "target"])
        .current_dir(&folder)
        .status();
    assert!(status.unwrap().success());
    start.elapsed()
}

fn main() {
    let (serde, ours) = (check(&source(200, 10, false)), check(&source(200, 10, true)));
    println!(
        "200 steps: ours {ours:.2?}, serde {serde:.2?}, ratio {:.2}",
        ours.div_duration_f64(serde)
    );
    println!("2,000 steps: {:.2?}", check(&source(2000, 10, true)));
    for steps in [200, 2000] {
        println!("{steps} steps in one workflow: {:.2?}", check(&source(steps, steps, true)));
    }
    println!("cold build of a crate that builds and emits: {:.1?}", cold_build());
}
