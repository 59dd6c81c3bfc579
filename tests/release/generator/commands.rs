//! Every command and flag, with its exit status.

use std::fs;

use serde_json::{Value, json};

use super::{ID, project, read_json, run, small_project};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

const SOURCES: &str = "shop.proto order.json -I imports --include . --ref-map https://example.com/=remote \
                       --root shop.Item --root order.json# --name acme --assert-formats";

#[test]
fn gen_and_vendor() {
    let folder = small_project();
    let line = format!("gen {SOURCES} --out out --emit rust,typescript,tests,reference --deny-warnings");
    assert!(run(&folder, 1, &words(&format!("{line} --check"))).contains("missing"));
    assert!(run(&folder, 0, &words(&line)).contains("4 types"));
    run(&folder, 0, &words(&format!("{line} --check")));
    assert_eq!(read_json(folder.path().join("out/typescript/package.json"))["name"], "acme");

    run(&folder, 0, &words("vendor shop acme-types --from out --to vendored"));
    assert!(["shop", "types", "runtime"].iter().all(|each| folder.path().join("vendored").join(each).is_dir()));

    run(&folder, 0, &words("gen twice.json"));
    assert!(folder.path().join("generated/rust/tests").is_dir());
    run(&folder, 2, &words("gen twice.json --deny-warnings"));
    run(&folder, 2, &words("gen missing.json"));
}

#[test]
fn a_config_is_found_or_named() {
    let folder = project(&[("schemas/id.proto", ID), ("schemas/schemaweld.toml", "inputs = [\"id.proto\"]")]);
    run(&folder, 0, &["gen"]);
    run(&folder, 0, &words("gen --config schemas/schemaweld.toml --check"));
    run(&folder, 0, &words("vendor shop --config schemas/schemaweld.toml --to vendored"));
    assert!(folder.path().join("vendored/shop/Cargo.toml").exists());
}

#[test]
fn dump() {
    let folder = small_project();
    for (pass, id) in [
        ("", "shop.Item"),
        (" --after read-json", "order.json#"),
        (" --after read-proto", "shop.Till"),
        (" --after merge", "shop.Till"),
        (" --after prune", "shop.Item"),
        (" --after name", "shop.Item"),
    ] {
        let model: Value = serde_json::from_str(&run(&folder, 0, &words(&format!("dump {SOURCES}{pass}")))).unwrap();
        assert!(model["types"][id]["record"].is_object(), "{pass}: {model}");
    }
}

#[test]
fn diff() {
    let folder = project(&[("id.proto", ID)]);
    run(&folder, 0, &words("gen id.proto --out old"));
    fs::write(folder.path().join("id.proto"), ID.replace("= 1", "= 2")).unwrap();
    run(&folder, 0, &words("gen id.proto --out new"));

    run(&folder, 0, &words("diff old old/model.json"));
    for format in ["text", "markdown", "md"] {
        assert!(run(&folder, 1, &["diff", "old", "new", "--format", format]).contains("shop.Id"));
    }
    let report: Value = serde_json::from_str(&run(&folder, 1, &words("diff old new --format json"))).unwrap();
    let change = &report["changes"][0];
    assert_eq!(
        json!([change["type"], change["field"], change["severity"], change["breaks"]]),
        json!(["shop.Id", "number", "breaking", ["proto-old", "proto-new"]])
    );
    for kinds in ["proto", "proto-old", "proto-new"] {
        run(&folder, 1, &["diff", "old", "new", "--fail-on", kinds]);
    }
    run(
        &folder,
        0,
        &words("diff old new --fail-on json,json-old,json-new,grpc,rust,typescript,source,exhaustive,none"),
    );
    run(&folder, 2, &words("diff old missing"));
}

#[test]
fn the_other_commands() {
    let folder = project(&[("api/id.proto", ID)]);
    run(&folder, 0, &["init"]);
    run(&folder, 0, &["init", "api"]);
    assert!(run(&folder, 0, &["gen"]).contains("1 type"));
    let schema: Value = serde_json::from_str(&run(&folder, 0, &["config-schema"])).unwrap();
    assert!(schema["properties"]["inputs"].is_object());
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(run(&folder, 0, &["completions", shell]).contains("schemaweld"));
    }
}
