//! A default of a union is the variant that decoding it would give.

mod support;

use support::Project;

const SCHEMA: &str = r##"
openapi: 3.1.0
components:
  schemas:
    Cat: {type: object, required: [kind], properties: {kind: {type: string}, lives: {type: integer}}}
    Dog: {type: object, required: [kind], properties: {kind: {type: string}, tricks: {type: integer}}}
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator: {propertyName: kind}
    Near: {type: object, properties: {x: {type: integer}}, additionalProperties: false}
    Home:
      type: object
      properties:
        pet: {$ref: "#/components/schemas/Pet", default: {kind: Dog}}
        stray: {$ref: "#/components/schemas/Pet", default: {kind: Fox}}
        port: {oneOf: [{type: integer, format: int32}, {type: string}], default: "80"}
        size: {type: integer, format: int64, default: "5"}
        spot:
          anyOf: [{type: object, additionalProperties: {type: integer}}, {$ref: "#/components/schemas/Near"}]
          default: {x: 1}
"##;

#[test]
fn both_languages_choose_the_same_variant() {
    let files =
        Project::with(&[("api.yaml", SCHEMA)]).generate(&["api.yaml", "--out", "out", "--emit", "rust,typescript"]);
    let tight = |path: &str| files[path].split_whitespace().collect::<String>();
    let (rust, typescript) = (tight("rust/types/src/api/mod.rs"), tight("typescript/src/types/api.ts"));
    for value in [
        r#"Pet::Dog(Dog{kind:"Dog".to_owned()"#,
        r#"HomePort::String("80".to_owned())"#,
        "self.size.unwrap_or(5)",
        "HomeSpot::Near(Near{x:Some(1)",
    ] {
        assert!(rust.contains(value), "{value} is not in {rust}");
    }
    assert!(!rust.contains("stray_or_default"));
    assert!(typescript.contains(r#"{pet:{kind:"Dog"},port:"80",size:5,spot:{x:1}"#), "{typescript}");
}

#[test]
fn a_value_that_a_closed_enum_states_is_reported() {
    let schema = r#"{"type": "object", "required": ["kind", "mode", "status"], "properties": {
        "kind": {"const": "Lamp"}, "mode": {"enum": ["on", "off"], "default": "off"}, "tint": {"enum": ["red", "blue"]},
        "status": {"enum": ["True", "False"]}}}"#;
    let printed = |closed: bool| {
        let config = format!("api = 2\ninputs = ['lamp.json']\nemit = ['rust']\nclosed-enums = {closed}");
        Project::with(&[("lamp.json", schema), ("schemaweld.toml", &config)]).exits(0, &["gen"])
    };
    let note = printed(true);
    assert!(note.contains(".status` to `True`, since its enum is closed\n"), "{note}");
    assert!(!printed(false).contains("`Default`"));
}
