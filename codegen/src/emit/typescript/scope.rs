//! How a file refers to the model's types, and to the functions that go with them.

use super::syntax::{Code, Import, rt, word};
use crate::{
    model::{Builtin, Formats, Kind, Scalar, Type, TypeId},
    plan::{Module, Plan, Planned},
};

/// The variables of generated code, which would hide a module that is imported under their name.
const LOCALS: [&str; 15] = [
    "bytes", "earlier", "fields", "item", "json", "key", "options", "reader", "text", "types", "value", "writer",
    "protocol", "choice", "into",
];

/// The file that is being written.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub plan: &'a Plan,
    /// Its module's id, unless it is outside all of them.
    pub module: Option<&'a str>,
}

/// A module's file in the package.
pub fn module_path(module: &Module) -> String {
    let path = if module.path.is_empty() { "index".to_owned() } else { module.path.join("/") };
    format!("src/{}/{path}.ts", module.library)
}

/// The name of something that is declared beside a type, such as `parse` and `Pod`.
pub fn prefixed(prefix: &str, def: Planned<'_>) -> Code {
    Code::Word([prefix, def.ident].concat())
}

/// What the support code has for a builtin: its type, or with a prefix its codec or a function.
pub fn builtin(prefix: &str, builtin: Builtin) -> Code {
    let name = match builtin {
        Builtin::Wrapper(Scalar::Uint32) => "UInt32Value".to_owned(),
        Builtin::Wrapper(Scalar::Uint64) => "UInt64Value".to_owned(),
        Builtin::Wrapper(scalar) => format!("{scalar:?}Value"),
        other => format!("{other:?}"),
    };
    rt!("#", word(format!("{prefix}{name}")))
}

/// Whether a type has `read`, `write`, `decode` and `encode` functions. A builtin has them even if no proto declares it.
pub fn is_message(def: Planned<'_>) -> bool {
    let is_builtin = matches!(def.kind, Kind::Builtin(builtin) if builtin.is_message());
    def.typescript.mapped.is_none() && (is_builtin || def.formats() >= Formats::Protobuf)
}

/// Whether a type has `wrap` and `unwrap` functions.
pub fn has_envelope(def: Planned<'_>) -> bool {
    def.typescript.mapped.is_none() && def.formats() == Formats::Envelope
}

impl<'a> Scope<'a> {
    /// A type by its name, or with a prefix something that is declared beside it.
    pub fn item(self, prefix: &str, id: &TypeId) -> Code {
        self.beside(id, [prefix, self.plan.get(id).ident].concat())
    }

    /// A name that is declared in a type's module.
    pub fn beside(self, id: &TypeId, name: String) -> Code {
        let def = self.plan.get(id);
        if self.module == Some(def.module) {
            return Code::Word(name);
        }
        let module = &self.plan.layout.modules[def.module];
        let is_hidden = LOCALS.contains(&module.alias.as_str());
        let alias = if is_hidden { format!("{}$", module.alias) } else { module.alias.clone() };
        Code::Imported(Import { path: module_path(module), alias }, name)
    }

    /// The definition behind a name and any aliases, unless the config maps it to a type of the user's.
    pub fn definition(self, mut ty: &'a Type) -> Option<Planned<'a>> {
        while let Type::Named(id) = ty {
            let def = self.plan.get(id);
            match def.kind {
                _ if def.typescript.mapped.is_some() => break,
                Kind::Alias(alias) if !alias.recursive => ty = &alias.ty,
                _ => return Some(def),
            }
        }
        None
    }
}
