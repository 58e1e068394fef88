//! Between parsed text and `serde_json::Value`, without loss.
//!
//! A `Value` forgets how a number was spelled and, depending on other crates' features, the order
//! of keys. Both are noted on the way in and restored on the way out.

use std::collections::HashMap;

use cuddler_rules::json::{Kind, Node, Sink, Writer};
use serde_json::{Map, Number, Value};

/// What one document's `Value` does not hold.
#[derive(Default)]
pub(super) struct Spelling {
    numbers: HashMap<Number, String>,
    /// The keys of the first object with each set of keys, in its order; by the sorted set.
    orders: HashMap<Vec<String>, Vec<String>>,
}

/// A value that a `Value` would change.
pub(super) struct Unfit<'a> {
    pub(super) at: Node<'a>,
    pub(super) cause: String,
    pub(super) help: &'static str,
}

impl Spelling {
    /// The parser's limit on nesting bounds the recursion.
    pub(super) fn read<'a>(&mut self, node: Node<'a>) -> Result<Value, Unfit<'a>> {
        Ok(match node.kind() {
            Kind::Null => Value::Null,
            Kind::Boolean => Value::Bool(node.spelling() == "true"),
            Kind::Number => Value::Number(self.number(node)?),
            Kind::String => Value::String(text(node)?),
            Kind::Array => node.elements().map(|each| self.read(each)).collect::<Result<_, _>>()?,
            Kind::Object => {
                let (mut members, mut order) = (Map::new(), Vec::new());
                for (key, value) in node.members() {
                    let key = text(key)?;
                    order.push(key.clone());
                    members.insert(key, self.read(value)?);
                }
                self.orders.entry(sorted_keys(&members)).or_insert(order);
                Value::Object(members)
            }
        })
    }

    fn number<'a>(&mut self, node: Node<'a>) -> Result<Number, Unfit<'a>> {
        let spelled = node.spelling();
        let Some(number) = exact_number(spelled) else {
            let cause =
                format!("the number {spelled:.40} would change on its way through the dialect");
            let help = "write it as a text, or with no more digits than 64 bits hold";
            return Err(Unfit { at: node, cause, help });
        };
        let first = self.numbers.entry(number.clone()).or_insert_with(|| spelled.into());
        if first != spelled {
            let cause = format!(
                "the number {spelled:.40} is spelled {first:.40} elsewhere in this file, and a \
                 dialect can keep only one spelling"
            );
            return Err(Unfit { at: node, cause, help: "spell the two alike" });
        }
        Ok(number)
    }

    /// The text of `value`. Keys in no order that was read are sorted.
    pub(super) fn write(&self, value: &Value) -> String {
        let mut writer = Writer::new(String::new());
        self.write_to(value, &mut writer);
        writer.finish()
    }

    fn write_to(&self, value: &Value, writer: &mut Writer<impl Sink>) {
        match value {
            Value::Object(members) => {
                let sorted = sorted_keys(members);
                writer.open('{');
                for key in self.orders.get(&sorted).unwrap_or(&sorted) {
                    writer.key(key);
                    self.write_to(&members[key], writer);
                }
                writer.close('}');
            }
            Value::Array(elements) => {
                writer.open('[');
                for element in elements {
                    writer.element();
                    self.write_to(element, writer);
                }
                writer.close(']');
            }
            Value::String(text) => writer.string(text),
            Value::Number(number) => match (self.numbers.get(number), number.as_f64()) {
                (Some(spelled), _) => writer.literal(spelled),
                (None, Some(float)) if number.is_f64() => {
                    writer.literal(ryu_js::Buffer::new().format(float));
                }
                (None, _) => writer.literal(&number.to_string()),
            },
            Value::Bool(_) | Value::Null => writer.literal(&value.to_string()),
        }
    }
}

fn text(node: Node<'_>) -> Result<String, Unfit<'_>> {
    if node.has_unpaired_surrogate() {
        let cause = "this text has half of a surrogate pair, which a dialect cannot keep".into();
        return Err(Unfit { at: node, cause, help: "remove that escape" });
    }
    Ok(node.as_str().unwrap_or_default().into_owned())
}

fn sorted_keys(members: &Map<String, Value>) -> Vec<String> {
    let mut keys: Vec<String> = members.keys().cloned().collect();
    keys.sort_unstable();
    keys
}

/// The number with the value that is spelled, if there is one.
fn exact_number(spelled: &str) -> Option<Number> {
    if let Ok(whole) = spelled.parse::<u64>() {
        return Some(whole.into());
    } else if let Ok(whole) = spelled.parse::<i64>() {
        return Some(whole.into());
    }
    let float: f64 = spelled.parse().ok()?;
    if significant_digits(spelled) != significant_digits(&format!("{float:e}")) {
        return None;
    }
    Number::from_f64(float)
}

fn significant_digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['-', '.'], "").trim_matches('0').into()
}
