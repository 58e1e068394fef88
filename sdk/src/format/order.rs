//! The order of keys that each schema gives, and writing in that order.

use std::collections::{HashMap, HashSet};

use cuddler_rules::json::{Document, Kind, Node, Sink, Writer};

use crate::Schemas;

#[derive(Debug, Default)]
pub(super) struct Orders {
    all: Vec<Order>,
    /// By the schema's `$id`.
    roots: HashMap<String, usize>,
}

/// What one or more subschemas say about one value. Each number is an index into [`Orders::all`].
#[derive(Debug, Default)]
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

    pub(super) fn write(
        &self,
        value: Node<'_>,
        order: Option<usize>,
        writer: &mut Writer<impl Sink>,
    ) {
        match (value.kind(), order.and_then(|order| self.all.get(order))) {
            (Kind::Array, Some(order)) => {
                writer.open('[');
                for element in value.elements() {
                    writer.element();
                    self.write(element, order.items, writer);
                }
                writer.close(']');
            }
            (Kind::Object, Some(order)) => {
                let rank = |key: Node<'_>| {
                    order.keys.iter().position(|known| key.is(&known.0)).unwrap_or(usize::MAX)
                };
                let mut members: Vec<_> =
                    value.members().map(|(key, value)| (rank(key), key, value)).collect();
                members.sort_by_key(|member| member.0);
                writer.open('{');
                for (rank, key, value) in members {
                    writer.copy_key(key);
                    self.write(
                        value,
                        order.keys.get(rank).map(|known| known.1).or(order.other_keys),
                        writer,
                    );
                }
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
        let step = |node: Node<'a>, token: &str| {
            node.get(&token.replace("~1", "/").replace("~0", "~"))
                .or_else(|| node.elements().nth(token.parse().ok()?))
        };
        Some((file, pointer.split('/').skip(1).try_fold(root, step)?))
    }
}
