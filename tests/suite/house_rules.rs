//! Diagnostics that users make: where they point, and how they print.

use std::fs;

use cuddler::check::{CheckReport, Checker, Color, render};
use cuddler::prelude::*;
use cuddler::{Diagnostic, Error, ErrorKind, Origin, Severity};
use cuddler_tests::assert_contains;
use cuddler_tests::files::{self, rich_on_disk};
use cuddler_tests::sample::{self, step};
use serde_json::{Value, json};

/// Address
#[derive(Step)]
struct Address {
    /// Which town?
    town: String,
}

/// Review
#[derive(Step)]
struct Review {
    /// Do you approve?
    approved: bool,
    /// How much?
    #[cuddler(range = 1..=10)]
    amount: u32,
    #[cuddler(repeat(max = 2, again = "Another?"))]
    homes: Vec<Address>,
}

/// Claim
///
/// Settle a claim.
#[derive(Workflow)]
#[cuddler(version = "1.0.0")]
struct Claim {
    review: Review,
}

/// Finance
///
/// How we handle money.
#[derive(Catalog)]
#[cuddler(version = "1.0.0")]
struct Finance(Claim);

fn unowned(catalog: &Catalog) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for workflow in catalog.workflows() {
        for step in workflow.steps().iter().filter(|step| step.owner().is_none()) {
            let message = format!("`{}` has no owner", step.id());
            let fault = Diagnostic::error("step-owner", step.origin(), message);
            found.push(fault.with_help("name one").with_related(workflow.origin()));
        }
    }
    found
}

/// The rest of the line that an origin points at.
fn text_at(origin: &Origin, text: &str) -> String {
    let line = text.lines().nth(origin.line().unwrap() - 1).unwrap();
    line.chars().skip(origin.column().unwrap() - 1).collect()
}

/// Each part's id and origin.
fn parts(catalog: &Catalog) -> Vec<(&Id, &Origin)> {
    let mut parts = vec![(catalog.id(), catalog.origin())];
    for workflow in catalog.workflows() {
        parts.push((workflow.id(), workflow.origin()));
        for step in workflow.steps() {
            parts.push((step.id(), step.origin()));
            parts.extend(step.questions().iter().map(|each| (each.id(), each.origin())));
        }
    }
    parts
}

#[test]
fn derived_parts_point_at_their_types_and_fields() {
    let catalog = Finance::catalog();
    let mut lines = Vec::new();
    for (_, origin) in parts(&catalog) {
        assert_eq!(origin.file(), Some(file!()));
        lines.push(text_at(origin, include_str!("house_rules.rs")));
    }
    let (town, homes) = ("town: String,", "homes: Vec<Address>,");
    assert_eq!(lines[..3], ["Finance(Claim);", "Claim {", "Review {"]);
    assert_eq!(lines[3..], ["approved: bool,", "amount: u32,", town, homes, town]);
    assert_contains(render(&unowned(&catalog), Color::Never), &["| struct Review {", " ^^^^^^\n"]);
}

#[test]
fn a_built_step_points_at_its_builder() {
    let (pay, line) = (step("pay"), line!());
    let [fault] = &unowned(&sample::catalog_of([pay, step("file").owner("Desk")]))[..] else {
        panic!("one step has no owner")
    };
    assert_eq!(
        (fault.origin().file(), fault.origin().line()),
        (Some(file!()), Some(line as usize))
    );
    assert_eq!((fault.rule(), fault.rule_id()), (Rule::House, "step-owner"));
    let start = format!("error[step-owner]: `pay` has no owner\n  --> {}:{line}:", file!());
    assert_contains(fault, &[&start, "\n  see also: ", "\n  help: name one"]);
}

#[test]
fn loaded_parts_point_at_their_ids_as_the_files_spell_them() {
    let layouts: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n\r\n"),
        // One line, with sorted or unchanged keys.
        |text| serde_json::from_str::<Value>(text).unwrap().to_string(),
    ];
    for layout in layouts {
        let (_out, root) = rich_on_disk();
        for path in files::tree(&root).into_keys() {
            if path.ends_with(".json") && !path.starts_with("plugin") {
                files::write(root.join(&path), layout(&files::text(root.join(&path))));
            }
        }
        for (id, origin) in parts(&Catalog::load(&root).unwrap()) {
            let file = origin.file().unwrap();
            assert!(
                text_at(origin, &files::text(file)).starts_with(&format!("\"{id}\"")),
                "{origin}"
            );
            assert_eq!(
                files::json(file).pointer(origin.pointer().unwrap()),
                Some(&json!(id.as_str()))
            );
        }
    }
}

#[test]
fn places_outlast_edits_and_the_files() -> Result<(), Error> {
    let (_out, root) = rich_on_disk();
    let triage = root.join("intake/triage.process.json");
    let text = files::text(&triage);
    files::write(&triage, files::as_powershell(&text));
    let mut draft = Catalog::load(&root)?.into_builder();
    fs::remove_dir_all(&root)?;

    let intake = draft.workflow_mut("intake")?;
    intake.rename_step("triage", id!("sort"))?;
    let sort = intake.step_mut("sort")?;
    sort.insert_question(Position::First, sample::text("caller"))?;
    sort.question_mut("seats")?.edit(|seats| seats.title("How many seats?"));
    let catalog = draft.build()?;

    let sort = &catalog.workflows()[0].steps()[0];
    assert_eq!(sort.questions()[0].origin().file(), Some(file!()));
    let seats = sort.question("seats").unwrap().origin();
    let line = text.lines().position(|line| line.contains(r#""questionId": "seats""#)).unwrap();
    assert_eq!((seats.line(), seats.pointer()), (Some(line + 1), Some("/questions/2/questionId")));
    let shown = render(&unowned(&catalog), Color::Never);
    assert_contains(
        shown,
        &["`sort` has no owner", "triage.process.json:", "^^^^^^^^ /questionnaireId"],
    );
    Ok(())
}

#[test]
fn a_package_has_places_too() {
    let (out, root) = rich_on_disk();
    let from_folder = Catalog::load(root).unwrap();
    let published = Feed::at(out.path().join("feed")).publish(&from_folder).unwrap();
    let from_package = Catalog::load(published.package()).unwrap();
    for ((_, packed), (_, loose)) in parts(&from_package).into_iter().zip(parts(&from_folder)) {
        assert_contains(packed, &[".zip/"]);
        assert_eq!((packed.line(), packed.column()), (loose.line(), loose.column()));
    }
}

#[test]
fn they_are_reported_alone_or_with_ours() {
    let (_out, root) = rich_on_disk();
    files::write(root.join("intake/old.process.json"), "{}");
    let catalog = Catalog::load(&root).unwrap();
    let alone: CheckReport = unowned(&catalog).into_iter().collect();
    assert_eq!(alone.summary(), "3 errors, 0 warnings");

    let mut report = Checker::default().check_paths([&root]).unwrap();
    assert!(report.is_valid());
    report.extend(unowned(&catalog));
    assert_contains(
        &report,
        &["warning[SDK-010]", "error[step-owner]", "files: 3 errors, 1 warning"],
    );
    let origin = report.diagnostics()[1].origin();
    let (line, column) = (origin.line().unwrap(), origin.column().unwrap());
    let annotation =
        format!(",line={line},col={column},title=step-owner::`triage` has no owner%0A");
    assert_contains(report.to_github(), &[&annotation]);
    let json: Value = serde_json::from_str(&report.to_json()).unwrap();
    let entry = &json["diagnostics"][1];
    assert_eq!((&json["valid"], &entry["ruleId"]), (&json!(false), &json!("step-owner")));
    assert_eq!(entry["instancePath"], "/questionnaireId");
    assert_contains(&entry["relatedArtifactPath"], &["intake/workflow.manifest.json"]);

    let error = report.into_result("ops").unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Invalid, "ops has 3 errors"));
    assert_contains(error, &["error[step-owner]"]);
}

#[test]
fn a_warning_leaves_a_report_valid_and_a_named_place_is_kept() {
    let catalog = sample::catalog_of([step("pay").origin("sops.csv, row 9")]);
    let origin = catalog.workflows()[0].steps()[0].origin();
    let report = CheckReport::from_iter([Diagnostic::warning("due", origin, "it has no due time")]);
    for text in [report.to_string(), report.to_json(), report.to_github()] {
        assert_contains(text, &["sops.csv, row 9"]);
    }
    assert!(report.to_github().starts_with("::warning title=due::"));
    assert_eq!(report.into_result("ops").unwrap()[0].severity(), Severity::Warning);
}

#[test]
fn any_text_stays_text() {
    let catalog = Finance::catalog();
    let text = "a,b::c\n::error::\u{1b}[2J\u{9b}%0A";
    let fault = Diagnostic::error(text, catalog.origin(), text).with_help(text);
    let error = Error::new(ErrorKind::Invalid, "broken").with_diagnostics(vec![fault.clone()]);
    let report = CheckReport::from_iter([fault]);
    for shown in [error.to_string(), report.to_string(), report.to_json(), report.to_github()] {
        assert!(!shown.contains(['\u{1b}', '\u{9b}']) && !shown.contains("\n::"), "{shown}");
    }
    assert_contains(report.to_github(), &["title=a%2Cb%3A%3Ac\\n%3A%3Aerror", "%250A"]);

    let blank = CheckReport::from_iter([Diagnostic::error("", catalog.origin(), "").with_help("")]);
    let json: Value = serde_json::from_str(&blank.to_json()).unwrap();
    assert_eq!(json["diagnostics"][0]["ruleId"], "HOUSE");
}
