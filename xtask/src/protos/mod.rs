//! Tests of the protobuf reader: against protoc, and on damaged input.

mod fuzz;
mod mutate;
mod oracle;
mod protoc;
mod subjects;

pub use self::{
    fuzz::{Arguments, quick, run as fuzz},
    oracle::run as compare_with_protoc,
};
