//! JSON round trips.

use std::{error::Error, fmt::Debug, mem::discriminant};

use rt::json::Json;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::sample::{Sample, samples};

/// What went wrong with a sample, if anything did.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Checks that each sample of a type is read into fields, and written back as it was.
pub fn json<T: Json + DeserializeOwned>(id: &str) {
    each_sample(id, &|sample| check(sample, &serde_json::from_str::<T>(&sample.json.to_string())?));
}

fn check(sample: &Sample, value: &dyn Json) -> Outcome {
    if !sample.ambiguous && rt::json::has_unknown_members(value) {
        return Err("a member was kept as unknown, not read into its field".into());
    }
    same_json("JSON to JSON", &sample.json, &write(value)?)
}

/// Checks that a union's variant, built in code, is read back as the same variant.
pub fn built<T: Json + DeserializeOwned + Debug>(value: &T) {
    let text = rt::json::to_string(value).unwrap_or_else(|error| panic!("{value:?} cannot be written: {error}"));
    let read: T = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{value:?} gave {text}: {error}"));
    assert!(discriminant(value) == discriminant(&read), "{value:?} gave {text}, which was read as {read:?}");
}

/// Runs a check on each sample of a type, and panics at the first that fails.
pub fn each_sample(id: &str, check: &(dyn Fn(&Sample) -> Outcome + Sync)) {
    // In a debug build, derived serde impls of large structs need more than a test thread's stack.
    const STACK: usize = 256 << 20;
    let run = || {
        for sample in samples(id) {
            if let Err(error) = check(&sample) {
                panic!("{id}, sample `{}`: {error}\nsample: {}", sample.name, sample.json);
            }
        }
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run);
        thread.expect("a thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    });
}

/// A value's JSON.
pub fn write(value: &dyn Json) -> Outcome<Value> {
    Ok(serde_json::from_str(&rt::json::to_string(value)?)?)
}

/// Fails unless two JSON values are equal, however their numbers are spelled.
pub fn same_json(step: &str, want: &Value, got: &Value) -> Outcome {
    if equal(want, got) { Ok(()) } else { Err(format!("{step}\n  want: {want}\n   got: {got}").into()) }
}

fn equal(want: &Value, got: &Value) -> bool {
    match (want, got) {
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(want, got)| equal(want, got))
        }
        (Value::Object(want), Value::Object(got)) => {
            let kept = |(name, want): (&String, &Value)| got.get(name).is_some_and(|got| equal(want, got));
            want.len() == got.len() && want.iter().all(kept)
        }
        (Value::Number(want), Value::Number(got)) if want.is_f64() || got.is_f64() => {
            // A double equals a whole number only if it has every digit of it.
            let whole = |number: &serde_json::Number| number.as_i128().or(number.as_f64().map(|each| each as i128));
            want.as_f64() == got.as_f64() && whole(want) == whole(got)
        }
        _ => want == got,
    }
}
