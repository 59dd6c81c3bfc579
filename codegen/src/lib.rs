//! A schema compiler: JSON Schema and protobuf in; Rust, TypeScript and round-trip tests out.

pub mod cli;
mod config;
mod diagnostic;
mod diff;
mod emit;
mod generator;
mod inputs;
mod kubernetes;
mod model;
mod passes;
mod patch;
mod pipeline;
mod read;
mod source;
mod stack;
mod stored;
mod write;

pub use self::{
    diagnostic::{Diagnostic, Error},
    emit::Target,
    generator::{Generator, Summary},
    write::{Drift, DriftKind},
};
