//! Forms that are too long for their conditions to be tried one by one.

use super::form_player::Row;
use super::play;

const ROWS: usize = 1_000;

/// The rows whose conditions are gates, in a form of selects `q0x`, `q1x` and so on.
fn gates(relevant: impl Fn(usize) -> Option<String>) -> Vec<usize> {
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
    let conditions = play(&rows, 4);
    (0..ROWS).filter(|index| conditions.get(&(index + 2)) == Some(&false)).collect()
}

#[test]
fn every_other_question_can_depend_on_the_first() {
    assert!(gates(|index| (index % 2 == 1).then(|| "${q0x} = 'a'".into())).is_empty());
}

#[test]
fn each_question_can_depend_on_the_one_before() {
    assert!(gates(|index| Some(format!("${{q{}x}} != 'a'", index.checked_sub(1)?))).is_empty());
    assert!(gates(|index| Some(format!("${{q{}x}} = 'a'", index.checked_sub(1)?))).is_empty());
}

#[test]
fn one_condition_that_cannot_be_compiled_leaves_the_others_exact() {
    let relevant = |index| match index {
        901 => Some("${q0x} = 'a' and ${q0x} = 'b'".into()),
        _ => (index % 2 == 1).then(|| "${q0x} = 'a'".into()),
    };
    assert_eq!(gates(relevant), [901]);
}
