//! What `diff` calls a break, what it calls harmless, and what it says it cannot judge.

mod support;

use schemaweld::{
    Generator, Target,
    diff::{self, Break, Report, Severity},
};
use serde_json::{Value, json};
use support::Project;

fn report_at(level: u32, file: &str, old: &str, new: &str, targets: &[Target]) -> Report {
    let project = Project::with(&[]);
    for (out, text) in [("old", old), ("new", new)] {
        project.write(file, text);
        let generator = Generator::new().input(project.path(file)).api(level).emit(targets.iter().copied());
        generator.out(project.path(out)).generate().unwrap();
    }
    diff::compare(project.path("old"), project.path("new")).unwrap()
}

fn report(file: &str, old: &str, new: &str) -> Report {
    report_at(1, file, old, new, &[])
}

/// What an edit of a schema does to the documents that are valid.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Same,
    Looser,
    Tighter,
    Both,
}

/// Checks each edit of the definition `X` and its reverse, at both API levels.
fn check(edits: &[(&str, &str, Verdict)]) {
    let document = |schema: &str| {
        let base = json!({ "type": "object", "properties": { "b": { "type": "string" } }, "required": ["b"] });
        let schema: Value = serde_json::from_str(schema).unwrap();
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": { "X": schema, "Base": base } })
            .to_string()
    };
    for (old, new, expected) in edits {
        let reversed = match expected {
            Verdict::Looser => Verdict::Tighter,
            Verdict::Tighter => Verdict::Looser,
            other => *other,
        };
        for (level, old, new, expected) in [(1, old, new, *expected), (2, new, old, reversed)] {
            let report = report_at(level, "s.json", &document(old), &document(new), &[]);
            let verdict = match (report.breaks(Break::JsonOld), report.breaks(Break::JsonNew)) {
                (false, false) => Verdict::Same,
                (false, true) => Verdict::Looser,
                (true, false) => Verdict::Tighter,
                (true, true) => Verdict::Both,
            };
            assert_eq!(verdict, expected, "{old} to {new}:\n{}", report.to_text());
        }
    }
}

#[test]
fn a_constraint_that_says_nothing_changes_nothing() {
    let member = |schema: &str| {
        format!(
            r#"{{"type":"object","properties":{{"a":{schema}}},"$defs":{{"Base":{{"required":["b"],"type":"object"}}}}}}"#
        )
    };
    for (old, new) in [
        (r#"{"type":"string"}"#, r#"{"type":"string","minLength":0,"pattern":".*","minimum":3}"#),
        (r#"{"type":"array"}"#, r#"{"type":"array","minItems":0,"uniqueItems":false,"items":{}}"#),
        (r#"{"type":"integer","minimum":1}"#, r#"{"type":"integer","exclusiveMinimum":0,"multipleOf":1}"#),
        (r#"{"type":"string","enum":["a"]}"#, r#"{"enum":["a"],"maxLength":9,"pattern":"^[a-z]$"}"#),
        (r##"{"$ref":"#/$defs/Base"}"##, r##"{"allOf":[{"$ref":"#/$defs/Base"}],"description":"d"}"##),
        (r##"{"$ref":"#/$defs/Base"}"##, r##"{"oneOf":[{"allOf":[{"$ref":"#/$defs/Base"},{}]}]}"##),
        (r#"{"type":["string","null"]}"#, r#"{"anyOf":[{"type":"string"},{"type":"null"}]}"#),
        (r#"{"type":"string","minLength":1}"#, r#"{"allOf":[{"type":"string"},{"minLength":1}]}"#),
    ] {
        let report = report("s.json", &member(old), &member(new));
        assert!(report.changes().is_empty(), "{old} to {new}:\n{}", report.to_text());
        assert!(report.to_text().starts_with("`s.json` changed, but gives the same types and rules."));
    }
}

#[test]
fn a_looser_constraint_is_told_from_a_tighter_one() {
    use Verdict::{Both, Looser, Same};
    check(&[
        (r#"{"type":"integer","multipleOf":10}"#, r#"{"type":"integer","multipleOf":5}"#, Looser),
        (r#"{"type":"number","multipleOf":0.3}"#, r#"{"type":"number","multipleOf":0.1}"#, Looser),
        (r#"{"type":"number","multipleOf":4}"#, r#"{"type":"number","multipleOf":6}"#, Both),
        (r#"{"type":"number","exclusiveMaximum":5}"#, r#"{"type":"number","maximum":5}"#, Looser),
        (r#"{"type":"number","minimum":5}"#, r#"{"type":"number","exclusiveMinimum":4}"#, Looser),
        (r#"{"type":"string","pattern":"^[a-z]+$"}"#, r#"{"type":"string","pattern":"^[a-z0-9]*$"}"#, Looser),
        (r#"{"type":"string","pattern":"^(?!a)"}"#, r#"{"type":"string","pattern":"^(?!b)"}"#, Both),
        (r#"{"type":"string","not":{"minLength":3}}"#, r#"{"type":"string","not":{"minLength":5}}"#, Looser),
        (r#"{"type":"array","contains":{"minimum":3}}"#, r#"{"type":"array","contains":{"minimum":1}}"#, Looser),
        (
            r#"{"type":"array","contains":{"const":1}}"#,
            r#"{"type":"array","contains":{"const":1},"minContains":0}"#,
            Looser,
        ),
        (
            r#"{"type":"object","dependentRequired":{"a":["b","c"]}}"#,
            r#"{"type":"object","dependentRequired":{"a":["c"]}}"#,
            Looser,
        ),
        (r#"{"type":"object","dependentSchemas":{"a":{"minProperties":2}}}"#, r#"{"type":"object"}"#, Looser),
        (r#"{"type":"string","if":{"minLength":3},"then":{"pattern":"a"}}"#, r#"{"type":"string"}"#, Looser),
        (
            r#"{"oneOf":[{"type":"string"},{"type":"boolean"}]}"#,
            r#"{"anyOf":[{"type":"string"},{"type":"boolean"}]}"#,
            Same,
        ),
    ]);
}

#[test]
fn members_that_move_into_a_base_change_nothing() {
    let flat = r#"{"type":"object","properties":{"b":{"type":"string"},"c":{"maxLength":3}},"required":["b"]}"#;
    let derived = r##"{"allOf":[{"$ref":"#/$defs/Base"},{"properties":{"c":{"maxLength":3}}}]}"##;
    check(&[(flat, derived, Verdict::Same), (flat, &derived.replace('3', "2"), Verdict::Tighter)]);
}

#[test]
fn what_is_left_to_unevaluated_keywords_counts() {
    use Verdict::{Both, Looser, Same, Tighter};
    let sealed = |more: &str| {
        format!(r##"{{"type":"object","allOf":[{{"$ref":"#/$defs/Base"}}{more}],"unevaluatedProperties":false}}"##)
    };
    let either = |name: &str| sealed(&format!(r#",{{"anyOf":[{{"properties":{{"{name}":true}}}},true]}}"#));
    let closed = sealed("").replace("unevaluatedProperties", "additionalProperties");
    let bounded = sealed("").replacen('{', r#"{"properties":{"b":{"maxLength":3}},"#, 1);
    check(&[
        (&either("c"), &either("d"), Both),
        (&sealed(""), &sealed(r#",{"additionalProperties":true}"#), Looser),
        (&sealed(""), &closed, Tighter),
        (&sealed(""), &bounded, Tighter),
        (
            r#"{"type":"object","additionalProperties":false}"#,
            r#"{"type":"object","unevaluatedProperties":false}"#,
            Same,
        ),
    ]);

    let schema = |members: Value| {
        let open = json!({ "type": "object", "properties": members });
        json!({ "$defs": { "Open": open, "Sealed": { "$ref": "#/$defs/Open", "unevaluatedProperties": false } } })
            .to_string()
    };
    let text = report("s.json", &schema(json!({ "a": {}, "b": {} })), &schema(json!({ "a": {} }))).to_text();
    assert!(text.contains("b: `validate` now leaves it to `unevaluatedProperties` [breaks old JSON]"), "{text}");
}

#[test]
fn alternatives_are_followed_by_their_tags_and_may_come_to_overlap() {
    let variant = |tag: &str, more: &str| {
        format!(r#"{{"type":"object","required":["k"],"properties":{{"k":{{"const":"{tag}"}}{more}}}}}"#)
    };
    let old = format!(r#"{{"oneOf":[{},{}]}}"#, variant("a", ""), variant("b", ""));
    let new = format!(
        r#"{{"oneOf":[{},{},{}]}}"#,
        variant("c", ""),
        variant("a", r#","y":{"type":"string"}"#),
        variant("b", "")
    );
    for level in [1, 2] {
        let report = report_at(level, "s.json", &old, &new, &[]);
        assert!(!report.is_breaking() && report.breaks(Break::JsonNew), "{}", report.to_text());
    }

    let sizes = |most: u8| {
        let (small, large) =
            (json!({ "type": "integer", "maximum": most }), json!({ "type": "integer", "minimum": 5 }));
        json!({ "oneOf": [{ "$ref": "#/$defs/Small" }, large], "$defs": { "Small": small } }).to_string()
    };
    assert!(report("s.json", &sizes(4), &sizes(6)).breaks(Break::JsonOld));
}

#[test]
fn a_default_that_no_longer_fits_takes_its_accessor_with_it() {
    let schema =
        |default: Value| json!({ "type": "object", "properties": { "n": { "type": "integer", "default": default } } });
    let edit = |old: Value, new: Value| report("s.json", &schema(old).to_string(), &schema(new).to_string());
    assert!(edit(json!(1), json!("1")).breaks(Break::Rust));
    assert!(!edit(json!(1), json!(2)).is_breaking() && !edit(json!("1"), json!(1)).is_breaking());
}

fn proto(old: &str, new: &str) -> Report {
    let imports = ["empty", "timestamp", "wrappers"].map(|name| format!(r#"import "google/protobuf/{name}.proto";"#));
    let file = |body: &str| format!(r#"syntax = "proto3"; package a; {} {body}"#, imports.concat());
    report("a.proto", &file(old), &file(new))
}

#[test]
fn a_method_breaks_when_anything_that_it_reaches_does() {
    let service = |inner: &str, other: &str| {
        format!(
            "message Inner {{ {inner} }} message Other {{ {other} }} message Outer {{ map<string, Inner> all = 1; Outer next = 2; }}
             message Ack {{}} service S {{ rpc Get(Ack) returns (Outer); rpc Ping(Ack) returns (Ack); }}"
        )
    };
    let old = service("int32 a = 1;", "int32 a = 1;");
    let text = proto(&old, &service("int32 a = 2;", "int32 a = 1;")).to_text();
    assert!(text.contains("Get: its response holds `a.Inner`, whose bytes break [breaks gRPC calls]"), "{text}");
    assert!(!text.contains("Ping"), "{text}");
    for harmless in [service("int32 a = 1;", "int32 a = 2;"), service("int32 b = 1; bool c = 2;", "int32 a = 1;")] {
        assert!(!proto(&old, &harmless).breaks(Break::Grpc));
    }
}

#[test]
fn a_built_in_message_is_compared_by_its_structure() {
    let service = |request: &str| {
        format!(
            "message Nothing {{}} message Instant {{ int64 s = 1; int32 n = 2; }} message Text {{ string t = 1; }}
             service S {{ rpc R({request}) returns (Nothing); }}"
        )
    };
    for (builtin, own, is_same) in [
        ("Empty", "Nothing", true),
        ("Timestamp", "Instant", true),
        ("StringValue", "Text", true),
        ("Timestamp", "Text", false),
    ] {
        let (builtin, own) = (service(&format!("google.protobuf.{builtin}")), service(own));
        for report in [proto(&builtin, &own), proto(&own, &builtin)] {
            let verdicts = [Break::Grpc, Break::ProtoOld, Break::ProtoNew].map(|kind| report.breaks(kind));
            assert_eq!(verdicts, [!is_same; 3], "{}", report.to_text());
        }
    }
}

#[test]
fn moved_aliases_and_reused_reservations_break() {
    let alias =
        |number: u8| format!("enum L {{ option allow_alias = true; NONE = 0; LOW = 1; HIGH = 2; USUAL = {number}; }}");
    assert!(proto(&alias(1), &alias(2)).to_text().contains("USUAL: now stands for number 2, not 1"));
    for (old, new, kind) in [
        ("enum E { A = 0; reserved 1 to 3; }", "enum E { A = 0; B = 2; }", Break::ProtoOld),
        (r#"enum E { A = 0; reserved "B"; }"#, "enum E { A = 0; B = 2; }", Break::JsonOld),
        (r#"message M { reserved "b"; }"#, "message M { bool b = 2; }", Break::JsonOld),
    ] {
        let report = proto(old, new);
        assert!(report.is_breaking() && report.breaks(kind), "{}", report.to_text());
    }
    let freed = proto("message M { reserved 1 to 3; }", "message M { reserved 1, 3; }");
    assert!(!freed.is_breaking() && freed.to_text().contains("no longer reserves number 2"));
}

#[test]
fn a_large_oneof_is_compared_in_one_pass() {
    let message = |ty: &str| {
        format!("message M {{ oneof o {{ {} }} }}", (1..=3000).map(|n| format!("{ty} f{n} = {n};")).collect::<String>())
    };
    let report = proto(&message("int32"), &message("int64"));
    assert_eq!((report.changes().len(), report.breaks(Break::ProtoOld)), (3000, false));
}

#[test]
fn so_is_a_large_tagged_union() {
    let union = |prefix: &str| {
        let variant = |n| json!({ "type": "object", "required": ["k"], "properties": { "k": { "const": format!("{prefix}{n}") } } });
        json!({ "oneOf": (0..400).map(variant).collect::<Vec<_>>() }).to_string()
    };
    let report = report("s.json", &union("a"), &union("b"));
    let is_refused =
        |change: &&diff::Change| change.description == "variant removed" && change.breaks.contains(&Break::JsonOld);
    assert_eq!(report.changes().iter().filter(is_refused).count(), 400);
}

/// A CRD with two versions, to each of which `edit` is applied.
fn crd(edit: impl Fn(&mut Value)) -> String {
    let version = |name: &str| {
        let heat = json!({ "type": "integer", "x-kubernetes-validations": [{ "rule": "self > 0" }] });
        let tags =
            json!({ "type": "array", "items": { "type": "object", "properties": { "id": { "type": "string" } } } });
        let schema = json!({ "type": "object", "properties": { "heat": heat, "tags": tags } });
        let mut version = json!({
            "name": name, "served": true, "storage": name == "v1", "subresources": { "status": {} },
            "schema": { "openAPIV3Schema": { "type": "object", "properties": { "spec": schema } } },
        });
        edit(&mut version);
        version
    };
    let names = json!({ "kind": "Oven", "plural": "ovens" });
    let spec = json!({ "group": "k.example.com", "names": names, "versions": [version("v1"), version("v1beta1")] });
    json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec }).to_string()
}

#[test]
fn what_an_api_server_does_with_a_crd_counts() {
    use Severity::{Addition, Breaking, Neutral, Unjudged};
    const SPEC: &str = "/schema/openAPIV3Schema/properties/spec/properties";
    let (heat, tags, rules) = (&*format!("{SPEC}/heat"), &*format!("{SPEC}/tags"), "x-kubernetes-validations");
    let edits = [
        ("", json!({ "served": false }), Breaking, "{v1,v1beta1}.Oven: is no longer served"),
        ("", json!({ "subresources": {} }), Breaking, "lost the subresource `status`"),
        ("", json!({ "deprecated": true }), Neutral, "is now deprecated"),
        (
            "",
            json!({ "additionalPrinterColumns": [] }),
            Unjudged,
            "Oven/versions/{v1,v1beta1}/additionalPrinterColumns: is new",
        ),
        (
            heat,
            json!({ rules: [{ "rule": "self < 9" }, { "rule": "self  > 0" }] }),
            Breaking,
            "now checks the CEL rule `self < 9`",
        ),
        (heat, json!({ rules: [{ "rule": "self>0", "message": "m" }], "default": 1 }), Addition, "now defaults to `1`"),
        (heat, json!({ rules: [] }), Addition, "no longer checks the CEL rule `self > 0`"),
        (
            tags,
            json!({ "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"] }),
            Breaking,
            "differ in `id`",
        ),
        (
            &*format!("{tags}/items/properties"),
            json!({ "at": { "type": "string", "x-note": 1 } }),
            Addition,
            "new optional",
        ),
    ];
    for (level, (pointer, more, severity, words)) in
        [1, 2].into_iter().flat_map(|level| edits.iter().map(move |it| (level, it)))
    {
        let edit = |version: &mut Value| {
            let place = version.pointer_mut(pointer).and_then(Value::as_object_mut).unwrap();
            place.extend(more.as_object().unwrap().clone());
        };
        let report = report_at(level, "c.json", &crd(|_| {}), &crd(edit), &[]);
        let text = report.to_text();
        assert!(report.changes().iter().all(|change| change.severity == *severity), "{text}");
        assert_eq!(text.matches(words).count(), 1, "{words} at level {level}:\n{text}");
    }
}

#[test]
fn what_the_model_does_not_record_is_named_and_not_judged() {
    let api = |security: &str, format: &str| {
        let get =
            json!({ "operationId": "list", "description": security, "security": [{ security: [] }], "responses": {} });
        let pet = json!({ "type": "object", "properties": { "born": { "type": "string", "format": format } } });
        json!({ "openapi": "3.0.3", "paths": { "/pets": { "get": get } }, "components": { "schemas": { "Pet": pet } } })
            .to_string()
    };
    for level in [1, 2] {
        let report = report_at(level, "api.json", &api("key", "email"), &api("oauth", "uri"), &[]);
        let text = report.to_text();
        assert!(
            text.contains(r#"components/schemas/Pet/properties/born/format: changed from `"email"` to `"uri"`"#),
            "{text}"
        );
        assert!(text.contains("paths/pets/get") && text.contains("Changes that diff cannot judge (2)"), "{text}");
        assert!(report.breaks(Break::Unjudged) && !report.is_breaking());
    }
    let message = |options: &str| format!("message M {{ int64 a = 1 {options}; }}");
    assert!(proto(&message(""), &message("[jstype = JS_STRING]")).to_text().contains("a.M.a/options: is new"));
}

#[test]
fn the_report_has_only_the_formats_and_languages_of_the_project() {
    let schema = |ty: &str| format!(r#"{{"type":"object","properties":{{"a":{{"type":"{ty}"}}}}}}"#);
    let report = report_at(1, "s.json", &schema("string"), &schema("boolean"), &[Target::TypeScript]);
    for text in [report.to_text(), report.to_markdown()] {
        assert!(text.contains("TypeScript source") && text.contains("JSON documents"), "{text}");
        assert!(["Rust", "Protobuf", "gRPC", "API server"].iter().all(|word| !text.contains(word)), "{text}");
    }
}

#[test]
fn a_lost_trait_breaks_rust_and_is_reported_at_its_cause() {
    let file = |field: &str| {
        format!("syntax = 'proto3'; package p; message Key {{ string id = 1; {field} }} message Row {{ Key key = 1; }}")
    };
    let adding = |field, target| report_at(1, "p.proto", &file(""), &file(field), &[target]);
    let report = adding("double weight = 2;", Target::Rust);
    let breaking = report.changes().iter().filter(|change| change.severity == Severity::Breaking);
    let rows: Vec<_> = breaking.map(|change| (&*change.subject, &*change.description)).collect();
    assert_eq!(rows, [("p.Key", "no longer derives `Eq`, `Hash`, nor does any type that holds it")]);
    assert!(report.breaks(Break::Rust));
    assert!(!adding("int32 weight = 2;", Target::Rust).is_breaking());
    assert!(!adding("double weight = 2;", Target::TypeScript).is_breaking());
}
