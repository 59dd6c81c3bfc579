//! Finds a CRD's copies of Kubernetes' own types.
//!
//! That a copy [fits](super::fit) is not enough: an object with a `name` and a `value` fits a dozen types. Its
//! descriptions, the name of its member or its size must also show which one is meant.

use std::collections::{BTreeMap, HashMap, HashSet};

use heck::ToSnakeCase;

use super::{
    Copies, Unnamed,
    fit::{self, Fit, Misfit},
    rules, standard,
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes, lookup,
    model::{Inference, Kind, Model, NullRule, Package, Presence, TypeDef, TypeId},
    passes::{align::likeness::letters, layout::stability},
};

/// From this many members on, at all depths, having exactly another type's members is no coincidence.
const TELLING_SIZE: usize = 5;
/// From this many on, it is no coincidence even if some are missing.
const LARGE: usize = 12;
/// A member name is the usual one for a type if Kubernetes itself uses it for that type this often.
const CUSTOMARY: usize = 3;

pub(super) fn run(model: &mut Model, unnamed: &mut Unnamed, config: &Config, diagnostics: &mut Diagnostics) {
    let may_be_copy =
        |def: &TypeDef| !is_own(def) && def.record().is_some_and(|record| record.json.null == NullRule::Remember);
    let places: Vec<TypeId> = unnamed.ids.iter().filter(|id| may_be_copy(&model.types[*id])).cloned().collect();
    if places.is_empty() {
        return;
    }
    let supplied = standard::supply(model);
    let (mut copies, mut facts, mut loosened, mut near) = (Copies::default(), Vec::new(), Vec::new(), BTreeMap::new());
    let known = KubernetesTypes::new(model, unnamed, config);
    // An id starts with its owner's, so each place comes before those inside it.
    for place in places {
        if copies.all.contains_key(&place) {
            continue;
        }
        match known.original(&place) {
            Ok(Candidate { original, fit, reason, .. }) => {
                facts.push((
                    original.clone(),
                    Inference { fact: format!("`{place}` is this type"), from: reason.to_owned() },
                ));
                loosened.extend(fit.newly_required.into_iter().map(|member| (member, place.clone())));
                copies.all.extend(fit.pairs);
                copies.outermost.insert(place, original.clone());
            }
            Err(Some((original, misfit))) if path_in_crd(model, &place).is_some() => {
                near.entry((original.clone(), misfit.1.clone())).or_insert((place, original.clone(), misfit));
            }
            Err(_) => {}
        }
    }
    for (place, original, (inner, reason)) in near.into_values() {
        let subject = if inner == place { "it".to_owned() } else { format!("`{inner}`") };
        let message = format!("`{place}` is like `{original}`, but stays a type of its own: {subject} {reason}");
        let help =
            "if the two are meant to be one, use the schema of the Kubernetes release that the CRD was made from";
        diagnostics.push(Diagnostic::note(&model.types[&inner].origin, message, help));
    }
    for (original, fact) in facts {
        model.types.entry(original).and_modify(|def| def.inferred.push(fact));
    }
    for ((original, member), place) in loosened {
        loosen(model, &original, &member, &place, diagnostics);
    }
    for id in &supplied {
        let places = copies.all.iter().filter(|(_, original)| *original == id).map(|(place, _)| place.clone());
        let schema = rules::any_of(model, &Vec::from_iter(places));
        model.types.entry(id.clone()).and_modify(|def| def.schema = schema);
    }
    copies.apply(model, unnamed);
    standard::drop_unused(model, &supplied);
}

/// Makes a member optional, so that an older copy's data still decodes. `validate` goes on requiring it.
fn loosen(model: &mut Model, original: &TypeId, member: &str, place: &TypeId, diagnostics: &mut Diagnostics) {
    let origin = model.types[place].origin.clone();
    let Some(TypeDef { kind: Kind::Record(record), inferred, .. }) = model.types.get_mut(original) else { return };
    for field in record.fields.iter_mut().filter(|field| field.name == member && field.presence == Presence::Required) {
        field.presence = Presence::Optional;
        inferred.push(Inference { fact: format!("`{member}` is optional"), from: place.to_string() });
        let message =
            format!("`{original}.{member}` becomes optional, since the copy in `{place}` does not require it");
        let help = format!("to leave it required, set `apart = true` under [types.\"{place}\"]");
        diagnostics.push(Diagnostic::note(&origin, message, help));
    }
}

fn is_own(def: &TypeDef) -> bool {
    matches!(&def.package, Package::Dotted(name) if kubernetes::is_own_package(name))
}

/// The members that lead from a custom resource to a place, if it is in one.
fn path_in_crd<'a>(model: &'a Model, id: &TypeId) -> Option<&'a [String]> {
    let place = model.types[id].naming.places.first()?;
    model.types.get(&place.owner)?.resource.as_ref()?.serving.as_ref()?;
    place.path.get(1..)
}

struct KubernetesTypes<'a> {
    model: &'a Model,
    unnamed: &'a Unnamed,
    config: &'a Config,
    /// Kubernetes' types, by the name of each of their members.
    with_member: HashMap<&'a str, Vec<&'a TypeId>>,
    /// How many of Kubernetes' members of a name hold a type.
    holders: HashMap<(String, &'a TypeId), usize>,
}

/// A type that a place may be a copy of.
struct Candidate<'a> {
    original: &'a TypeId,
    fit: Fit,
    reason: &'static str,
    /// Higher is likelier.
    score: [usize; 5],
}

/// How much a place looks like one of Kubernetes' types.
struct Resemblance {
    /// How alike the descriptions of their members are, from 0 to 1, if both have any.
    text: Option<f64>,
    /// How many of Kubernetes' own members have the place's name and hold the type.
    holders: usize,
    /// The place's member is called as the type is, or as Kubernetes usually calls one that holds it.
    has_usual_name: bool,
    /// The place's description opens with the name of a Go type, and that is not this type.
    names_another_type: bool,
    /// The share of the type's members that the place has, in hundredths.
    coverage: usize,
    /// How many members the two have in common.
    members: usize,
    /// The place is the whole `spec` or `status` of a custom resource.
    is_top: bool,
}

impl<'a> KubernetesTypes<'a> {
    fn new(model: &'a Model, unnamed: &'a Unnamed, config: &'a Config) -> Self {
        let (mut with_member, mut holders) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (id, def) in model.types.iter().filter(|(id, def)| is_own(def) && !unnamed.has(id)) {
            for field in def.record().into_iter().flat_map(|record| &record.fields) {
                if def.resource.is_none() {
                    with_member.entry(field.name.as_str()).or_default().push(id);
                }
                if let Some(held) = field.ty.named() {
                    *holders.entry((stem(&field.name), held)).or_default() += 1;
                }
            }
        }
        Self { model, unnamed, config, with_member, holders }
    }

    /// The type that a place is a copy of. Failing that, perhaps one that it very nearly is.
    fn original(&self, place: &TypeId) -> Result<Candidate<'a>, Option<(&'a TypeId, Misfit)>> {
        let fields = self.model.types[place].record().map_or(&[][..], |record| &record.fields);
        let mut shared: BTreeMap<&TypeId, usize> = BTreeMap::new();
        for candidate in fields.iter().filter_map(|field| self.with_member.get(field.name.as_str())).flatten() {
            *shared.entry(candidate).or_default() += 1;
        }
        let (mut found, mut near) = (Vec::new(), None);
        for (original, count) in shared.into_iter().filter(|(_, count)| 3 * count >= 2 * fields.len()) {
            let resemblance = self.resemblance(place, original, count);
            match fit::of(self.model, self.unnamed, place, original) {
                Ok(fit) => found.extend(self.judge(original, fit, &resemblance)),
                Err(misfit)
                    if count >= TELLING_SIZE
                        && resemblance.coverage >= 80
                        && resemblance.text.is_some_and(|text| text >= 0.8) =>
                {
                    near.get_or_insert((original, misfit));
                }
                Err(_) => {}
            }
        }
        found.sort_by_key(|each| (std::cmp::Reverse(each.score), stability(&self.model.types[each.original].package)));
        let name = |each: &Candidate<'_>| self.model.types[each.original].naming.candidates[0].clone();
        let best = found.first().ok_or(near)?;
        if found.iter().any(|other| other.score == best.score && name(other) != name(best)) {
            return Err(None);
        }
        Ok(found.swap_remove(0))
    }

    fn resemblance(&self, place: &TypeId, original: &TypeId, shared_members: usize) -> Resemblance {
        let (ours, theirs) = (&self.model.types[place], &self.model.types[original]);
        let fields = |def| TypeDef::record(def).map_or(&[][..], |record| &record.fields);
        let docs = fields(ours).iter().filter_map(|field| {
            likeness(&field.doc, &fields(theirs).iter().find(|other| other.name == field.name)?.doc)
        });
        let docs: Vec<f64> = docs.collect();
        let member = ours
            .naming
            .places
            .iter()
            .filter_map(|place| place.path.last())
            .map(|step| stem(step))
            .next()
            .unwrap_or_default();
        let holders = self.holders.get(&(member.clone(), original)).copied().unwrap_or_default();
        Resemblance {
            text: (!docs.is_empty()).then(|| docs.iter().sum::<f64>() / docs.len() as f64),
            holders,
            has_usual_name: holders >= CUSTOMARY || member.ends_with(&stem(&theirs.naming.candidates[0])),
            names_another_type: names_another_type(ours, theirs),
            members: shared_members,
            is_top: matches!(path_in_crd(self.model, place), Some([step]) if step == "spec" || step == "status"),
            coverage: 100 * shared_members / fields(theirs).len(),
        }
    }

    fn judge(&self, original: &'a TypeId, fit: Fit, resemblance: &Resemblance) -> Option<Candidate<'a>> {
        let Resemblance { text, holders, has_usual_name, names_another_type, coverage, members, is_top } = *resemblance;
        let is_whole = coverage == 100;
        // A type that the config maps to another library would drop a removed member, and fill in a missing one.
        let is_from_older_release = fit.has_removed_members || !fit.newly_required.is_empty();
        let is_mapped = || fit.pairs.values().any(|id| lookup::is_mapped(self.model, id, self.config));
        // A new kind often borrows a few members of a built-in one, descriptions and all, and is still a new kind.
        let only_borrows = is_top && members < if is_whole { TELLING_SIZE } else { LARGE };
        if coverage < 50
            || only_borrows
            || (is_from_older_release && is_mapped())
            || ((names_another_type || !fit.newly_required.is_empty()) && fit.size < LARGE)
        {
            return None;
        }
        let has_own_text = text.is_some_and(|text| text < 0.25);
        let reason = match () {
            () if text.is_some_and(|text| text >= 0.5) => "its members and their descriptions",
            () if (has_usual_name || (is_whole && holders > 0)) && !has_own_text => "its members and its name",
            // A few members around a large type, as in `replicas` and `template`, are no sign of anything.
            () if (is_whole && fit.size >= TELLING_SIZE) || (fit.size >= LARGE && members >= TELLING_SIZE) => {
                "its members"
            }
            () => return None,
        };
        let text = (text.filter(|text| *text >= 0.5).unwrap_or_default() * 8.0).round() as usize;
        Some(Candidate {
            original,
            fit,
            reason,
            score: [text, has_usual_name.into(), is_whole.into(), holders, coverage],
        })
    }
}

/// An operator's own `CertificateCondition` has the members of Kubernetes' conditions, and much of their text.
fn names_another_type(place: &TypeDef, original: &TypeDef) -> bool {
    // A copy has its original's description, which may still open with a name that the type had before.
    let names = [original.naming.candidates[0].as_str(), original.doc.split_whitespace().next().unwrap_or_default()];
    let mut go_names = place.naming.places.iter().filter_map(|place| place.go_name.as_deref());
    go_names.any(|go_name| names.iter().all(|name| letters(name) != letters(go_name)))
}

/// A name in a form that its singular and its plural share, with `_` before each word.
fn stem(name: &str) -> String {
    format!("_{}", name.to_snake_case().trim_end_matches(['s', 'e', 'i', 'y']))
}

/// The share of two texts' words that are in both.
fn likeness(one: &str, other: &str) -> Option<f64> {
    let words = |text: &str| -> HashSet<String> {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('+'));
        lines
            .flat_map(|line| line.split(|each: char| !each.is_alphanumeric()))
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    let (one, other) = (words(one), words(other));
    (!one.is_empty() && !other.is_empty())
        .then(|| one.intersection(&other).count() as f64 / one.union(&other).count() as f64)
}
