//! Service definitions for `@grpc/grpc-js`.

use super::{
    scope::Scope,
    syntax::{Code, entry, object, pure, rt, text, ts, word},
};
use crate::model::{Service, TypeId};

/// It names only function declarations, which exist even while a cycle of imports is loading.
pub fn definition(scope: Scope, service: &Service) -> Code {
    let direction = |id: &TypeId, stream: bool| {
        let functions = ["decode", "encode"].map(|verb| entry(verb, scope.item(verb, id)));
        object(functions.into_iter().chain([entry("stream", word(stream))]))
    };
    let methods = service.methods.iter().zip(&scope.plan.typescript.methods[&service.name]).map(|(method, name)| {
        let call = object([
            entry("path", text(&format!("/{}/{}", service.name, method.name))),
            entry("request", direction(&method.input, method.client_streaming)),
            entry("response", direction(&method.output, method.server_streaming)),
        ]);
        ts!("#,", entry(name, pure(rt!("method(#)", call)))).doc(&method.doc, method.deprecated)
    });
    let name = word(format!("{}Service", scope.plan.service_ident(service)));
    ts!("export const # = #;", name, Code::Block(methods.collect())).doc(&service.doc, service.deprecated)
}
