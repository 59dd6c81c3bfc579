//! What a schema says about one kind of JSON value.

use std::{collections::HashSet, mem::discriminant};

use super::scalars::{Constants, Number, Strings};
use crate::{model::Builtin, read::json_schema::graph::NodeId};

#[derive(Clone)]
pub struct Leaf {
    pub shape: Shape,
    /// The schema describes this kind, and does not merely let it through.
    pub is_described: bool,
    /// The schema is known to accept every value of this kind.
    pub takes_all: bool,
    /// A named schema whose type is exactly this.
    pub named: Option<NodeId>,
    /// That named schema is a union which stays one variant, and is not spread into its own.
    pub stays_whole: bool,
    /// The alternative that it came from, whose name and text a variant takes.
    pub branch: Option<NodeId>,
}

#[derive(Clone)]
pub enum Shape {
    Null,
    Bool(Constants),
    Number(Number),
    String(Strings),
    Array(Parts),
    Object(Parts),
    /// It has no one kind, and nothing else that a schema says changes it.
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

impl Shape {
    pub fn parts(&self) -> Option<&Parts> {
        match self {
            Shape::Array(parts) | Shape::Object(parts) => Some(parts),
            _ => None,
        }
    }

    /// An array or an object, as this one is, with other parts.
    pub fn with_parts(&self, parts: Parts) -> Self {
        if matches!(self, Shape::Array(_)) { Shape::Array(parts) } else { Shape::Object(parts) }
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Shape::Builtin(one), Shape::Builtin(other)) => one == other,
            _ => discriminant(self) == discriminant(other),
        }
    }

    /// Whether the two give the same type, though they may accept different values.
    pub fn is_same_type(&self, other: &Self) -> bool {
        match (self, other) {
            (Shape::Bool(one), Shape::Bool(other)) => one.boolean_enum() == other.boolean_enum(),
            (Shape::Number(one), Shape::Number(other)) => one.is_same_type(other),
            (Shape::String(one), Shape::String(other)) => one.is_same_type(other),
            _ => self.is_same_kind(other) && self.parts() == other.parts(),
        }
    }
}

impl Leaf {
    pub fn new(shape: Shape) -> Self {
        Self { shape, is_described: true, takes_all: false, named: None, stays_whole: false, branch: None }
    }

    /// Every value of the same kind, with nothing said about it.
    pub fn unconstrained(&self) -> Self {
        Self { is_described: false, ..Self::new(self.shape.with_parts(Parts::default())) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Null)
    }

    /// Whether it is an array or an object of which nothing more is known.
    pub fn is_bare(&self) -> bool {
        self.shape.parts().is_some_and(Parts::is_empty)
    }

    /// What two leaves of one kind both accept, unless that is nothing.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let shape = match (&self.shape, &other.shape) {
            (Shape::Bool(one), Shape::Bool(other)) => Shape::Bool(one.and(other)?),
            (Shape::Number(one), Shape::Number(other)) => Shape::Number(one.and(other)?),
            (Shape::String(one), Shape::String(other)) => Shape::String(one.and(other)?),
            (Shape::Array(one), Shape::Array(other)) => Shape::Array(one.and(other)),
            (Shape::Object(one), Shape::Object(other)) => Shape::Object(one.and(other)),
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
            Shape::Bool(_) => Shape::Bool(Constants::any(shapes().filter_map(|shape| match shape {
                Shape::Bool(constants) => Some(constants),
                _ => None,
            }))),
            Shape::Number(_) => Shape::Number(Number::any(leaves.iter().filter_map(|leaf| match &leaf.shape {
                Shape::Number(number) => Some((number, leaf.is_described)),
                _ => None,
            }))),
            Shape::String(_) => Shape::String(Strings::any(shapes().filter_map(|shape| match shape {
                Shape::String(strings) => Some(strings),
                _ => None,
            }))),
            other => other.clone(),
        };
        // `string | Expression` is a string, but `string | Colour` can use the enum, which is open.
        let is_enum = matches!(&shape, Shape::String(strings) if !strings.values.is_empty());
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
