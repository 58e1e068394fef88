use cuddler::{Catalog, Error};
use cuddler_migrate::Importer;
use cuddler_migrate::report::{Report, Status};

use crate::support::{assert_contains, folder, import_path, refusal, titles};

const STEPS: &str = "# Rotate keys\n\n## Steps\n\n1. Make a key.\n2. Retire the old key.\n";
const DISPATCH: &str = "modes: [dispatch]\nmonitor: yes";
const MANIFEST: &str = "operator-workflow.yaml";

fn subprocess(mode: &str, keys: &str, rest: &str) -> Result<(Catalog, Report), Error> {
    let text = format!("---\nsubprocess: rotate\nportfolio: ops\n{keys}\n---\n{STEPS}\n{rest}");
    let path = format!("ops/subprocesses/{mode}/rotate.md");
    let tree = folder(&[(&path, &*text), ("ops/subprocesses/README.md", "# Index\n")]);
    import_path(&Importer::new(), &tree)
}

fn debug(report: &Report) -> String {
    format!("{report:?}")
}

fn manifest(profile: &str, guide: &str, rest: &str) -> String {
    format!(
        "apiVersion: operatorspec.io/v0.1\nmetadata:\n  name: key-rotation\n  title: Key rotation\n  \
         conformance: {{profile: {profile}}}\nstate:\n  files:\n    workflowGuide: {guide}\n{rest}"
    )
}

fn package(manifest: &str) -> Result<(Catalog, Report), Error> {
    let tree = folder(&[
        ("package/operator-workflow.yaml", manifest),
        ("package/guide.md", STEPS),
        ("package/notes/status.md", "All quiet."),
        ("outside.md", "1. Elsewhere\n2. Still elsewhere\n"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.md", tree.path().join("package/link.md")).unwrap();
    import_path(&Importer::new(), tree.path().join("package"))
}

#[test]
fn a_definition_is_a_workflow_of_its_portfolio_that_ends_in_acceptance() {
    let rest = "## Acceptance\n\n- The **new** key\n  works.\n- NEGATIVE: the old key is not \
                accepted.\n\n## Notes\n\nQuarterly.\n";
    let (catalog, report) = subprocess("dispatch", DISPATCH, rest).unwrap();
    let workflow = &catalog.workflows()[0];
    assert_eq!((catalog.id().as_str(), workflow.id().as_str()), ("ops", "rotate"));
    assert_eq!(titles(&catalog)[2..], ["Acceptance"]);
    let asked: Vec<_> = workflow.steps()[2].questions().iter().map(|it| it.title()).collect();
    assert_eq!(asked, ["The new key works.", "NEGATIVE: the old key is not accepted."]);
    assert_contains(format!("{catalog:?}"), &["Quarterly.", "monitor", "\"pass\"", "\"fail\""]);
    assert!(!debug(&report).contains("no `NEGATIVE:`"));
}

#[test]
fn acceptance_without_a_negative_line_is_warned_of() {
    for rest in ["", "## Acceptance\n\nIt works.\nIt is logged.\n"] {
        let (_, report) = subprocess("interactive", "modes: interactive", rest).unwrap();
        assert_contains(debug(&report), &["no `NEGATIVE:` line"]);
    }
}

#[test]
fn a_wrong_mode_or_monitor_is_refused_at_its_line() {
    for (mode, keys, expected) in [
        ("dispatch", "modes: [dispatch, interactive]", "line 4: `modes` is not the single value"),
        ("interactive", DISPATCH, "in the folder `interactive`"),
        ("batch", "modes: batch", "`modes` is not the single value"),
        ("dispatch", "modes: dispatch", "needs `monitor`"),
        ("dispatch", "modes: dispatch\nmonitor: maybe", "line 5: a dispatch definition needs"),
        ("interactive", "modes: interactive\nmonitor: no", "only a dispatch definition"),
    ] {
        assert_contains(subprocess(mode, keys, "").unwrap_err(), &[expected]);
    }
}

#[test]
fn a_package_keeps_and_reports_its_unknown_keys_and_other_files() {
    let (catalog, report) = package(&manifest("draft", "guide.md", "budget: 07\n")).unwrap();
    let workflow = &catalog.workflows()[0];
    assert_eq!((workflow.id().as_str(), workflow.name()), ("key-rotation", "Key rotation"));
    assert_eq!(workflow.steps().len(), 2);
    assert_contains(format!("{workflow:?}"), &["budget: 07", "All quiet.", "Rotate keys"]);
    assert!(!format!("{catalog:?}").contains("Elsewhere"));
    let items = report.files().iter().flat_map(|file| file.items());
    let kept: Vec<_> =
        items.filter(|it| it.status() == Status::Approximated).map(|it| it.text()).collect();
    assert_eq!(kept, ["budget", "All quiet."]);
    assert_contains(debug(&report), &["guide.md, line 5"]);
}

#[test]
fn claims_and_values_that_do_not_hold_are_warned_of() {
    let warnings = |profile, rest| debug(&package(&manifest(profile, "guide.md", rest)).unwrap().1);
    assert_contains(
        warnings("auditable", "    status: ../outside.md\n"),
        &["auditable does not hold", "the memory file", "evidence events", "outside the package"],
    );
    assert_contains(
        warnings("gold", "evidenceEvents:\n- {type: guess, decision: later}\n"),
        &["`gold`", "`guess`", "`later`"],
    );
    let roles = "operatorGuide agentSetup status memory tasks issues decisions evidence handoff";
    let all = roles.split(' ').map(|role| format!("    {role}: notes/status.md\n"));
    let whole = all.collect::<String>() + "evidenceEvents:\n- {type: tool-run}\n";
    assert!(!warnings("auditable", &whole).contains("does not hold"));
}

#[test]
fn a_review_is_known_and_a_missing_profile_is_warned_of() {
    let reviewed = manifest("draft, checkedAt: 2026-03-01, checkedBy: Audit", "guide.md", "");
    let (catalog, report) = package(&reviewed).unwrap();
    assert_contains(catalog.workflows()[0].description(), &["checkedBy: Audit"]);
    let items = report.files().iter().flat_map(|file| file.items());
    let review = items.filter(|it| it.text().starts_with("metadata.conformance.checked"));
    assert_eq!(review.map(|it| it.status()).collect::<Vec<_>>(), [Status::Mapped; 2]);
    assert!(!debug(&report).contains("is missing"));

    for conformance in
        ["conformance: {checkedBy: Audit}", "conformance: {profile: ~}", "conformance: valid", ""]
    {
        let text =
            manifest("draft", "guide.md", "").replace("conformance: {profile: draft}", conformance);
        let (_, report) = package(&text).unwrap();
        assert_contains(
            debug(&report),
            &["`metadata.conformance.profile` is missing", "auditable"],
        );
    }
}

#[test]
fn a_guide_must_be_inside_its_package() {
    let linked = cfg!(unix).then_some("link.md");
    for guide in ["../outside.md", "/outside.md"].into_iter().chain(linked) {
        let error = package(&manifest("draft", guide, "")).unwrap_err();
        assert_contains(error, &["line 8", "is outside the package"]);
    }
    assert_contains(package(&manifest("draft", "gone.md", "")).unwrap_err(), &["does not exist"]);
}

#[test]
fn bad_yaml_is_refused_with_its_cause() {
    let chain = |count: usize, uses: usize| {
        let level = |n| format!("a{n}: &a{n} [{}]\n", format!("*a{} ,", n - 1).repeat(uses));
        "a0: &a0 [x]\n".to_owned() + &(1..count).map(level).collect::<String>()
    };
    for (text, expected) in [
        (chain(12, 9), "1 million YAML nodes"),
        (chain(200, 1), "128 levels"),
        ("[".repeat(100_000), "128 levels"),
        ("- ".repeat(100_000), "128 levels"),
        ("a: &a [*a]".into(), "alias"),
        ("a: 1\na: 2".into(), "line 2: its YAML is not valid: the key `a` is repeated"),
        ("a: 1\n---\nb: 2".into(), "second document"),
        ("a: \"open".into(), "not valid"),
        ("apiVersion: operatorspec.io/v2".into(), "we read operatorspec.io/v0.1"),
        (String::new(), "workflowGuide"),
    ] {
        assert_contains(refusal(MANIFEST, text), &[expected]);
    }
}
