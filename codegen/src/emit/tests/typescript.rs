//! The npm package's `tests` folder: the harness, a test for each type, and the cross-language run.

use super::{Smallest, formats, is_tested, variants};
use crate::{
    emit::{
        Files, support_file,
        typescript::{
            print,
            scope::Scope,
            syntax::{Code, array, call, entry, json, member, object, text, ts},
        },
    },
    model::{Formats, Kind, Type},
    plan::{Plan, Planned, typescript::property},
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
    let mut files: Files = copies.map(|(name, text)| (format!("tests/{name}"), support_file(text))).collect();
    let mut add = |path: &str, items: &[Code]| files.insert(path.to_owned(), print::file(path, items));

    let tested = plan.all().filter(|def| is_tested(smallest, *def));
    let scope = Scope { plan, module: None };
    let built: Vec<Code> = tested.clone().flat_map(|def| built_variants(scope, smallest, def)).collect();
    let tests: Vec<Code> = tested.map(|def| test(scope, def)).collect();
    let import = match (tests.is_empty(), built.is_empty()) {
        (true, _) => None,
        (false, true) => Some(ts!("import { roundTrip } from \"./check.js\";")),
        (false, false) => Some(ts!("import { built, roundTrip } from \"./check.js\";")),
    };
    add("tests/types.test.ts", &import.into_iter().chain([Code::Lines([tests, built].concat())]).collect::<Vec<_>>());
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

/// Checks that each variant of a union reads back as itself, and that its tag narrows the union to it.
fn built_variants(scope: Scope, smallest: &Smallest<'_>, def: Planned<'_>) -> Vec<Code> {
    let Kind::Union(union) = def.kind else { return Vec::new() };
    let (plan, narrows) = (scope.plan, variants::narrows(scope.plan, union));
    let each = variants::distinct(plan, smallest, union).into_iter().filter_map(|variant| {
        let Type::Named(id) = &variant.ty else { return None };
        let mut arguments =
            vec![text(def.id.as_str()), scope.item("json", def.id), text(id.as_str()), scope.item("json", id)];
        if let (Some(field), Some(tag)) = (plan.tag_field(union, variant), variant.own_tags().first()) {
            arguments.push(object([entry(&field.name, json(tag))]));
            let test = ts!("# === #", member(ts!("value"), &property(field)), json(tag));
            arguments.extend(
                narrows.then(|| ts!("(value): # | undefined => (# ? value : undefined)", scope.item("", id), test)),
            );
        }
        Some(ts!("#;", call(ts!("built"), arguments)))
    });
    each.collect()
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
