//! Mistakes that must not compile. Each `.stderr` file is what the author sees.

use std::path::Path;

use cuddler::Rule;

// Compilers word their parts of a message differently, so the snapshots are for one version.
#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are those of Rust 1.95")]
#[test]
fn mistakes_fail_cargo_check_with_these_messages() {
    // With no passing case in the set, trybuild runs `cargo check`, not `cargo build`.
    trybuild::TestCases::new().compile_fail("*/*.rs");
}

/// How a derived catalog is kept from breaking a rule.
enum Guard {
    Cases(&'static [&'static str]),
    /// Derives have no way to say it, or `build()` does not refuse it.
    NotNeeded,
}

fn guard(rule: Rule) -> Guard {
    Guard::Cases(match rule {
        Rule::SchemaViolation => &[
            "step_without_title",
            "step_without_questions",
            "workflow_without_steps",
            "catalog_without_workflows",
            "empty_choice",
            "empty_conversation",
            "bad_output_key",
            "bad_repository",
            "blank_constant",
        ],
        Rule::DuplicateStep => &["repeated_step", "step_used_twice"],
        Rule::WrongAdjunct => &["bad_adjunct"],
        Rule::DuplicateWorkflow => &["repeated_workflow"],
        Rule::DuplicateQuestion => &["repeated_question_id", "flatten_id_taken", "optional_id_taken", "repeat_again_taken"],
        Rule::DanglingRoute => &["dangling_target"],
        Rule::UnreachableQuestion => &["unreachable_question", "needless_wildcard"],
        Rule::NoWayOut => &["loop_without_exit"],
        Rule::UnfitCondition => &["variant_of_another_enum", "percentage_out_of_range", "impossible_date"],
        Rule::DeadRule => &["dead_arm", "empty_range", "bounds_empty", "constant_empty_range"],
        Rule::DuplicateOption => &["repeated_option"],
        Rule::DuplicateOutputKey => &["repeated_output_key"],
        Rule::DuplicateAsset => &["repeated_asset"],
        Rule::WindowsName => &["windows_name"],
        Rule::BrokenGate => &["only_if_later_step", "only_if_unknown_field", "only_if_wrong_type", "condition_later_field", "needed_step_missing"],
        Rule::BlankText => &["blank_text", "blank_file"],
        // These concern files on disk, or are only ever warnings.
        Rule::UnknownSchema
        | Rule::SchemaDigest
        | Rule::WorkflowIdMismatch
        | Rule::MissingWorkflow
        | Rule::MissingQuestionnaire
        | Rule::QuestionnaireIdMismatch
        | Rule::FeedMismatch
        | Rule::DuplicatePackage
        | Rule::MisderivedFeed
        | Rule::IntegerVersion
        | Rule::UnreferencedFile
        | Rule::UnresolvedMarker
        | Rule::MalformedGate
        | Rule::DeadGate
        | Rule::StaleGate
        | Rule::OverlappingFollowUps
        // These need an entry or a path, which only builders can set.
        | Rule::UnknownEntry
        | Rule::MissingScript
        | Rule::PathCollision => return Guard::NotNeeded,
        _ => panic!("say how derives guard against {rule}"),
    })
}

#[test]
fn every_rule_that_a_derive_could_break_has_a_case() {
    for &rule in Rule::ALL {
        let Guard::Cases(cases) = guard(rule) else { continue };
        for case in cases {
            assert!(
                Path::new(&format!("derives/{case}.stderr")).is_file(),
                "{rule}: no case {case}"
            );
        }
    }
}

#[test]
fn each_mistake_gives_one_error_in_the_authors_file() {
    for folder in ["builders", "derives"] {
        let paths = Path::new(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|e| e == "stderr")) {
            let snapshot = std::fs::read_to_string(&path).unwrap();
            let errors = snapshot.lines().filter(|line| line.starts_with("error")).count();
            assert_eq!(
                errors,
                if path.ends_with("several_mistakes.stderr") { 4 } else { 1 },
                "{snapshot}"
            );
            assert!(
                snapshot.lines().nth(1).unwrap().contains(&format!("--> {folder}/")),
                "{snapshot}"
            );
        }
    }
}
