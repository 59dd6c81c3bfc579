//! A schema compiler: JSON Schema and protobuf in; Rust, TypeScript and round-trip tests out.
//!
//! It gives one type for each concept, in every format that its schemas describe, and loses nothing
//! on the way through. This is the library behind the `schemaweld` command.
//!
//! | From | Call |
//! |---|---|
//! | An xtask that commits the output | [`Generator::generate`], and [`Generator::check`] in CI |
//! | A `build.rs` | [`Generator::build_script`] |
//! | A check of what a schema change breaks | `diff::compare` |
//! | A program that offers the whole command line | `cli::run` |
//!
//! ```
//! use schemaweld::{Generator, Target};
//!
//! # let folder = tempfile::tempdir()?;
//! # let (schema, out) = (folder.path().join("shop.proto"), folder.path().join("generated"));
//! std::fs::write(&schema, r#"syntax = "proto3"; package shop; message Order { string id = 1; }"#)?;
//!
//! let generator = Generator::new().input(&schema).out(&out).emit([Target::Rust, Target::TypeScript]);
//! let summary = generator.generate()?;
//! assert_eq!(summary.types, 1);
//! assert!(out.join("rust/shop/Cargo.toml").exists());
//! assert!(generator.check()?.drift.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All are on by default. A `build.rs` builds sooner with `default-features = false`.
//!
//! | Feature | Gives |
//! |---|---|
//! | `cli` | The `schemaweld` command, and the `cli` module |
//! | `diff` | The `diff` module |
//! | `grpc` | Rust clients and servers for a schema's services |
//! | `mimalloc` | A quicker allocator for the command, which needs a C compiler. The library never sets one |
//! | `reference` | [`Target::Reference`] |

#![cfg_attr(
    not(all(feature = "cli", feature = "grpc", feature = "reference")),
    allow(dead_code, unused_imports, reason = "some shared code serves only a feature")
)]

mod build_script;
#[cfg(feature = "cli")]
pub mod cli;
mod config;
mod diagnostic;
#[cfg(feature = "diff")]
pub mod diff;
mod digest;
mod emit;
mod generator;
mod graph;
#[cfg(feature = "cli")]
mod init;
mod inputs;
mod kubernetes;
mod level;
mod load;
mod lookup;
mod memory;
mod model;
mod parallel;
mod passes;
mod patch;
// The generator matches names as the generated code does.
#[path = "../runtime/rust/json/pattern/mod.rs"]
mod pattern;
mod pipeline;
mod plan;
mod read;
mod source;
mod stack;
mod stored;
#[cfg(feature = "cli")]
mod vendor;
mod write;

pub use self::{
    config::Target,
    diagnostic::{Diagnostic, Error, Location},
    generator::{Generator, Summary},
    write::{Drift, DriftKind},
};
