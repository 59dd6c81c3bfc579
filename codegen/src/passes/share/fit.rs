//! Whether one of Kubernetes' types can hold all that a CRD's copy of it accepts.

use std::collections::BTreeMap;

use super::Unnamed;
use crate::{
    kubernetes,
    model::{Builtin, Enum, Field, Kind, Literals, Model, NullRule, Presence, Record, Scalar, Shape, Type, TypeId},
};

/// How a copy fits.
#[derive(Default)]
pub struct Fit {
    /// Each unnamed type in the copy, with its counterpart.
    pub pairs: BTreeMap<TypeId, TypeId>,
    /// How many members were compared, at every depth.
    pub size: usize,
    /// The members that Kubernetes requires and the copy does not, each with its type. The copy may be from an older
    /// release.
    pub newly_required: Vec<(TypeId, String)>,
    /// The copy has a member that Kubernetes has since removed, which would be kept as unknown.
    pub has_removed_members: bool,
}

/// Why a copy does not fit: the type inside it that differs, and how, as in "does not require `name`".
pub type Misfit = (TypeId, String);

pub fn of(model: &Model, unnamed: &Unnamed, copy: &TypeId, original: &TypeId) -> Result<Fit, Misfit> {
    let mut check = FitCheck { model, unnamed, fit: Fit::default(), outermost: copy };
    check
        .named(copy, original)
        .map(|()| check.fit)
        .map_err(|misfit| misfit.unwrap_or_else(|| (copy.clone(), "differs".to_owned())))
}

struct FitCheck<'a> {
    model: &'a Model,
    unnamed: &'a Unnamed,
    outermost: &'a TypeId,
    fit: Fit,
}

/// `Err(None)` is a difference that the caller must describe, since it knows the member.
type Verdict = Result<(), Option<Misfit>>;

fn is_of_strings(listed: &Enum) -> bool {
    listed.of == Literals::String && !listed.is_numbered()
}

fn verdict(fits: bool) -> Verdict {
    if fits { Ok(()) } else { Err(None) }
}

impl FitCheck<'_> {
    fn named(&mut self, copy: &TypeId, original: &TypeId) -> Verdict {
        if copy == original || self.fit.pairs.get(copy) == Some(original) {
            return Ok(());
        }
        let (ours, theirs) = (&self.model.types[copy].kind, &self.model.types[original].kind);
        if let (Kind::Builtin(ours), Kind::Builtin(theirs)) = (ours, theirs) {
            return verdict(ours == theirs);
        }
        verdict(self.unnamed.may_take_name(copy) && self.fit.pairs.insert(copy.clone(), original.clone()).is_none())?;
        match (ours, theirs) {
            (Kind::Record(ours), Kind::Record(theirs)) => self.record((copy, ours), (original, theirs)),
            (Kind::Enum(ours), Kind::Enum(theirs)) => {
                verdict(is_of_strings(ours) && is_of_strings(theirs) && !theirs.closed)
            }
            _ => Err(None),
        }
    }

    fn record(&mut self, (copy, ours): (&TypeId, &Record), (original, theirs): (&TypeId, &Record)) -> Verdict {
        let misfit = |text: String| Some((copy.clone(), text));
        verdict(ours.shape == Shape::Object && theirs.shape == Shape::Object && !theirs.json.canonical)?;
        if !ours.rest.is_empty() {
            return Err(misfit("keeps members that it does not declare".to_owned()));
        }
        self.fit.size += ours.fields.len();
        for field in &ours.fields {
            match theirs.fields.iter().find(|other| other.name == field.name) {
                Some(other) => self
                    .field(field, theirs, other)
                    .map_err(|inner| inner.or_else(|| misfit(format!("accepts more values for `{}`", field.name))))?,
                None if kubernetes::was_removed(original.as_str(), &field.name) => self.fit.has_removed_members = true,
                None => return Err(misfit(format!("has the extra member `{}`", field.name))),
            }
        }
        for required in theirs.fields.iter().filter(|field| field.presence == Presence::Required) {
            match ours.fields.iter().find(|field| field.name == required.name) {
                Some(field) if field.presence == Presence::Required => {}
                Some(_) if copy != self.outermost => {
                    self.fit.newly_required.push((original.clone(), required.name.clone()))
                }
                _ => return Err(misfit(format!("does not require `{}`", required.name))),
            }
        }
        Ok(())
    }

    fn field(&mut self, ours: &Field, record: &Record, theirs: &Field) -> Verdict {
        let takes_null = matches!(self.model.null_rule(record, theirs), NullRule::Remember | NullRule::Value);
        let ty = match &ours.ty {
            Type::Nullable(inner) if takes_null => inner,
            other => other,
        };
        verdict(ours.default.is_none() || theirs.default.is_none() || ours.default == theirs.default)?;
        // An object with no declared members, which is how most CRDs write a template's metadata, holds nothing:
        // the server prunes it.
        let is_pruned = matches!(ty, Type::Map(_, value) if **value == Type::Any) && !ours.keeps_unknown_members;
        let is_metadata = theirs.ty.named().is_some_and(|id| kubernetes::meta_name(id.as_str()) == Some("ObjectMeta"));
        if is_pruned && is_metadata { Ok(()) } else { self.ty(ty, &theirs.ty) }
    }

    fn ty(&mut self, ours: &Type, theirs: &Type) -> Verdict {
        let kind = |id: &TypeId| &self.model.types[id].kind;
        match (self.model.resolve(ours), self.model.resolve(theirs)) {
            (Type::Any | Type::Map(..), Type::Named(id))
                if matches!(kind(id), Kind::Builtin(Builtin::RawExtension | Builtin::FieldsV1)) =>
            {
                verdict(ours.named().is_none())
            }
            (Type::Named(ours), Type::Named(theirs)) => self.named(ours, theirs),
            (Type::Named(id), Type::Scalar(Scalar::String)) => {
                // An enum's values are left to `validate`.
                verdict(
                    matches!(kind(id), Kind::Enum(listed) if is_of_strings(listed)) && self.unnamed.may_take_name(id),
                )
            }
            (Type::Scalar(Scalar::String), Type::Named(id)) => {
                verdict(matches!(kind(id), Kind::Enum(listed) if is_of_strings(listed) && !listed.closed))
            }
            (Type::List(ours), Type::List(theirs)) | (Type::Nullable(ours), Type::Nullable(theirs)) => {
                self.ty(ours, theirs)
            }
            (Type::Map(our_key, ours), Type::Map(key, theirs)) if our_key == key => self.ty(ours, theirs),
            (Type::Scalar(ours), Type::Scalar(theirs)) => verdict(ours == theirs || theirs.has_range_of(*ours)),
            (ours, theirs) => verdict(ours == theirs),
        }
    }
}
