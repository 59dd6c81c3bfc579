//! Tells the user what was guessed, as the config lines that would settle it.

use std::collections::{BTreeMap, HashMap};

use super::{
    declared_name,
    facts::{Basis, Fact},
    short,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, count},
    kubernetes,
    model::{Field, Model, TypeDef, TypeId},
    source::Origin,
};

/// How wide a line of names is, at most.
const WIDTH: usize = 109;

/// Up to this many inlined fields get a line each, which names the type that they hold.
const MAX_ANNOTATED: usize = 5;

/// The facts that neither the config nor a description settled.
#[derive(Default)]
pub struct Guesses {
    guesses: Vec<Guess>,
    /// The messages that each message is inlined in. Its guesses affect them, even if it is pruned itself.
    inlined_in: HashMap<TypeId, Vec<TypeId>>,
}

struct Guess {
    message: TypeId,
    /// The protobuf package, and `Message` or `Message.field`.
    package: String,
    name: String,
    fact: Fact,
    /// The fact was applied. Otherwise it was only thought possible.
    followed: bool,
    /// The short name of the field's type.
    holds: Option<String>,
    origin: Origin,
}

/// A message, or one of its fields.
#[derive(Clone, Copy)]
pub struct About<'a>(pub &'a TypeId, pub &'a TypeDef, pub Option<&'a Field>);

impl About<'_> {
    /// As the config names it.
    pub fn name(self) -> String {
        let Self(id, def, field) = self;
        let (_, message) = def.proto_parts(id);
        field.map_or_else(|| message.to_owned(), |field| format!("{message}.{}", declared_name(field)))
    }

    /// The conventions are Kubernetes' own, so they are no guesses there.
    fn is_kubernetes(self) -> bool {
        kubernetes::has_prefix(self.0.as_str())
    }
}

impl Guesses {
    /// Notes a fact that was applied, if it is a guess.
    pub(super) fn follow(&mut self, about: About<'_>, fact: &Fact, basis: &Basis) {
        if basis.is_guess() && !about.is_kubernetes() {
            self.add(about, fact.clone(), true);
        }
    }

    /// Notes a fact that may hold, and was not applied.
    pub(super) fn doubt(&mut self, about: About<'_>, fact: Fact) {
        if fact == Fact::OneOf || !about.is_kubernetes() {
            self.add(about, fact, false);
        }
    }

    pub(super) fn note_inlining(&mut self, inlined: &TypeId, host: &TypeId) {
        self.inlined_in.entry(inlined.clone()).or_default().push(host.clone());
    }

    fn add(&mut self, about: About<'_>, fact: Fact, followed: bool) {
        let About(id, def, field) = about;
        self.guesses.push(Guess {
            message: id.clone(),
            package: def.proto_parts(id).0.to_owned(),
            name: about.name(),
            fact,
            followed,
            holds: field.and_then(|field| field.ty.named()).map(|id| short(id).to_owned()),
            origin: field.map_or(&def.origin, |field| &field.origin).clone(),
        });
    }

    /// Gives one summary for each package, of the guesses that bear on the types in `model`.
    pub fn report(&self, model: &Model, diagnostics: &mut Diagnostics) {
        let is_needed = |guess: &&Guess| {
            let inlined_in = self.inlined_in.get(&guess.message).into_iter().flatten();
            inlined_in.chain([&guess.message]).any(|id| model.types.contains_key(id))
        };
        // The config refuses a name that is in two lists, except that it may also be in `names`.
        let mut packages: BTreeMap<&str, BTreeMap<(&str, bool), &Guess>> = BTreeMap::new();
        for guess in self.guesses.iter().filter(is_needed) {
            let key = (guess.name.as_str(), guess.followed && matches!(guess.fact, Fact::Name(_)));
            let kept = packages.entry(&guess.package).or_default().entry(key).or_insert(guess);
            if guess.followed && !kept.followed {
                *kept = guess;
            }
        }
        for (package, guesses) in packages {
            let (followed, doubts): (Vec<&Guess>, Vec<&Guess>) = guesses.into_values().partition(|each| each.followed);
            let Some(first) = followed.first().or(doubts.first()) else { continue };
            let places = count(followed.len() + doubts.len(), "place");
            let message = format!("the JSON of `{package}` is guessed in {places}, and a wrong guess changes data");
            let help = format!("{ADVICE}\n\n[json.{}]\n{}", quoted(package), table(&followed, &doubts).join("\n"));
            diagnostics.push(Diagnostic::caution(&first.origin, message, help));
        }
    }
}

const ADVICE: &str = "add the project's JSON Schema or CRDs to the inputs, which settles most of them.\n\
    Or check these lines against the Go types, move each wrong name to another list, and put them in the config.";

/// The config lines that state the guesses. Those that were not followed go under `plain`.
fn table(followed: &[&Guess], doubts: &[&Guess]) -> Vec<String> {
    let mut lines = Vec::new();
    for (key, guesses) in by_key(followed) {
        let each = guesses.iter().map(|guess| match (&guess.fact, &guess.holds) {
            (Fact::Name(member), _) => Some(format!("names.{} = {}", quoted(&guess.name), quoted(member))),
            (Fact::Inlined, Some(holds)) if guesses.len() <= MAX_ANNOTATED => {
                Some(format!("    {}, # {holds}", quoted(&guess.name)))
            }
            _ => None,
        });
        match (each.collect::<Option<Vec<String>>>(), &wrapped(&guesses)[..]) {
            (Some(names), _) if key == Fact::Name(String::new()).key() => lines.extend(names),
            (Some(entries), _) => lines.extend(list(key, entries)),
            (None, [only]) => lines.push(format!("{key} = [{}]", only.trim_start().trim_end_matches(','))),
            (None, several) => lines.extend(list(key, several.to_vec())),
        }
    }
    let groups = by_key(doubts).into_iter().flat_map(|(key, guesses)| {
        [format!("    # These may belong in `{key}`.")].into_iter().chain(wrapped(&guesses))
    });
    lines.extend((!doubts.is_empty()).then(|| list(Fact::Plain.key(), groups.collect())).into_iter().flatten());
    lines
}

fn by_key<'a>(guesses: &[&'a Guess]) -> Vec<(&'static str, Vec<&'a Guess>)> {
    let mut sorted = guesses.to_vec();
    sorted.sort_by_key(|guess| &guess.fact);
    sorted.chunk_by(|a, b| a.fact.key() == b.fact.key()).map(|group| (group[0].fact.key(), group.to_vec())).collect()
}

fn list(key: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    [format!("{key} = [")].into_iter().chain(lines).chain(["]".to_owned()])
}

fn wrapped(guesses: &[&Guess]) -> Vec<String> {
    let names: Vec<String> = guesses.iter().map(|guess| format!("{},", quoted(&guess.name))).collect();
    let options = textwrap::Options::new(WIDTH).initial_indent("    ").subsequent_indent("    ").break_words(false);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::wrap(&names.join(" "), options).into_iter().map(Into::into).collect()
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
