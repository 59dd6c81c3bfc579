//! A message's `write` function.

use std::collections::HashMap;

use super::{Count, Element, WireField, method, place_of};
use crate::{
    emit::typescript::{
        constants::oneof_name,
        literal::zero,
        scope::{Scope, prefixed},
        syntax::{Code, array, call, function, govern, member, rt, text, ts, word},
        types::{Int64, shadows_prototype},
    },
    model::{Field, ProtoField, Record, Scalar, Shape, Slot, WirePresence},
    plan::{
        Planned,
        typescript::{is_optional, keeps_unknown_fields, property},
    },
};

pub fn message(scope: Scope, def: Planned<'_>, record: &Record) -> Code {
    let (mut body, is_choice) = (Vec::new(), record.shape == Shape::Choice);
    if is_choice {
        body.push(ts!("const value = #(choice);", prefixed("split", def)));
    } else if record.shape == Shape::Object {
        body.extend(shadows_prototype(record).then(|| ts!("value = #;", rt!("withoutPrototype(value)"))));
        let check = |oneof| ts!("#;", rt!("checkOneof(writer, value, #)", oneof_name(def, oneof)));
        body.extend(record.oneofs.iter().map(check));
    }
    let slots = record.slots();
    let gathered = gathered(record, &slots);
    if !gathered.is_empty() {
        let names = array(gathered.iter().map(|field| text(&property(field))));
        body.push(ts!("const fields = #;", call(rt!("gather"), [ts!("value"), names])));
    }
    let positions = gathered.iter().enumerate().map(|(position, field)| (field.name.as_str(), position)).collect();
    WriteBody { scope, record, positions: &positions }.slots(&slots, &mut body);
    let unknown = if record.shape == Shape::Bare { rt!("unknownFields(value)") } else { ts!("value.$unknown?.fields") };
    body.extend(keeps_unknown_fields(record).then(|| ts!("writer.unknown(#);", unknown)));

    let value = ts!("#: #", word(if is_choice { "choice" } else { "value" }), prefixed("", def));
    let parameters = [ts!("writer: #", rt!("Writer")), value];
    function(prefixed("write", def), parameters, ts!("void"), body)
}

/// With fewer optional fields than this, asking for each is as quick as the support code's `gather`.
const MANY_OPTIONAL_FIELDS: usize = 12;

/// The fields whose values `gather` fetches, in their order on the wire. For most messages there are none.
fn gathered<'a>(record: &Record, slots: &[Slot<'a>]) -> Vec<&'a Field> {
    fn collect<'a>(slots: &[Slot<'a>], fields: &mut Vec<&'a Field>) {
        for slot in slots {
            match slot {
                Slot::Field(field, _) => fields.push(field),
                Slot::Embedded(_, inner) => collect(inner, fields),
            }
        }
    }
    let mut fields = Vec::new();
    collect(slots, &mut fields);
    let optional = fields.iter().filter(|field| is_optional(record, field)).count();
    if record.shape == Shape::Object && optional >= MANY_OPTIONAL_FIELDS { fields } else { Vec::new() }
}

/// Builds the statements that write a message's fields.
#[derive(Clone, Copy)]
struct WriteBody<'a> {
    scope: Scope<'a>,
    record: &'a Record,
    /// Where each gathered field is in the variable `fields`, by its name.
    positions: &'a HashMap<&'a str, usize>,
}

impl<'a> WriteBody<'a> {
    fn slots(self, slots: &[Slot<'a>], body: &mut Vec<Code>) {
        for slot in slots {
            match slot {
                Slot::Field(field, proto) => body.push(self.field(field, proto)),
                Slot::Embedded(embedded, inner) => {
                    let place = place_of(embedded);
                    body.push(ts!("writer.begin(#);", word(embedded.number)));
                    self.slots(inner, body);
                    body.push(ts!("writer.unknown(#);", member(ts!("value.$unknown?.embedded?."), &place)));
                    body.push(ts!("writer.endUnlessEmpty(#);", rt!("wasAbsent(value, #)", text(&place))));
                }
            }
        }
    }

    fn field(self, field: &'a Field, proto: &ProtoField) -> Code {
        let mut wire = WireField::new(self.scope, self.record, field);
        if let Some(position) = self.positions.get(field.name.as_str()) {
            wire.place = ts!("fields[#]", word(position));
        }
        let (place, number) = (&wire.place, word(proto.number));
        let may_be_missing = wire.is_nullable || (self.record.shape != Shape::Bare && is_optional(self.record, field));
        let write = |number: &Code, item: Code| self.element(wire.element, proto.group, number, item);
        let statement = |item: Code| match wire.element {
            // Engines compile a direct call better than the one inside `writer.message`, which serves every type.
            Element::Message(id) if !proto.group => {
                let fields = call(self.scope.item("write", id), [ts!("writer.begin(#)", number), item]);
                ts!("#;", call(ts!("writer.end"), [fields]))
            }
            _ => ts!("writer.#;", write(&number, item)),
        };

        let statement = match wire.count {
            Count::One => {
                let statement = match wire.element {
                    Element::Message(id) if self.record.proto.as_ref().is_some_and(|message| message.message_set) => {
                        ts!("#;", rt!("writeSetItem(writer, #, #, #)", number, self.scope.item("write", id), place))
                    }
                    _ => statement(place.clone()),
                };
                return match self.condition(field, &wire) {
                    Some(condition) => govern(ts!("if (#)", condition), vec![statement]),
                    None => statement,
                };
            }
            Count::List if proto.packed => {
                let each = ts!("(item) => writer.#", write(&rt!("PACKED"), ts!("item")));
                ts!("#;", call(ts!("writer.packed"), [number.clone(), place.clone(), each]))
            }
            Count::List => govern(ts!("for (const item of #)", place), vec![statement(ts!("item"))]),
            Count::Map(key) => {
                let order = match key {
                    Scalar::String => rt!("byString"),
                    Scalar::Bool => rt!("byBoolean"),
                    _ if key.is_64_bit() => rt!("byBigInt"),
                    _ => rt!("byNumber"),
                };
                let entry =
                    ts!("writer.begin(#).#(1, key).#.end();", number, method(key), write(&word(2), ts!("item")));
                govern(ts!("for (const [key, item] of #(#))", order, place), vec![entry])
            }
        };
        if may_be_missing { govern(ts!("if (#)", place), vec![statement]) } else { statement }
    }

    /// The test for whether a single value is written. There is none if it always is.
    fn condition(self, field: &Field, wire: &WireField) -> Option<Code> {
        let place = &wire.place;
        let mut tests = Vec::from_iter(is_optional(self.record, field).then(|| ts!("# !== undefined", place)));
        tests.extend(wire.is_nullable.then(|| ts!("# !== null", place)));
        if field.wire_presence() == Some(WirePresence::SkipsZero) {
            tests.push(self.is_not_zero(field, wire));
        } else if field.wire_presence() == Some(WirePresence::RemembersAbsence)
            && !wire.is_nullable
            && self.record.shape == Shape::Object
        {
            let was_absent = rt!("wasAbsent(value, #)", text(&property(field)));
            // The cheaper test comes first. To test a message or raw JSON for zero is to encode it.
            tests.push(match wire.element {
                Element::Message(_) | Element::Scalar(Scalar::RawJson) => {
                    ts!("!# || #", was_absent, self.is_not_zero(field, wire))
                }
                _ => ts!("# || !#", self.is_not_zero(field, wire), was_absent),
            });
        }
        tests.into_iter().reduce(|left, right| ts!("# && #", left, right))
    }

    fn is_not_zero(self, field: &Field, wire: &WireField) -> Code {
        let place = &wire.place;
        match wire.element {
            Element::Digits(_) => ts!("# !== 0n", rt!("fromDigits(#)", place)),
            Element::Scalar(Scalar::Bool) => place.clone(),
            Element::Scalar(Scalar::String) => ts!("# !== \"\"", place),
            Element::Scalar(Scalar::Bytes) => ts!("#.length > 0", place),
            Element::Scalar(Scalar::RawJson) => rt!("rawJsonToBytes(#).length > 0", place),
            Element::Scalar(Scalar::NumberText) => ts!("Number(#) !== 0", place),
            // A negative zero is written.
            Element::Scalar(Scalar::Float | Scalar::Double) => ts!("!Object.is(#, 0)", place),
            Element::Scalar(scalar) if Int64::of(self.record).is_bigint(scalar) => ts!("# !== 0n", place),
            Element::Scalar(scalar) if scalar.is_64_bit() => ts!("Number(#) !== 0", place),
            Element::Scalar(_) => ts!("# !== 0", place),
            Element::Enum(_, values) if values.closed => {
                ts!("# !== #", place, zero(self.scope, &field.ty, Int64::Either))
            }
            Element::Enum(_, values) => ts!("# !== # && # !== 0", place, text(&values.values[0].name), place),
            Element::NullValue => place.clone(),
            Element::Message(id) => {
                ts!("!#", rt!("isZero(#, #, #)", self.scope.item("read", id), self.scope.item("write", id), place))
            }
        }
    }

    /// The call of the writer's method that writes one value.
    fn element(self, element: Element, is_group: bool, number: &Code, item: Code) -> Code {
        match element {
            Element::Scalar(Scalar::RawJson) => ts!("bytes(#, #)", number, rt!("rawJsonToBytes(#)", item)),
            Element::Scalar(Scalar::NumberText) => ts!("string(#, #)", number, rt!("spellNumber(#)", item)),
            Element::Digits(scalar) => ts!("#(#, #)", method(scalar), number, rt!("fromDigits(#)", item)),
            Element::Scalar(scalar) => ts!("#(#, #)", method(scalar), number, item),
            Element::Enum(id, _) => {
                ts!("int32(#, #)", number, rt!("enumNumber(#, #)", self.scope.item("values", id), item))
            }
            Element::NullValue => ts!("int32(#, # ?? 0)", number, item),
            Element::Message(id) => {
                let method = if is_group { ts!("group") } else { ts!("message") };
                call(method, [number.clone(), self.scope.item("write", id), item])
            }
        }
    }
}
