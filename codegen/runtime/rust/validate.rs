//! Exact JSON Schema validation, which decoding leaves out: bounds, patterns, `oneOf` and the rest.

mod explain;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use jsonschema::{Draft, Registry, ValidationOptions, Validator};
use serde::Serialize;
use serde_json::{Value, json};

use self::explain::Explainer;

/// The name under which the validator knows a crate's schemas.
const URI: &str = "urn:schemas";

/// A type whose values can be checked against its JSON Schema.
pub trait Validate: Serialize {
    /// Its schema. A type that only protobuf describes has none, and so nothing to violate.
    const SCHEMA: Option<Schema> = None;

    /// Checks this value, as it is written in JSON.
    fn validate(&self) -> Result<(), Violations> {
        Self::SCHEMA.map_or(Ok(()), |schema| schema.validate(self))
    }

    /// Checks a JSON value, whether or not it decodes as this type.
    fn validate_json(json: &Value) -> Result<(), Violations> {
        Self::SCHEMA.map_or(Ok(()), |schema| schema.validate_json(json))
    }
}

/// One way in which a value breaks its schema.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Violation {
    /// A JSON Pointer to the part of the value that is wrong. Empty for the whole value.
    pub path: String,
    /// What is wrong with it.
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => formatter.write_str(&self.message),
            path => write!(formatter, "{path}: {}", self.message),
        }
    }
}

/// Every way in which a value breaks its schema, in the order of their paths. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violations(Vec<Violation>);

impl Violations {
    fn whole(message: impl fmt::Display) -> Self {
        Self(vec![Violation { path: String::new(), message: message.to_string() }])
    }
}

impl std::ops::Deref for Violations {
    type Target = [Violation];

    fn deref(&self) -> &[Violation] {
        &self.0
    }
}

impl IntoIterator for Violations {
    type Item = Violation;
    type IntoIter = std::vec::IntoIter<Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Violations {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.iter().map(Violation::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Violations {}

/// Checks a value against the plain JSON Schema of this name.
pub(crate) type Check<'a> = dyn Fn(&str, &Value) -> Vec<Violation> + 'a;

/// Gives every violation in a value, from all the schemas and the name of its own.
type Verdict = fn(&Value, &str, &Value, &Check<'_>) -> Vec<Violation>;

/// A crate's schemas. Each is compiled when it is first used.
#[derive(Debug)]
pub struct Schemas {
    text: &'static str,
    registry: OnceLock<Result<Registry<'static>, String>>,
    validators: Mutex<BTreeMap<String, Arc<Validator>>>,
    explainer: OnceLock<Explainer>,
    verdict: Option<Verdict>,
    /// `text`, parsed for the verdict.
    document: OnceLock<Value>,
}

impl Schemas {
    /// `text` is a draft 2020-12 document that holds the schemas under `$defs`.
    #[doc(hidden)]
    pub const fn new(text: &'static str) -> Self {
        Self::with_verdict(text, None)
    }

    /// For schemas that a CustomResourceDefinition gave, which need more than plain JSON Schema.
    #[doc(hidden)]
    pub const fn with_verdict(text: &'static str, verdict: Option<Verdict>) -> Self {
        Self {
            text,
            registry: OnceLock::new(),
            validators: Mutex::new(BTreeMap::new()),
            explainer: OnceLock::new(),
            verdict,
            document: OnceLock::new(),
        }
    }

    /// The schema of this name. If there is none, using it gives a violation that says so.
    pub const fn get(&'static self, name: &'static str) -> Schema {
        Schema { schemas: self, name }
    }

    fn parse(&self) -> Value {
        serde_json::from_str(self.text).unwrap_or_default()
    }

    fn check(&self, name: &str, json: &Value) -> Vec<Violation> {
        match self.validator(name) {
            Ok(validator) if validator.is_valid(json) => return Vec::new(),
            Ok(_) => {}
            Err(error) => return Violations::whole(format!("the schema `{name}` cannot be used: {error}")).0,
        }
        let violations = self.explainer.get_or_init(|| Explainer::new(self.parse())).violations(name, json);
        if violations.is_empty() { Violations::whole("the value does not fit its schema").0 } else { violations }
    }

    fn validator(&self, name: &str) -> Result<Arc<Validator>, String> {
        let mut validators = self.validators.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(validator) = validators.get(name) {
            return Ok(validator.clone());
        }
        let registry = self.registry.get_or_init(|| register(self.text).map_err(|error| error.to_string()));
        let built =
            options().with_registry(registry.as_ref()?).build(&json!({ "$ref": format!("{URI}#/$defs/{name}") }));
        let validator = Arc::new(built.map_err(|error| error.to_string())?);
        validators.insert(name.to_owned(), validator.clone());
        Ok(validator)
    }
}

fn options<'a>() -> ValidationOptions<'a> {
    jsonschema::options().offline().with_draft(Draft::Draft202012).should_validate_formats(true)
}

fn register(text: &str) -> Result<Registry<'static>, Box<dyn std::error::Error>> {
    let document = Draft::Draft202012.create_resource(serde_json::from_str(text)?);
    Ok(Registry::new().add(URI, document)?.prepare()?)
}

/// One of a crate's [`Schemas`].
#[derive(Clone, Copy)]
pub struct Schema {
    schemas: &'static Schemas,
    name: &'static str,
}

impl Schema {
    /// Checks a value, as it is written in JSON.
    pub fn validate<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Violations> {
        self.validate_json(&serde_json::to_value(value).map_err(Violations::whole)?)
    }

    /// Checks a JSON value.
    pub fn validate_json(self, json: &Value) -> Result<(), Violations> {
        let Self { schemas, name } = self;
        let check = |name: &str, json: &Value| schemas.check(name, json);
        let mut violations = match schemas.verdict {
            Some(verdict) => verdict(&schemas.document.get_or_init(|| schemas.parse())["$defs"], name, json, &check),
            None => check(name, json),
        };
        if violations.is_empty() {
            return Ok(());
        }
        violations.sort();
        violations.dedup();
        Err(Violations(violations))
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Schema").field(&self.name).finish()
    }
}
