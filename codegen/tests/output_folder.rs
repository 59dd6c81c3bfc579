//! The writer: what `gen`, `--check` and `vendor` do to a folder, and what they leave alone.

mod support;

use std::{fs, process::Stdio};

use support::{Project, files};

const SHOP: &str = r#"syntax = "proto3"; package shop; import "base.proto"; message Item { base.Id id = 1; }"#;
const BASE: &str = r#"syntax = "proto3"; package base; message Id { string text = 1; }"#;
const EXTRA: &str = r#"syntax = "proto3"; package extra; message Note { string text = 1; }"#;
const SMALL: &[&str] = &["gen", "shop.proto", "--out", "out", "--emit", "rust"];
const LARGE: &[&str] = &["gen", "shop.proto", "extra.proto", "--out", "out", "--emit", "rust"];

fn generated(arguments: &[&str]) -> Project {
    let project = Project::with(&[("shop.proto", SHOP), ("base.proto", BASE), ("extra.proto", EXTRA)]);
    project.exits(0, arguments);
    project
}

#[test]
fn check_lists_all_drift_and_gen_repairs_it() {
    let project = generated(LARGE);
    project.write("out/rust/shop/Cargo.toml", "edited");
    fs::remove_file(project.path("out/rust/base/Cargo.toml")).unwrap();
    project.write("out/.schemaweld-staging/0.new", "left by a killed run");
    let modified = || fs::metadata(project.path("out/rust/base/src/lib.rs")).unwrap().modified().unwrap();
    let (before, stamp) = (files(&project.path("out")), modified());

    let printed = project.exits(1, &[SMALL, &["--check"]].concat()).replace('\\', "/");
    for line in ["stale    out/rust/shop/Cargo", "missing  out/rust/base/Cargo", "orphan   out/rust/extra/Cargo"] {
        assert!(printed.contains(line), "{printed}");
    }
    assert_eq!(files(&project.path("out")), before);

    project.exits(0, SMALL);
    assert_eq!(files(&project.path("out")), files(&generated(SMALL).path("out")));
    assert!(!project.path("out/rust/extra").exists());
    assert_eq!(modified(), stamp);
}

#[test]
fn files_of_the_users_are_never_replaced_or_removed() {
    let project = generated(SMALL);
    project.write("out/rust/extra/Cargo.toml", "mine");
    project.write("out/rust/target/product", "built");
    project.refuses(&LARGE[1..], &["Cargo.toml", "did not write"]);
    project.exits(0, &[SMALL, &["--check"]].concat());

    let listed = fs::read_to_string(project.path("out/.schemaweld-files")).unwrap();
    project.write("out/.schemaweld-files", format!("{listed}../extra.proto\n"));
    assert_eq!(project.generate(&SMALL[1..])["rust/extra/Cargo.toml"], "mine");
    assert!(project.path("extra.proto").exists());
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let project = generated(LARGE);
    fs::rename(project.path("out/rust/extra"), project.path("elsewhere")).unwrap();
    std::os::unix::fs::symlink(project.path("elsewhere"), project.path("out/rust/extra")).unwrap();
    let before = files(&project.path("elsewhere"));
    project.refuses(&LARGE[1..], &["in the way"]);
    project.exits(0, SMALL);
    assert_eq!(files(&project.path("elsewhere")), before);
}

#[test]
fn runs_at_once_leave_one_whole_output() {
    let project = generated(SMALL);
    let start = |arguments| project.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    for mut run in [LARGE, SMALL, LARGE, SMALL].map(start) {
        assert!(run.wait().unwrap().success());
    }
    let whole = [SMALL, LARGE].map(|arguments| files(&generated(arguments).path("out")));
    assert!(whole.contains(&files(&project.path("out"))));
}

#[test]
fn vendor_copies_siblings_and_keeps_earlier_crates() {
    let project = generated(LARGE);
    let holds = || ["base", "extra", "runtime", "shop"].map(|name| project.path("there").join(name).exists());
    project.exits(0, &["vendor", "shop", "--from", "out", "--to", "there"]);
    assert_eq!(holds(), [true, false, true, true]);
    project.exits(0, &["vendor", "extra", "--from", "out", "--to", "there"]);
    assert_eq!(holds(), [true; 4]);
    assert!(project.exits(2, &["vendor", "shopp", "--from", "out", "--to", "there"]).contains("`shop`"));
}

#[test]
fn a_line_in_the_list_deletes_no_file_of_the_users() {
    let project = generated(SMALL);
    let mine = ["notes.txt", "rust/shop/src/mine.rs", "typescript/package.json"];
    mine.iter().for_each(|name| project.write(&format!("out/{name}"), "mine"));
    let listed = fs::read_to_string(project.path("out/.schemaweld-files")).unwrap();
    project.write("out/.schemaweld-files", format!("{listed}{}\n", mine.join("\n")));
    let after = project.generate(&SMALL[1..]);
    assert_eq!(mine.map(|name| after[name].as_str()), ["mine"; 3]);
    assert_eq!(after[".schemaweld-files"], listed);
}

#[test]
fn a_narrower_emit_removes_every_file_of_the_other_targets() {
    let project = generated(&["gen", "shop.proto", "--out", "out"]);
    assert_eq!(project.generate(&SMALL[1..]), files(&generated(SMALL).path("out")));
}

const VENDOR: &[&str] = &["vendor", "shop", "--from", "out", "--to", "there"];

#[test]
fn vendor_refuses_a_source_with_a_file_missing() {
    let project = generated(SMALL);
    project.exits(0, VENDOR);
    let before = files(&project.path("there"));
    fs::remove_file(project.path("out/rust/base/src/lib.rs")).unwrap();
    assert!(project.exits(2, VENDOR).contains("lib.rs is missing"));
    assert_eq!(files(&project.path("there")), before);
}

#[test]
fn vendor_overwrites_an_edit_only_when_told_to() {
    let project = generated(SMALL);
    project.exits(0, VENDOR);
    // Neither an update nor git's line ends are edits.
    let manifest = fs::read_to_string(project.path("there/shop/Cargo.toml")).unwrap();
    project.write("there/shop/Cargo.toml", manifest.replace('\n', "\r\n"));
    project.write("base.proto", BASE.replace("text", "label"));
    project.exits(0, SMALL);
    project.exits(0, VENDOR);
    let updated = files(&project.path("there"));
    assert!(updated["base/src/lib.rs"].contains("label"));

    project.write("there/shop/Cargo.toml", format!("{manifest}# Mine.\n"));
    let edited = files(&project.path("there"));
    let printed = project.exits(2, VENDOR);
    assert!(printed.contains("Cargo.toml was edited") && printed.contains("--force"), "{printed}");
    assert_eq!(files(&project.path("there")), edited);
    project.exits(0, &[VENDOR, &["--force"]].concat());
    assert_eq!(files(&project.path("there")), updated);
}

#[cfg(unix)]
#[test]
fn a_failure_in_the_typescript_folder_takes_back_the_main_output() {
    let project = generated(SMALL);
    let before = files(&project.path("out"));
    project.write("schemaweld.toml", "inputs = [\"shop.proto\", \"extra.proto\"]\ntypescript.out = \"web\"");
    let arguments = ["gen", "--out", "out", "--emit", "rust,typescript"];

    // A file under the name of the staging folder fails only once the writing has begun.
    project.write("web/.schemaweld-staging", "");
    assert!(project.exits(2, &arguments).contains("cannot remove"));
    assert_eq!(files(&project.path("out")), before);

    fs::remove_dir_all(project.path("web")).unwrap();
    std::os::unix::fs::symlink("out", project.path("web")).unwrap();
    assert!(project.exits(2, &arguments).contains("are the same folder"));
    assert_eq!(files(&project.path("out")), before);
}
