//! Notices inputs that look like two descriptions of one API, and are not paired.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{gateway, likeness::are_alike, spelling::is_kubernetes};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    model::{Kind, Model, Package, TypeDef, TypeId},
    source::Origin,
};

/// A pair of prefixes for `same-prefix`.
pub struct Suggestion {
    /// What the definitions' keys start with. It is empty if they have no package.
    json: String,
    proto: String,
    /// The names that the two share.
    names: Vec<String>,
    origin: Origin,
}

impl Suggestion {
    /// The config line that pairs them all.
    pub fn line<'a>(suggestions: impl IntoIterator<Item = &'a Self>, config: &Config) -> String {
        let new = suggestions.into_iter().map(|each| [each.json.clone(), format!("{}.", each.proto)]);
        let pairs = config.same_prefix.iter().cloned().chain(new).map(Vec::from);
        format!("same-prefix = {}", toml::Value::from(pairs.collect::<Vec<_>>()))
    }
}

pub(super) fn report(json: &Model, proto: &Model, config: &Config, diagnostics: &mut Diagnostics) {
    let needs_level = !config.level().merges_more_names;
    if needs_level && let [(entry, described, declared), ..] = gateway::by_name(json, proto)[..] {
        let message = format!("`{}` is what a gRPC gateway calls `{declared}`, but they are two types", entry.name);
        let help = "set `api = 2` to merge such definitions with their messages";
        diagnostics.push(Diagnostic::note(&json.types[described].origin, message, help));
    }
    for suggestion in find(json, proto) {
        let Suggestion { proto: package, names, origin, .. } = &suggestion;
        let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
        let message = format!("this file seems to describe `{package}`: both have `{}`{others}", names[0]);
        let level = if needs_level && suggestion.json.is_empty() { "\napi = 2" } else { "" };
        let help = format!(
            "to make one type of each, put this in the config:\n{}{level}",
            Suggestion::line([&suggestion], config)
        );
        diagnostics.push(Diagnostic::note(origin, message, help));
    }
}

/// For each protobuf package that nothing describes, the definitions that most look like its messages.
pub fn find(json: &Model, proto: &Model) -> Vec<Suggestion> {
    let is_record = |def: &TypeDef| matches!(def.kind, Kind::Record(_)) && def.naming.depth == 0;
    let paired: HashSet<&Package> =
        proto.types.iter().filter(|(id, _)| json.types.contains_key(*id)).map(|(_, def)| &def.package).collect();
    let mut sizes: HashMap<&Package, usize> = HashMap::new();
    let mut messages: HashMap<&str, Vec<(&TypeId, &TypeDef)>> = HashMap::new();
    for (id, def) in proto.types.iter().filter(|(id, def)| is_record(def) && !is_kubernetes(id)) {
        if !paired.contains(&def.package) && matches!(def.package, Package::Dotted(_)) {
            *sizes.entry(&def.package).or_default() += 1;
            messages.entry(def.proto_parts(id).1).or_default().push((id, def));
        }
    }

    let mut shared: BTreeMap<(&Package, &Package), Suggestion> = BTreeMap::new();
    for (described, def) in json.types.iter().filter(|(id, def)| is_record(def) && !is_kubernetes(id)) {
        *sizes.entry(&def.package).or_default() += 1;
        let (prefix, name) = match &def.package {
            Package::Dotted(package) => described.as_str().split_at(package.len() + 1),
            Package::File(_) => ("", described.as_str().rsplit('#').next().unwrap_or_default()),
        };
        let same_name = messages.get(name).into_iter().flatten().filter(|_| !proto.types.contains_key(described));
        for (declared, message) in same_name.filter(|(declared, _)| are_alike(json, described, proto, declared)) {
            let (package, origin) = (message.proto_parts(declared).0.to_owned(), def.origin.clone());
            let new = || Suggestion { json: prefix.to_owned(), proto: package, names: Vec::new(), origin };
            shared.entry((&message.package, &def.package)).or_insert_with(new).names.push(name.to_owned());
        }
    }

    let mut best: BTreeMap<&Package, Suggestion> = BTreeMap::new();
    for ((declared, described), suggestion) in shared {
        let is_most = suggestion.names.len() * 2 > sizes[declared].min(sizes[described]);
        if is_most && best.get(declared).is_none_or(|other| other.names.len() < suggestion.names.len()) {
            best.insert(declared, suggestion);
        }
    }
    best.into_values().collect()
}
