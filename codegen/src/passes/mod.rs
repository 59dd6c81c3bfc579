//! Passes over the model. `pipeline` shows their order.

pub mod customize;
pub mod cycles;
mod graph;
pub mod layout;
pub mod lookup;
pub mod merge;
pub mod names;
pub mod prune;
pub mod validation;
