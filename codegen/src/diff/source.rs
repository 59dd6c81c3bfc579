//! Whether a type expression is still the same in each language, and how to name it in a report.

use super::{Comparison, change::Break, data::Spelling, shared};
use crate::{
    model::{Kind, Scalar, Type},
    plan::{Plan, rust, typescript},
};

impl Comparison<'_> {
    /// Whether nothing at all differs, once types are paired.
    pub fn is_same_type(&self, old: &Type, new: &Type) -> bool {
        match (old, new) {
            (Type::Named(old), Type::Named(new)) => {
                let (before, after) = (self.old.get(old), self.new.get(new));
                let declared = |plan, def| shared::target(plan, def).unwrap_or(def).id;
                self.is_pair(old, new)
                    || (before.ident == after.ident
                        && self.is_pair(declared(self.old, before), declared(self.new, after)))
            }
            _ => is_same_wrapper(old, new, &|a, b| a == b, &|a, b| self.is_same_type(a, b)),
        }
    }

    /// What a change of type breaks in each language. An alias is the same as what it names.
    pub fn source_breaks(&self, old: &Type, new: &Type, spelling: Spelling) -> impl Iterator<Item = Break> {
        let in_rust = |a, b| rust::scalar_type(a) == rust::scalar_type(b);
        let in_typescript =
            |a, b| typescript::scalar_type(a, spelling.written) == typescript::scalar_type(b, spelling.read);
        let verdicts = [
            (self.is_same_in(old, new, &in_rust), Break::Rust),
            (self.is_same_in(old, new, &in_typescript), Break::TypeScript),
        ];
        verdicts.into_iter().filter(|(same, _)| !same).map(|(_, kind)| kind)
    }

    fn is_same_in(&self, old: &Type, new: &Type, scalars: &dyn Fn(Scalar, Scalar) -> bool) -> bool {
        let (before, after) = (self.old.resolve(old), self.new.resolve(new));
        match (old, new, before, after) {
            (Type::Named(old), Type::Named(new), ..) if self.is_pair(old, new) => true,
            (.., Type::Named(old), Type::Named(new)) => self.is_pair(old, new),
            _ => is_same_wrapper(before, after, scalars, &|a, b| self.is_same_in(a, b, scalars)),
        }
    }

    /// "`a` to `b`", with whole ids if the short names would read the same.
    pub fn describe_change(&self, old: &Type, new: &Type) -> String {
        let (before, after) = (describe(self.old, old), describe(self.new, new));
        match (old.named(), new.named()) {
            (Some(old), Some(new)) if before == after => format!("from `{old}` to `{new}`"),
            _ => format!("from `{before}` to `{after}`"),
        }
    }
}

fn is_same_wrapper(
    old: &Type,
    new: &Type,
    scalars: &dyn Fn(Scalar, Scalar) -> bool,
    inner: &dyn Fn(&Type, &Type) -> bool,
) -> bool {
    match (old, new) {
        (Type::Scalar(a), Type::Scalar(b)) => scalars(*a, *b),
        (Type::Map(old_key, a), Type::Map(key, b)) => scalars(*old_key, *key) && inner(a, b),
        (Type::List(a), Type::List(b)) | (Type::Nullable(a), Type::Nullable(b)) | (Type::Loose(a), Type::Loose(b)) => {
            inner(a, b)
        }
        _ => matches!((old, new), (Type::Any, Type::Any) | (Type::Null, Type::Null)),
    }
}

/// A type expression in the words of neither language.
pub fn describe(plan: &Plan, ty: &Type) -> String {
    let word = |scalar: &Scalar| format!("{scalar:?}").to_lowercase();
    match ty {
        Type::Any => "any".to_owned(),
        Type::Null => "null".to_owned(),
        Type::Scalar(Scalar::RawJson) => "raw JSON".to_owned(),
        Type::Scalar(Scalar::NumberText) => "number as text".to_owned(),
        Type::Scalar(scalar) => word(scalar),
        Type::Named(id) => plan.get(id).ident.to_owned(),
        Type::List(inner) => format!("list<{}>", describe(plan, inner)),
        Type::Map(key, inner) => format!("map<{}, {}>", word(key), describe(plan, inner)),
        Type::Nullable(inner) => format!("nullable<{}>", describe(plan, inner)),
        Type::Loose(inner) => format!("loose<{}>", describe(plan, inner)),
    }
}

pub fn describe_kind(plan: &Plan, kind: &Kind) -> String {
    match kind {
        Kind::Record(_) => "a record".to_owned(),
        Kind::Enum(_) => "an enum".to_owned(),
        Kind::Union(_) => "a union".to_owned(),
        Kind::Alias(alias) => format!("`{}`", describe(plan, &alias.ty)),
        Kind::Builtin(builtin) => format!("the built-in `{builtin:?}`"),
    }
}
