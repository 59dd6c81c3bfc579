//! A schema compiler: JSON Schema and protobuf in; Rust, TypeScript and round-trip tests out.

pub mod cli;
mod config;
mod diagnostic;
mod emit;
mod inputs;
mod kubernetes;
mod model;
mod passes;
mod patch;
mod pipeline;
mod read;
mod source;
mod stored;

pub use self::{
    diagnostic::{Diagnostic, Error},
    emit::Target,
};
