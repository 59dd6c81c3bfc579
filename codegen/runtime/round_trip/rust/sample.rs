//! Builds sample values, in both formats at once, from a type's description.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::description::{Description, bytes, describe, list, text};
use crate::wire::{self, DELIMITED, Item};

const RANDOM_SAMPLES: usize = 8;
/// Below this many records and variants, values are minimal.
const MAX_DEPTH: usize = 4;

/// One value of a type, as each format must write it.
#[derive(Default)]
pub struct Sample {
    /// Which sample it is, for a failure's message.
    pub name: String,
    /// Its JSON.
    pub json: Value,
    /// It has something that the wire has no place for.
    pub json_only: bool,
    /// It fits several variants of a union, so it may decode with unknown members.
    pub ambiguous: bool,
    /// It has a protobuf extension.
    pub extended: bool,
    /// It has JSON that is held as text, and that need not fit its schema.
    pub raw: bool,
    items: Vec<Item>,
}

impl Sample {
    /// Its protobuf encoding, if it is a message.
    pub fn bytes(&self) -> &[u8] {
        self.items.first().map_or(&[], |(_, bytes)| bytes)
    }

    /// Takes on what is true of a part of it, and returns the part's two forms.
    fn absorb(&mut self, part: Sample) -> (Value, Vec<Item>) {
        self.json_only |= part.json_only;
        self.ambiguous |= part.ambiguous;
        self.extended |= part.extended;
        self.raw |= part.raw;
        (part.json, part.items)
    }
}

/// A minimal value, a full one, one for each member, variant or constant, and some random ones.
pub fn samples(id: &str) -> Vec<Sample> {
    let description = describe(id);
    let mut fills = vec![("minimal".to_owned(), Fill::Minimal), ("full".to_owned(), Fill::Full)];
    for (index, part) in description.parts.iter().enumerate() {
        fills.push((format!("only {}", part.get("name").unwrap_or(&part["json"])), Fill::Only(index)));
    }
    fills.extend((0..RANDOM_SAMPLES).map(|number| (format!("random {number}"), Fill::Random)));
    let build = |(name, fill): (String, Fill)| {
        let plan = Plan { fill, seed: hash(hash(0x811c_9dc5, id), &name), depth: 0, nonzero: false };
        Sample { name, ..named(description, plan) }
    };
    fills.into_iter().map(build).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Minimal,
    Full,
    Only(usize),
    Random,
}

/// How to build one part of a sample. Its seed comes from the names on the way to it.
#[derive(Clone, Copy)]
struct Plan {
    fill: Fill,
    seed: u32,
    depth: usize,
    nonzero: bool,
}

impl Plan {
    fn roll(self, name: &str, sides: usize) -> usize {
        (hash(self.seed, name) >> 8) as usize % sides
    }

    fn step(self, name: &str) -> Self {
        Self { seed: hash(self.seed, name), nonzero: false, ..self }
    }

    fn down(self, name: &str) -> Self {
        let fill = if self.fill == Fill::Minimal || self.depth >= MAX_DEPTH { Fill::Minimal } else { Fill::Random };
        Self { fill, depth: self.depth + 1, ..self.step(name) }
    }

    /// Which of `count` alternatives to take.
    fn pick(self, count: usize, minimal: usize) -> usize {
        match self.fill {
            Fill::Minimal => minimal,
            Fill::Only(index) => index,
            Fill::Full | Fill::Random => self.roll("pick", count),
        }
    }

    /// How many items a list or map has. What the sample is about is never empty.
    fn length(self) -> usize {
        let least = usize::from(self.nonzero || (self.depth == 1 && self.fill != Fill::Minimal));
        if self.fill == Fill::Minimal { least } else { self.roll("length", 3).max(least) }
    }
}

/// FNV-1a, with the high bits folded down.
fn hash(seed: u32, name: &str) -> u32 {
    let hash = name.bytes().fold(seed, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d)
}

fn build(ty: &Value, plan: Plan) -> Sample {
    if let Some(id) = ty.as_str() {
        return named(describe(id), plan);
    }
    if let [key, value] = list(&ty["map"]) {
        return map(&describe(text(key)).parts, value, plan);
    }
    if let [constant, inner] = list(&ty["either"]) {
        let takes_inner = plan.fill != Fill::Minimal && plan.roll("either", 4) > 0;
        return build(if takes_inner { inner } else { constant }, plan.step("either"));
    }
    let mut sample = Sample::default();
    let items = (0..plan.length()).map(|index| sample.absorb(build(&ty["list"], plan.step(&index.to_string()))));
    let (json, items): (Vec<Value>, Vec<Vec<Item>>) = items.unzip();
    Sample { json: json.into(), items: items.concat(), ..sample }
}

fn named(description: &Description, plan: Plan) -> Sample {
    match text(&description.head["kind"]) {
        "values" => {
            let usable = description.parts.iter().filter(|part| !(plan.nonzero && part["zero"] == true));
            let usable: Vec<&Value> = usable.collect();
            value(usable.get(plan.pick(usable.len().max(1), 0)).unwrap_or(&&description.parts[0]))
        }
        "choice" => choice(description, plan),
        _ => record(description, plan),
    }
}

fn value(part: &Value) -> Sample {
    let item = part["wire"][0].as_u64().map(|wire_type| (wire_type, bytes(&part["wire"][1])));
    Sample {
        json: part["json"].clone(),
        raw: part["raw"] == true,
        items: item.into_iter().collect(),
        ..Sample::default()
    }
}

/// `keys` are in the order in which entries are written.
fn map(keys: &[Value], ty: &Value, plan: Plan) -> Sample {
    let (mut sample, mut members, mut items) = (Sample::default(), Map::new(), Vec::new());
    let mut chosen: Vec<usize> = (0..plan.length()).map(|index| plan.roll(&index.to_string(), keys.len())).collect();
    chosen.sort_unstable();
    chosen.dedup();
    for key in chosen.into_iter().map(|index| value(&keys[index])) {
        let name = key.json.as_str().map_or_else(|| key.json.to_string(), str::to_owned);
        let (json, values) = sample.absorb(build(ty, plan.step(&name)));
        let entry = [wire::member(&Value::Null, 1, &key.items), wire::member(&Value::Null, 2, &values)];
        items.push((DELIMITED, entry.concat()));
        members.insert(name, json);
    }
    Sample { json: members.into(), items, ..sample }
}

fn choice(Description { head, parts }: &Description, plan: Plan) -> Sample {
    let minimal = parts.iter().position(|part| part["minimal"] == true).unwrap_or_default();
    let part = &parts[plan.pick(parts.len(), minimal)];
    let mut sample = build(&part["of"], Plan { nonzero: plan.nonzero, ..plan.down(text(&part["name"])) });
    sample.ambiguous |= part["ambiguous"] == true;
    let (tag, tags) = (text(&head["tag"]), list(&part["tags"]));
    if let (Some(members), Some(first)) = (sample.json.as_object_mut(), tags.first())
        && !members.get(tag).is_some_and(|value| tags.contains(value))
    {
        members.insert(tag.to_owned(), first.clone());
    }
    sample
}

/// The parts of a record that a sample sets.
fn members(Description { head, parts }: &Description, plan: Plan) -> Vec<bool> {
    if head["kind"] == "tuple" {
        let length = match plan.fill {
            Fill::Minimal => 0,
            Fill::Full => parts.len(),
            Fill::Only(index) => index + 1,
            Fill::Random => plan.roll("length", parts.len() + 1),
        };
        return parts.iter().enumerate().map(|(index, part)| index < length || part["required"] == true).collect();
    }
    // Half of the members at the top, and about two in each record below it.
    let odds = if plan.depth == 0 { 2 } else { (parts.len() / 2).max(2) };
    let mut oneofs = Vec::new();
    let is_set = |(index, part): (usize, &'_ Value)| {
        let wanted = match plan.fill {
            Fill::Minimal => false,
            Fill::Full => true,
            Fill::Only(only) => index == only,
            Fill::Random => plan.roll(text(&part["name"]), odds) == 0,
        };
        let is_set = part["required"] == true || (wanted && !part["of"].is_null() && !oneofs.contains(&part["oneof"]));
        oneofs.extend(part.get("oneof").filter(|_| is_set).cloned());
        is_set
    };
    parts.iter().enumerate().map(is_set).collect()
}

fn record(description: &Description, plan: Plan) -> Sample {
    let (mut sample, mut entries) = (Sample::default(), Vec::new());
    // The bytes of the message and of those embedded in it, by the numbers that lead to them.
    let mut messages: BTreeMap<Vec<u64>, Vec<u8>> = BTreeMap::new();
    for (part, is_set) in description.parts.iter().zip(members(description, plan)) {
        let (name, number) = (text(&part["name"]), part["number"].as_u64());
        let within: Vec<u64> = list(&part["within"]).iter().filter_map(Value::as_u64).collect();
        let mut items = Vec::new();
        if part["of"].is_null() {
            let path = within.iter().copied().chain(number).collect::<Vec<u64>>();
            items.push((DELIMITED, messages.remove(&path).unwrap_or_default()));
        } else if is_set && part["null"] == true && plan.fill == Fill::Random && plan.step(name).roll("null", 8) == 0 {
            sample.json_only = true;
            entries.push((name.to_owned(), Value::Null));
        } else if is_set {
            let json;
            (json, items) =
                sample.absorb(build(&part["of"], Plan { nonzero: part["nonzero"] == true, ..plan.down(name) }));
            sample.json_only |= number.is_none();
            sample.extended |= part["extension"] == true;
            entries.extend((part["beside"] != true).then(|| (name.to_owned(), json)));
        }
        messages
            .entry(within)
            .or_default()
            .extend(number.map_or_else(Vec::new, |number| wire::member(part, number, &items)));
    }
    let json = match text(&description.head["kind"]) {
        "tuple" => entries.into_iter().map(|(_, json)| json).collect(),
        "bare" => entries.pop().map(|(_, json)| json).unwrap_or_default(),
        _ => entries.into_iter().collect(),
    };
    Sample { json, items: vec![(DELIMITED, messages.remove(&Vec::new()).unwrap_or_default())], ..sample }
}
