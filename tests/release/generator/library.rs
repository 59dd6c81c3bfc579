//! Every public item of the library.

use std::{collections::BTreeSet, fs, path::PathBuf, process::ExitCode};

use schemaweld::{Diagnostic, Drift, DriftKind, Error, Generator, Summary, Target};

use super::{released, small_project};

#[test]
fn a_generator_checks_and_generates() {
    let folder = small_project();
    let at = |name: &str| folder.path().join(name);
    let generator: Generator = Generator::new()
        .input(at("shop.proto"))
        .input(at("order.json"))
        .include(at("imports"))
        .ref_map("https://example.com/", at("remote"))
        .root("shop.Item")
        .root(String::from("order.json#"))
        .name("acme")
        .out(at("out"))
        .emit([Target::Rust, Target::TypeScript, Target::Tests, Target::Reference])
        .assert_formats(true)
        .deny_warnings(true);

    let Summary { types, files, drift, warnings, .. } = generator.check().unwrap();
    let _: (usize, usize, &Vec<Drift>, &Vec<Diagnostic>) = (types, files, &drift, &warnings);
    assert_eq!((types, warnings.len()), (4, 0));
    assert!(!drift.is_empty() && drift.iter().all(|each| each.kind == DriftKind::Missing));
    assert!(generator.generate().unwrap().to_string().starts_with("4 types, "));
    assert!(at("out/rust/reference/Cargo.toml").exists());

    fs::write(at("out/rust/shop/src/lib.rs"), "").unwrap();
    let [Drift { kind, path, .. }] = &generator.check().unwrap().drift[..] else { panic!("one file is stale") };
    let _: &PathBuf = path;
    assert_eq!((*kind, path), (DriftKind::Stale, &at("out/rust/shop/src/lib.rs")));
    let narrower = generator.clone().emit(vec![Target::Rust]).check().unwrap();
    assert!(narrower.drift.iter().any(|each| each.kind == DriftKind::Orphan && each.to_string().starts_with("orphan")));
}

#[test]
fn warnings_and_errors_display_their_places() {
    let folder = small_project();
    let generator = Generator::default().input(folder.path().join("twice.json")).out(folder.path().join("out"));
    assert!(generator.check().unwrap().warnings[0].to_string().contains("twice.json:1:21"));
    let error: Error = generator.deny_warnings(true).check().unwrap_err();
    assert!(error.to_string().contains("twice.json:1:21"));
}

#[test]
fn the_types_have_their_traits() {
    fn shared<T: Clone + std::fmt::Debug + Send + Sync + Unpin + 'static>(_: &T) {}
    fn comparable<T: Eq>(_: &T) {}

    let folder = small_project();
    let generator = Generator::new().input(folder.path().join("twice.json")).out(folder.path().join("out"));
    let summary = generator.check().unwrap();
    shared(&(generator, summary.clone(), Error::from(summary.warnings[0].clone())));
    comparable(&summary.drift[0]);
    let _: Box<dyn std::error::Error + Send + Sync> = Box::new(Generator::from_config("missing.toml").unwrap_err());

    let target: Target = serde_json::from_str("\"typescript\"").unwrap();
    assert_eq!(Ok(target), <Target as clap::ValueEnum>::from_str("typescript", false));
    assert_eq!(BTreeSet::from([target, target, Target::Rust]).first(), Some(&Target::Rust));
    assert!(schemars::schema_for!(Target).as_value().to_string().contains("reference"));
}

#[test]
fn a_program_offers_the_command_line() {
    assert_eq!(schemaweld::cli::run(["xtask", "--version"]), ExitCode::SUCCESS);
    assert_eq!(schemaweld::cli::run(vec![String::from("xtask"), String::from("no-such-command")]), ExitCode::from(2));
}

/// Writes the file that `rust/src/included.rs` takes.
#[test]
#[ignore = "needs OUT_DIR, which `cargo xtask test release` sets"]
fn build_script() -> Result<(), Error> {
    Generator::from_config(released("schemas/schemaweld.toml"))?.build_script("schemas.rs", &["validate"])
}
