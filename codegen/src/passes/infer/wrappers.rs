//! Finds the messages that only wrap a value which JSON holds directly.

use super::{by_convention, by_definition, evidence::Evidence};
use crate::model::{Builtin, JsonRules, Kind, Model, Scalar, Shape, Type};

/// How go-to-protobuf marks a named Go slice, for which it makes up a message.
const SLICE_MARKER: &str = "+protobuf.nullable=true";

pub fn apply(proto: &mut Model, evidence: &Evidence) {
    for (id, def) in proto.types.iter_mut().filter(|(id, _)| !evidence.objects.contains(*id)) {
        let Kind::Record(record) = &mut def.kind else { continue };
        let ([field], JsonRules::KUBERNETES) = (record.fields.as_slice(), record.json) else { continue };
        match field.ty {
            Type::List(_) => {
                let fact = || "it is a bare array in JSON".to_owned();
                let marked = || def.doc.contains(SLICE_MARKER).then(|| by_convention(fact(), SLICE_MARKER));
                if let Some(why) = evidence.array(id).map(|seen_in| by_definition(fact(), seen_in)).or_else(marked) {
                    record.shape = Shape::Bare;
                    def.inferred.push(why);
                }
            }
            Type::Scalar(Scalar::Bytes)
                if field.name == "raw" && field.proto.as_ref().is_some_and(|wire| wire.number == 1) =>
            {
                def.kind = Kind::Builtin(Builtin::RawExtension);
                def.inferred
                    .push(by_convention("it is JSON held as bytes".to_owned(), "its one field is `bytes raw = 1`"));
            }
            _ => {}
        }
    }
}
