//! The order of keys that each schema gives, and writing in that order.

use std::collections::{HashMap, HashSet};

use cuddler_rules::json::{Document, Kind, Node, Sink, Writer};

use crate::Schemas;

#[derive(Debug, Clone, Default)]
pub(super) struct Orders {
    all: Vec<Order>,
    /// By the schema's `$id`.
    roots: HashMap<String, usize>,
}

/// What one or more subschemas say about one value. Each number is an index into [`Orders::all`].
#[derive(Debug, Clone, Default)]
struct Order {
    keys: Vec<(String, usize)>,
    other_keys: Option<usize>,
    items: Option<usize>,
}

/// A subschema, with the index of its file.
type Subschema<'a> = (usize, Node<'a>);

impl Orders {
    pub(super) fn of(schemas: &Schemas) -> Self {
        let documents: Vec<_> =
            schemas.all().iter().map(|schema| Document::parse(&schema.text).ok()).collect();
        let mut compiler =
            Compiler { schemas, documents: &documents, known: HashMap::new(), queue: Vec::new() };
        let mut orders = Self::default();
        for (file, (schema, document)) in schemas.all().iter().zip(&documents).enumerate() {
            orders.roots.extend(
                document
                    .as_ref()
                    .map(|d| (schema.id.clone(), compiler.index_of(vec![(file, d.root())]))),
            );
        }
        while let Some(subschemas) = compiler.queue.get(orders.all.len()).cloned() {
            orders.all.push(compiler.order(subschemas));
        }
        orders
    }

    pub(super) fn root(&self, id: &str) -> Option<usize> {
        self.roots.get(id).copied()
    }

    /// `members` is a stack of the open objects' members: the rank of each, its key and its value.
    pub(super) fn write<'a>(
        &self,
        value: Node<'a>,
        order: Option<usize>,
        writer: &mut Writer<impl Sink>,
        members: &mut Vec<(usize, Node<'a>, Node<'a>)>,
    ) {
        match (value.kind(), order.and_then(|order| self.all.get(order))) {
            (Kind::Array, Some(order)) => {
                writer.open('[');
                for element in value.elements() {
                    writer.element();
                    self.write(element, order.items, writer, members);
                }
                writer.close(']');
            }
            (Kind::Object, Some(order)) => {
                let (first, mut expected) = (members.len(), 0);
                for (key, value) in value.members() {
                    // Most files are in order already, so the search starts after the last key.
                    let mut ranks = (expected..order.keys.len()).chain(0..expected);
                    let rank = ranks.find(|&rank| key.is(&order.keys[rank].0));
                    expected = rank.map_or(expected, |rank| rank + 1);
                    members.push((rank.unwrap_or(usize::MAX), key, value));
                }
                members[first..].sort_by_key(|member| member.0);
                writer.open('{');
                for index in first..members.len() {
                    let (rank, key, value) = members[index];
                    writer.copy_key(key);
                    let order = order.keys.get(rank).map(|known| known.1).or(order.other_keys);
                    self.write(value, order, writer, members);
                }
                members.truncate(first);
                writer.close('}');
            }
            _ => writer.copy(value),
        }
    }
}

struct Compiler<'a> {
    schemas: &'a Schemas,
    documents: &'a [Option<Document<'a>>],
    known: HashMap<Vec<(usize, usize)>, usize>,
    queue: Vec<Vec<Subschema<'a>>>,
}

impl<'a> Compiler<'a> {
    fn index_of(&mut self, subschemas: Vec<Subschema<'a>>) -> usize {
        // Schemas can be written to have very many combinations; past this, keys keep their order.
        const MOST_ORDERS: usize = 100_000;
        if self.queue.len() == MOST_ORDERS {
            return usize::MAX;
        }
        let identity = subschemas.iter().map(|(file, node)| (*file, node.span().start)).collect();
        *self.known.entry(identity).or_insert_with(|| {
            self.queue.push(subschemas);
            self.queue.len() - 1
        })
    }

    fn order(&mut self, subschemas: Vec<Subschema<'a>>) -> Order {
        let mut keys: Vec<(String, Vec<Subschema<'a>>)> = Vec::new();
        let (mut other_keys, mut items) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        let mut stack: Vec<_> = subschemas.into_iter().rev().collect();
        while let Some((file, schema)) = stack.pop() {
            if !seen.insert((file, schema.span().start)) {
                continue;
            }
            for (key, property) in schema.get("properties").into_iter().flat_map(Node::members) {
                match keys.iter_mut().find(|known| key.is(&known.0)) {
                    Some(known) => known.1.push((file, property)),
                    None => {
                        keys.push((key.as_str().unwrap_or_default().into(), vec![(file, property)]))
                    }
                }
            }
            other_keys.extend(schema.get("additionalProperties").map(|node| (file, node)));
            items.extend(schema.get("items").map(|node| (file, node)));
            let lists =
                ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|keyword| schema.list(keyword));
            let applied =
                lists.chain(schema.get("then")).chain(schema.get("else")).map(|node| (file, node));
            let applied: Vec<_> =
                self.referenced(file, schema).into_iter().chain(applied).collect();
            stack.extend(applied.into_iter().rev());
        }
        let mut index =
            |subschemas: Vec<_>| (!subschemas.is_empty()).then(|| self.index_of(subschemas));
        let (other_keys, items) = (index(other_keys), index(items));
        Order {
            keys: keys
                .into_iter()
                .map(|(key, subschemas)| (key, self.index_of(subschemas)))
                .collect(),
            other_keys,
            items,
        }
    }

    fn referenced(&self, file: usize, schema: Node<'a>) -> Option<Subschema<'a>> {
        let reference = schema.text("$ref")?;
        let (target, pointer) = self.schemas.resolve(&self.schemas.all()[file], &reference)?;
        let file = self.schemas.all().iter().position(|schema| schema.id == target.id)?;
        let root = self.documents[file].as_ref()?.root();
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return Some((
                file,
                root.descendants()
                    .find(|node| node.get("$anchor").is_some_and(|a| a.is(pointer)))?,
            ));
        }
        Some((file, root.at_pointer(pointer)?))
    }
}
