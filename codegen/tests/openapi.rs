//! OpenAPI's operations, and the settings that shape JSON Schema's types, from the command line to their effect.

mod support;

use serde_json::{Value, json};
use support::Project;

const API: &str = r#"
openapi: 3.0.3
paths:
  /books/{id}:
    put:
      operationId: saveBook
      parameters: [{name: id, in: path, schema: {type: integer}}, {name: force, in: query, schema: {type: boolean}}]
      requestBody: {content: {application/json: {schema: {properties: {title: {type: string}}}}}}
      responses:
        '404': {content: {application/json: {schema: {$ref: '#/components/schemas/Problem'}}}}
  /health:
    get: {operationId: ping, responses: {'200': {content: {application/json: {schema: {type: boolean}}}}}}
components:
  schemas:
    Problem: {properties: {detail: {type: string}}}
    Delay: {required: [seconds], properties: {seconds: {type: integer}}}
"#;

const SCHEMA: &str = r##"{"$defs": {
  "Colour": {"enum": ["red", "blue"]},
  "Wall": {"properties": {"paint": {"anyOf": [{"$ref": "#/$defs/Colour"}, {"type": "string"}]}}},
  "Room": {"type": "object", "properties": {"wall": {"$ref": "#/$defs/Wall"}}}
}}"##;

/// The model of one input under some settings, and what `gen` printed.
fn model(input: &str, settings: &str) -> (Value, String) {
    let config = format!("inputs = [\"{input}\"]\nout = \"out\"\nemit = []\ndeny-warnings = true\n{settings}");
    let project = Project::with(&[("api.yaml", API), ("house.json", SCHEMA), ("schemaweld.toml", &config)]);
    let printed = project.exits(0, &["gen"]);
    (serde_json::from_str(&support::files(&project.path("out"))["model.json"]).unwrap(), printed)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(|each| each["name"].as_str()).collect()
}

#[test]
fn level_one_says_that_it_leaves_operations_out() {
    let (without, printed) = model("api.yaml", "");
    assert!(printed.contains("2 operations are left out of api.yaml"), "{printed}");
    assert_eq!(names(&without["entries"]), ["Problem", "Delay"]);
    assert_eq!(names(&model("api.yaml", "operations = true").0["operations"]), ["saveBook", "ping"]);

    let (without, printed) = model("api.yaml", "api = 2\noperations = false");
    assert!(without["operations"].is_null() && !printed.contains("left out"), "{printed}");
}

#[test]
fn a_root_may_name_an_operation() {
    let (model, _) = model("api.yaml", "api = 2\nroots = [\"saveBook\"]");
    assert_eq!(names(&model["operations"]), ["saveBook"]);
    assert_eq!(
        names(&model["entries"]),
        ["Problem", "saveBook/parameters", "saveBook/request", "saveBook/response/404"]
    );
}

#[test]
fn a_setting_takes_untyped_properties_for_an_object() {
    let wall =
        |settings| model("house.json", settings).0["types"]["house.json#Room"]["record"]["fields"][0]["type"].take();
    assert_eq!(wall("api = 2"), json!({ "loose": { "named": "house.json#Wall" } }));
    assert_eq!(wall("assume-objects = true"), json!({ "named": "house.json#Wall" }));
    assert!(model("api.yaml", "api = 2\nassume-objects = false").0["entries"][0]["type"]["loose"].is_object());
}

#[test]
fn a_setting_closes_the_enums_that_allow_no_other_string() {
    assert!(model("house.json", "api = 2").0["types"]["house.json#Colour"]["enum"]["closed"].is_null());
    let types = &model("house.json", "api = 2\nclosed-enums = true").0["types"];
    assert_eq!(types["house.json#Colour"]["enum"]["closed"], true);
    let paint = types["house.json#Wall"]["record"]["fields"][0]["type"]["named"].as_str().unwrap();
    assert!(types[paint]["enum"]["values"].is_array() && types[paint]["enum"]["closed"].is_null());
}

#[test]
fn diff_reports_a_removed_or_changed_operation() {
    let edits = [
        ("    get: {operationId: ping", "    x-get: {operationId: ping", 1, "operation `GET /health` removed"),
        ("/health", "/status", 1, "moved from `GET /health` to `GET /status`"),
        ("operationId: ping", "operationId: check", 1, "renamed from `ping`"),
        ("requestBody: {", "requestBody: {required: true, ", 1, "is now required"),
        ("force, in: query", "force, in: header", 1, "`force` moved from the query to the header"),
        ("ping, ", "ping, parameters: [{name: key, in: query, required: true}], ", 1, "now requires `key`"),
        ("schemas/Problem'", "schemas/Delay'", 1, "`application/json` changed"),
        ("requestBody: {content: {application/json", "requestBody: {content: {text/json", 1, "lost `application/json`"),
        ("{title: {type: string}}", "{title: {type: integer}}", 1, "title"),
        ("    put:", "    head: {}\n    put:", 0, "new operation `HEAD /books/{id}`"),
    ];
    let project = Project::with(&[("api.yaml", API)]);
    let generate = |out| project.exits(0, &["gen", "api.yaml", "--api", "2", "--emit", "typescript", "--out", out]);
    generate("old");
    for (from, to, status, words) in edits {
        project.write("api.yaml", API.replace(from, to));
        generate("new");
        let report = project.exits(status, &["diff", "old", "new"]);
        assert!(report.contains(words), "{to}: {report}");
    }
}

#[test]
fn the_functions_of_a_body_that_may_be_null_take_null() {
    let api = API.replace("{type: boolean}}}}}}\ncomponents", "{type: boolean, nullable: true}}}}}}\ncomponents");
    let project = Project::with(&[("api.yaml", &api)]);
    project.exits(0, &["gen", "api.yaml", "--api", "2", "--emit", "typescript", "--out", "out"]);
    let code = &support::files(&project.path("out"))["typescript/src/types/api.ts"];
    for line in [
        "function parsePingResponse(text: string, options?: rt.JsonOptions): PingResponse | null {",
        "return rt.parse(rt.nullable(jsonPingResponse), text, options);",
        "function parseSaveBookRequest(text: string, options?: rt.JsonOptions): SaveBookRequest {",
    ] {
        assert!(code.contains(line), "{line} is not in {code}");
    }
}
