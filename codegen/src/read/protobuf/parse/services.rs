//! Parses services.

use super::{
    fields, options,
    tokens::{Parsed, Tokens},
};
use crate::read::protobuf::tree::{DeclHead, Method, Name, Service};

pub fn service(tokens: &mut Tokens<'_>) -> Parsed<Service> {
    let at = tokens.take().at;
    let mut head = DeclHead { at, ..DeclHead::named(tokens.word("the service's name")?) };
    let mut methods = Vec::new();
    head.comments = tokens.block(|tokens| match tokens.next.text {
        ";" => tokens.end(";").map(drop),
        "option" => options::statement(tokens, &mut head.options),
        _ => method(tokens).map(|method| methods.push(method)),
    })?;
    Ok(Service { head, methods })
}

fn method(tokens: &mut Tokens<'_>) -> Parsed<Method> {
    let at = tokens.next.at;
    tokens.expect("rpc")?;
    let mut head = DeclHead { at, ..DeclHead::named(tokens.word("the method's name")?) };
    let (client_streaming, input) = argument(tokens)?;
    tokens.expect("returns")?;
    let (server_streaming, output) = argument(tokens)?;
    head.comments = if tokens.next.text == "{" {
        // A descriptor has options for such a method even when the braces are empty.
        head.options.encoded = Some(Vec::new());
        tokens.block(|tokens| match tokens.next.text {
            ";" => tokens.end(";").map(drop),
            _ => options::statement(tokens, &mut head.options),
        })?
    } else {
        tokens.end(";")?
    };
    Ok(Method { head, input, output, client_streaming, server_streaming })
}

/// Whether it is a stream, and of which message.
fn argument(tokens: &mut Tokens<'_>) -> Parsed<(bool, Name)> {
    tokens.expect("(")?;
    let argument = (tokens.eat("stream"), fields::message_name(tokens)?);
    tokens.expect(")")?;
    Ok(argument)
}
