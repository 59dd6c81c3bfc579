//! The `validate` entry points, which nothing else in the package imports.

use std::collections::BTreeMap;

use super::{
    print,
    scope::{Scope, prefixed},
    syntax::{Code, Import, array, call, entry, function, json, object, pure, text, ts},
};
use crate::{
    emit::Files,
    plan::{Module, Plan, Planned},
};

const SUPPORT_PATH: &str = "src/runtime/validate.ts";
/// The entry point that checks CEL rules too.
pub const CEL_PATH: &str = "src/validate/cel.ts";

/// The npm packages that `validate` needs.
pub fn dependencies(plan: &Plan) -> BTreeMap<String, String> {
    let validator = (!plan.rules.is_empty()).then_some(("@cfworker/json-schema", "^4.1.8"));
    let cel = plan.has_cel_rules().then_some([
        ("@bufbuild/cel", "^0.6.2"),
        ("@bufbuild/protobuf", "^2.6.2"),
        ("re2js", "^2.10.0"),
    ]);
    let all = validator.into_iter().chain(cel.into_iter().flatten());
    all.map(|(name, version)| (name.to_owned(), version.to_owned())).collect()
}

pub fn emit(plan: &Plan) -> Files {
    let mut files = Files::new();
    let mut add = |path: String, items: &[Code]| files.insert(path.clone(), print::file(&path, items));

    let verdict = plan.has_server_rules().then(|| server("verdict", "serverChecks", "verdict"));
    let mut libraries = Vec::new();
    for library in plan.layout.libraries.keys() {
        let rules = plan.library_rules(library);
        if !rules.is_empty() {
            let table = object(rules.into_iter().map(|(name, rule)| entry(name, json(rule))));
            add(schemas_path(library), &[ts!("export const schemas: # = #;", support("Schemas"), table)]);
            libraries.push(schemas(library));
        }
    }
    for (id, types) in plan.types_by_module().into_iter().filter(|(_, types)| !types.is_empty()) {
        let validators: Vec<Code> = types.into_iter().map(|def| validator(plan, def, verdict.as_ref())).collect();
        add(validators_path(&plan.layout.modules[id]), &validators);
    }

    if plan.has_cel_rules() {
        let with_cel = ts!("export { withCel } from \"../runtime/server/cel/rules.js\";");
        add(
            CEL_PATH.to_owned(),
            &[with_cel, by_name(&libraries, Some(server("cel/rules", "celChecks", "verdictWithCel")))],
        );
    }
    let types = ts!("export type { Validator, Violation } from \"./runtime/validate.js\";");
    add("src/validate.ts".to_owned(), &[types, by_name(&libraries, verdict)]);
    files
}

fn by_name(libraries: &[Code], verdict: Option<Code>) -> Code {
    let arguments = [array(libraries.to_vec()), ts!("name"), ts!("json")].into_iter().chain(verdict);
    let body = ts!("return #;", call(support("checkAmong"), arguments));
    let by_name = function(
        ts!("validateAt"),
        [ts!("name: string"), ts!("json: unknown")],
        ts!("#[]", support("Violation")),
        vec![body],
    );
    by_name.doc("Checks parsed JSON against a schema, by the name that `model.json` gives it.", false)
}

fn validator(plan: &Plan, def: Planned<'_>, verdict: Option<&Code>) -> Code {
    let codec = Scope { plan, module: None }.item("json", def.id);
    let rule =
        def.schema.iter().flat_map(|rule| [schemas(def.library()), text(rule)].into_iter().chain(verdict.cloned()));
    let made = call(support("validator"), [codec].into_iter().chain(rule));
    ts!("export const # = #;", prefixed("validate", def), pure(made))
}

fn validators_path(module: &Module) -> String {
    let folders: String = module.path.iter().map(|step| format!("{step}/")).collect();
    format!("src/{}/{folders}validate.ts", module.library)
}

fn schemas_path(library: &str) -> String {
    format!("src/{library}/validate/schemas.ts")
}

/// No module's alias has a capital letter, so this import hides none.
fn schemas(library: &str) -> Code {
    Code::Imported(Import { path: schemas_path(library), alias: format!("{library}Rules") }, "schemas".to_owned())
}

fn server(file: &str, alias: &str, name: &str) -> Code {
    Code::Imported(Import { path: format!("src/runtime/server/{file}.ts"), alias: alias.to_owned() }, name.to_owned())
}

fn support(name: &str) -> Code {
    Code::Imported(Import { path: SUPPORT_PATH.to_owned(), alias: "validate".to_owned() }, name.to_owned())
}
