//! The protobuf form of k8s-openapi's `ObjectMeta`, which kube-rs needs an object to hold.
//!
//! These types have no room for unknown fields, so those are dropped.

use std::borrow::Cow;

use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry, ObjectMeta, OwnerReference, Time},
    jiff::Timestamp,
};

use super::{Fields, Reader, Record, Result, Value, Writer, error};
use crate::Unknown;

/// A value as a message. It borrows for writing, and owns for reading.
struct Message<'a, T: Clone>(Cow<'a, T>, Unknown);

/// Makes a field type of a struct, given each field's number, name and the reader's and writer's method.
macro_rules! message {
    ($ty:ty { $($number:literal $name:literal $method:ident $field:ident,)* }) => {
        impl Record for Message<'_, $ty> {
            fn message_name(&self) -> &'static str {
                "metadata"
            }

            fn unknown_part(&self) -> &Unknown {
                &self.1
            }

            fn unknown_part_mut(&mut self) -> &mut Unknown {
                &mut self.1
            }

            fn read_fields(&mut self, r: &mut Reader<'_>) -> Result {
                while r.next_field()? {
                    self.read_field(r)?;
                }
                Ok(())
            }
        }

        impl Fields for Message<'_, $ty> {
            fn read_field(&mut self, r: &mut Reader<'_>) -> Result {
                match r.number() {
                    $($number => r.$method($name, &mut self.0.to_mut().$field),)*
                    _ => r.unknown(),
                }
            }

            fn write_fields(&self, w: &mut Writer<'_>) {
                $(w.$method($number, &self.0.$field);)*
            }
        }

        impl Value for $ty {
            const PACKABLE: bool = false;

            fn is_zero(&self) -> bool {
                *self == Self::default()
            }

            fn read(&mut self, r: &mut Reader<'_>) -> Result {
                let mut message = Message(Cow::<Self>::Owned(std::mem::take(self)), Unknown::default());
                let outcome = r.read_nested(&mut message);
                // Reading goes on after a field of another wire type, so the value is put back in any case.
                *self = message.0.into_owned();
                outcome
            }

            fn write(&self, number: u32, w: &mut Writer<'_>) {
                w.nested(number, &Message(Cow::Borrowed(self), Unknown::default()));
            }
        }
    };
}

message!(ObjectMeta {
    1 "name" optional name,
    2 "generateName" optional generate_name,
    3 "namespace" optional namespace,
    4 "selfLink" optional self_link,
    5 "uid" optional uid,
    6 "resourceVersion" optional resource_version,
    7 "generation" optional generation,
    8 "creationTimestamp" time creation_timestamp,
    9 "deletionTimestamp" time deletion_timestamp,
    10 "deletionGracePeriodSeconds" optional deletion_grace_period_seconds,
    11 "labels" map labels,
    12 "annotations" map annotations,
    13 "ownerReferences" repeated owner_references,
    14 "finalizers" repeated finalizers,
    17 "managedFields" repeated managed_fields,
});

message!(OwnerReference {
    1 "kind" plain kind,
    3 "name" plain name,
    4 "uid" plain uid,
    5 "apiVersion" plain api_version,
    6 "controller" optional controller,
    7 "blockOwnerDeletion" optional block_owner_deletion,
});

message!(ManagedFieldsEntry {
    1 "manager" optional manager,
    2 "operation" optional operation,
    3 "apiVersion" optional api_version,
    4 "time" time time,
    6 "fieldsType" optional fields_type,
    7 "fieldsV1" field_set fields_v1,
    8 "subresource" optional subresource,
});

impl Reader<'_> {
    /// Go's zero time reads as none.
    fn time(&mut self, name: &'static str, slot: &mut Option<Time>) -> Result {
        let Some(time) = self.single::<crate::kubernetes::Time>(name)? else { return Ok(()) };
        let instant = time.to_unix().map(|(seconds, nanos)| Timestamp::new(seconds, nanos));
        *slot = instant.transpose().map_err(|fault| error(fault.to_string()))?.map(Time);
        Ok(())
    }

    fn field_set(&mut self, name: &'static str, slot: &mut Option<FieldsV1>) -> Result {
        let Some(raw) = self.single::<crate::kubernetes::FieldsV1>(name)? else { return Ok(()) };
        let json = Some(raw.as_bytes()).filter(|bytes| !bytes.is_empty()).map(serde_json::from_slice);
        *slot = json.transpose().map_err(|fault| error(fault.to_string()))?.map(FieldsV1);
        Ok(())
    }
}

impl Writer<'_> {
    fn time(&mut self, number: u32, slot: &Option<Time>) {
        let seconds = slot.as_ref().map(|Time(instant)| instant.as_second());
        self.optional(number, &seconds.map(|seconds| crate::kubernetes::Time::from_unix(seconds, 0)));
    }

    fn field_set(&mut self, number: u32, slot: &Option<FieldsV1>) {
        let text = slot.as_ref().map(|FieldsV1(json)| json.to_string());
        self.optional(number, &text.map(|text| crate::kubernetes::FieldsV1::from_bytes(text.into_bytes())));
    }
}
