//! Turns the options that a text sets into the encoded message that a descriptor holds.

mod encode;
mod literal;
mod usage;

use std::collections::BTreeMap;

pub use self::encode::retained;
use super::{
    Field, Item, Message,
    lookup::{Visible, Wanted},
    pool::{ROOT, STANDARD_ROOT},
};
use crate::{
    diagnostic::{Diagnostic, did_you_mean},
    read::protobuf::{
        constant::LiteralContext,
        tree::{Constant, Key, Setting},
    },
};

/// The standard options come first, since they and the features decide how custom ones are encoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Standard,
    Custom,
}

/// The value of a message: the fields that are set, by number.
#[derive(Default)]
struct OptionMessage<'p>(BTreeMap<i64, SetField<'p>>);

struct SetField<'p> {
    field: Field<'p>,
    /// Where it was first set.
    at: usize,
    values: Vec<Value<'p>>,
}

enum Value<'p> {
    /// An enum's value is its number.
    Constant(Constant),
    Message(OptionMessage<'p>),
}

/// Interprets the options of one item.
struct Interpreter<'p, 'v> {
    item: Item<'p>,
    visible: &'v Visible,
}

/// The encoding of an item's written options of one stage, if it has any.
pub fn interpret(item: Item<'_>, stage: Stage, visible: &Visible) -> Result<Option<Vec<u8>>, Diagnostic> {
    let written = item.decl().head().into_iter().flat_map(|head| &head.options.written);
    let mut settings = written.filter(|setting| setting.path[0].enclosed == (stage == Stage::Custom)).peekable();
    let Some(message) = settings.peek().and_then(|_| item.options_type()) else { return Ok(None) };
    let (interpreter, mut record) = (Interpreter { item, visible }, OptionMessage::default());
    settings.try_for_each(|setting| interpreter.apply(setting, message, &mut record))?;
    usage::check_numbers(item, &record)?;
    usage::check(item, &record)?;
    Ok(Some(encode::record(&record)))
}

impl<'p> Item<'p> {
    /// The message whose fields and extensions are its options.
    pub(super) fn options_type(self) -> Option<Message<'p>> {
        let name = self.decl().terms().1;
        // A file's own copy of descriptor.proto can be used only once its names are resolved.
        let is_usable = |message: &Item<'_>| {
            message.top() == self.top() || self.pool.files.binary_search(&message.top().id).is_ok()
        };
        self.pool.google(ROOT, name).filter(is_usable).or_else(|| self.pool.google(STANDARD_ROOT, name))?.as_message()
    }

    /// Where one of its standard options is set, or else where its name is.
    pub(super) fn option_at(self, name: &str) -> usize {
        let setting = self.decl().head().and_then(|head| head.options.standard(name));
        setting.map_or(self.name_at(), |setting| setting.path[0].name.at)
    }
}

impl<'p> Interpreter<'p, '_> {
    fn apply(
        &self,
        setting: &Setting,
        mut message: Message<'p>,
        mut record: &mut OptionMessage<'p>,
    ) -> Result<(), Diagnostic> {
        for (index, key) in setting.path.iter().enumerate() {
            let (field, at) = (self.field(key, message, self.item.scope())?, key.name.at);
            let refuse =
                |why: &str, help: &str| Err(self.item.error_at(at, format!("`{}` {why}", key.name.text), help));
            if index == 0 && key.name.text == "uninterpreted_option" {
                return refuse("may not be set", "set the option itself");
            }
            if setting.starts_with("features") && field.top() == self.item.top() {
                return refuse("is a feature that this file defines", "define it in another file, and import that");
            }
            let values = record.values(field, at);
            if index + 1 == setting.path.len() {
                if !values.is_empty() && !field.is_repeated() {
                    return refuse("is already set", "remove one of the settings");
                }
                values.push(self.value(&setting.value, field, LiteralContext::Option)?);
                break;
            }
            if field.is_repeated() && field.message_type().is_some() {
                return refuse("is repeated, so it cannot be set in parts", "give each element whole: `= { ... }`");
            }
            if values.is_empty() {
                values.push(Value::Message(OptionMessage::default()));
            }
            match (field.message_type(), values.last_mut()) {
                (Some(inner_type), Some(Value::Message(inner))) => (message, record) = (inner_type, inner),
                _ => return refuse("is not a message, so it has no fields", "set it with `=` directly"),
            }
        }
        Ok(())
    }

    /// The field of a message that a key names. An extension's name is looked up from `scope`.
    fn field(&self, key: &Key, message: Message<'p>, scope: Item<'p>) -> Result<Field<'p>, Diagnostic> {
        let name = &key.name;
        let found = match key.enclosed {
            true => self.visible.resolve(name, self.item, scope, Wanted::Anything)?.as_field(),
            false => message.field(&name.text),
        };
        found.filter(|field| field.holder().item == message.item).ok_or_else(|| {
            let (noun, help) = match key.enclosed {
                true => ("extension", "name an extension of that message".to_owned()),
                false => {
                    let otherwise = "correct the name; a custom option's goes in parentheses";
                    ("field", did_you_mean(&name.text, message.fields().map(|field| field.name()), otherwise))
                }
            };
            self.item.error_at(name.at, format!("`{}` has no {noun} `{}`", message.full_name(), name.text), help)
        })
    }
}

impl<'p> OptionMessage<'p> {
    /// The values of a field that is about to be set. Any other field of its oneof is cleared.
    fn values(&mut self, field: Field<'p>, at: usize) -> &mut Vec<Value<'p>> {
        if let Some(rival) = self.rival(field) {
            self.0.remove(&rival.tree.number);
        }
        &mut self.0.entry(field.tree.number).or_insert_with(|| SetField { field, at, values: Vec::new() }).values
    }

    /// The other field of the same oneof that is set.
    fn rival(&self, field: Field<'p>) -> Option<Field<'p>> {
        let oneof = field.oneof()?;
        self.0.values().map(|slot| slot.field).find(|other| other.item != field.item && other.oneof() == Some(oneof))
    }

    fn has(&self, field: Field<'p>) -> bool {
        self.0.get(&field.tree.number).is_some_and(|slot| !slot.values.is_empty())
    }
}
