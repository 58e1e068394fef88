//! Times `cargo check` of derived steps beside serde's derives on the same structs.

use std::fmt::Write;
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

/// Steps that use conditions, groups, bounds and owners, in workflows of ten that use theirs.
fn language(steps: usize, ours: bool) -> String {
    let [choice, step, workflow] = if ours {
        ["Choice", "Step", "Workflow"]
    } else {
        ["serde::Serialize, serde::Deserialize"; 3]
    };
    let set = |settings: &str| if ours { format!("#[cuddler({settings})]") } else { String::new() };
    let mut source = format!(
        "use cuddler::prelude::*;\n#[derive({choice})] pub enum Service {{ Sales, Support }}\n\
         /// Address\n#[derive({step})] pub struct Address {{\n/// Which town?\ntown: String }}\n"
    );
    let fields = [
        (set("hint = \"Any.\""), "services: Vec<Service>"),
        (set("range = 1..=100, unit = \"kg\""), "weight: u32"),
        (
            set("only_if(any(services = Service::Support, not(weight = 50..)))"),
            "cause: Option<String>",
        ),
        (set("optional = \"Is there one?\""), "due: Option<Date>"),
        (set("flatten, only_if(weight = ..10)"), "home: Option<Address>"),
        (set("repeat(max = 3, again = \"Another?\")"), "stops: Vec<Address>"),
    ];
    let fields = String::from_iter(
        fields.map(|(settings, field)| format!("/// What?\n{settings} {field},\n")),
    );
    let owner = set("owner = \"Desk\", due = \"2 days\"");
    for n in 0..steps {
        let _ = writeln!(
            source,
            "/// Step {n}\n#[derive({step})] {owner} pub struct Step{n} {{\n{fields}}}"
        );
    }
    for first in (0..steps).step_by(10) {
        let (version, stop) = (set("version = \"1.0.0\""), set("stop_if(s0.weight = 90..)"));
        let _ = write!(
            source,
            "/// A\n///\n/// B\n#[derive({workflow})] {version} pub struct Flow{first} {{ {stop} s0: Step{first},"
        );
        for n in 1..10 {
            let only_if = set("only_if(s0.services = Service::Sales)");
            let _ = write!(source, "{only_if} s{n}: Option<Step{}>,", first + n);
        }
        source += "}\n";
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

fn main() {
    let pairs = [
        ("routes", source(200, 10, false), source(200, 10, true)),
        ("conditions, groups and bounds", language(200, false), language(200, true)),
    ];
    for (name, serde, ours) in pairs {
        let (serde, ours) = (check(&serde), check(&ours));
        let ratio = ours.div_duration_f64(serde);
        println!("200 steps with {name}: ours {ours:.2?}, serde {serde:.2?}, ratio {ratio:.2}");
    }
    if std::env::args().any(|argument| argument == "beside-serde") {
        return;
    }
    println!("2,000 steps: {:.2?}", check(&source(2000, 10, true)));
    for steps in [200, 2000] {
        println!("{steps} steps in one workflow: {:.2?}", check(&source(steps, steps, true)));
    }
}
