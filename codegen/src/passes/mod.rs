//! Passes over the model. `pipeline` shows their order.

pub mod align;
pub mod boxes;
pub mod customize;
pub mod defaults;
pub mod derives;
pub mod endless;
pub mod foreign;
pub mod infer;
pub mod initial;
pub mod json_names;
pub mod kubernetes;
pub mod layout;
pub mod merge;
pub mod names;
pub mod packages;
pub mod prune;
pub mod share;
pub mod size;
pub mod targets;
pub mod validation;
