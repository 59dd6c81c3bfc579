//! The types of Kubernetes' that most CRDs copy, for a project that has no description of Kubernetes.

use std::collections::HashSet;

use crate::{
    model::{Builtin, Field, JsonRules, Kind, Model, Package, Presence, Record, Scalar, Type, TypeDef, TypeId},
    source::Origin,
};

const PACKAGE: &str = "io.k8s.apimachinery.pkg.apis.meta.v1";

fn id(name: &str) -> TypeId {
    TypeId::new(format!("{PACKAGE}.{name}"))
}

/// Adds each one that the model lacks, and gives their ids. A type comes before those that it holds.
pub fn supply(model: &mut Model) -> Vec<TypeId> {
    let missing = definitions().into_iter().filter(|(name, ..)| !model.types.contains_key(&id(name)));
    let missing: Vec<_> = missing.collect();
    let mut supplied = Vec::new();
    for (name, doc, kind) in missing {
        let def = TypeDef::new(Package::Dotted(PACKAGE.to_owned()), name, kind, Origin::default());
        model.types.insert(id(name), TypeDef { doc: doc.to_owned(), ..def });
        supplied.push(id(name));
    }
    supplied
}

pub fn drop_unused(model: &mut Model, supplied: &[TypeId]) {
    let others = model.types.iter().filter(|(id, _)| !supplied.contains(id));
    let mut used: HashSet<TypeId> =
        others.flat_map(|(_, def)| def.uses()).filter(|id| supplied.contains(id)).cloned().collect();
    for id in supplied {
        if used.contains(id) {
            used.extend(model.types[id].uses().cloned());
        } else {
            model.types.remove(id);
        }
    }
}

fn definitions() -> [(&'static str, &'static str, Kind); 4] {
    use Presence::{Optional, Required};
    let (string, list) = (|| Type::Scalar(Scalar::String), |item| Type::List(Box::new(item)));
    let record = |fields: Vec<(&str, Type, Presence, &str)>| {
        let field = |(name, ty, presence, doc): (&str, Type, Presence, &str)| Field {
            doc: doc.to_owned(),
            ..Field::new(name, ty, presence, Origin::default())
        };
        Kind::Record(Record {
            json: JsonRules::KUBERNETES,
            fields: fields.into_iter().map(field).collect(),
            ..Record::default()
        })
    };
    let condition = record(vec![
        ("lastTransitionTime", Type::Named(id("Time")), Required, "When the status last changed."),
        ("message", string(), Required, "What happened, for people to read. It may be empty."),
        ("observedGeneration", Type::Scalar(Scalar::Int64), Optional, "The `metadata.generation` that it was set for."),
        ("reason", string(), Required, "Why the status last changed, as one word in camel case."),
        ("status", string(), Required, "`True`, `False` or `Unknown`."),
        ("type", string(), Required, "What it is about, such as `Ready`."),
    ]);
    let selector = record(vec![
        ("matchExpressions", list(Type::Named(id("LabelSelectorRequirement"))), Optional, "Tests that must all hold."),
        ("matchLabels", Type::Map(Scalar::String, Box::new(string())), Optional, "Labels that must all be there."),
    ]);
    let requirement = record(vec![
        ("key", string(), Required, "The label to test."),
        ("operator", string(), Required, "`In`, `NotIn`, `Exists` or `DoesNotExist`."),
        ("values", list(string()), Optional, "The values for `In` and `NotIn`."),
    ]);
    [
        ("Condition", "One aspect of an object's state.", condition),
        ("LabelSelector", "Chooses objects by their labels. An empty one chooses all.", selector),
        ("LabelSelectorRequirement", "A test of one label.", requirement),
        ("Time", "", Kind::Builtin(Builtin::Time)),
    ]
}
