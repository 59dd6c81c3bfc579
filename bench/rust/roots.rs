// Included by `peers` and by `ours`, so that both instantiate the same codecs in the same way.

/// A module of plain functions that read and write one root type in the given formats.
#[allow(unused_macros)]
macro_rules! root {
    ($name:ident, $ty:ty, $($format:ident),+) => {
        pub mod $name {
            pub type Type = $ty;
            $(root!(@$format);)+
        }
    };
    (@json) => {
        pub fn from_json(text: &str) -> serde_json::Result<Type> {
            serde_json::from_str(text)
        }

        pub fn to_json(value: &Type) -> serde_json::Result<String> {
            serde_json::to_string(value)
        }
    };
    (@prost) => {
        pub fn decode(bytes: &[u8]) -> Result<Type, prost::DecodeError> {
            prost::Message::decode(bytes)
        }

        pub fn encode(value: &Type) -> Vec<u8> {
            prost::Message::encode_to_vec(value)
        }
    };
    (@buffa) => {
        pub fn decode(bytes: &[u8]) -> Result<Type, buffa::DecodeError> {
            buffa::Message::decode_from_slice(bytes)
        }

        pub fn encode(value: &Type) -> Vec<u8> {
            buffa::Message::encode_to_vec(value)
        }
    };
}

/// The root messages of `estimator.proto` and `pod.proto`.
#[allow(unused_macros)]
macro_rules! root_messages {
    ($($estimator:ident)::+, $pod:ty) => {
        root!(available_request, $($estimator)::+::MaxAvailableReplicasRequest, json, prost);
        root!(available_response, $($estimator)::+::MaxAvailableReplicasResponse, json, prost);
        root!(unschedulable_request, $($estimator)::+::UnschedulableReplicasRequest, json, prost);
        root!(unschedulable_response, $($estimator)::+::UnschedulableReplicasResponse, json, prost);
        root!(simple_pod, $pod, json, prost);
    };
}
