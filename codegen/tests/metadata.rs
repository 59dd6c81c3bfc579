//! What a package may say about itself.

mod support;

use support::Project;

fn configured(settings: &str) -> Project {
    let config = format!("inputs = [\"a.json\"]\nout = \"out\"\n{settings}");
    Project::with(&[("a.json", r#"{"type": "string"}"#), ("schemaweld.toml", &config)])
}

#[test]
fn npm_names_follow_npms_rules() {
    let named = |name: &str| configured(&format!("typescript.metadata.name = \"{name}\""));
    for name in ["@3dlab/schemas", "3d.schemas", "@lab/_schemas"] {
        assert!(named(name).generate(&[])["typescript/package.json"].contains(name));
    }
    for name in ["_schemas", "Schemas", "@lab/", "@lab/a/b"] {
        named(name).refuses(&[], &["cannot name an npm package"]);
    }
}
