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

/// The npm packages that `validate` needs.
pub fn dependencies(plan: &Plan) -> BTreeMap<String, String> {
    let validator = ("@cfworker/json-schema".to_owned(), "^4.1.8".to_owned());
    (!plan.rules.is_empty()).then_some(validator).into_iter().collect()
}

pub fn emit(plan: &Plan) -> Files {
    let mut files = Files::new();
    let mut add = |path: String, items: &[Code]| files.insert(path.clone(), print::file(&path, items));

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
        let validators: Vec<Code> = types.into_iter().map(|def| validator(plan, def)).collect();
        add(validators_path(&plan.layout.modules[id]), &validators);
    }

    let body = ts!("return #;", call(support("checkAmong"), [array(libraries), ts!("name"), ts!("json")]));
    let by_name = function(
        ts!("validateAt"),
        [ts!("name: string"), ts!("json: unknown")],
        ts!("#[]", support("Violation")),
        vec![body],
    );
    let by_name = by_name.doc("Checks parsed JSON against a schema, by the name that `model.json` gives it.", false);
    add(
        "src/validate.ts".to_owned(),
        &[ts!("export type { Validator, Violation } from \"./runtime/validate.js\";"), by_name],
    );
    files
}

fn validator(plan: &Plan, def: Planned<'_>) -> Code {
    let codec = Scope { plan, module: None }.item("json", def.id);
    let rule = def.schema.iter().flat_map(|rule| [schemas(def.library()), text(rule)]);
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

fn support(name: &str) -> Code {
    Code::Imported(Import { path: SUPPORT_PATH.to_owned(), alias: "validate".to_owned() }, name.to_owned())
}
