//! What a field of a derived struct can be: a question, a step, or rounds of a step.

use cuddler_rules::naming::MOST_ROUNDS;

use super::{FieldInfo, Held, Names, Reader, Shape, Unfit, Writer, require};
use crate::{Error, StepDefinition};

/// A type, or an `Option` of it.
macro_rules! maybe_optional {
    ($(#[$error:meta])* $name:ident<$part:ident: $bound:ident> for $inner:ty) => {
        $(#[$error])*
        pub trait $name: Sized {
            type $part: $bound;
            const IS_OPTIONAL: bool;
            fn wrap(inner: Option<maybe_optional!(@of Self::$part, $name)>) -> Option<Self>;
            fn inner(&self) -> Option<&maybe_optional!(@of Self::$part, $name)>;
        }

        #[diagnostic::do_not_recommend]
        impl<T: $bound> $name for $inner {
            type $part = T;
            const IS_OPTIONAL: bool = false;

            fn wrap(inner: Option<Self>) -> Option<Self> {
                inner
            }

            fn inner(&self) -> Option<&Self> {
                Some(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: $bound> $name for Option<$inner> {
            type $part = T;
            const IS_OPTIONAL: bool = true;

            fn wrap(inner: Self) -> Option<Self> {
                Some(inner)
            }

            fn inner(&self) -> Option<&$inner> {
                self.as_ref()
            }
        }
    };
    (@of $part:ty, Rounds) => { Vec<$part> };
    (@of $part:ty, $other:ident) => { $part };
}

maybe_optional! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` cannot hold an answer",
        label = "not an answer type",
        note = "use `String`, `LongText`, `f64`, an integer, `Percentage`, `Date`, `bool`, an enum with \
                `#[derive(Choice)]` or a `Vec` of that enum, each perhaps in an `Option`",
        note = "for a step, add `#[cuddler(flatten)]`, or `#[cuddler(repeat(…))]` on a `Vec` of it; for a \
                type of your own, implement `cuddler::Answer`"
    )]
    FieldType<Answer: Held> for T
}

maybe_optional! {
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a step",
        label = "add `#[derive(Step)]` to the struct",
        note = "a `Vec` of a step is a field of another step, with `#[cuddler(repeat(…))]`"
    )]
    StepType<Step: StepDefinition> for T
}

maybe_optional! {
    #[diagnostic::on_unimplemented(
        message = "`repeat` needs a `Vec` of a step, not `{Self}`",
        label = "put what each round asks in a struct with `#[derive(Step)]`, and write `Vec<ThatStruct>`"
    )]
    Rounds<Step: StepDefinition> for Vec<T>
}

/// It has no bound on `T`, so that a wrong type is one error, where the field is made.
pub struct Field<T> {
    pub info: FieldInfo,
    /// `None` if the field needs an answer that is not there.
    read: fn(&FieldInfo, &Reader<'_>) -> Result<Option<T>, Error>,
    write: fn(&FieldInfo, &T, &mut Writer),
}

pub const fn asked<T: FieldType>(
    name: &'static str,
    id: &'static str,
    key: &'static str,
) -> Field<T> {
    let info = FieldInfo {
        answer_type: T::Answer::TYPE,
        choice: T::Answer::CHOICE,
        integers: T::Answer::INTEGERS,
        ..FieldInfo::new(name, Names { id, key }, Shape::Asked, T::IS_OPTIONAL)
    };
    Field { info, read: read_answer, write: write_answer }
}

fn read_answer<T: FieldType>(info: &FieldInfo, reader: &Reader<'_>) -> Result<Option<T>, Error> {
    let Some(value) = reader.answer(info.names) else { return Ok(T::wrap(None)) };
    match T::Answer::parse(value) {
        Ok(answer) => Ok(T::wrap(Some(answer))),
        Err(Unfit(cause)) => {
            let (key, ty) =
                (reader.key(info.names), without_modules(std::any::type_name::<T::Answer>()));
            let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
            Err(Error::invalid(format!(
                "`{key}` is {value}, which does not fit the type {ty}{cause}"
            )))
        }
    }
}

fn without_modules(type_name: &str) -> &str {
    if type_name.contains('<') {
        type_name
    } else {
        type_name.rsplit("::").next().unwrap_or(type_name)
    }
}

pub type Root<T> = <<T as FieldType>::Answer as Held>::Root;

fn write_answer<T: FieldType>(info: &FieldInfo, field: &T, writer: &mut Writer) {
    writer.first(info, field.inner().is_some());
    if let Some(answer) = field.inner() {
        writer.answer(info.names, answer.write());
    }
}

pub const fn flattened<T: StepType>(
    name: &'static str,
    id: &'static str,
    key: &'static str,
) -> Field<T> {
    let shape = Shape::Flattened(&T::Step::__INFO);
    let info = FieldInfo::new(name, Names { id, key }, shape, T::IS_OPTIONAL);
    Field { info, read: read_group, write: write_group }
}

fn read_group<T: StepType>(info: &FieldInfo, reader: &Reader<'_>) -> Result<Option<T>, Error> {
    if T::IS_OPTIONAL && !reader.has_entered(info) {
        return Ok(T::wrap(None));
    }
    Ok(T::wrap(Some(T::Step::__read(&reader.inside(info.names, None))?)))
}

fn write_group<T: StepType>(info: &FieldInfo, field: &T, writer: &mut Writer) {
    writer.first(info, field.inner().is_some());
    if let Some(step) = field.inner() {
        writer.inside(info.names, None, |writer| step.__write(writer));
    }
}

pub const fn repeated<T: Rounds>(
    name: &'static str,
    id: &'static str,
    key: &'static str,
    max: usize,
) -> Field<T> {
    let shape = Shape::Repeated { step: &T::Step::__INFO, max };
    let info = FieldInfo::new(name, Names { id, key }, shape, T::IS_OPTIONAL);
    Field { info, read: read_rounds, write: write_rounds }
}

#[track_caller]
pub const fn rounds(max: i128, message: &str) -> usize {
    require(max >= 1 && max <= MOST_ROUNDS as i128, message);
    max as usize
}

/// Later rounds that are left from an earlier pass of a loop are dropped.
fn read_rounds<T: Rounds>(info: &FieldInfo, reader: &Reader<'_>) -> Result<Option<T>, Error> {
    if T::IS_OPTIONAL && !reader.has_entered(info) {
        return Ok(T::wrap(None));
    }
    let mut rounds = Vec::new();
    loop {
        let round = reader.inside(info.names, Some(rounds.len() + 1));
        rounds.push(T::Step::__read(&round)?);
        if rounds.len() == info.rounds() || !round.is_yes(Names::AGAIN) {
            return Ok(T::wrap(Some(rounds)));
        }
    }
}

fn write_rounds<T: Rounds>(info: &FieldInfo, field: &T, writer: &mut Writer) {
    let rounds = field.inner().map_or(&[][..], Vec::as_slice);
    writer.first(info, !rounds.is_empty());
    for (number, round) in (1..).zip(rounds) {
        writer.inside(info.names, Some(number), |writer| {
            round.__write(writer);
            if number < info.rounds() {
                writer.answer(Names::AGAIN, (number < rounds.len()).write());
            }
        });
    }
}

/// A workflow's field.
pub const fn listed<T: StepType>(name: &'static str) -> Field<T> {
    let (names, shape) = (Names { id: "", key: "" }, Shape::Flattened(&T::Step::__INFO));
    Field {
        info: FieldInfo::new(name, names, shape, T::IS_OPTIONAL),
        read: read_step,
        write: write_step,
    }
}

fn read_step<T: StepType>(info: &FieldInfo, reader: &Reader<'_>) -> Result<Option<T>, Error> {
    let (step, name) = (reader.step_id(), info.name);
    if reader.is_skipped() {
        let message = format!(
            "these answers skip the step `{step}`, which the field `{name}` cannot hold; make its type an `Option`"
        );
        return T::wrap(None).map(Some).ok_or_else(|| Error::invalid(message));
    }
    match T::Step::__read(reader) {
        Ok(answers) => Ok(T::wrap(Some(answers))),
        Err(cause) => Err(Error::invalid(format!("in the step `{step}`, {cause}"))),
    }
}

fn write_step<T: StepType>(_: &FieldInfo, field: &T, writer: &mut Writer) {
    writer.may_be_skipped = !T::IS_OPTIONAL;
    if let Some(step) = field.inner() {
        step.__write(writer);
    }
}

/// A field whose settings are faulty, so that what it should be is not known.
pub const fn stub<T>(name: &'static str) -> Field<T> {
    Field {
        info: FieldInfo { name, ..FieldInfo::STUB },
        read: |_, _| Ok(None),
        write: |_, _, _| (),
    }
}

impl<T> Field<T> {
    /// With the names of the yes/no question that `optional` asks first.
    pub const fn asking_first(mut self, id: &'static str, key: &'static str) -> Self {
        self.info.first = Some(Names { id, key });
        self
    }

    /// After a "no" to its first question, what an earlier pass of a loop left is dropped.
    pub fn read(&self, reader: &Reader<'_>) -> Result<T, Error> {
        let field = match self.info.first {
            Some(first) if !reader.is_yes(first) => (self.read)(&self.info, &reader.emptied())?,
            _ => (self.read)(&self.info, reader)?,
        };
        field.ok_or_else(|| Error::invalid(format!("`{}` is missing", reader.key(self.info.names))))
    }

    pub fn write(&self, field: &T, writer: &mut Writer) {
        (self.write)(&self.info, field, writer);
    }
}
