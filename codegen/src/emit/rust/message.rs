//! The protobuf codecs of a module's types. The support code's `wire` module does the work, so a
//! field costs one line to read and one to write.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::scope::{Scope, ident};
use crate::{
    model::{Builtin, Field, Kind, Message, Oneof, Presence, ProtoField, Record, Scalar, Slot, Type, WirePresence},
    plan::{Plan, Planned},
};

/// The impls that make the module's messages and enums usable with prost.
pub fn items(scope: &Scope<'_>) -> TokenStream {
    let item = |def: Planned<'_>| match def.kind {
        Kind::Record(record) => Some(Codec { plan: scope.plan, def, record, message: record.proto.as_ref()? }.impls()),
        Kind::Enum(_) if def.proto_name.is_some() => {
            let name = ident(def.ident);
            Some(quote!(rt::wire::enumeration!(#name);))
        }
        _ => None,
    };
    scope.generated().filter_map(item).collect()
}

struct Codec<'a> {
    plan: &'a Plan,
    def: Planned<'a>,
    record: &'a Record,
    message: &'a Message,
}

impl Codec<'_> {
    fn impls(&self) -> TokenStream {
        let ty = ident(self.def.ident);
        let (package, name) = self.def.proto_parts(self.def.id);
        let slots = self.record.slots();
        let expected = expected(&slots);
        let expected =
            (!expected.is_empty()).then(|| quote!(fn expected(&self) -> &'static [u32] { &[#(#expected),*] }));
        let is_required = |field: &Field| field.proto.as_ref().is_some_and(|proto| proto.required);
        let required = self.record.fields.iter().any(is_required).then(|| {
            quote!(
                fn has_required(&self) -> bool {
                    true
                }
            )
        });
        let (read, write) = (self.read(&slots), self.write(&slots));
        let writer = if slots.is_empty() { quote!(_) } else { quote!(w) };
        let envelope = self.message.envelope.then(|| self.envelope());
        let resource = super::kube::stated_kind(self.def)
            .map(|kind| quote!(fn resource(&self) -> Option<rt::ResourceKind> { Some(#kind) }));
        quote! {
            impl rt::wire::Fields for #ty {
                #expected
                #required
                #resource
                #[inline]
                fn read_field(&mut self, r: &mut rt::wire::Reader<'_>) -> rt::wire::Result { #read }
                fn write_fields(&self, #writer: &mut rt::wire::Writer<'_>) { #write }
            }
            rt::wire::message!(#ty, #package, #name);
            #envelope
        }
    }

    fn read(&self, slots: &[Slot<'_>]) -> TokenStream {
        let item = self.message.message_set.then(|| quote!(1 => r.item(self),));
        if slots.is_empty() && item.is_none() {
            return quote!(r.unknown());
        }
        let arms = slots.iter().map(|slot| {
            let number = number(slot.number());
            let read = match slot {
                Slot::Field(field, proto) => self.read_field(field, proto),
                Slot::Embedded(embedded, inner) => {
                    let (name, expected, read) = (&embedded.name, expected(inner), self.read(inner));
                    quote!(r.embedded(#name, &[#(#expected),*], &mut |r| #read))
                }
            };
            quote!(#number => #read,)
        });
        quote!(match r.number() { #item #(#arms)* _ => r.unknown(), })
    }

    fn read_field(&self, field: &Field, proto: &ProtoField) -> TokenStream {
        let (name, form, member) = (&proto.name, form(field, proto), self.member(field));
        if let Some(oneof) = self.oneof(field) {
            let (place, cases) = (ident(self.def.rust_oneof(oneof)), ident(self.def.oneof_ident(oneof)));
            if !self.is_message(&field.ty) {
                return quote!(r #form.variant(#name, &mut self.#place, #cases::#member));
            }
            return quote! {
                match &mut self.#place {
                    Some(#cases::#member(value)) => r #form.plain(#name, value),
                    other => r #form.variant(#name, other, #cases::#member),
                }
            };
        }
        let method = ident(match (&field.ty, field.presence) {
            (Type::List(_), _) => "repeated",
            (Type::Map(..), _) => "map",
            (_, Presence::Optional) => "optional",
            (_, Presence::Required | Presence::Implicit) => "plain",
        });
        quote!(r #form.#method(#name, &mut self.#member))
    }

    fn write(&self, slots: &[Slot<'_>]) -> TokenStream {
        let write = |slot: &Slot<'_>| match slot {
            Slot::Field(field, proto) => self.write_field(field, proto),
            Slot::Embedded(embedded, inner) => {
                let (number, write) = (number(embedded.number), self.write(inner));
                let writer = if inner.is_empty() { quote!(_) } else { quote!(w) };
                quote!(w.embedded(#number, &|#writer| { #write });)
            }
        };
        slots.iter().map(write).collect()
    }

    fn write_field(&self, field: &Field, proto: &ProtoField) -> TokenStream {
        let (number, form, member) = (number(proto.number), form(field, proto), self.member(field));
        if let Some(oneof) = self.oneof(field) {
            let (place, cases) = (ident(self.def.rust_oneof(oneof)), ident(self.def.oneof_ident(oneof)));
            return quote!(if let Some(#cases::#member(value)) = &self.#place { w #form.value(#number, value); });
        }
        let method = ident(match (&field.ty, field.presence) {
            (Type::List(_), _) if proto.packed => "packed",
            (Type::List(_), _) => "repeated",
            (Type::Map(..), _) => "map",
            (_, Presence::Optional) if self.message.message_set => "item",
            (_, Presence::Optional) => "optional",
            _ if field.wire_presence() == Some(WirePresence::SkipsZero) => "implicit",
            _ => "plain",
        });
        let name = &proto.name;
        let require = proto.required.then(|| quote!(w.require(#number, #name);));
        quote!(#require w #form.#method(#number, &self.#member);)
    }

    fn envelope(&self) -> TokenStream {
        let ty = ident(self.def.ident);
        let field = |name| self.record.fields.iter().find(|field| field.name == name && field.proto.is_none());
        let methods = field("apiVersion").zip(field("kind")).map(|(api_version, kind)| {
            let (api_version, kind) = (self.member(api_version), self.member(kind));
            quote! {
                fn type_fields(&self) -> rt::kubernetes::TypeFields<'_> {
                    Some([&self.#api_version, &self.#kind])
                }
                fn type_fields_mut(&mut self) -> rt::kubernetes::TypeFieldsMut<'_> {
                    Some([&mut self.#api_version, &mut self.#kind])
                }
            }
        });
        quote!(impl rt::kubernetes::Enveloped for #ty { #methods })
    }

    fn member(&self, field: &Field) -> Ident {
        ident(&self.def.rust_field(field).name)
    }

    fn oneof(&self, field: &Field) -> Option<&Oneof> {
        let name = field.oneof.as_ref()?;
        self.record.oneofs.iter().find(|oneof| oneof.name == *name)
    }

    /// Whether a second occurrence merges into the first, and does not replace it.
    fn is_message(&self, ty: &Type) -> bool {
        let is_enum = |id| matches!(self.plan.get(id).kind, Kind::Enum(_) | Kind::Builtin(Builtin::NullValue));
        ty.named().is_some_and(|id| !is_enum(id))
    }
}

/// The numbers of the fields whose absence is remembered or is an error.
fn expected(slots: &[Slot<'_>]) -> Vec<Literal> {
    let is_expected = |slot: &&Slot<'_>| match slot {
        Slot::Embedded(..) => true,
        Slot::Field(field, _) => {
            matches!(field.wire_presence(), Some(WirePresence::Required | WirePresence::RemembersAbsence))
        }
    };
    slots.iter().filter(is_expected).map(|slot| number(slot.number())).collect()
}

/// The calls that choose an encoding other than the Rust type's usual one.
fn form(field: &Field, proto: &ProtoField) -> TokenStream {
    let encoding = |scalar: &Scalar| match scalar {
        Scalar::Sint32 | Scalar::Sint64 => Some("zigzag"),
        Scalar::Fixed32 | Scalar::Fixed64 | Scalar::Sfixed32 | Scalar::Sfixed64 => Some("fixed"),
        _ => None,
    };
    let key = match &field.ty {
        Type::Map(key, _) => encoding(key).map(|encoding| ident(&format!("{encoding}_keys"))),
        _ => None,
    };
    let value = match field.ty.inner().unwrap_or(&field.ty) {
        Type::Scalar(scalar) => encoding(scalar),
        _ => proto.group.then_some("group"),
    };
    key.into_iter().chain(value.map(ident)).map(|method| quote!(.#method())).collect()
}

fn number(number: u32) -> Literal {
    Literal::u32_unsuffixed(number)
}
