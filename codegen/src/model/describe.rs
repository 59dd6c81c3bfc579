//! Types in a few words, for messages.

use super::{Kind, Model, Scalar, Shape, Type, TypeId};

impl Model {
    /// A type by its name, if a schema gives it one.
    pub fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Named(id) if self.types[id].naming.depth == 0 || self.types[id].proto_name.is_some() => {
                format!("`{id}`")
            }
            _ => self.describe_contents(ty),
        }
    }

    /// As [`Self::describe`], but says what a name stands for.
    pub fn describe_contents(&self, ty: &Type) -> String {
        match self.resolve(ty) {
            Type::Any => "any value".to_owned(),
            Type::Null => "null".to_owned(),
            Type::List(inner) => format!("a list of {}", self.element(inner)),
            Type::Map(_, inner) => format!("a map of {}", self.element(inner)),
            Type::Nullable(inner) => format!("{} or null", self.element(inner)),
            Type::Loose(inner) => self.element(inner),
            Type::Scalar(Scalar::Double) => "a floating-point number".to_owned(),
            Type::Scalar(Scalar::RawJson) => "JSON held as text".to_owned(),
            Type::Scalar(Scalar::NumberText) => "a number held as text".to_owned(),
            Type::Scalar(scalar) => format!("`{scalar:?}`").to_lowercase(),
            Type::Named(id) => match &self.types[id].kind {
                Kind::Alias(_) => format!("`{id}`"),
                kind => self.describe_kind(id, kind),
            },
        }
    }

    /// As [`Self::describe_contents`], for a definition of `id` that need not be in the model.
    pub fn describe_kind(&self, id: &TypeId, kind: &Kind) -> String {
        match kind {
            Kind::Record(record) => match (record.shape, &record.fields[..]) {
                (Shape::Bare, [field]) => format!("a message that holds {}", self.element(&field.ty)),
                _ if record.proto.is_some() => "a message".to_owned(),
                (Shape::Tuple, _) => "a tuple".to_owned(),
                _ => "an object".to_owned(),
            },
            Kind::Enum(values) => {
                let names: Vec<String> = values.values.iter().map(|value| format!("`{}`", value.name)).collect();
                format!("one of {}", names.join(", "))
            }
            Kind::Union(_) => "one of several types".to_owned(),
            Kind::Alias(alias) => self.describe_contents(&alias.ty),
            Kind::Builtin(_) => format!("`{id}`"),
        }
    }

    /// An alias is given by its name, since it may contain itself.
    fn element(&self, ty: &Type) -> String {
        match ty {
            Type::Named(id) if matches!(self.types[id].kind, Kind::Alias(_)) => format!("`{id}`"),
            _ => self.describe(ty),
        }
    }
}
