//! Joins the definitions that several inputs give under one dotted name.
//!
//! The result reads what any of them accepts.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque, btree_map::Entry};

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes,
    model::{Digits, Field, JsonKinds, Kind, Literals, Model, Presence, Record, Scalar, Shape, Type, TypeDef, TypeId},
    patch::suggest,
    read::json_schema::graph::FileId,
    source::Origin,
};

/// A builtin that no definition stands for has no file.
pub fn run(
    definitions: impl Iterator<Item = (TypeId, TypeDef, Option<FileId>)>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<TypeId, TypeDef> {
    let mut unifier = Unifier::default();
    for (id, def, file) in definitions {
        *unifier.sizes.entry(file).or_default() += 1;
        unifier.files.entry(id.clone()).or_default().push(file);
        match unifier.model.types.entry(id) {
            Entry::Occupied(first) => unifier.pending.push_back((first.key().clone(), def)),
            Entry::Vacant(place) => {
                place.insert(def);
            }
        }
    }
    unifier.model.mark_recursive_aliases();
    while let Some((id, second)) = unifier.pending.pop_front() {
        let mut first = unifier.model.types[&id].clone();
        unifier.join(&id, &mut first, second, diagnostics);
        unifier.model.types.insert(id, first);
    }
    unifier.finish()
}

#[derive(Default)]
struct Unifier {
    model: Model,
    /// Second definitions, each with the id of the type that must accept its values too.
    pending: VecDeque<(TypeId, TypeDef)>,
    /// Each type that was replaced, with its replacement. If that is a scalar, the type is given twice.
    replaced: HashSet<(TypeId, TypeId)>,
    /// The files that define each type, and how many types each file defines.
    files: HashMap<TypeId, Vec<Option<FileId>>>,
    sizes: HashMap<Option<FileId>, usize>,
}

impl Unifier {
    fn join(&mut self, id: &TypeId, first: &mut TypeDef, second: TypeDef, diagnostics: &mut Diagnostics) {
        let has_same_parts = first.parts() == second.parts();
        first.resource = first.resource.take().or(second.resource);
        let is_opaque = |kind: &Kind| matches!(kind, Kind::Alias(alias) if takes_any_object(&alias.ty));
        match (&mut first.kind, second.kind) {
            (Kind::Record(one), Kind::Record(other)) if one.shape == other.shape => {
                self.join_records(id, one, other, diagnostics);
            }
            (Kind::Enum(one), Kind::Enum(mut other)) if one.of == other.of => {
                other.values.retain(|value| one.values.iter().all(|known| known.name != value.name));
                one.closed &= other.closed && other.values.is_empty();
                one.values.extend(other.values);
            }
            (Kind::Alias(_), Kind::Alias(_))
            | (Kind::Union(_), Kind::Union(_))
            | (Kind::Builtin(_), Kind::Builtin(_))
                if has_same_parts => {}
            (Kind::Alias(one), Kind::Alias(other))
                if !one.recursive
                    && other.ty.named().is_none()
                    && let Some(wider) = self.widen(&one.ty, &other.ty, &mut None) =>
            {
                one.ty = wider;
            }
            // An open enum takes any value of its kind, and a record keeps any member.
            (Kind::Enum(one), Kind::Alias(other))
                if other.ty == Type::Scalar(one.of.scalar()) && one.of != Literals::Boolean =>
            {
                one.closed = false
            }
            (Kind::Alias(one), Kind::Enum(mut other))
                if one.ty == Type::Scalar(other.of.scalar()) && other.of != Literals::Boolean =>
            {
                other.closed = false;
                first.kind = Kind::Enum(other);
            }
            (Kind::Record(one), other) if one.shape == Shape::Object && is_opaque(&other) => require_nothing(one),
            (one, Kind::Record(mut other)) if other.shape == Shape::Object && is_opaque(one) => {
                require_nothing(&mut other);
                *one = Kind::Record(other);
            }
            (_, other) => {
                let (here, there) =
                    (self.model.describe_kind(id, &other), self.model.describe_contents(&Type::Named(id.clone())));
                diagnostics.push(conflict(id.as_str(), (&second.origin, here), (&first.origin, there)));
            }
        }
    }

    /// The result has the members of either, and requires those of both.
    fn join_records(&mut self, id: &TypeId, first: &mut Record, second: Record, diagnostics: &mut Diagnostics) {
        let mut others: indexmap::IndexMap<String, Option<Field>> =
            second.fields.into_iter().map(|field| (field.name.clone(), Some(field))).collect();
        for field in &mut first.fields {
            let other = others.get_mut(&field.name).and_then(Option::take);
            if other.as_ref().is_none_or(|other| other.presence != field.presence) {
                field.presence = Presence::Optional;
            }
            let Some(other) = other else { continue };
            match self.widen(&field.ty, &other.ty, &mut Some(&mut field.digits)) {
                Some(wider) => field.ty = wider,
                None => {
                    let [here, there] = [&other, &*field].map(|each| (&each.origin, self.model.describe(&each.ty)));
                    diagnostics.push(conflict(&format!("{id}.{}", field.name), here, there));
                }
            }
        }
        for mut field in others.into_values().flatten() {
            field.presence = Presence::Optional;
            first.fields.push(field);
        }
        first
            .rest
            .retain(|rest| second.rest.iter().any(|other| (&other.pattern, &other.ty) == (&rest.pattern, &rest.ty)));
    }

    /// A type that takes the values of both. Only a field has `digits`, by which to take a number in quotes.
    fn widen(&mut self, one: &Type, other: &Type, digits: &mut Option<&mut Digits>) -> Option<Type> {
        if one == other {
            return Some(one.clone());
        }
        let (a, b) = (self.model.resolve(one).clone(), self.model.resolve(other).clone());
        let mut inside = |a: &Type, b: &Type| self.widen(a, b, digits).map(Box::new);
        Some(match (&a, &b) {
            _ if a == b => one.clone(),
            (Type::Any, _) | (_, Type::Any) => Type::Any,
            (Type::Loose(a), Type::Loose(b)) => Type::Loose(inside(a, b)?),
            (Type::Loose(a), b) | (b, Type::Loose(a)) => Type::Loose(inside(a, b)?),
            (Type::Nullable(a), Type::Nullable(b)) => Type::Nullable(inside(a, b)?),
            (Type::Nullable(a), b) | (b, Type::Nullable(a)) => Type::Nullable(inside(a, b)?),
            (Type::List(a), Type::List(b)) => Type::List(inside(a, b)?),
            (Type::Map(key, a), Type::Map(_, b)) => Type::Map(*key, inside(a, b)?),
            (Type::Scalar(wide), Type::Scalar(Scalar::String)) | (Type::Scalar(Scalar::String), Type::Scalar(wide))
                if wide.is_64_bit() =>
            {
                **digits.as_mut()? = Digits::Either;
                Type::Scalar(*wide)
            }
            (Type::Scalar(a), Type::Scalar(b)) => Type::Scalar(wider_scalar(*a, *b)?),
            _ => return self.widen_named(&a, &b).or_else(|| self.widen_named(&b, &a)),
        })
    }

    /// `one`, or for an enum its scalar, if it is a named type that can stand for `other`.
    fn widen_named(&mut self, one: &Type, other: &Type) -> Option<Type> {
        let Type::Named(id) = one else { return None };
        let kinds = self.model.json_kinds(other);
        match (&self.model.types[id].kind, other) {
            (Kind::Enum(listed), _) if kinds == self.model.json_kinds(one) => {
                let plain = Type::Scalar(listed.of.scalar());
                self.replaced
                    .extend([Some(id), other.named()].into_iter().flatten().map(|id| (id.clone(), id.clone())));
                return if matches!(other, Type::Scalar(_)) {
                    self.widen(&plain, other, &mut None)
                } else {
                    Some(plain)
                };
            }
            (Kind::Builtin(builtin), Type::Scalar(_)) if kinds.has(self.model.builtin_kinds(*builtin)) => {}
            (Kind::Builtin(builtin), Type::Named(rival)) if matches!(self.model.types[rival].kind, Kind::Builtin(rival) if rival.may_stand_for(*builtin)) =>
                {}
            (Kind::Builtin(builtin), _) if self.model.builtin_kinds(*builtin) == JsonKinds::ALL => {}
            (Kind::Record(record), Type::Map(..)) if record.shape == Shape::Object && takes_any_object(other) => {
                let empty = Kind::Record(Record::default());
                self.pending.push_back((id.clone(), TypeDef { kind: empty, ..self.model.types[id].clone() }));
            }
            (Kind::Record(_), Type::Named(rival)) if kinds == JsonKinds::OBJECT && self.outranks(id, rival) => {
                self.absorb(id, rival, self.model.types[rival].clone());
            }
            _ => return None,
        }
        Some(one.clone())
    }

    fn absorb(&mut self, id: &TypeId, rival: &TypeId, def: TypeDef) {
        if self.replaced.insert((rival.clone(), id.clone())) {
            self.pending.push_back((id.clone(), def));
        }
    }

    /// Whether `id` is to replace `rival`. A named object replaces an inline one. Kubernetes renames types between
    /// releases, and then the name in the file with more types wins.
    fn outranks(&self, id: &TypeId, rival: &TypeId) -> bool {
        let is_kubernetes = |id: &TypeId| kubernetes::has_prefix(id.as_str());
        let rank = |id: &'_ TypeId| {
            let files = &self.files[id];
            // A name that only the fuller description has is newer than one that both have.
            (files.iter().map(|file| self.sizes[file]).max(), std::cmp::Reverse(files.len()), id.clone())
        };
        let Kind::Record(_) = self.model.types[rival].kind else { return false };
        match [id, rival].map(|id| self.model.types[id].naming.depth > 0) {
            [false, false] => is_kubernetes(id) && is_kubernetes(rival) && rank(id) > rank(rival),
            [is_inline, is_rival_inline] => is_rival_inline && (!is_inline || id < rival),
        }
    }

    /// Drops the inline types that were replaced, with those inside them, unless something still uses them.
    fn finish(mut self) -> BTreeMap<TypeId, TypeDef> {
        let replaced: HashSet<&str> = self.replaced.iter().map(|(id, _)| id.as_str()).collect();
        let is_spare = |(id, def): &(&TypeId, &TypeDef)| {
            let mut around = std::iter::successors(Some(id.as_str()), |id| Some(id.rsplit_once('/')?.0));
            def.naming.depth > 0 && around.any(|id| replaced.contains(id))
        };
        let kept = self.model.types.iter().filter(|each| !is_spare(each)).map(|(id, _)| id.clone());
        let reached = self.model.reached(kept, |_| false);
        self.model.types.retain(|id, _| reached.contains(id));
        self.model.types
    }
}

fn takes_any_object(ty: &Type) -> bool {
    matches!(ty, Type::Map(_, value) if **value == Type::Any)
}

fn require_nothing(record: &mut Record) {
    record.fields.iter_mut().for_each(|field| field.presence = Presence::Optional);
}

/// The narrowest scalar that holds every value of both.
fn wider_scalar(a: Scalar, b: Scalar) -> Option<Scalar> {
    let holds = |wide: Scalar, narrow: Scalar| match (wide.range(), narrow.range()) {
        (Some(_), Some(_)) => wide.has_range_of(narrow),
        (None, Some(_)) => wide == Scalar::Double && !narrow.is_64_bit(),
        _ => wide == narrow || (wide, narrow) == (Scalar::Double, Scalar::Float),
    };
    [a, b, Scalar::Integer, Scalar::Int64, Scalar::Double].into_iter().find(|wide| holds(*wide, a) && holds(*wide, b))
}

/// Each side is a place, and the type that it gives.
fn conflict(subject: &str, (here, ours): (&Origin, String), (there, theirs): (&Origin, String)) -> Diagnostic {
    let advice = "give both inputs the same version of it";
    let patch = suggest::type_keywords(there).and_then(|wanted| suggest::patch(here, &wanted));
    let help = patch.map_or_else(|| advice.to_owned(), |patch| format!("{advice}, or patch this one:\n{patch}"));
    let message = format!("`{subject}` is {ours} here, but {theirs} in another input");
    Diagnostic::error(here, message, help).also(there, "the other definition")
}
