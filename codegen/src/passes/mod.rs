//! Passes over the model. `pipeline` shows their order.

pub mod customize;
pub mod cycles;
pub mod layout;
pub mod merge;
pub mod names;
pub mod prune;
pub mod validation;
