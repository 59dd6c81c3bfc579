//! The npm package's manifest, compiler settings and README.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{print::RUNTIME, scope::module_path, validate};
use crate::{
    emit::{Files, HEADER, Target, Targets},
    plan::Plan,
};

/// The support code is checked under the same settings in place as it is once copied.
const TSCONFIG: &str = include_str!("../../../runtime/typescript/tsconfig.json");

/// `library` is the files under `src/`.
pub fn files(plan: &Plan, targets: &Targets, library: &Files) -> Files {
    let readme = plan.layout.project.npm.readme.clone().unwrap_or_else(|| readme(plan));
    Files::from([
        ("package.json".to_owned(), format!("{:#}\n", manifest(plan, targets, library))),
        ("tsconfig.json".to_owned(), format!("// {HEADER}\n{TSCONFIG}")),
        (".gitignore".to_owned(), format!("# {HEADER}\n/dist/\n/node_modules/\n")),
        ("README.md".to_owned(), readme),
    ])
}

/// What follows the package's name in an import of one of its files.
fn subpath(path: &str) -> &str {
    let path = path.strip_prefix("src").and_then(|path| path.strip_suffix(".ts")).unwrap_or(path);
    path.strip_suffix("/index").unwrap_or(path)
}

fn manifest(plan: &Plan, targets: &Targets, library: &Files) -> Value {
    let npm = &plan.layout.project.npm;
    let public = library.keys().filter(|path| *path == RUNTIME || !path.starts_with("src/runtime/"));
    let public = public.filter_map(|path| Some((format!(".{}", subpath(path)), path.strip_suffix(".ts")?)));
    let exports: BTreeMap<String, String> = public.map(|(name, stem)| (name, format!("./dist/{stem}.js"))).collect();
    let mut dependencies = validate::dependencies(plan);
    dependencies.extend(plan.layout.project.npm_dependencies.clone());
    let test = if targets.contains(&Target::Tests) { "tsc && node --test dist/tests/*.test.js" } else { "tsc" };

    let mut manifest = json!({
        "name": npm.name,
        "version": npm.version,
        "description": npm.description,
        "license": npm.license,
        "repository": npm.repository,
        "type": "module",
        "sideEffects": false,
        "engines": { "node": ">=20" },
        "files": ["dist/src"],
        "exports": exports,
        "scripts": {
            "build": "tsc",
            "driver": "node dist/driver/main.js",
            "test": test,
            // Without this, the files of modules that no longer exist would be packed.
            "prepack": "node -e \"fs.rmSync('dist', { recursive: true, force: true })\" && tsc",
        },
        "dependencies": (!dependencies.is_empty()).then_some(dependencies),
        "devDependencies": { "@types/node": "^20.19.0", "typescript": "^7.1.2" },
    });
    if targets.contains(&Target::Tests) && targets.contains(&Target::Rust) {
        manifest["scripts"]["test:cross"] = "tsc && node --test dist/tests/cross.js".into();
    }
    let members = manifest.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    Value::Object(members.map(|(key, value)| (key.clone(), value.clone())).collect::<Map<_, _>>())
}

fn readme(plan: &Plan) -> String {
    let npm = &plan.layout.project.npm;
    let import = |path: &str| format!("- `{}{}`\n", npm.name, subpath(path));
    let modules: String = plan.layout.modules.values().map(|module| import(&module_path(module))).collect();
    format!(
        "<!-- {HEADER} -->

# {name}

{description}

Values are plain objects shaped like their JSON. Each type `X` has free functions beside it, for the formats that its
schemas describe. They throw a `DataError` that names the path of what they refuse.

| Functions | Convert from and to |
|---|---|
| `parseX`, `stringifyX` | JSON text |
| `fromJsonX`, `toJsonX` | Parsed JSON or YAML |
| `decodeX`, `encodeX` | Protobuf |
| `unwrapX`, `wrapX` | Protobuf in Kubernetes' envelope |

## Modules

{modules}- `{name}/runtime`: `DataError`, `JsonValue`, `hasUnknown` and other support code
",
        name = npm.name,
        description = npm.description,
    )
}
