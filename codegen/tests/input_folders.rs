//! Folders and links as inputs.

mod support;

use support::Project;

const ORDER: &str = r##"{"type": "object", "properties": {"line": {"$ref": "../common/line.json"}}}"##;
const LINE: &str = r#"{"type": "object", "properties": {"count": {"type": "integer"}}}"#;
const SHOP: &str = r#"syntax = "proto3"; package shop; import "common/id.proto"; message Item { base.Id id = 1; }"#;
const ID: &str = r#"syntax = "proto3"; package base; message Id { string text = 1; }"#;
const CRD: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec: {group: k.example.com, names: {kind: Oven}, versions: [{name: v1}]}
";
const SCHEMAS: [(&str, &str); 5] = [
    ("in/api/order.json", ORDER),
    ("in/common/line.json", LINE),
    ("in/api/shop.proto", SHOP),
    ("in/common/id.proto", ID),
    ("in/oven.yaml", CRD),
];
const FOLDER: &[&str] = &["in", "--out", "out", "--emit", "rust"];

#[test]
fn files_that_are_no_schemas_are_skipped_with_a_note() {
    let project = Project::with(&SCHEMAS);
    let expected = project.generate(FOLDER);
    for (name, text) in [
        ("buf.yaml", "version: v2\nlint: {use: [STANDARD]}"),
        ("empty.yaml", ""),
        ("gateway.yaml", "type: google.api.Service\nconfig_version: 3"),
        ("kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization"),
        ("package.json", r#"{"type": "module", "dependencies": {"a": "1"}}"#),
        ("patch.yaml", "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {conversion: {}}"),
        ("sample.json", r#"{"$schema": "./api/order.json", "line": {}}"#),
        ("service.yaml", "{{- if .Values.service }}\nkind: Service\n{{- end }}"),
    ] {
        project.write(&format!("in/{name}"), text);
    }
    let printed = project.exits(0, &[&["gen", "--deny-warnings"], FOLDER].concat());
    assert!(printed.contains("buf.yaml") && printed.contains("and 3 more"), "{printed}");
    assert_eq!(project.generate(FOLDER), expected);
    project.refuses(&[&["in/buf.yaml"], FOLDER].concat(), &["buf.yaml:1:1", "not a JSON Schema"]);
}

#[test]
fn a_broken_schema_is_not_skipped() {
    for (name, text) in [("in/cut.json", "{\"type\": "), ("in/cut.yaml", "properties: {a: ")] {
        let project = Project::with(&SCHEMAS);
        project.write(name, text);
        project.refuses(FOLDER, &[&name[3..]]);
    }
    Project::with(&[("in/buf.yaml", "version: v2")]).refuses(FOLDER, &["holds no schemas"]);
}

#[test]
fn exclude_leaves_out_files_and_folders() {
    let project = Project::with(&SCHEMAS);
    let expected = project.generate(FOLDER);
    ["in/old/a.json", "in/api/b.draft.json", "in/c.draft.json"].iter().for_each(|name| project.write(name, "{"));
    let config =
        |exclude: &str| format!("inputs = [\"../in\"]\nout = \"../out\"\nemit = [\"rust\"]\nexclude = [{exclude}]");
    project.write("schemas/schemaweld.toml", config(r#""../in/old", "../in/**/*.draft.json""#));
    assert_eq!(project.generate(&["--deny-warnings"]), expected);

    project.write("schemas/schemaweld.toml", config(r#""../in/old", "../**/*.draft.json", "../in/gone""#));
    project.refuses(&["--deny-warnings"], &["schemaweld.toml:4:47", "excludes nothing"]);
}

#[cfg(unix)]
fn link(project: &Project, name: &str, target: &str) {
    std::fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(project.path(target), project.path(name)).unwrap();
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_named_and_resolved_where_its_link_is() {
    let expected = Project::with(&SCHEMAS).generate(FOLDER);
    let project = Project::with(&[]);
    for (index, (name, text)) in SCHEMAS.iter().enumerate() {
        project.write(&format!("store/{}", 9 - index), text);
        link(&project, name, &format!("store/{}", 9 - index));
    }
    assert_eq!(project.generate(FOLDER), expected);
}

#[cfg(unix)]
#[test]
fn so_is_a_file_in_a_linked_folder() {
    let arguments = &[FOLDER, &["-I", "in"]].concat();
    let project = Project::with(&[
        ("store/1/order.json", ORDER),
        ("store/1/shop.proto", SHOP),
        ("store/2/line.json", LINE),
        ("store/2/id.proto", ID),
        ("in/oven.yaml", CRD),
    ]);
    link(&project, "in/api", "store/1");
    link(&project, "in/common", "store/2");
    assert_eq!(project.generate(arguments), Project::with(&SCHEMAS).generate(arguments));
}

#[cfg(unix)]
#[test]
fn what_is_not_beside_a_link_is_found_beside_its_target() {
    let project = Project::with(&SCHEMAS);
    link(&project, "elsewhere/deep/order.json", "in/api/order.json");
    let output = project.generate(&["elsewhere/deep/order.json", "--out", "out"]);
    assert!(output.values().any(|text| text.contains("pub count: Option<i64>")));
}

#[cfg(unix)]
#[test]
fn stray_links_change_nothing() {
    let project = Project::with(&SCHEMAS);
    let expected = project.generate(FOLDER);
    for (name, target) in
        [("in/.#a.json", "gone"), ("in/result", "gone"), ("in/api/up", "in"), ("in/a.json", SCHEMAS[0].0)]
    {
        link(&project, name, target);
    }
    assert_eq!(project.generate(FOLDER), expected);
    link(&project, "in/lost.json", "gone");
    project.refuses(FOLDER, &["lost.json"]);
}

#[test]
fn a_template_that_is_valid_yaml_is_named_too() {
    let project = Project::with(&[("oven.yaml", &CRD.replace("k.example.com", "\"{{ .Values.group }}\""))]);
    project.refuses(&["oven.yaml", "--api", "2", "--deny-warnings"], &["oven.yaml:3:8", "a template"]);
}
