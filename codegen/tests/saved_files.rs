//! Input as people really save it gives the same output as clean input.

mod support;

use support::{Project, files};

const ORDER: &str = r##"{
  "$schema": "http://json-schema.org/draft-07/schema#",
  "description": "An order.\nIt has lines.",
  "type": "object",
  "properties": {
    "on": { "type": "boolean" },
    "line": { "$ref": "#/definitions/Line" }
  },
  "definitions": {
    "Line": { "type": "string", "enum": ["yes", "no"] }
  }
}
"##;

const ORDER_YAML: &str = r##"$schema: http://json-schema.org/draft-07/schema#
description: |-
  An order.
  It has lines.
type: object
properties:
  on: {type: boolean}
  line:
    $ref: "#/definitions/Line"
definitions:
  Line: {type: string, enum: [yes, no]}
"##;

const SHOP: &str =
    "syntax = \"proto3\";\npackage shop;\n// A shop.\n// It sells.\nmessage Shop {\n  string name = 1;\n}\n";

const CONFIG: &str = "inputs = [\n  \"order.json\",\n  \"shop.proto\",\n]\nout = \"out\"\n";

fn clean() -> Project {
    Project::with(&[("order.json", ORDER), ("shop.proto", SHOP), ("schemaweld.toml", CONFIG)])
}

fn saved(change: impl Fn(&str) -> String) -> Project {
    Project::with(&[
        ("order.json", &change(ORDER)),
        ("shop.proto", &change(SHOP)),
        ("schemaweld.toml", &change(CONFIG)),
    ])
}

/// The code alone: `model.json` records the input files' names and hashes.
fn code(project: &Project, arguments: &[&str]) -> support::Files {
    let mut output = project.generate(arguments);
    output.remove("model.json");
    output
}

#[test]
fn byte_order_marks_and_line_ends_change_nothing() {
    let expected = clean().generate(&[]);
    assert!(expected.values().any(|text| text.contains("It sells.")));
    assert_eq!(saved(|text| format!("\u{feff}{text}")).generate(&[]), expected);
    assert_eq!(saved(|text| text.replace('\n', "\r\n")).generate(&[]), expected);
    assert_eq!(saved(|text| text.replace('\n', "\r")).generate(&[]), expected);
}

#[test]
fn tabs_comments_and_trailing_commas_change_no_code() {
    let expected = code(&clean(), &[]);
    assert_eq!(code(&saved(|text| text.replace("  ", "\t")), &[]), expected);
    let project = clean();
    project.write("order.json", format!("// The order.\n{}", ORDER.replace("\"no\"]", "\"no\", /* more to come */],")));
    assert_eq!(code(&project, &[]), expected);
}

#[test]
fn yaml_and_upper_case_extensions_give_the_same_types() {
    let types = |name: &str, text: &str, proto: &str| {
        let output = Project::with(&[(name, text), (proto, SHOP)]).generate(&[name, proto, "--out", "out"]);
        let is_code = |path: &String| path.contains("/src/") && !path.contains("/driver/") && !path.contains("/tests/");
        output.into_iter().filter(|(path, _)| is_code(path)).collect::<Vec<_>>()
    };
    let expected = types("order.json", ORDER, "shop.proto");
    assert!(expected.iter().any(|(_, text)| text.contains("pub on: Option<bool>")));
    assert_eq!(types("order.JSON", ORDER, "shop.PROTO"), expected);
    for name in ["order.yaml", "order.yml", "order.YML"] {
        assert_eq!(types(name, ORDER_YAML, "shop.proto"), expected, "{name}");
    }
}

#[test]
fn where_and_how_inputs_are_named_changes_nothing() {
    let expected = clean().generate(&[]);
    let folder = "mes schémas/déjà vu";
    let (order, shop, config) =
        (format!("{folder}/order.json"), format!("{folder}/shop.proto"), format!("{folder}/schemaweld.toml"));
    let project = Project::with(&[(&order, ORDER), (&shop, SHOP), (&config, CONFIG)]);
    let again = format!("./{folder}/../déjà vu/order.json");
    let absolute = project.path(&shop).display().to_string();
    let ways: [&[&str]; 5] = [
        &[&order, &shop],
        &[&shop, &order],
        &[folder],
        &[&order, &again, &absolute, &shop, folder],
        &["--config", &config],
    ];
    for way in ways {
        assert_eq!(project.generate(&[way, &["--out", "out"]].concat()), expected, "{way:?}");
    }
}

#[test]
fn a_folder_does_not_take_its_own_output_as_input() {
    let project = clean();
    let first = project.generate(&[".", "--out", "out"]);
    assert_eq!(project.generate(&[".", "--out", "out"]), first);
    project.generate(&[".", "--out", "second"]);
    assert_eq!(files(&project.path("second")), first);
}

#[test]
fn utf16_is_refused_by_name() {
    for (name, text) in [("order.json", ORDER), ("shop.proto", SHOP), ("schemaweld.toml", CONFIG)] {
        for mark in ["\u{feff}", ""] {
            let project = clean();
            project.write(name, format!("{mark}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            project.refuses(&[], &[&format!("{name}:1:"), "UTF-16", "save it as UTF-8"]);
        }
    }
}
