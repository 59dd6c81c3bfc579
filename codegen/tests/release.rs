//! Holds the generator to what the release promised. `tests/release/README.md` says how.

#[path = "../../tests/release/generator/mod.rs"]
mod generator;
