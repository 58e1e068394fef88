//! The schema nodes that led to an error.

use cuddler_rules::json::Node;
use cuddler_rules::suggest;
use serde_json::Value;

use crate::Schemas;
use crate::schemas::Schema;

pub(super) struct Trail<'a> {
    /// The schema that holds the failing keyword.
    pub(super) schema: &'a Value,
    pub(super) is_provisional: bool,
    /// The schema is one of ours.
    pub(super) is_ours: bool,
    /// The schema whose `if` chose the branch that failed, when both test the same object.
    branching: Option<&'a Value>,
}

impl<'a> Trail<'a> {
    pub(super) fn follow(
        schemas: &'a Schemas,
        mut file: &'a Schema,
        evaluation_path: &str,
    ) -> Self {
        let is_marked = |schema: &Value| schema["x-provisional"] == true;
        let mut trail = Self {
            schema: file.value(),
            is_provisional: is_marked(file.value()),
            is_ours: file.is_ours,
            branching: None,
        };
        let (to_schema, _keyword) = evaluation_path.rsplit_once('/').unwrap_or_default();
        for token in to_schema.split('/').skip(1) {
            let next = match trail.schema["$ref"].as_str().filter(|_| token == "$ref") {
                Some(reference) => {
                    schemas.resolve(file, reference).and_then(|(target, pointer)| {
                        file = target;
                        target.value().pointer(pointer)
                    })
                }
                None => trail.schema.pointer(&format!("/{token}")),
            };
            match token {
                "then" | "else" => trail.branching = Some(trail.schema),
                "properties" | "items" => trail.branching = None,
                _ => {}
            }
            trail.schema = next.unwrap_or(&Value::Null);
            trail.is_provisional |= is_marked(trail.schema);
        }
        trail
    }

    /// The keys whose values chose the branch.
    pub(super) fn condition_keys(&self) -> impl Iterator<Item = &'a str> {
        let tested = self.branching.and_then(|schema| schema["if"]["properties"].as_object());
        tested.into_iter().flat_map(|tested| tested.keys()).map(String::as_str)
    }

    /// Whether the object must have `key` anyway, so that its absence is reported as that.
    pub(super) fn branch_requires(&self, key: &str) -> bool {
        self.branching
            .is_some_and(|schema| strings(&schema["required"]).any(|required| required == key))
    }

    /// The declared key that `object` lacks, and that its unknown key `name` most likely misspells.
    pub(super) fn meant_key(&self, name: &str, object: Node<'_>) -> Option<&'a str> {
        suggest::closest(name, self.keys()).filter(|key| object.get(key).is_none())
    }

    /// The schema that declares the object's keys.
    pub(super) fn owner(&self) -> &'a Value {
        self.branching.unwrap_or(self.schema)
    }

    /// The declared keys, sorted so that messages do not depend on how serde_json orders them.
    pub(super) fn keys(&self) -> Vec<&'a str> {
        let declared =
            self.owner()["properties"].as_object().into_iter().flat_map(|all| all.keys());
        let mut keys: Vec<&str> = declared.map(String::as_str).collect();
        keys.sort_unstable();
        keys
    }
}

pub(super) fn strings(list: &Value) -> impl Iterator<Item = &str> + Clone {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
