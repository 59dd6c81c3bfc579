//! The environment that rules are evaluated in.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use ::cel::{
    Context, DeclarationError, Env, ExecutionError, FunctionContext, Program, Value,
    common::{
        types::{DYN_TYPE, LIST_TYPE},
        value::CowVal,
    },
    extensions,
    objects::{Opaque, OptionalValue},
};

use super::{super::url::Url, collections, network, text, versions};
use crate::kubernetes::Amount;

/// A function's value, or why it has none.
pub(super) type Outcome = Result<Value, String>;

/// A group of functions. It is given one's name, then its receiver if it has one, then its arguments.
type Group = fn(&str, &[Value]) -> Outcome;

const GROUPS: [(&[&str], Group); 4] = [
    (collections::NAMES, collections::call),
    (network::NAMES, network::call),
    (text::NAMES, text::call),
    (versions::NAMES, versions::call),
];

pub(super) const NO_OVERLOAD: &str = "no such overload";

/// A value of one of the types that Kubernetes adds to CEL.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Object {
    Ip(IpAddr),
    Cidr(IpAddr, u32),
    Url(Url),
    Quantity(Measure),
    /// Without its build metadata, which no function sees.
    Semver(semver::Version),
    Format(String),
}

/// A quantity, and whether Go holds it as an integer. It does not hold `1000m` as one.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Measure {
    pub(super) amount: Amount,
    pub(super) is_integer: bool,
}

impl PartialEq for Measure {
    fn eq(&self, other: &Self) -> bool {
        self.amount == other.amount
    }
}

impl Opaque for Object {
    fn runtime_type_name(&self) -> &str {
        match self {
            Self::Ip(_) => "net.IP",
            Self::Cidr(..) => "net.CIDR",
            Self::Url(_) => "kubernetes.URL",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
        }
    }
}

impl Object {
    pub(super) fn of(value: &Value) -> Option<&Self> {
        if let Value::Opaque(opaque) = value { opaque.downcast_ref() } else { None }
    }

    pub(super) fn into_value(self) -> Value {
        Value::Opaque(Arc::new(self))
    }
}

pub(super) fn optional(value: Option<Value>) -> Value {
    Value::Opaque(Arc::new(value.map_or_else(OptionalValue::none, OptionalValue::of)))
}

pub(super) fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    Value::List(Arc::new(items.into_iter().map(Into::into).collect()))
}

struct Library {
    env: Arc<Env>,
    context: Context<'static, 'static>,
    programs: Mutex<HashMap<String, Arc<Program>>>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new().expect("no function is declared twice"));

impl Library {
    fn new() -> Result<Self, DeclarationError> {
        let mut env = Env::stdlib();
        env.add_extension(extensions::strings)?;
        env.add_extension(extensions::lists)?;
        // These share their names with the crate's own functions, so they must be overloads.
        env.add_member_overload("indexOf", "list_index_of", LIST_TYPE, vec![DYN_TYPE], |arguments| {
            overload(collections::call, "indexOf", &arguments)
        })?;
        env.add_member_overload("lastIndexOf", "list_last_index_of", LIST_TYPE, vec![DYN_TYPE], |arguments| {
            overload(collections::call, "lastIndexOf", &arguments)
        })?;
        env.add_overload("string", "address_to_string", vec![DYN_TYPE], |arguments| {
            overload(network::call, "string", &arguments)
        })?;

        let env = Arc::new(env);
        let mut context = Context::with_env(env.clone());
        for (names, group) in GROUPS {
            for name in names {
                context.add_function(name, move |call: &FunctionContext<'_, '_>| {
                    apply(group, name, call.this.iter().chain(&call.args))
                })?;
            }
        }
        context.add_variable_from_value("oldSelf", optional(None));
        Ok(Self { env, context, programs: Mutex::default() })
    }

    fn program(&self, text: &str) -> Result<Arc<Program>, String> {
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(program) = programs.get(text) {
            return Ok(program.clone());
        }
        let program = Arc::new(self.env.compile(text).map_err(|error| error.to_string())?);
        programs.insert(text.to_owned(), program.clone());
        Ok(program)
    }
}

fn apply<'a, 'b: 'a, 'v: 'b>(
    group: Group,
    name: &str,
    arguments: impl Iterator<Item = &'a CowVal<'b, 'v>>,
) -> Result<Value, ExecutionError> {
    let arguments: Vec<Value> = arguments.map(|each| Value::try_from(each.as_ref())).collect::<Result<_, _>>()?;
    group(name, &arguments).map_err(|error| ExecutionError::function_error(name, error))
}

fn overload<'b, 'v>(group: Group, name: &str, arguments: &[CowVal<'b, 'v>]) -> Result<CowVal<'b, 'v>, ExecutionError> {
    Ok(CowVal::Owned(apply(group, name, arguments.iter())?.try_into()?))
}

/// The library, with a value for `self`.
pub(super) struct Scope(Context<'static, 'static>);

impl Scope {
    pub(super) fn new(value: Value) -> Self {
        let mut context = LIBRARY.context.new_inner_scope();
        context.add_variable_from_value("self", value);
        Self(context)
    }

    pub(super) fn evaluate(&self, program: &str) -> Outcome {
        LIBRARY.program(program)?.execute(&self.0).map_err(|error| error.to_string())
    }
}
