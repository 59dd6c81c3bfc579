//! A small syntax tree for TypeScript's types, expressions and statements.
//!
//! Fixed text enters through [`ts!`], whose template is a literal. A schema's text can enter only
//! as a string, a property or a comment, and the printer escapes each of those.

use indexmap::IndexSet;
use serde_json::Value;

/// A piece of TypeScript.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// Fixed text with a `#` for each hole.
    Template(&'static str, Vec<Code>),
    /// An identifier from the name pass, or a number.
    Word(String),
    /// A string literal.
    Text(String),
    /// A property's name where it is declared in a type.
    Property(String),
    /// A property's name in an object literal, where a plain `__proto__` would set the prototype.
    Key(String),
    /// `.name`, or `["name"]`.
    Access(String),
    /// Something from the support code.
    Runtime(Box<Code>),
    /// Something from another generated file.
    Imported(Import, String),
    /// Items between brackets: on one line if they fit, else one a line.
    List(Brackets, Vec<Code>),
    /// The alternatives of a union type.
    Union(Vec<Code>),
    /// Lines with no blank line between them.
    Lines(Vec<Code>),
    /// Lines between braces.
    Block(Vec<Code>),
    /// Lines with no braces, one level in, as under a `case`.
    Indented(Vec<Code>),
    /// The statement that an `if` or a `for` governs. It gets braces unless it fits on their line.
    Body(Box<Code>),
    /// A value after `=`. It moves to the next line if its start does not fit on this one.
    Hanging(Box<Code>),
    Documented(Doc, Box<Code>),
}

/// A file that is imported as a namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Import {
    /// Its path in the package, such as `src/shop/index.ts`.
    pub path: String,
    pub alias: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    Round,
    Square,
    Curly,
}

/// A doc comment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Doc {
    pub text: String,
    /// The JSON text of a default.
    pub default: Option<String>,
    pub deprecated: bool,
}

/// Fills each `#` of a literal template with a [`Code`].
macro_rules! ts {
    ($template:literal $(, $hole:expr)* $(,)?) => {
        $crate::emit::typescript::syntax::Code::Template($template, vec![$($hole.clone()),*])
    };
}

/// As [`ts!`], for code that starts with a name from the support code.
macro_rules! rt {
    ($($arguments:tt)*) => {
        $crate::emit::typescript::syntax::Code::Runtime(Box::new($crate::emit::typescript::syntax::ts!($($arguments)*)))
    };
}

pub(crate) use {rt, ts};

pub fn word(word: impl ToString) -> Code {
    Code::Word(word.to_string())
}

pub fn text(text: &str) -> Code {
    Code::Text(text.to_owned())
}

pub fn call(callee: Code, arguments: impl IntoIterator<Item = Code>) -> Code {
    Code::Template("##", vec![callee, Code::List(Brackets::Round, arguments.into_iter().collect())])
}

/// A call at the top of a module, which bundlers may drop if its result is unused.
pub fn pure(call: Code) -> Code {
    Code::Template("/* @__PURE__ */ #", vec![call])
}

pub fn array(items: impl IntoIterator<Item = Code>) -> Code {
    Code::List(Brackets::Square, items.into_iter().collect())
}

pub fn object(entries: impl IntoIterator<Item = Code>) -> Code {
    Code::List(Brackets::Curly, entries.into_iter().collect())
}

/// One `key: value` of an [`object`].
pub fn entry(key: &str, value: Code) -> Code {
    Code::Template("#: #", vec![Code::Key(key.to_owned()), value])
}

pub fn member(object: Code, property: &str) -> Code {
    Code::Template("##", vec![object, Code::Access(property.to_owned())])
}

/// A union type, flattened and with no repeats.
pub fn union(types: impl IntoIterator<Item = Code>) -> Code {
    let mut flat = IndexSet::new();
    for ty in types {
        match ty {
            Code::Union(inner) => flat.extend(inner),
            other => flat.extend([other]),
        }
    }
    let mut flat: Vec<Code> = flat.into_iter().collect();
    if flat.len() == 1 && !matches!(flat[0], Code::Documented(..)) { flat.remove(0) } else { Code::Union(flat) }
}

/// The type in a form that `[]` or `&` can follow.
pub fn operand(ty: Code) -> Code {
    if matches!(ty, Code::Union(_)) { Code::Template("(#)", vec![ty]) } else { ty }
}

/// An `if` or a `for`, given as far as its closing parenthesis, and what it governs.
pub fn govern(head: Code, mut statements: Vec<Code>) -> Code {
    let body = if statements.len() == 1 { Code::Body(Box::new(statements.remove(0))) } else { Code::Block(statements) };
    Code::Template("# #", vec![head, body])
}

/// An exported function.
pub fn function(name: Code, parameters: impl IntoIterator<Item = Code>, result: Code, body: Vec<Code>) -> Code {
    Code::Template("export function #: # #", vec![call(name, parameters), result, Code::Block(body)])
}

/// JSON as a literal. An integer past 2^53 becomes a `bigint`.
pub fn json(value: &Value) -> Code {
    match value {
        Value::String(string) => text(string),
        Value::Array(items) => array(items.iter().map(json)),
        Value::Object(members) => object(members.iter().map(|(name, value)| entry(name, json(value)))),
        Value::Number(number) if number.as_i128().is_some_and(|integer| !is_safe(integer)) => {
            word(format!("{number}n"))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => word(value),
    }
}

/// Whether a JavaScript `number` can be trusted with an integer.
pub fn is_safe(integer: i128) -> bool {
    integer.unsigned_abs() < 1 << 53
}

impl Code {
    /// Puts a doc comment above it, unless there is nothing to say.
    pub fn doc(self, text: &str, deprecated: bool) -> Code {
        self.documented(Doc { text: text.to_owned(), default: None, deprecated })
    }

    pub fn documented(self, doc: Doc) -> Code {
        let doc = Doc { text: crate::emit::prose::tidy(&doc.text), ..doc };
        let is_empty = doc.text.trim().is_empty() && doc.default.is_none() && !doc.deprecated;
        if is_empty { self } else { Code::Documented(doc, Box::new(self)) }
    }
}
