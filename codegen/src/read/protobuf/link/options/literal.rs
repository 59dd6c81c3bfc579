//! Gives a literal the type of the field that it is for.

use super::{Interpreter, OptionMessage, Value, encode, usage};
use crate::{
    diagnostic::{Diagnostic, did_you_mean},
    model::Scalar,
    read::protobuf::{
        constant::{self, LiteralContext},
        link::{Enum, Field, Message, ValueType, lookup::Wanted},
        tree::{Constant, Key, Literal, LiteralField, LiteralKind},
    },
};

impl<'p> Interpreter<'p, '_> {
    /// One value of a field.
    pub(super) fn value(
        &self,
        literal: &Literal,
        field: Field<'p>,
        place: LiteralContext,
    ) -> Result<Value<'p>, Diagnostic> {
        let result = match field.kind() {
            ValueType::Scalar(scalar) => {
                constant::of(literal, scalar, place).map_err(|expected| format!("write {expected}"))
            }
            ValueType::Enum(enumeration) => enum_number(literal, enumeration, place).map(Constant::Integer),
            ValueType::Message(message) => return self.record(literal, message).map(Value::Message),
        };
        let message = || format!("this value does not fit `{}`", field.full_name());
        result.map(Value::Constant).map_err(|help| self.item.error_at(literal.at, message(), help))
    }

    fn record(&self, literal: &Literal, message: Message<'p>) -> Result<OptionMessage<'p>, Diagnostic> {
        let LiteralKind::Message(members) = &literal.kind else {
            let problem = format!("this value is not a `{}`", message.full_name());
            return Err(self.item.error_at(literal.at, problem, "write the message as `{ name: value }`"));
        };
        let mut record = OptionMessage::default();
        members.iter().try_for_each(|member| self.member(member, message, &mut record))?;
        if let Some(missing) = message.fields().find(|field| field.is_required() && !record.has(*field)) {
            let problem = format!("this value lacks the required field `{}`", missing.name());
            return Err(self.item.error_at(literal.at, problem, "add it"));
        }
        Ok(record)
    }

    fn member(
        &self,
        member: &LiteralField,
        message: Message<'p>,
        record: &mut OptionMessage<'p>,
    ) -> Result<(), Diagnostic> {
        let LiteralField { key, has_colon, value } = member;
        if key.name.text.contains('/') {
            return self.any(member, message, record);
        }
        if !key.enclosed && message.tree.reserved.names.iter().any(|name| name.text == key.name.text) {
            return Ok(());
        }
        let field = self.named_by_type(key, message).map_or_else(|| self.field(key, message, message.scope()), Ok)?;
        let refuse =
            |why: &str, help: &str| Err(self.item.error_at(key.name.at, format!("`{}` {why}", key.name.text), help));
        if !has_colon && field.message_type().is_none() {
            return refuse("needs a colon before its value", "add the `:`");
        }
        if !field.is_repeated() && record.has(field) {
            return refuse("is already set", "remove one of the settings");
        }
        if let Some(rival) = record.rival(field) {
            return refuse(&format!("is in one oneof with `{}`, which is set", rival.name()), "keep one of them");
        }
        let elements = match &value.kind {
            LiteralKind::List(elements) if field.is_repeated() => elements,
            LiteralKind::List(_) => return refuse("is not repeated", "give one value, with no brackets"),
            _ => std::slice::from_ref(value),
        };
        for element in elements {
            let value = self.value(element, field, LiteralContext::Message)?;
            if !encode::is_left_out(field, &value) {
                record.values(field, key.name.at).push(value);
            }
        }
        Ok(())
    }

    /// A group, or an extension of a MessageSet, may go by the name of its type.
    fn named_by_type(&self, key: &Key, message: Message<'p>) -> Option<Field<'p>> {
        let name = &key.name.text;
        if key.enclosed {
            let ty = self.visible.find(name, message.scope(), Wanted::Anything).filter(|_| message.is_message_set())?;
            let mut extensions = ty.children().filter_map(|child| child.as_field());
            return extensions
                .find(|it| it.holder().item == message.item && it.message_type().is_some_and(|it| *it == ty));
        }
        let ty = message.member(name)?.as_message()?;
        let group = message.field(&name.to_ascii_lowercase()).filter(|field| field.is_delimited());
        group.filter(|field| field.message_type().is_some_and(|it| it.item == ty.item))
    }

    /// `[type.googleapis.com/package.Message] { ... }`, which sets both fields of an `Any`.
    fn any(
        &self,
        member: &LiteralField,
        message: Message<'p>,
        record: &mut OptionMessage<'p>,
    ) -> Result<(), Diagnostic> {
        let name = &member.key.name;
        let refuse = |message: &str, help: &str| self.item.error_at(name.at, message, help);
        let is_bytes = |field: &Field<'_>| matches!(field.kind(), ValueType::Scalar(Scalar::String | Scalar::Bytes));
        let fields = message.field("type_url").filter(is_bytes).zip(message.field("value").filter(is_bytes));
        let Some((url, value)) = fields.filter(|_| message.full_name() == "google.protobuf.Any") else {
            return Err(refuse("only an `Any` takes a type's URL", "name one of the message's fields"));
        };
        if record.has(url) || record.has(value) {
            return Err(refuse("this `Any` is already set", "remove one of the settings"));
        }
        let full_name =
            ["type.googleapis.com/", "type.googleprod.com/"].iter().find_map(|it| name.text.strip_prefix(it));
        let ty =
            full_name.and_then(|name| self.visible.find(&format!(".{name}"), self.item, Wanted::Type)?.as_message());
        let help = "write `type.googleapis.com/` and the full name of a message that this file can see";
        let inner = self.record(&member.value, ty.ok_or_else(|| refuse("this URL names no message", help))?)?;
        usage::check_numbers(self.item, &inner)?;
        for (field, bytes) in [(url, name.text.clone().into_bytes()), (value, encode::record(&inner))] {
            record.values(field, name.at).push(Value::Constant(Constant::Bytes(bytes)));
        }
        Ok(())
    }
}

/// The number of an enum's value, or else a remedy.
fn enum_number(literal: &Literal, enumeration: Enum<'_>, place: LiteralContext) -> Result<i128, String> {
    let otherwise = || format!("write the name of one of the values of `{}`", enumeration.full_name());
    match &literal.kind {
        LiteralKind::Word(word) if !literal.negative => match enumeration.value(word) {
            Some(value) => Ok(value.tree.number.into()),
            None => Err(did_you_mean(word, enumeration.values().map(|value| value.name()), &otherwise())),
        },
        _ => {
            let number = constant::integer(literal, &(i32::MIN.into()..=i32::MAX.into())).ok();
            let fits = |number: &i128| !enumeration.is_closed() || enumeration.numbered(*number as i64).is_some();
            number.filter(|number| place == LiteralContext::Message && fits(number)).ok_or_else(otherwise)
        }
    }
}
