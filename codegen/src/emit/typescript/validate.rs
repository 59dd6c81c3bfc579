//! The `validate` entry points, which nothing else in the package imports.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::Value;

use super::{
    print,
    scope::{Scope, prefixed},
    syntax::{Code, Import, array, call, entry, function, json, object, pure, rt, text, ts, word},
};
use crate::{
    emit::Files,
    model::{rule_reference, subschemas},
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
    let (mut libraries, constants) = (Vec::new(), constants(plan));
    for library in plan.layout.libraries.keys() {
        let rules = plan.library_rules(library);
        if !rules.is_empty() {
            add(schemas_path(library), &schemas(&rules, &constants));
            libraries.push(from_schemas(library, "schemas"));
        }
    }
    for (id, types) in plan.types_by_module().into_iter().filter(|(_, types)| !types.is_empty()) {
        let validators: Vec<Code> =
            types.into_iter().map(|def| validator(plan, def, &constants, verdict.as_ref())).collect();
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

/// The constant that holds each rule. Its `$` keeps it apart from keywords and imports.
type Constants<'a> = BTreeMap<&'a str, String>;

fn constants(plan: &Plan) -> Constants<'_> {
    let mut taken = HashSet::new();
    let constant = |name: &str| {
        let mut constant = format!("${}", name.replace(|each: char| !each.is_ascii_alphanumeric(), "_"));
        while !taken.insert(constant.clone()) {
            constant.push('$');
        }
        constant
    };
    plan.rules.keys().map(String::as_str).zip(plan.rules.keys().map(String::as_str).map(constant)).collect()
}

/// A constant for each rule, so that a bundler keeps only those that a program's validators reach.
fn schemas(rules: &BTreeMap<&str, &Value>, constants: &Constants<'_>) -> Vec<Code> {
    let each = rules.iter().map(|(name, rule)| {
        let used: Vec<Code> = references(rule).into_iter().map(|used| word(&constants[used])).collect();
        let uses = (!used.is_empty()).then(|| entry("uses", ts!("() => #", array(used))));
        let members = [entry("name", text(name)), entry("schema", json(rule))].into_iter();
        let members = members.chain(uses).chain(has_pattern(rule).then(|| entry("matcher", rt!("matcher"))));
        ts!("export const #: # = #;", word(&constants[name]), support("NamedSchema"), object(members))
    });
    let table = call(support("table"), [array(rules.keys().map(|name| word(&constants[name])))]);
    each.chain([ts!("export const schemas: # = #;", support("Schemas"), pure(table))]).collect()
}

/// Whether checking a rule takes a pattern, apart from those in the rules that it refers to.
pub fn has_pattern(rule: &Value) -> bool {
    rule.get("pattern").or(rule.get("patternProperties")).is_some() || subschemas(rule).into_iter().any(has_pattern)
}

/// The rules that one refers to directly.
fn references(rule: &Value) -> BTreeSet<&str> {
    let (mut pending, mut names) = (vec![rule], BTreeSet::new());
    while let Some(schema) = pending.pop() {
        names.extend(rule_reference(schema));
        pending.extend(subschemas(schema));
    }
    names
}

fn validator(plan: &Plan, def: Planned<'_>, constants: &Constants<'_>, verdict: Option<&Code>) -> Code {
    let codec = Scope { plan, module: None }.item("json", def.id);
    let rule = def
        .schema
        .iter()
        .flat_map(|rule| [from_schemas(def.library(), &constants[rule.as_str()])].into_iter().chain(verdict.cloned()));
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
fn from_schemas(library: &str, name: &str) -> Code {
    Code::Imported(Import { path: schemas_path(library), alias: format!("{library}Rules") }, name.to_owned())
}

fn server(file: &str, alias: &str, name: &str) -> Code {
    Code::Imported(Import { path: format!("src/runtime/server/{file}.ts"), alias: alias.to_owned() }, name.to_owned())
}

fn support(name: &str) -> Code {
    Code::Imported(Import { path: SUPPORT_PATH.to_owned(), alias: "validate".to_owned() }, name.to_owned())
}
