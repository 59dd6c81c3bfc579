//! Converts any generated type between its formats.
//!
//! It reads one JSON request a line, and writes one reply a line:
//!
//! ```text
//! {"type": "pod.Pod", "from": "json", "to": "proto", "data": "{\"name\":\"web\"}"}
//! {"ok": "CgN3ZWI="}
//! ```

#![allow(dead_code, reason = "which of the constructors are used depends on the schemas")]
#![recursion_limit = "16384"]

mod envelope;
mod proto;

use std::{
    io::{self, BufRead, Write},
    thread,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use rt::json::{Json, Options};
use serde_json::{Value, json};

/// A name that the driver answers to.
struct Entry {
    name: &'static str,
    input: Option<&'static str>,
    rule: Option<(&'static str, Validate)>,
    new: fn() -> Box<dyn Data>,
}

/// Checks a value against the rule of this name.
type Validate = fn(&'static str, &Value) -> Result<(), String>;

impl Entry {
    const fn new(name: &'static str, new: fn() -> Box<dyn Data>) -> Self {
        Self { name, input: None, rule: None, new }
    }

    const fn input(self, input: &'static str) -> Self {
        Self { input: Some(input), ..self }
    }

    const fn rule(self, name: &'static str, validate: Validate) -> Self {
        Self { rule: Some((name, validate)), ..self }
    }
}

/// A value of some generated type.
trait Data {
    fn json(&mut self) -> &mut dyn Json;

    /// Its binary format of this name.
    fn binary(&mut self, _format: &str) -> Option<&mut dyn Binary> {
        None
    }
}

/// A value, in one of its binary formats.
trait Binary {
    fn read(&mut self, bytes: &[u8]) -> Result<(), Failure>;

    fn write(&self) -> Vec<u8>;
}

struct JsonOnly<T>(T);

impl<T: Json> Data for JsonOnly<T> {
    fn json(&mut self) -> &mut dyn Json {
        &mut self.0
    }
}

fn json<T: Json + 'static>() -> Box<dyn Data> {
    Box::new(JsonOnly(T::blank()))
}

enum Failure {
    Refused(String),
    Unsupported(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Refused(error.to_string())
    }
}

/// The entry of this name. An input may be given by the end of its path.
fn find(name: &str, input: Option<&str>) -> Option<&'static Entry> {
    let named = || types::ENTRIES.iter().filter(|entry| entry.name == name);
    let Some(input) = input else { return named().next() };
    let ends_with = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|rest| rest.ends_with('/'));
    let is_near = |entry: &&Entry| entry.input.is_none_or(|own| ends_with(own, input) || ends_with(input, own));
    named().find(|entry| entry.input == Some(input)).or_else(|| named().find(is_near))
}

fn convert(line: &[u8]) -> Result<String, Failure> {
    let request: Value = serde_json::from_slice(line)?;
    let text = |key: &str| request[key].as_str().ok_or_else(|| Failure::Refused(format!("`{key}` must be a string")));
    let (name, from, to, data) = (text("type")?, text("from")?, text("to")?, text("data")?);
    let entry = find(name, request["input"].as_str());
    let entry = entry.ok_or_else(|| Failure::Unsupported(format!("there is no type `{name}`")))?;
    let mut value = (entry.new)();
    if let Some(format) = [from, to].into_iter().find(|format| *format != "json" && value.binary(format).is_none()) {
        return Err(Failure::Unsupported(format!("`{name}` has no format `{format}`")));
    }

    match value.binary(from) {
        Some(binary) => binary.read(&STANDARD.decode(data)?)?,
        None if request["serde"] == true => {
            let mut source = serde_json::Deserializer::from_str(data);
            rt::json::deserialize(value.json(), &mut source).and_then(|()| source.end())?;
        }
        None => Options::new().ignore_unknown(request["ignoreUnknown"] == true).read_into(value.json(), data)?,
    }
    if let Some((rule, validate)) = entry.rule.filter(|_| request["validate"] == true) {
        let json = if from == "json" { data.to_owned() } else { rt::json::to_string(value.json())? };
        validate(rule, &serde_json::from_str(&json)?).map_err(Failure::Refused)?;
    }
    match value.binary(to) {
        Some(binary) => Ok(STANDARD.encode(binary.write())),
        None if request["serde"] == true => {
            let mut text = Vec::new();
            rt::json::serialize(value.json(), &mut serde_json::Serializer::new(&mut text))?;
            Ok(String::from_utf8(text)?)
        }
        None => Ok(rt::json::to_string(value.json())?),
    }
}

fn serve() -> io::Result<()> {
    types::register();
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let reply = match convert(&line) {
            Ok(data) => json!({ "ok": data }),
            Err(Failure::Refused(why)) => json!({ "error": why }),
            Err(Failure::Unsupported(why)) => json!({ "unsupported": why }),
        };
        writeln!(out, "{reply}")?;
        out.flush()?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    // A debug build copies large structs through the stack, and the main thread's may be small.
    let server = thread::Builder::new().stack_size(64 << 20).spawn(serve)?;
    server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
