//! Forms that are too long for their conditions to be tried one by one.

use super::form_player::Row;
use super::play;

const ROWS: usize = 1_000;

/// For a form of selects `q0x`, `q1x` and so on.
fn assert_exact(relevant: impl Fn(usize) -> Option<String>) {
    let mut rows = Vec::new();
    for index in 0..ROWS {
        rows.push(Row {
            number: index + 2,
            kind: "select_one abc".into(),
            name: format!("q{index}x"),
            relevant: relevant(index).unwrap_or_default(),
            is_required: true,
            ..Row::default()
        });
    }
    for no_copies in [false, true] {
        assert!(play(&rows, no_copies, 2).walked.left_to_a_person.is_empty());
    }
}

#[test]
fn every_other_question_can_depend_on_the_first() {
    assert_exact(|index| (index % 2 == 1).then(|| "${q0x} = 'a'".into()));
}

#[test]
fn each_question_can_depend_on_the_one_before() {
    assert_exact(|index| Some(format!("${{q{}x}} != 'a'", index.checked_sub(1)?)));
    assert_exact(|index| Some(format!("${{q{}x}} = 'a'", index.checked_sub(1)?)));
}

#[test]
fn conditions_that_would_need_too_many_copies_are_exact() {
    assert_exact(|index| (index % 2 == 1).then(|| format!("${{q{}x}} = 'a'", index / 2)));
}

#[test]
fn one_condition_that_never_holds_leaves_the_others_exact() {
    assert_exact(|index| match index {
        901 => Some("${q0x} = 'a' and ${q0x} = 'b'".into()),
        _ => (index % 2 == 1).then(|| "${q0x} = 'a'".into()),
    });
}
