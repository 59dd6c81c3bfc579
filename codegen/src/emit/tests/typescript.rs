//! The npm package's `tests` folder: the harness, a test for each type, and the cross-language run.

use super::{Smallest, formats, is_tested};
use crate::{
    emit::{
        Files, HEADER,
        typescript::{
            print,
            scope::Scope,
            syntax::{Code, array, call, entry, object, text, ts},
        },
    },
    model::Formats,
    plan::{Plan, Planned},
};

const HARNESS: [(&str, &str); 4] = [
    ("check.ts", include_str!("../../../runtime/round_trip/typescript/check.ts")),
    ("description.ts", include_str!("../../../runtime/round_trip/typescript/description.ts")),
    ("sample.ts", include_str!("../../../runtime/round_trip/typescript/sample.ts")),
    ("wire.ts", include_str!("../../../runtime/round_trip/typescript/wire.ts")),
];
const CROSS: (&str, &str) = ("cross.ts", include_str!("../../../runtime/round_trip/typescript/cross.ts"));

pub fn emit(plan: &Plan, smallest: &Smallest<'_>, with_rust: bool) -> Files {
    let copies = HARNESS.into_iter().chain(with_rust.then_some(CROSS));
    let mut files: Files =
        copies.map(|(name, text)| (format!("tests/{name}"), format!("// {HEADER}\n\n{text}"))).collect();
    let mut add = |path: &str, items: &[Code]| files.insert(path.to_owned(), print::file(path, items));

    let tested = plan.all().filter(|def| is_tested(smallest, *def));
    let tests: Vec<Code> = tested.map(|def| test(Scope { plan, module: None }, def)).collect();
    let import = (!tests.is_empty()).then(|| ts!("import { roundTrip } from \"./check.js\";"));
    add("tests/types.test.ts", &import.into_iter().chain([Code::Lines(tests)]).collect::<Vec<_>>());
    if with_rust {
        add("tests/entries.ts", &[entries(plan, smallest)]);
    }
    files.into_iter().map(|(path, text)| (format!("typescript/{path}"), text)).collect()
}

fn test(scope: Scope, def: Planned<'_>) -> Code {
    let id = def.id;
    let codecs = [(Formats::Protobuf, ["decode", "encode"]), (Formats::Envelope, ["unwrap", "wrap"])];
    let codecs = codecs.into_iter().filter(|(needs, _)| *needs <= formats(def));
    let codecs = codecs.map(|(_, verbs)| array(verbs.map(|verb| scope.item(verb, id))));
    ts!("#;", call(ts!("roundTrip"), [text(id.as_str()), scope.item("json", id)].into_iter().chain(codecs)))
}

/// One of the names that the drivers answer to, for each type that has any.
fn entries(plan: &Plan, smallest: &Smallest<'_>) -> Code {
    let mut seen = std::collections::HashSet::new();
    let rows = plan.entries.iter().filter_map(|each| {
        let id = each.ty.named().filter(|id| is_tested(smallest, plan.get(id)) && seen.insert(*id))?;
        let input = each.input.as_ref().map(|input| entry("input", text(input)));
        Some(object([entry("id", text(id.as_str())), entry("type", text(&each.name))].into_iter().chain(input)))
    });
    ts!("export const entries: { id: string; type: string; input?: string }[] = #;", array(rows))
}
