//! What a field's type seems to be. An alias can mislead, so a constant confirms what is relied on.

use std::ops::RangeInclusive;

use cuddler_rules::AnswerType;
use cuddler_rules::known::KnownType;
use syn::{GenericArgument, PathArguments, Type};

pub(crate) struct WrittenType {
    pub(crate) is_option: bool,
    pub(crate) is_list: bool,
    /// The last name of the type inside any `Option` and `Vec`.
    pub(crate) name: String,
}

impl WrittenType {
    pub(crate) fn of(ty: &Type) -> Self {
        let in_option = argument_of("Option", ty);
        let in_list = argument_of("Vec", in_option.unwrap_or(ty));
        let inner = last_segment(in_list.or(in_option).unwrap_or(ty));
        let name = inner.map(|segment| segment.ident.to_string()).unwrap_or_default();
        Self { is_option: in_option.is_some(), is_list: in_list.is_some(), name }
    }

    /// `None` for an enum or an alias.
    pub(crate) fn answer_type(&self) -> Option<AnswerType> {
        if self.is_list { Some(AnswerType::SelectMany) } else { self.named_type() }
    }

    /// What `name` alone stands for.
    pub(crate) fn named_type(&self) -> Option<AnswerType> {
        Some(match self.name.as_str() {
            "String" => AnswerType::ShortText,
            "LongText" => AnswerType::LongText,
            "Percentage" => AnswerType::Percentage,
            "Date" => AnswerType::Date,
            "bool" => AnswerType::SelectOne,
            name if name == "f64" || self.integers().is_some() => AnswerType::Number,
            _ => return None,
        })
    }

/// What patterns it takes, as the rest of a sentence.
pub(crate) fn describe(&self) -> String {
    match self.answer_type().map(AnswerType::known) {
        Some(KnownType::SelectOne) => "is `true` or `false`".into(),
        Some(KnownType::Number | KnownType::Percentage) => {
            "takes a number or a range like `50.0..`".into()
        }
        Some(KnownType::Date) => "takes a quoted date or a range of them".into(),
        Some(KnownType::ShortText | KnownType::LongText) => "takes one exact text in quotes".into(),
        Some(KnownType::SelectMany) | None => format!("takes the variants of `{}`", self.name),
    }
}

    /// The values of an integer type, as far as an `i128` goes.
    pub(crate) fn integers(&self) -> Option<RangeInclusive<i128>> {
        let bits: u32 = match self.name.strip_prefix(['i', 'u'])? {
            "size" => 64,
            bits @ ("8" | "16" | "32" | "64" | "128") => bits.parse().ok()?,
            _ => return None,
        };
        Some(if self.name.starts_with('i') {
            i128::MIN >> (128 - bits)..=i128::MAX >> (128 - bits)
        } else {
            0..=i128::MAX >> 127_u32.saturating_sub(bits)
        })
    }
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Group(group) => last_segment(&group.elem),
        Type::Paren(paren) => last_segment(&paren.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

pub(crate) fn argument_of<'a>(wrapper: &str, ty: &'a Type) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}
