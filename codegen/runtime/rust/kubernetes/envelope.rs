//! The envelope in which a Kubernetes API server takes and gives protobuf.

use prost::{DecodeError, Message};

use crate::{
    ResourceKind, Unknown,
    wire::{Fields, Reader, Writer, error, prost_impl},
};

const MAGIC: &[u8] = b"k8s\0";
const CONTENT_TYPE: &str = "application/vnd.kubernetes.protobuf";

/// A kind that can travel in the envelope, which carries its `apiVersion` and `kind`.
pub trait Enveloped: Fields + Message + Default {
    /// Its `apiVersion` and `kind`, if it has them.
    #[doc(hidden)]
    fn type_fields(&self) -> TypeFields<'_> {
        None
    }

    #[doc(hidden)]
    fn type_fields_mut(&mut self) -> TypeFieldsMut<'_> {
        None
    }
}

#[doc(hidden)]
pub type TypeFields<'a> = Option<[&'a dyn TypeField; 2]>;

#[doc(hidden)]
pub type TypeFieldsMut<'a> = Option<[&'a mut dyn TypeField; 2]>;

/// The type of an `apiVersion` or `kind` field. The envelope spells unset as empty.
#[doc(hidden)]
pub trait TypeField {
    fn get(&self) -> &str;
    fn set(&mut self, text: String);
}

impl TypeField for String {
    fn get(&self) -> &str {
        self
    }

    fn set(&mut self, text: String) {
        *self = text;
    }
}

impl TypeField for Option<String> {
    fn get(&self) -> &str {
        self.as_deref().unwrap_or_default()
    }

    fn set(&mut self, text: String) {
        *self = Some(text).filter(|text| !text.is_empty());
    }
}

/// Encodes an object as `application/vnd.kubernetes.protobuf`.
pub fn to_envelope<T: Enveloped>(object: &T) -> Vec<u8> {
    let given = object.type_fields().map(|all| all.map(TypeField::get)).unwrap_or_default();
    let own = object.resource().filter(|_| !object.unknown_part().came_without_kind()).map(ResourceKind::values);
    let [api_version, kind] =
        [0, 1].map(|at| if given[at].is_empty() { own.unwrap_or_default()[at] } else { given[at] }.to_owned());
    let type_meta = TypeMeta { api_version, kind, ..TypeMeta::default() };
    let mut bytes = MAGIC.to_vec();
    Envelope { type_meta, raw: object.encode_to_vec(), ..Envelope::default() }.encode_raw(&mut bytes);
    bytes
}

/// Decodes `application/vnd.kubernetes.protobuf`.
///
/// The object takes the `apiVersion` and `kind` that the envelope gives, unless its type refuses
/// other kinds. Where several kinds may arrive, such as a `Status` in place of an object, ask [`envelope_type`] first.
pub fn from_envelope<T: Enveloped>(bytes: &[u8]) -> Result<T, DecodeError> {
    let Envelope { type_meta, raw, content_encoding, content_type, .. } = open(bytes)?;
    if !content_encoding.is_empty() || !["", CONTENT_TYPE].contains(&content_type.as_str()) {
        return Err(error(format!(
            "the envelope does not hold plain protobuf: its type is {content_type:?} and its encoding {content_encoding:?}"
        )));
    }
    let mut object = T::default();
    let refusal =
        |own: ResourceKind| own.refusal("apiVersion", &type_meta.api_version).or(own.refusal("kind", &type_meta.kind));
    if let Some(why) = object.resource().and_then(refusal) {
        return Err(error(why));
    }
    prost_impl::merge_slice(&mut object, true, &raw, 0)?;
    if let Some([api_version, kind]) = object.type_fields_mut() {
        api_version.set(type_meta.api_version);
        kind.set(type_meta.kind);
    }
    Ok(object)
}

/// What an envelope says that it holds.
pub fn envelope_type(bytes: &[u8]) -> Result<TypeMeta, DecodeError> {
    Ok(open(bytes)?.type_meta)
}

fn open(bytes: &[u8]) -> Result<Envelope, DecodeError> {
    Envelope::decode(bytes.strip_prefix(MAGIC).ok_or_else(|| error("the data does not start with k8s\\0"))?)
}

/// The type of the object in an envelope. A part that is not given is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeMeta {
    /// The group and version, such as `apps/v1`.
    pub api_version: String,
    /// The kind, such as `Deployment`.
    pub kind: String,
    unknown: Unknown,
}

impl Fields for TypeMeta {
    fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
        match r.number() {
            1 => r.plain("apiVersion", &mut self.api_version),
            2 => r.plain("kind", &mut self.kind),
            _ => r.unknown(),
        }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        w.value(1, &self.api_version);
        w.value(2, &self.kind);
    }
}

crate::wire::message!(TypeMeta, "k8s.io.apimachinery.pkg.runtime", "TypeMeta");

#[derive(Default, PartialEq)]
struct Envelope {
    type_meta: TypeMeta,
    raw: Vec<u8>,
    content_encoding: String,
    content_type: String,
    unknown: Unknown,
}

impl Fields for Envelope {
    fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
        match r.number() {
            1 => r.plain("typeMeta", &mut self.type_meta),
            2 => r.plain("raw", &mut self.raw),
            3 => r.plain("contentEncoding", &mut self.content_encoding),
            4 => r.plain("contentType", &mut self.content_type),
            _ => r.unknown(),
        }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        w.value(1, &self.type_meta);
        w.value(2, &self.raw);
        w.value(3, &self.content_encoding);
        w.value(4, &self.content_type);
    }
}

crate::wire::message!(Envelope, "k8s.io.apimachinery.pkg.runtime", "Unknown");
