//! A build without the default features says which one a run needs. `cargo xtask package lean` runs these.
#![cfg(not(any(feature = "grpc", feature = "reference")))]

use schemaweld::{Generator, Target};

#[test]
fn what_is_left_out_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("shop.proto");
    let proto = r#"syntax = "proto3"; package shop; message Id {} service Till { rpc Pay(Id) returns (Id); }"#;
    std::fs::write(&schema, proto).unwrap();
    let generator = Generator::new().input(&schema).out(folder.path().join("out"));
    let help = |generator: Generator| generator.check().unwrap_err().diagnostics()[0].help().unwrap().to_owned();

    assert!(help(generator.clone()).contains("feature `grpc`"));
    assert!(help(generator.clone().root("shop.Id").emit([Target::Reference])).contains("feature `reference`"));
    assert_eq!(generator.clone().root("shop.Id").check().unwrap().types, 1);
    assert_eq!(generator.emit([Target::TypeScript]).check().unwrap().types, 1);
}
