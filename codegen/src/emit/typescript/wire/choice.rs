//! Messages that are one of their fields in JSON. Their `read` and `write` work on an object of those fields.

use crate::{
    emit::typescript::{
        literal::zero,
        scope::{Scope, prefixed},
        syntax::{Code, array, call, entry, govern, member, object, rt, ts, word},
        types::{Int64, ty},
    },
    model::{Cases, Field, JsonKinds, Presence, Record},
    plan::{Planned, typescript::property},
};

/// The function that gives a value's fields, by its kind.
pub fn split(scope: Scope, def: Planned<'_>, record: &Record, choice: &Cases<'_>) -> Code {
    let kinds = |case: &Field| scope.plan.json_kinds(&case.ty);
    let mut cases: Vec<(usize, &Field)> = choice.cases.iter().copied().enumerate().collect();
    // The last case needs no test, and the test for an object would be the longest.
    cases.sort_by_key(|(_, case)| kinds(case) == JsonKinds::OBJECT);

    let mut body = vec![ts!("if (value === undefined) return {};")];
    for (index, (position, case)) in cases.iter().enumerate() {
        let is = |other: Option<&Field>, field: &Field| other.is_some_and(|other| other.name == field.name);
        let fields = record.fields.iter().filter_map(|field| {
            let value = match field.presence {
                _ if field.name == case.name => ts!("value"),
                _ if is(choice.selector, field) => word(position),
                _ if is(choice.flag, field) => ts!("true"),
                Presence::Required => zero(scope, &field.ty, Int64::Either),
                Presence::Optional | Presence::Implicit => return None,
            };
            Some(entry(&property(field), value))
        });
        let result = ts!("return #;", object(fields));
        let test = match kinds(case) {
            JsonKinds::BOOL => ts!("if (typeof value === \"boolean\")"),
            JsonKinds::STRING => ts!("if (typeof value === \"string\")"),
            JsonKinds::NUMBER => ts!("if (typeof value === \"number\" || typeof value === \"bigint\")"),
            _ => ts!("if (Array.isArray(value))"),
        };
        body.push(if index + 1 == cases.len() { result } else { govern(test, vec![result]) });
    }
    let fields = record
        .fields
        .iter()
        .map(|each| ts!("#?: #;", Code::Property(property(each).into()), ty(scope, &each.ty, Int64::Either)));
    let head = call(prefixed("split", def), [ts!("value: # | undefined", prefixed("", def))]);
    Code::Template("function #: # #", vec![head, Code::Block(fields.collect()), Code::Block(body)])
}

/// The statements that return the case which is in use, once `value` has the fields.
pub fn join(scope: Scope, choice: &Cases<'_>) -> Vec<Code> {
    let place = |field: &Field| member(ts!("value"), &property(field));
    let or_zero = |value: Code, field: &Field| ts!("return # ?? #;", value, zero(scope, &field.ty, Int64::Either));
    let Some(selector) = choice.selector else {
        return vec![or_zero(rt!("chosen(#)", array(choice.cases.iter().map(|case| place(case)))), choice.otherwise)];
    };
    let cases = choice.cases.iter().enumerate().map(|(position, case)| {
        govern(ts!("if ((# ?? 0) === #)", place(selector), word(position)), vec![or_zero(place(case), case)])
    });
    cases.chain([ts!("throw reader.refuse(\"the message's type chooses none of its fields\", 0);")]).collect()
}
