//! The ids and keys that `flatten`, `repeat` and `optional` generate, compared during `cargo check`.

use super::message::{Words, fail, same};
use super::{FieldInfo, Names, Shape};

/// Rounds multiply when one repeat holds another, and each is written out.
const MOST_QUESTIONS: usize = 10_000;

/// How many names a field takes up. Its own counts, as a route may lead to it.
const fn count(field: &FieldInfo) -> usize {
    let own = 1 + field.first.is_some() as usize;
    let again = field.rounds() - 1;
    field.rounds().saturating_mul(count_in_round(field)).saturating_add(own + again)
}

const fn count_in_round(field: &FieldInfo) -> usize {
    let Some(step) = field.step() else { return 0 };
    let (mut fields, mut sum) = (step.fields, 0_usize);
    while let [inner, later @ ..] = fields {
        sum = sum.saturating_add(count(inner));
        fields = later;
    }
    sum
}

struct Generated {
    id: Words,
    key: Words,
    /// A group has no output.
    has_key: bool,
}

impl Generated {
    const fn push(&mut self, names: Names) {
        if self.id.as_str().is_empty() {
            self.key.push(names.key);
        } else {
            self.id.push("-");
            self.key.push_capitalised(names.key);
        }
        self.id.push(names.id);
    }

    /// Adds the name with this index among the field's.
    const fn push_from(&mut self, field: &FieldInfo, mut index: usize) {
        if let Some(first) = field.first {
            if index == 0 {
                return self.push(first);
            }
            index -= 1;
        }
        self.push(field.names);
        let Some(step) = field.step() else { return };
        if index == 0 {
            self.has_key = false;
            return;
        }
        index -= 1;
        if let Shape::Repeated { .. } = field.shape {
            let in_round = count_in_round(field) + 1;
            self.id.push("-");
            self.id.push_number(index / in_round + 1);
            self.key.push_number(index / in_round + 1);
            index %= in_round;
        }
        let mut fields = step.fields;
        while let [inner, later @ ..] = fields {
            if index < count(inner) {
                return self.push_from(inner, index);
            }
            index -= count(inner);
            fields = later;
        }
        self.push(Names::AGAIN);
    }

    const fn of(field: &FieldInfo, index: usize) -> Self {
        let mut name = Self { id: Words::of(&[]), key: Words::of(&[]), has_key: true };
        name.push_from(field, index);
        name
    }
}

/// The derive asks this only of fields whose names begin alike.
#[track_caller]
pub const fn have_no_name_in_common(field: &FieldInfo, earlier: &FieldInfo) {
    let (count, earlier_count) = (count(field), count(earlier));
    let mut pair = 0;
    while pair < count * earlier_count {
        let (one, other) =
            (Generated::of(field, pair % count), Generated::of(earlier, pair / count));
        if same(one.id.as_str(), other.id.as_str()) {
            clash(field, earlier, "id", one.id.as_str());
        }
        if one.has_key && other.has_key && same(one.key.as_str(), other.key.as_str()) {
            clash(field, earlier, "output key", one.key.as_str());
        }
        pair += 1;
    }
}

#[track_caller]
const fn clash(field: &FieldInfo, earlier: &FieldInfo, what: &str, name: &str) -> ! {
    fail(&[
        "`",
        field.name,
        "` and `",
        earlier.name,
        "` both give a question the ",
        what,
        " `",
        name,
        "`; rename one of them",
    ])
}

/// A group capitalises the keys inside it, so `town` and `Town` become one.
#[track_caller]
pub const fn keys_stay_apart(field: &FieldInfo) {
    let Some(step) = field.step() else { return };
    let mut fields = step.fields;
    while let [inner, later @ ..] = fields {
        let mut others: &[FieldInfo] =
            if matches!(inner.names.key.as_bytes(), [b'A'..=b'Z', ..]) { step.fields } else { &[] };
        while let [other, rest @ ..] = others {
            let (key, other_key) = (inner.names.key, other.names.key);
            if !same(key, other_key) && same(key, capitalised(other_key).as_str()) {
                clash(inner, other, "output key", Words::of(&[field.names.key, key]).as_str());
            }
            others = rest;
        }
        fields = later;
    }
}

const fn capitalised(key: &str) -> Words {
    let mut words = Words::of(&[]);
    words.push_capitalised(key);
    words
}

#[track_caller]
pub const fn can_be_repeated(field: &FieldInfo) {
    let Some(step) = field.step() else { return };
    let mut fields = step.fields;
    while let [inner, later @ ..] = fields {
        let Names { id, key } = inner.names;
        if field.rounds() > 1
            && (same(id, Names::AGAIN.id) || same(key, Names::AGAIN.key) || same(key, "Again"))
        {
            fail(&[
                "`",
                step.name,
                "` has a question called `again`, which is what `repeat` calls its own; rename `",
                inner.name,
                "`",
            ]);
        }
        fields = later;
    }
    if count(field) > MOST_QUESTIONS {
        let mut message = Words::of(&["the rounds of `", field.name, "` add up to more than "]);
        message.push_number(MOST_QUESTIONS);
        fail(&[message.as_str(), " questions, and each is written out; lower a `max`"]);
    }
}
