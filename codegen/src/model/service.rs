//! gRPC services.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Package, TypeId, is_default};
use crate::source::Origin;

/// A service from an input file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Service {
    /// Its full protobuf name.
    pub name: String,
    pub package: Package,
    pub methods: Vec<Method>,
    /// An encoded `FileDescriptorSet` for each file that it needs: all that its own imports, and then its own.
    #[serde(skip)]
    pub descriptors: Vec<Arc<[u8]>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    #[serde(skip)]
    pub doc: String,
    #[serde(skip)]
    pub origin: Origin,
}

/// One call of a [`Service`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    /// Its declared name.
    pub name: String,
    pub input: TypeId,
    pub output: TypeId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub client_streaming: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub server_streaming: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    #[serde(skip)]
    pub doc: String,
}
