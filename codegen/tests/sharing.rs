//! API level 2: one type for each concept, and what it is called.

mod support;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::Project;

fn object(members: Value) -> Value {
    json!({ "type": "object", "properties": members })
}

/// An object whose members are strings.
fn strings(names: &str) -> Value {
    object(names.split(' ').map(|name| (name.to_owned(), json!({ "type": "string" }))).collect())
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn with(mut schema: Value, keyword: &str, value: Value) -> Value {
    schema[keyword] = value;
    schema
}

fn crd(group: &str, kind: &str, versions: &[&str], spec: Value) -> String {
    let version = |name| json!({ "name": name, "served": true, "schema": { "openAPIV3Schema": object(json!({ "spec": spec })) } });
    let versions: Vec<Value> = versions.iter().map(version).collect();
    let spec = json!({ "group": group, "names": { "kind": kind, "plural": "some" }, "versions": versions });
    json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec }).to_string()
}

fn oven(spec: Value) -> String {
    crd("kitchen.example.com", "Oven", &["v1"], spec)
}

const OVEN: &str = "com.example.kitchen.v1.Oven";

/// A finished model, and what was printed beside it.
struct Model(Value, String);

impl Model {
    fn of(files: &[(&str, &str)], config: &str) -> Self {
        let project = Project::with(files);
        let inputs: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
        project.write("schemaweld.toml", format!("api = 2\nemit = []\ninputs = {inputs:?}\n{config}"));
        let printed = project.exits(0, &["gen"]);
        let text = std::fs::read_to_string(project.path("generated/model.json")).unwrap();
        Self(serde_json::from_str(&text).unwrap(), printed)
    }

    fn def(&self, id: &str) -> &Value {
        let def = &self.0["types"][id];
        def["alias"]["type"]["named"].as_str().map_or(def, |target| self.def(target))
    }

    fn field(&self, id: &str, path: &str) -> &Value {
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        let fields = self.def(id)["record"]["fields"].as_array().unwrap();
        let field = fields.iter().find(|field| field["name"] == first).unwrap();
        if rest.is_empty() { field } else { self.field(named(&field["type"]), rest) }
    }

    /// The module and the name of the type that a path of members leads to.
    fn at(&self, id: &str, path: &str) -> String {
        let def = self.def(named(&self.field(id, path)["type"]));
        format!("{} {}", def["module"].as_str().unwrap(), def["ident"].as_str().unwrap())
    }

    fn name_at(&self, id: &str, path: &str) -> String {
        self.at(id, path).rsplit(' ').next().unwrap().to_owned()
    }

    fn names(&self, module: &str) -> BTreeSet<&str> {
        let types = self.0["types"].as_object().unwrap().values().filter(|def| def["module"] == module);
        types.map(|def| def["ident"].as_str().unwrap()).collect()
    }
}

fn named(ty: &Value) -> &str {
    ty["named"].as_str().unwrap_or_else(|| named(&ty["list"]))
}

#[test]
fn places_of_one_structure_share_a_type_that_is_named_for_what_it_is() {
    let parent = || strings("group name");
    let spec = object(json!({
        "parentRefs": list(parent()),
        "history": list(object(json!({ "parentRef": strings("name group") }))),
        "mustHaveName": with(parent(), "required", json!(["name"])),
        "requestHeaderRules": strings("add drop"),
        "replyHeaderRules": strings("add drop"),
        "left": strings("width height"), "right": strings("width height"), "top": strings("width height"),
    }));
    let model = Model::of(&[("oven.json", &oven(spec))], "");
    let names = ["parentRefs", "history.parentRef", "mustHaveName", "replyHeaderRules", "top"];
    let names = names.map(|path| model.name_at(OVEN, &format!("spec.{path}")));
    assert_eq!(names, ["ParentRef", "ParentRef", "OvenMustHaveName", "HeaderRules", "WidthHeight"]);
}

#[test]
fn recursive_types_are_shared_too() {
    let tree = |at: &str| object(json!({ "leaf": { "type": "string" }, "children": list(json!({ "$ref": at })) }));
    let schema = object(json!({ "oak": tree("#/properties/oak"), "elm": tree("#/properties/elm") }));
    let model = Model::of(&[("wood.json", &schema.to_string())], "");
    assert_eq!(model.at("wood.json#", "oak.children"), model.at("wood.json#", "elm"));
    assert_eq!(model.names("types/wood").len(), 2);
}

#[test]
fn a_default_is_offered_only_if_every_place_has_it() {
    let timer = |minutes: u8| {
        object(
            json!({ "minutes": { "type": "integer", "default": minutes }, "bell": { "type": "boolean", "default": true } }),
        )
    };
    let model = Model::of(&[("oven.json", &oven(object(json!({ "bake": timer(40), "grill": timer(5) }))))], "");
    assert_eq!(model.at(OVEN, "spec.bake"), model.at(OVEN, "spec.grill"));
    assert_eq!(model.field(OVEN, "spec.bake.minutes").get("default"), None);
    assert_eq!(model.field(OVEN, "spec.bake.bell")["default"], true);
}

#[test]
fn each_version_and_each_api_offers_the_types_that_it_shares() {
    let spec = || object(json!({ "doorSeal": strings("rubber colour") }));
    let files = [
        ("oven.json", crd("kitchen.example.com", "Oven", &["v1beta1", "v1"], spec())),
        (
            "car.json",
            crd("garage.motors.io", "Car", &["v1"], object(json!({ "hatch": spec(), "name": { "type": "string" } }))),
        ),
    ];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    let model = Model::of(&files[..1], "");
    assert_eq!(model.at("com.example.kitchen.v1beta1.Oven", "spec"), "example/kitchen/v1 OvenSpec");
    assert_eq!(model.names("example/kitchen/v1beta1"), model.names("example/kitchen/v1"));

    let both = Model::of(&files, "");
    assert_eq!(both.at(OVEN, "spec.doorSeal"), "common DoorSeal");
    assert_eq!(both.at("io.motors.garage.v1.Car", "spec.hatch.doorSeal"), "common DoorSeal");
    assert_eq!(both.names("example/kitchen/v1"), model.names("example/kitchen/v1"));
    assert_eq!(both.0["libraries"]["motors"]["uses"], json!(["common", "kubernetes"]));

    let rooted = Model::of(&files[..1], "roots = ['com.example.kitchen.v1beta1.Oven']");
    assert_eq!(rooted.names("example/kitchen/v1beta1"), model.names("example/kitchen/v1"));
}

#[test]
fn the_config_names_a_shared_type_by_any_place_or_keeps_one_apart() {
    let spec = object(json!({ "left": strings("a b"), "right": strings("a b"), "top": strings("a b") }));
    let config = format!("types.'{OVEN}/spec/top'.name = 'Side'\ntypes.'{OVEN}/spec/left'.apart = true");
    let model = Model::of(&[("oven.json", &oven(spec))], &config);
    assert_eq!(
        ["left", "right", "top"].map(|side| model.name_at(OVEN, &format!("spec.{side}"))),
        ["OvenLeft", "Side", "Side"]
    );
}

#[test]
fn a_copy_becomes_a_named_type_only_if_it_is_plainly_that() {
    let members = json!({
        "billingAddress": strings("street city"), "owner": strings("name"), "sender": strings("a b c d"), "twin": strings("p q r s"),
    });
    let definitions = json!({
        "Order": object(members), "Address": strings("street city"), "Cat": strings("name"), "User": strings("a b c d"),
        "Castor": strings("p q r s"), "Pollux": strings("p q r s"),
    });
    let model = Model::of(&[("shop.json", &json!({ "$defs": definitions }).to_string())], "");
    let names = ["billingAddress", "owner", "sender", "twin"].map(|member| model.name_at("shop.json#Order", member));
    assert_eq!(names, ["Address", "OrderOwner", "User", "OrderTwin"]);
    assert_eq!(model.0["types"]["shop.json#Address"]["stands_for"], json!(["shop.json#Order/billingAddress"]));
}

fn toleration() -> Value {
    let mut schema = strings("effect key operator value");
    schema["properties"]["tolerationSeconds"] = json!({ "type": "integer", "format": "int32" });
    schema
}

fn alias() -> Value {
    strings("ip hostname")
}

/// A small Kubernetes.
fn kubernetes() -> String {
    let core = |name: &str| json!({ "$ref": format!("#/definitions/io.k8s.api.core.v1.{name}") });
    let mut pod = strings("a b c d e f");
    pod["properties"]["tolerations"] = list(core("Toleration"));
    pod["properties"]["hostAliases"] = list(core("HostAlias"));
    let definitions = json!({
        "io.k8s.api.core.v1.Toleration": toleration(),
        "io.k8s.api.core.v1.HostAlias": with(alias(), "required", json!(["ip"])),
        "io.k8s.api.core.v1.Sysctl": strings("name value"),
        "io.k8s.api.core.v1.PodSpec": pod,
    });
    json!({ "swagger": "2.0", "definitions": definitions }).to_string()
}

#[test]
fn a_copy_of_a_kubernetes_type_becomes_it_unless_it_accepts_more() {
    let changed = |member: &str, schema: Value| {
        let mut copy = toleration();
        copy["properties"][member] = schema;
        object(json!({ "tolerations": list(copy) }))
    };
    let spec = object(json!({
        "tolerations": list(toleration()),
        "older": object(json!({ "tolerations": list(strings("effect key operator")) })),
        "narrower": changed("effect", json!({ "type": "string", "enum": ["NoSchedule"] })),
        "wider": changed("tolerationSeconds", json!({ "type": "integer" })),
        "extended": changed("colour", json!({ "type": "string" })),
        "open": object(json!({ "tolerations": list(with(toleration(), "x-kubernetes-preserve-unknown-fields", json!(true))) })),
        "hostAliases": list(alias()),
        "label": strings("name value"),
    }));
    let model = Model::of(&[("oven.json", &oven(spec)), ("swagger.json", &kubernetes())], "");
    let is_theirs = |path: &str| model.at(OVEN, &format!("spec.{path}")).starts_with("kubernetes/api/core/v1 ");
    assert_eq!(["tolerations", "older.tolerations", "narrower.tolerations"].map(is_theirs), [true; 3]);
    assert_eq!(
        ["wider.tolerations", "extended.tolerations", "open.tolerations", "hostAliases", "label"].map(is_theirs),
        [false; 5]
    );
    let fact =
        json!({ "fact": format!("`{OVEN}/spec/tolerations/item` is this type"), "from": "its members and its name" });
    assert!(model.def("io.k8s.api.core.v1.Toleration")["inferred"].as_array().unwrap().contains(&fact));
    assert!(!model.names("example/kitchen/v1").iter().any(|name| name.contains("Effect")));
}

#[test]
fn an_older_copy_of_a_large_type_makes_a_member_optional_and_says_so() {
    let mut pod = strings("a b c d e");
    pod["properties"]["tolerations"] = list(toleration());
    pod["properties"]["hostAliases"] = list(alias());
    let files = [("oven.json", oven(object(json!({ "pod": pod })))), ("swagger.json", kubernetes())];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    let model = Model::of(&files, "");
    assert_eq!(model.name_at(OVEN, "spec.pod"), "PodSpec");
    assert_eq!(model.field("io.k8s.api.core.v1.HostAlias", "ip")["presence"], "optional");
    assert!(model.1.contains("note: `io.k8s.api.core.v1.HostAlias.ip` becomes optional"), "{}", model.1);

    let mapped = Model::of(&files, "packages.'io.k8s.api'.rust = 'k8s_openapi::api'");
    assert_eq!(
        [mapped.name_at(OVEN, "spec.pod"), mapped.name_at(OVEN, "spec.pod.tolerations")],
        ["OvenPod", "Toleration"]
    );
}

#[test]
fn the_standard_condition_is_known_with_no_description_of_kubernetes() {
    let mut condition = strings("message reason type");
    condition["properties"]["status"] = json!({ "type": "string", "enum": ["True", "False", "Unknown"] });
    condition["properties"]["lastTransitionTime"] = json!({ "type": "string", "format": "date-time" });
    let standard =
        with(condition.clone(), "required", json!(["lastTransitionTime", "message", "reason", "status", "type"]));
    let spec = object(json!({ "conditions": list(standard), "own": object(json!({ "conditions": list(condition) })) }));
    let model = Model::of(&[("gateway.json", &crd("gateway.networking.k8s.io", "Gateway", &["v1"], spec))], "");
    let at = |path| model.at("io.k8s.networking.gateway.v1.Gateway", path);
    assert_eq!(at("spec.conditions"), "kubernetes/apimachinery/pkg/apis/meta/v1 Condition");
    assert_eq!(at("spec.own.conditions"), "gateway/v1 GatewayOwnCondition");
    assert!(!model.names("kubernetes/apimachinery/pkg/apis/meta/v1").contains("LabelSelector"));
}

#[test]
fn no_name_is_cut_hashed_or_spelled_out() {
    let long = "very_".repeat(20);
    let definitions = json!({
        "Result": strings("a"), "ResultType": { "type": "string" }, "TaxRate": strings("b"), "tax_rate": strings("c"), "tax-rate": strings("d"),
        format!("{long}road"): object(json!({ "surface": { "enum": ["tar", "gravel"] } })), format!("{long}rail"): strings("e"),
    });
    let model = Model::of(&[("a.json", &json!({ "$defs": definitions }).to_string())], "");
    let (long, short) = ("Very".repeat(20), "Very".repeat(9));
    let long = [format!("{long}Road"), format!("{long}Rail"), format!("{short}RoadSurface")];
    let expected = ["ResultObject", "ResultType", "TaxRate", "TaxRateObject", "TaxRate2"];
    assert_eq!(model.names("types/a"), expected.into_iter().chain(long.iter().map(String::as_str)).collect());
}

#[test]
fn dots_make_a_crate_only_in_a_package() {
    let keys = [
        "checkout.session",
        "terminal.session",
        "models.User",
        "v1.Pet",
        "v2.Pet",
        "Till.Page`1[[Till.Receipt, Till.Core, Version=1.0]]",
    ];
    let definitions: Value =
        keys.iter().zip('a'..).map(|(key, member)| ((*key).to_owned(), strings(&member.to_string()))).collect();
    let files = [
        ("pay.json", json!({ "$defs": definitions })),
        ("shop.json", json!({ "$defs": { "shop.v1.Order": strings("id") } })),
    ];
    let files = files.map(|(name, schema)| (name, schema.to_string()));
    let model = Model::of(&files.each_ref().map(|(name, text)| (*name, text.as_str())), "");
    assert_eq!(
        model.names("types/pay"),
        ["CheckoutSession", "TerminalSession", "User", "V1Pet", "V2Pet", "PageReceipt"].into()
    );
    assert_eq!(Vec::from_iter(model.0["libraries"].as_object().unwrap().keys()), ["shop", "types"]);
}

/// Each name of a module, with the places that it stands at.
fn meanings(model: &Model) -> Vec<(&str, BTreeSet<&str>)> {
    let types = model.0["types"].as_object().unwrap().iter();
    let mut found = Vec::new();
    for (id, def) in types {
        let others = def["stands_for"].as_array().into_iter().flatten().filter_map(Value::as_str);
        found.push((def["ident"].as_str().unwrap(), others.chain([id.as_str()]).collect()));
    }
    found
}

/// Adds an object at a random place. There are few member names and few structures, so names are often contested.
fn grow(schema: &mut Value, random: &mut fastrand::Rng) {
    let member = ["tls", "backendRef", "listenerConfigurationOverrides", "zones", "pick"][random.usize(..5)];
    match schema["properties"].get_mut(member) {
        Some(inner) => grow(inner, random),
        None => schema["properties"][member] = strings(["a", "b", "a b"][random.usize(..3)]),
    }
}

#[test]
fn as_a_schema_grows_no_name_moves_to_an_unrelated_type() {
    for seed in 0..6 {
        let (mut random, mut spec) = (fastrand::Rng::with_seed(seed), object(json!({})));
        let mut earlier: Option<Model> = None;
        for _ in 0..8 {
            (0..5).for_each(|_| grow(&mut spec, &mut random));
            let model = Model::of(&[("oven.json", &oven(spec.clone()))], "");
            for (name, places) in earlier.iter().flat_map(meanings) {
                let moved =
                    meanings(&model).into_iter().find(|(other, now)| *other == name && now.is_disjoint(&places));
                assert_eq!(moved, None, "seed {seed}: it stood at {places:?}");
            }
            earlier = Some(model);
        }
    }
}

#[test]
fn a_small_spec_around_a_large_type_stays_its_own() {
    let template = json!({ "$ref": "#/definitions/io.k8s.api.core.v1.Template" });
    let controller =
        object(json!({ "replicas": { "type": "string" }, "selector": { "type": "string" }, "template": template }));
    let large = || strings("a b c d e f g h i j k l");
    let definitions =
        json!({ "io.k8s.api.core.v1.ControllerSpec": controller, "io.k8s.api.core.v1.Template": large() });
    let swagger = json!({ "swagger": "2.0", "definitions": definitions }).to_string();
    let spec = object(json!({ "replicas": { "type": "string" }, "template": large() }));
    let model = Model::of(&[("oven.json", &oven(spec)), ("swagger.json", &swagger)], "");
    assert_eq!([model.name_at(OVEN, "spec"), model.name_at(OVEN, "spec.template")], ["OvenSpec", "Template"]);
}

/// An object whose members are strings, each with a description.
fn described(names: &str) -> Value {
    let member = |name: &str| (name.to_owned(), json!({ "type": "string", "description": format!("The {name}.") }));
    object(names.split(' ').map(member).collect())
}

#[test]
fn a_spec_that_borrows_members_with_their_descriptions_stays_its_own() {
    let definitions = json!({ "io.k8s.api.core.v1.ControllerSpec": described("replicas selector template") });
    let swagger = json!({ "swagger": "2.0", "definitions": definitions }).to_string();
    let name_at = |spec, path| {
        Model::of(&[("oven.json", &oven(spec)), ("swagger.json", &swagger)], "").name_at(OVEN, path).to_owned()
    };
    assert_eq!(name_at(described("replicas template"), "spec"), "OvenSpec");
    assert_eq!(name_at(object(json!({ "inner": described("replicas template") })), "spec.inner"), "ControllerSpec");
}

#[test]
fn only_a_crd_hears_of_a_near_copy() {
    let mut near = described("a b c d e");
    near["properties"]["e"]["type"] = "integer".into();
    let options = json!({ "$ref": "#/definitions/io.k8s.api.core.v1.Options" });
    let responses =
        json!({ "200": { "description": "", "schema": near }, "201": { "description": "", "schema": options } });
    let swagger = json!({
        "swagger": "2.0",
        "paths": { "/ovens": { "get": { "operationId": "listOvens", "responses": responses } } },
        "definitions": { "io.k8s.api.core.v1.Options": described("a b c d e") },
    });
    let swagger = ("swagger.json", &*swagger.to_string());
    assert!(!Model::of(&[swagger], "").1.contains("is like"));
    let printed = Model::of(&[swagger, ("oven.json", &oven(object(json!({ "options": near }))))], "").1;
    assert!(printed.contains(&format!("`{OVEN}/spec/options` is like `io.k8s.api.core.v1.Options`")), "{printed}");
}

/// `diff`'s report on a bump from one CRD to another, and a project that holds the new one.
fn bump(old: &str, new: &str, status: i32) -> (Value, Project) {
    let project = Project::with(&[("schemaweld.toml", "api = 2\nemit = ['typescript']\ninputs = ['oven.json']")]);
    for (out, text) in [("old", old), ("new", new)] {
        project.write("oven.json", text);
        project.exits(0, &["gen", "--out", out]);
    }
    (serde_json::from_str(&project.exits(status, &["diff", "old", "new", "--format", "json"])).unwrap(), project)
}

#[test]
fn a_new_version_that_takes_over_the_declarations_breaks_nothing() {
    let spec = || object(json!({ "door": object(json!({ "seal": strings("rubber colour") })) }));
    let [old, new] =
        [&["v1beta1"][..], &["v1beta1", "v1"]].map(|versions| crd("kitchen.example.com", "Oven", versions, spec()));
    assert_eq!(bump(&old, &new, 0).0["bump"], "minor");
}

#[test]
fn diff_prints_the_config_that_keeps_a_name() {
    let seal = |members| object(json!({ "doorSeal": strings(members) }));
    let old = object(
        json!({ "top": seal("a"), "left": with(seal("a"), "required", json!(["doorSeal"])), "fan": strings("speed noise") }),
    );
    let mut new = old.clone();
    // A rival for `DoorSeal`, and a second place for `OvenFan`.
    new["properties"]["back"] =
        object(json!({ "inner": seal("b"), "outer": seal("b"), "blower": strings("speed noise") }));
    let (report, project) = bump(&oven(old), &oven(new), 1);
    let lines = report["keep_names"].as_str().unwrap();
    assert!(lines.contains("name = \"DoorSeal\"") && lines.contains("name = \"OvenFan\""), "{lines}");
    assert!(project.exits(1, &["diff", "old", "new"]).contains(&format!("add this to the config:\n\n{lines}")));

    project.write("schemaweld.toml", format!("api = 2\nemit = ['typescript']\ninputs = ['oven.json']\n{lines}"));
    project.exits(0, &["gen", "--out", "new"]);
    assert!(project.exits(0, &["diff", "old", "new"]).contains("Suggested bump: minor"));
}
