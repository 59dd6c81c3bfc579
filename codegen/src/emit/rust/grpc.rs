//! gRPC clients and servers over the generated types, written by tonic's service generator.

use proc_macro2::TokenStream;
use prost_build::Comments;
use prost_types::{MethodOptions, ServiceOptions};

use super::{
    docs,
    scope::{Scope, ident},
};
use crate::model::{Method, Service, TypeId};

/// tonic names a stream's type after its method as declared, and that may be in lower case.
const ALLOW: &str = "#[allow(non_camel_case_types)]";

/// A client module and a server module for each of the module's services.
pub fn items(scope: &Scope<'_>) -> TokenStream {
    let mut text = String::new();
    for service in scope.plan.services.iter().filter(|service| scope.plan.service_module(service) == scope.id) {
        let is_odd = |method: &Method| method.name.contains('_') || !method.name.starts_with(char::is_uppercase);
        let mut builder = tonic_prost_build::configure();
        if service.methods.iter().any(is_odd) {
            builder = builder.server_mod_attribute(".", ALLOW);
        }
        builder.service_generator().generate(describe(scope, service), &mut text);
    }
    text.parse().expect("tonic prints valid Rust")
}

fn describe(scope: &Scope<'_>, service: &Service) -> prost_build::Service {
    let (package, proto_name) = service.name.rsplit_once('.').unwrap_or(("", &service.name));
    let methods = service.methods.iter().zip(&scope.plan.rust.methods[&service.name]);
    prost_build::Service {
        name: scope.plan.service_ident(service).to_owned(),
        proto_name: proto_name.to_owned(),
        package: package.to_owned(),
        comments: comments(&service.doc),
        methods: methods.map(|(method, name)| describe_method(scope, service, method, name)).collect(),
        options: ServiceOptions::default(),
    }
}

fn describe_method(scope: &Scope<'_>, service: &Service, method: &Method, name: &str) -> prost_build::Method {
    let path = |id: &TypeId| scope.path(id).to_string().replace(' ', "");
    let proto_name = |id: &TypeId| format!(".{}", scope.plan.types[id].proto_name.as_deref().unwrap_or_default());
    prost_build::Method {
        name: ident(name).to_string(),
        proto_name: method.name.clone(),
        comments: comments(&method.doc),
        input_type: path(&method.input),
        output_type: path(&method.output),
        input_proto_type: proto_name(&method.input),
        output_proto_type: proto_name(&method.output),
        // tonic can mark only methods.
        options: MethodOptions { deprecated: Some(method.deprecated || service.deprecated), ..Default::default() },
        client_streaming: method.client_streaming,
        server_streaming: method.server_streaming,
    }
}

fn comments(doc: &str) -> Comments {
    Comments { leading: docs::lines(doc), ..Comments::default() }
}
