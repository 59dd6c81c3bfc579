//! The JSON impls of one module's types.
//!
//! They only tell the support code where each part is, so they are short and not generic.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use serde_json::Value;

use super::{
    choices, defaults, kube,
    records::{self, Member},
    scope::{Scope, ident},
    unions,
};
use crate::{
    model::{
        Digits, Field, JsonKinds, JsonRules, Kind, Literals, NullRule, Oneof, Presence, Record, Shape, Type, Union,
        Variant,
    },
    plan::{Constant, Plan, Planned},
};

pub fn items(scope: &Scope<'_>) -> TokenStream {
    let items: TokenStream = scope.generated().map(|def| item(scope, def)).collect();
    if items.is_empty() { items } else { quote!(use rt::json; #items) }
}

fn item(scope: &Scope<'_>, def: Planned<'_>) -> TokenStream {
    let (plan, name) = (scope.plan, ident(def.ident));
    match def.kind {
        Kind::Record(record) => match record.shape {
            Shape::Object => object(scope, def, record),
            Shape::Tuple => tuple(def, record),
            Shape::Bare => record.fields.iter().map(|field| bare(def, record, field)).collect(),
            Shape::Choice => record.cases().iter().map(|choice| choices::json(plan, def, record, choice)).collect(),
        },
        Kind::Enum(values) if values.is_numbered() => quote!(json::proto_enum!(#name);),
        Kind::Enum(values) if values.of == Literals::Integer => quote!(json::scalar_enum!(#name, i64, Int, NUMBER);),
        Kind::Enum(values) if values.of == Literals::Boolean => quote!(json::scalar_enum!(#name, bool, Bool, BOOL);),
        Kind::Enum(values) if values.closed => quote!(json::string_enum!(#name);),
        Kind::Enum(_) => quote!(json::string_enum!(#name, Unrecognized);),
        Kind::Union(variants) => union(plan, def, variants),
        Kind::Alias(alias) if alias.recursive => quote!(json::transparent!(#name, 0);),
        Kind::Alias(_) | Kind::Builtin(_) => TokenStream::new(),
    }
}

/// Only numbers are spelled differently in the record around it.
fn bare(def: Planned<'_>, record: &Record, field: &Field) -> TokenStream {
    let (name, member, canonical) = (ident(def.ident), ident(&def.rust_field(field).name), record.json.canonical);
    match field.ty.innermost() {
        Type::Scalar(scalar) if scalar.is_float() || scalar.range().is_some() => {
            quote!(json::one_field!(#name, #member, canonical: #canonical);)
        }
        _ => quote!(json::transparent!(#name, #member);),
    }
}

fn object(scope: &Scope<'_>, def: Planned<'_>, record: &Record) -> TokenStream {
    let (plan, name) = (scope.plan, ident(def.ident));
    let (mut arms, mut writes, mut oneofs) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
    let mut positions = (0..).map(Literal::u32_unsuffixed);
    for member in records::members(record) {
        match member {
            Member::Field(field) => {
                let (text, name, (kind, method)) =
                    (&field.name, ident(&def.rust_field(field).name), presence(plan, record, field));
                let position = (field.presence == Presence::Required).then(|| positions.next()).flatten().into_iter();
                arms.extend(quote!(#text => json::#kind(#(#position,)* &mut self.#name),));
                writes.extend(quote!(out.#method(#text, &self.#name);));
            }
            Member::Oneof(oneof) => {
                let (name, texts) =
                    (ident(def.rust_oneof(oneof)), records::cases(record, oneof).map(|field| &field.name));
                arms.extend(quote!(#(#texts => json::Case(&mut self.#name),)*));
                writes.extend(quote!(out.oneof(&self.#name);));
                oneofs.extend(oneof_impl(def, record, oneof));
            }
        }
    }
    let mut otherwise = None;
    for rest in &record.rest {
        let name = ident(def.rust_rest(rest));
        match &rest.pattern {
            Some(pattern) => {
                arms.extend(quote!(_ if json::has_pattern!(name, #pattern) => json::Rest(&mut self.#name),))
            }
            None => otherwise = Some(quote!(json::Rest(&mut self.#name))),
        }
        writes.extend(quote!(out.rest(&self.#name);));
    }
    let otherwise = otherwise.unwrap_or_else(|| quote!(json::Undeclared));
    let (given, member) = match arms.is_empty() {
        true => (quote!(_), otherwise),
        false => (quote!(name), quote!(match name { #arms _ => #otherwise })),
    };
    let (rules, out) = (rules(plan, def, record), if writes.is_empty() { quote!(_) } else { quote!(out) });
    // Reading replaces the value of a required member, except that it only adds to a record.
    let may_stay = |(field, value): &(&Field, &Constant)| {
        field.presence != Presence::Required || matches!(value, Constant::Record(_))
    };
    let presets = defaults::initials(scope, def, record).into_iter().filter(may_stay);
    let presets = presets.map(|(field, _)| ident(&def.rust_field(field).name));
    quote! {
        json::record!(#name #(, #presets)*);
        impl json::Record for #name {
            fn rules(&self) -> &'static json::Rules { &#rules }
            fn member(&mut self, #given: &str) -> json::Member<'_> { #member }
            fn write(&self, #out: &mut json::Writer) { #writes }
        }
        #oneofs
    }
}

/// The variant of `json::Member` that reads a field, and the method of `json::Writer` that writes it.
fn presence(plan: &Plan, record: &Record, field: &Field) -> (Ident, Ident) {
    let (kind, method) = match field.presence {
        Presence::Optional => ("Optional", "optional"),
        Presence::Implicit => ("Implicit", "implicit"),
        Presence::Required => match plan.null_rule(record, field) {
            NullRule::Remember | NullRule::Skip if plan.json_kinds(&field.ty) == JsonKinds::ARRAY => {
                ("RequiredList", "required")
            }
            _ => ("Required", "required"),
        },
    };
    (ident(kind), ident(method))
}

fn rules(plan: &Plan, def: Planned<'_>, record: &Record) -> TokenStream {
    let mut parts = TokenStream::new();
    let (base, usual) = match record.json {
        JsonRules { canonical: true, .. } => (quote!(PROTOJSON), JsonRules::PROTOJSON),
        JsonRules::KUBERNETES => (quote!(KUBERNETES), JsonRules::KUBERNETES),
        _ => (quote!(PLAIN), JsonRules::PLAIN),
    };
    if record.json.null != usual.null {
        parts.extend(match record.json.null {
            NullRule::Refuse | NullRule::Value => quote!(null: json::Null::Refuse,),
            NullRule::Remember => quote!(null: json::Null::Remember,),
            NullRule::Skip => quote!(null: json::Null::Skip,),
        });
    }
    let is_required = |field: &&Field| field.presence == Presence::Required;
    let takes_null = |field: &&Field| {
        record.json.null != NullRule::Refuse && !is_required(field) && plan.null_rule(record, field) == NullRule::Value
    };
    let name = |Field { name, .. }: &Field| quote!(#name);
    let aliases = record.fields.iter().flat_map(|Field { name, aliases, .. }| {
        aliases.iter().filter(move |alias| *alias != name).map(move |alias| quote!((#alias, #name)))
    });
    let lists: [(&str, Vec<TokenStream>); 5] = [
        ("required", record.fields.iter().filter(is_required).map(name).collect()),
        ("nullable", record.fields.iter().filter(takes_null).map(name).collect()),
        ("aliases", aliases.collect()),
        ("quoted", record.fields.iter().filter(|field| record.digits(field) != Digits::Number).map(name).collect()),
        (
            "written_quoted",
            record.fields.iter().filter(|field| record.digits(field) == Digits::Quoted).map(name).collect(),
        ),
    ];
    for (key, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        let key = ident(key);
        parts.extend(quote!(#key: &[#(#items),*],));
    }
    parts.extend(kube::stated_kind(def).map(|kind| quote!(resource: Some(#kind),)));
    if parts.is_empty() { quote!(json::Rules::#base) } else { quote!(json::Rules { #parts ..json::Rules::#base }) }
}

pub fn oneof_impl(def: Planned<'_>, record: &Record, oneof: &Oneof) -> TokenStream {
    let name = ident(def.oneof_ident(oneof));
    let (texts, variants): (Vec<_>, Vec<_>) =
        records::cases(record, oneof).map(|field| (&field.name, ident(&def.rust_field(field).name))).unzip();
    quote! {
        impl json::Oneof for #name {
            fn read(name: &str, value: json::Pending) -> Result<Self, json::Error> {
                match name { #(#texts => value.read(Self::#variants),)* _ => value.refuse() }
            }
            fn member(&self) -> (&'static str, &dyn json::Json) {
                match self { #(Self::#variants(value) => (#texts, value),)* }
            }
        }
    }
}

fn tuple(def: Planned<'_>, record: &Record) -> TokenStream {
    let name = ident(def.ident);
    let positions = |presence: Presence| -> Vec<Ident> {
        let fields = record.fields.iter().filter(|field| field.presence == presence);
        fields.map(|field| ident(&def.rust_field(field).name)).collect()
    };
    let (required, optional) = (positions(Presence::Required), positions(Presence::Optional));
    let parts = |borrow: TokenStream| {
        let tail = def
            .rust
            .rests
            .first()
            .map(|tail| ident(tail))
            .map_or(quote!(None), |tail| quote!(Some(#borrow self.#tail)));
        quote!((vec![#(#borrow self.#required),*], vec![#(#borrow self.#optional),*], #tail))
    };
    let (shared, exclusive) = (parts(quote!(&)), parts(quote!(&mut)));
    quote! {
        json::tuple!(#name);
        impl json::Tuple for #name {
            fn parts(&self) -> json::TupleParts<&dyn json::Json, &dyn json::Slot, &dyn json::List> { #shared }
            fn parts_mut(&mut self) -> json::TupleParts<&mut dyn json::Json, &mut dyn json::Slot, &mut dyn json::List> {
                #exclusive
            }
        }
    }
}

fn union(plan: &Plan, def: Planned<'_>, union: &Union) -> TokenStream {
    let name = ident(def.ident);
    let tag = union.tag.as_ref().map(|tag| quote!(const TAG: Option<&'static str> = Some(#tag);));
    let by_members = union.tag.is_none() && plan.variants_for(union, JsonKinds::OBJECT).len() > 1;
    let table = union.variants.iter().map(|variant| variant_facts(plan, def, variant, by_members));
    let (reads, values): (Vec<_>, Vec<_>) = union.variants.iter().map(|variant| variant_arms(def, variant)).unzip();
    let may_mistag = |variant: &Variant| {
        !variant.tags.is_empty() && plan.tag_field(union, variant).is_some() && !plan.fixes_tag(union, variant)
    };
    let head =
        if union.variants.iter().any(may_mistag) { tagged_union(def, union) } else { quote!(json::union!(#name);) };
    quote! {
        #head
        impl json::Union for #name {
            #tag
            const VARIANTS: &'static [json::Variant] = &[#(#table),*];
            fn read(&mut self, variant: &str, value: json::Pending) -> Result<(), json::Error> {
                match variant { #(#reads)* _ => value.refuse() }
            }
            fn value(&self) -> &dyn json::Json {
                match self { #(#values)* }
            }
        }
    }
}

/// Lets the writer correct a variant's tag.
fn tagged_union(def: Planned<'_>, union: &Union) -> TokenStream {
    let name = ident(def.ident);
    let arms = union.variants.iter().enumerate().map(|(position, variant)| {
        let (name, position) = (ident(&def.rust_variant(variant).name), Literal::usize_unsuffixed(position));
        if unions::is_unit(variant) { quote!(Self::#name => #position,) } else { quote!(Self::#name(_) => #position,) }
    });
    quote! {
        json::tagged_union!(#name);
        impl json::Tagged for #name {
            fn position(&self) -> usize { match self { #(#arms)* } }
        }
    }
}

fn variant_arms(def: Planned<'_>, variant: &Variant) -> (TokenStream, TokenStream) {
    let text = &def.rust_variant(variant).name;
    let name = ident(text);
    if unions::is_unit(variant) {
        (quote!(#text => value.set(self, |()| Self::#name),), quote!(Self::#name => &(),))
    } else {
        (quote!(#text => value.set(self, Self::#name),), quote!(Self::#name(value) => value,))
    }
}

fn variant_facts(plan: &Plan, def: Planned<'_>, variant: &Variant, by_members: bool) -> TokenStream {
    let (name, kinds) = (&def.rust_variant(variant).name, kinds(plan.json_kinds(&variant.ty)));
    let mut facts = quote!(json::Variant::new(#name, #kinds));
    if !variant.tags.is_empty() {
        let tags = variant.tags.iter().filter_map(tag);
        facts.extend(quote!(.tags(&[#(#tags),*])));
    }
    if let Some(record) = plan.object_record(&variant.ty).filter(|record| by_members && !record.fields.is_empty()) {
        let names = record.fields.iter().map(|field| &field.name);
        facts.extend(quote!(.members(&[#(#names),*])));
    }
    facts
}

pub fn kinds(kinds: JsonKinds) -> TokenStream {
    if kinds == JsonKinds::ALL {
        return quote!(json::Kinds::ALL);
    }
    let names = ["NULL", "BOOL", "NUMBER", "STRING", "ARRAY", "OBJECT"];
    let present = JsonKinds::EACH.into_iter().zip(names).filter(|(kind, _)| kinds.has(*kind));
    let each = present.map(|(_, name)| ident(name)).map(|name| quote!(json::Kinds::#name));
    each.reduce(|all, next| quote!(#all.or(#next))).unwrap_or_else(|| quote!(json::Kinds::ALL))
}

fn tag(value: &Value) -> Option<TokenStream> {
    Some(match value {
        Value::Null => quote!(json::Tag::Null),
        Value::Bool(flag) => quote!(json::Tag::Bool(#flag)),
        Value::String(text) => quote!(json::Tag::String(#text)),
        Value::Number(number) => {
            let number = Literal::f64_unsuffixed(number.as_f64()?);
            quote!(json::Tag::Number(#number))
        }
        Value::Array(_) | Value::Object(_) => return None,
    })
}
