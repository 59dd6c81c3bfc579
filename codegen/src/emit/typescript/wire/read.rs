//! A message's `read` function.

use super::{Count, Element, WireField, WireType, choice, method, place_of};
use crate::{
    emit::typescript::{
        constants::oneof_name,
        literal::{field_zero, instance, zero, zeros},
        scope::{Scope, prefixed},
        syntax::{Code, array, call, function, govern, member, rt, text, ts, word},
        types::Int64,
    },
    model::{Embedded, Field, JsonKinds, Presence, ProtoField, Record, Scalar, Shape, Slot, WirePresence},
    plan::{
        Planned,
        typescript::{is_optional, keeps_unknown_fields, property},
    },
};

pub fn message(scope: Scope, def: Planned<'_>, record: &Record) -> Code {
    let reader = ReadBody { scope, def, record };
    let name = prefixed("", def);
    if let Some(cases) = record.cases() {
        let start = [ts!("const value = #(into);", prefixed("split", def)), reader.top_level()];
        let parameters = [ts!("reader: #", rt!("Reader")), ts!("into?: #", name)];
        return function(prefixed("read", def), parameters, name, [&start[..], &choice::join(scope, &cases)].concat());
    }
    let embedded = record.proto.iter().flat_map(|message| &message.embedded);
    let required = record.fields.iter().filter(|field| field.presence == Presence::Required);
    let completions: Vec<Code> = match record.shape {
        Shape::Bare => Vec::new(),
        _ => required.map(|field| reader.complete(field)).collect(),
    };
    let is_draft = !completions.is_empty();
    let remembers = |field: &Field| field.wire_presence() == Some(WirePresence::RemembersAbsence);
    let marks_absence = embedded.clone().next().is_some() || (is_draft && record.fields.iter().any(remembers));

    let mut body = Vec::from_iter(marks_absence.then(|| ts!("#;", rt!("reopen(value)"))));
    body.extend(embedded.clone().map(|each| ts!("let # = false;", seen(each))));
    body.push(reader.top_level());
    body.extend(embedded.map(|each| {
        govern(ts!("if (!#)", seen(each)), vec![ts!("#;", rt!("markAbsent(value, #)", text(&place_of(each))))])
    }));
    body.extend(completions);
    body.push(if is_draft { ts!("return value as #;", name) } else { ts!("return value;") });

    let implicit = |field: &&Field| field.presence == Presence::Implicit && !is_optional(record, field);
    let initial = match record.shape {
        Shape::Bare => zero(scope, &record.fields[0].ty, Int64::of(record)),
        _ => instance(record, zeros(scope, record, record.fields.iter().filter(implicit))),
    };
    let value = ts!("value: # = #", if is_draft { rt!("Draft<#>", name) } else { name.clone() }, initial);
    function(prefixed("read", def), [ts!("reader: #", rt!("Reader")), value], name, body)
}

/// The variable that says whether an inlined message was on the wire.
fn seen(embedded: &Embedded) -> Code {
    word(format!("hasField{}", place_of(embedded)[1..].replace('.', "_")))
}

/// The support code's constant for the wire type of a map's key or value.
fn wire_type_name(wire_type: WireType) -> Code {
    match wire_type {
        WireType::Varint => rt!("VARINT"),
        WireType::Fixed32 => rt!("FIXED32"),
        WireType::Fixed64 => rt!("FIXED64"),
        WireType::Length | WireType::Group => rt!("LENGTH"),
    }
}

/// Builds the statements that read a message's fields.
#[derive(Clone, Copy)]
struct ReadBody<'a> {
    scope: Scope<'a>,
    def: Planned<'a>,
    record: &'a Record,
}

impl<'a> ReadBody<'a> {
    fn top_level(self) -> Code {
        let slots = self.record.slots();
        if !self.record.proto.as_ref().is_some_and(|message| message.message_set) {
            return self.each_field(&slots, None);
        }
        let known = array(slots.iter().map(|slot| word(slot.number())));
        ts!("#;", rt!("readMessageSet(reader, value, #, () => #)", known, Code::Block(vec![self.switch(&slots, None)])))
    }

    fn each_field(self, slots: &[Slot<'a>], within: Option<&Embedded>) -> Code {
        govern(ts!("while (reader.next())"), vec![self.switch(slots, within)])
    }

    fn switch(self, slots: &[Slot<'a>], within: Option<&Embedded>) -> Code {
        // The arguments that say where an unknown field is kept.
        let keeper = within.map_or_else(|| ts!("value"), |embedded| ts!("value, #", text(&place_of(embedded))));
        let (unknown, keeper) = match keeps_unknown_fields(self.record) {
            true => (ts!("reader.unknown(#);", keeper), keeper),
            false => (ts!("reader.skip();"), ts!("{}")),
        };
        if slots.is_empty() {
            return unknown;
        }
        let cases = slots.iter().flat_map(|slot| {
            let mut statements = match slot {
                Slot::Field(field, proto) => self.field(field, proto, &keeper, &unknown),
                Slot::Embedded(embedded, inner) => vec![
                    ts!("# = true;", seen(embedded)),
                    ts!("reader.enter();"),
                    self.each_field(inner, Some(embedded)),
                    ts!("reader.leave();"),
                ],
            };
            statements.push(ts!("break;"));
            let tag = |wire_type: WireType| word(u64::from(slot.number()) << 3 | wire_type as u64);
            let (wire_type, may_be_packed) = self.wire_type(slot);
            let case = Code::Template("case #:#", vec![tag(wire_type), Code::Indented(statements)]);
            may_be_packed.then(|| ts!("case #:", tag(WireType::Length))).into_iter().chain([case])
        });
        let cases = cases.chain([ts!("default:#", Code::Indented(vec![unknown.clone()]))]).collect();
        // A nested `switch` on the same property would be narrowed by the case that it is in.
        let head = if within.is_some() { "switch (reader.tag as number) #" } else { "switch (reader.tag) #" };
        Code::Template(head, vec![Code::Block(cases)])
    }

    /// The wire type that a field is read with, and whether it is also read as a packed list.
    fn wire_type(self, slot: &Slot<'a>) -> (WireType, bool) {
        let Slot::Field(field, proto) = slot else { return (WireType::Length, false) };
        let WireField { count, element, .. } = WireField::new(self.scope, self.record, field);
        match count {
            Count::Map(_) => (WireType::Length, false),
            _ if proto.group => (WireType::Group, false),
            _ => (element.wire_type(), count == Count::List && element.wire_type() != WireType::Length),
        }
    }

    fn field(self, field: &'a Field, proto: &ProtoField, keeper: &Code, unknown: &Code) -> Vec<Code> {
        let wire = WireField::new(self.scope, self.record, field);
        let place = &wire.place;
        let always_exists = self.record.shape == Shape::Bare
            || (field.presence == Presence::Implicit
                && !is_optional(self.record, field)
                && self.record.fields.iter().all(|each| each.presence != Presence::Required));
        let map = || if always_exists { place.clone() } else { ts!("(# ??= {})", place) };

        let mut statements = vec![match wire.count {
            Count::One => {
                let earlier = if wire.is_nullable { ts!("# ?? undefined", place) } else { place.clone() };
                ts!("# = #;", place, self.element(wire.element, proto.group, Some(earlier)))
            }
            Count::List if always_exists => ts!("#.push(#);", place, self.element(wire.element, proto.group, None)),
            Count::List => {
                ts!(
                    "# = #;",
                    place,
                    call(rt!("append"), [place.clone(), self.element(wire.element, proto.group, None)])
                )
            }
            Count::Map(Scalar::String) if matches!(wire.element, Element::Scalar(Scalar::String)) => {
                govern(ts!("if (!reader.stringEntry(#))", map()), vec![unknown.clone()])
            }
            Count::Map(key) => {
                let item = match wire.element {
                    Element::Message(id) => ts!("(earlier) => reader.message(#, earlier)", self.scope.item("read", id)),
                    other => ts!("() => #", self.element(other, false, None)),
                };
                let mut arguments = vec![map(), ts!("() => reader.#()", method(key)), item];
                let parts = [Element::Scalar(key).wire_type(), wire.element.wire_type()];
                arguments.extend(parts.into_iter().filter(|_| parts != [WireType::Length; 2]).map(wire_type_name));
                govern(ts!("if (!#)", call(ts!("reader.entry"), arguments)), vec![unknown.clone()])
            }
        }];
        if let Some(oneof) = self.record.oneofs.iter().find(|oneof| field.oneof.as_ref() == Some(&oneof.name)) {
            statements.push(ts!("#;", rt!("choose(value, #, #)", oneof_name(self.def, oneof), text(&property(field)))));
        }
        if let Element::Enum(id, values) = wire.element
            && values.closed
        {
            let test = if matches!(wire.count, Count::Map(_)) { rt!("isEntryListed") } else { rt!("isListed") };
            let head = ts!("if (#(reader, #, #))", test, self.scope.item("values", id), keeper);
            statements = vec![govern(head, statements)];
        }
        if wire.count == Count::List && wire.element.wire_type() != WireType::Length {
            statements = vec![ts!("reader.packed(() => #);", Code::Block(statements))];
        }
        statements
    }

    /// Reads one value. A message merges into `earlier`.
    fn element(self, element: Element, is_group: bool, earlier: Option<Code>) -> Code {
        match element {
            Element::Scalar(scalar) if Int64::of(self.record).is_bigint(scalar) => {
                ts!("BigInt(reader.#())", method(scalar))
            }
            Element::Digits(scalar) => ts!("`${reader.#()}`", method(scalar)),
            Element::Scalar(Scalar::RawJson) => rt!("readRawJson(reader)"),
            Element::Scalar(Scalar::NumberText) => rt!("readNumberText(reader)"),
            Element::Scalar(scalar) => ts!("reader.#()", method(scalar)),
            Element::Enum(id, values) if values.closed => {
                rt!("readClosedEnum(reader, #)", self.scope.item("values", id))
            }
            Element::Enum(id, _) => rt!("readEnum(reader, #)", self.scope.item("values", id)),
            Element::NullValue => rt!("readNullValue(reader)"),
            Element::Message(id) if is_group => {
                call(ts!("reader.group"), [self.scope.item("read", id)].into_iter().chain(earlier))
            }
            // Engines compile a direct call better than the one inside `reader.message`, which serves every type.
            Element::Message(id) => {
                let arguments = [ts!("reader.enter()")].into_iter().chain(earlier);
                call(ts!("reader.leave"), [call(self.scope.item("read", id), arguments)])
            }
        }
    }

    /// The statement that fills in or refuses a required field, in case the wire did not have it.
    fn complete(self, field: &'a Field) -> Code {
        let (place, property) = (member(ts!("value"), &property(field)), text(&property(field)));
        let zero = || field_zero(self.scope, self.record, field);
        let filler = match field.wire_presence().zip(field.proto.as_ref()) {
            Some((WirePresence::Required, proto)) => {
                return ts!("#;", rt!("requireField(reader, value, #, #)", property, text(&proto.name)));
            }
            Some((WirePresence::RemembersAbsence, _)) => match WireField::new(self.scope, self.record, field) {
                WireField { count: Count::One, element: Element::Message(id), is_nullable: false, .. } => {
                    rt!("absent(value, #, reader.empty(#))", property, self.scope.item("read", id))
                }
                WireField { count: Count::One, is_nullable: false, .. } => rt!("absent(value, #, #)", property, zero()),
                _ => zero(),
            },
            _ => zero(),
        };
        if self.scope.plan.json_kinds(&field.ty).has(JsonKinds::NULL) {
            return govern(ts!("if (# === undefined)", place), vec![ts!("# = #;", place, filler)]);
        }
        ts!("# ??= #;", place, filler)
    }
}
