//! What a schema says about one kind of JSON value.

use std::{collections::HashSet, mem::discriminant};

use super::scalars::{ListedValues, Number, Strings};
use crate::{model::Builtin, read::json_schema::graph::NodeId};

/// What a schema says about one kind of JSON value.
#[derive(Clone)]
pub struct Leaf {
    pub shape: LeafShape,
    /// The schema describes this kind, and does not merely let it through.
    pub is_described: bool,
    /// The schema is known to accept every value of this kind.
    pub takes_all: bool,
    /// A named schema whose type is exactly this.
    pub named: Option<NodeId>,
    /// That named schema is a union, which is to be one variant here. Usually a union's variants are taken over one by
    /// one.
    pub stays_whole: bool,
    /// The alternative that it came from, whose name and text a variant takes.
    pub branch: Option<NodeId>,
}

/// A leaf's kind, with what is known about its values.
#[derive(Clone)]
pub enum LeafShape {
    Null,
    Bool(ListedValues),
    Number(Number),
    String(Strings),
    Array(Parts),
    Object(Parts),
    /// A builtin may take several kinds of value. Other keywords do not change it.
    Builtin(Builtin),
}

/// The schemas that describe an array or an object.
///
/// Alternatives stay unexpanded here, so a form grows with the sum of its parts and not their product.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Parts {
    /// The schemas whose own `properties`, `items` and so on all apply.
    pub schemas: Vec<NodeId>,
    /// One branch of each applies as well.
    pub choices: Vec<ChoiceId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChoiceId(pub usize);

/// Alternatives for an array or an object.
pub struct Choice {
    pub combinator: Combinator,
    pub branches: Vec<Leaf>,
    /// The schema that holds them.
    pub node: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combinator {
    AnyOf,
    OneOf,
    /// `then` or `else`, or a dependent schema or nothing.
    Conditional,
    /// An `if` or nothing. It matters only for the members that it names.
    Condition,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.schemas.is_empty() && self.choices.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        Self { schemas: joined(&self.schemas, &other.schemas), choices: joined(&self.choices, &other.choices) }
    }
}

fn joined<T: Copy + Eq + std::hash::Hash>(first: &[T], second: &[T]) -> Vec<T> {
    let mut new: HashSet<T> = second.iter().copied().collect();
    if let [only] = second {
        new.retain(|_| !first.contains(only));
    } else {
        for each in first {
            new.remove(each);
        }
    }
    first.iter().chain(second.iter().filter(|each| new.contains(each))).copied().collect()
}

impl LeafShape {
    pub fn parts(&self) -> Option<&Parts> {
        match self {
            LeafShape::Array(parts) | LeafShape::Object(parts) => Some(parts),
            _ => None,
        }
    }

    /// An array or an object, as this one is, with other parts.
    pub fn with_parts(&self, parts: Parts) -> Self {
        if matches!(self, LeafShape::Array(_)) { LeafShape::Array(parts) } else { LeafShape::Object(parts) }
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (LeafShape::Builtin(one), LeafShape::Builtin(other)) => one == other,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Whether the two give the same type, though they may accept different values.
    pub fn is_same_type(&self, other: &Self) -> bool {
        match (self, other) {
            (LeafShape::Bool(one), LeafShape::Bool(other)) => one.boolean_enum() == other.boolean_enum(),
            (LeafShape::Number(one), LeafShape::Number(other)) => one.is_same_type(other),
            (LeafShape::String(one), LeafShape::String(other)) => one.is_same_type(other),
            _ => self.is_same_kind(other) && self.parts() == other.parts(),
        }
    }
}

impl Leaf {
    pub fn new(shape: LeafShape) -> Self {
        Self { shape, is_described: true, takes_all: false, named: None, stays_whole: false, branch: None }
    }

    /// Every value of the same kind, with nothing said about it.
    pub fn unconstrained(&self) -> Self {
        Self { is_described: false, ..Self::new(self.shape.with_parts(Parts::default())) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.shape, LeafShape::Null)
    }

    /// Whether it is an array or an object of which nothing more is known.
    pub fn is_bare(&self) -> bool {
        self.shape.parts().is_some_and(Parts::is_empty)
    }

    /// What two leaves of one kind both accept, unless that is nothing.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let shape = match (&self.shape, &other.shape) {
            (LeafShape::Bool(one), LeafShape::Bool(other)) => LeafShape::Bool(one.and(other)?),
            (LeafShape::Number(one), LeafShape::Number(other)) => LeafShape::Number(one.and(other)?),
            (LeafShape::String(one), LeafShape::String(other)) => LeafShape::String(one.and(other)?),
            (LeafShape::Array(one), LeafShape::Array(other)) => LeafShape::Array(one.and(other)),
            (LeafShape::Object(one), LeafShape::Object(other)) => LeafShape::Object(one.and(other)),
            (shape, _) => shape.clone(),
        };
        let unchanged = || [self, other].into_iter().filter(|each| each.shape.is_same_type(&shape));
        Some(Self {
            is_described: self.is_described || other.is_described,
            takes_all: self.takes_all && other.takes_all,
            stays_whole: false,
            named: unchanged().find_map(|each| each.named),
            branch: unchanged().find_map(|each| each.branch),
            shape,
        })
    }

    /// What any of several scalar leaves of one kind accepts.
    pub fn any_scalar(leaves: &[Leaf]) -> Self {
        let shapes = || leaves.iter().map(|leaf| &leaf.shape);
        let shape = match &leaves[0].shape {
            LeafShape::Bool(_) => LeafShape::Bool(ListedValues::any(shapes().filter_map(|shape| match shape {
                LeafShape::Bool(constants) => Some(constants),
                _ => None,
            }))),
            LeafShape::Number(_) => {
                LeafShape::Number(Number::any(leaves.iter().filter_map(|leaf| match &leaf.shape {
                    LeafShape::Number(number) => Some((number, leaf.is_described)),
                    _ => None,
                })))
            }
            LeafShape::String(_) => LeafShape::String(Strings::any(shapes().filter_map(|shape| match shape {
                LeafShape::String(strings) => Some(strings),
                _ => None,
            }))),
            other => other.clone(),
        };
        // `string | Expression` is a string, but `string | Colour` can use the enum, which is open.
        let is_enum = matches!(&shape, LeafShape::String(strings) if !strings.values.is_empty());
        let described: Vec<&Leaf> = leaves.iter().filter(|leaf| leaf.is_described).collect();
        let is_one = described.windows(2).all(|pair| pair[0].named.is_some() && pair[0].named == pair[1].named);
        let same = described.iter().find(|leaf| (is_enum || is_one) && leaf.shape.is_same_type(&shape));
        Self {
            is_described: !described.is_empty(),
            takes_all: false,
            stays_whole: false,
            named: same.and_then(|leaf| leaf.named),
            branch: same.and_then(|leaf| leaf.branch),
            shape,
        }
    }
}
