//! Tests the verdicts on gRPC with real calls between old and new peers, on loopback.
//!
//! Each edited message has a method of its own, whose request and response hold it one level down.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use xshell::cmd;

use super::Edit;
use crate::{driver, project};

const FOLDER: &str = "tests/grpc/verdicts";

/// The service for these edits, and its messages.
pub fn service<'a>(idents: impl Iterator<Item = &'a String>) -> String {
    let each = |ident| {
        let method = format!("rpc {ident}({ident}Call) returns ({ident}Call);\n");
        (format!("message {ident}Call {{ optional {ident} item = 1; }}\n"), method)
    };
    let (messages, methods): (String, String) = idents.map(each).unzip();
    format!("{messages}service Echo {{\n{methods}}}\n")
}

/// The calls that failed although `diff` said that they still work.
pub fn broken_promises(edits: &[Edit], report: &Value, outputs: [&Path; 2]) -> Result<Vec<String>> {
    let breaks = |edit: &&Edit| {
        let mut changes = report["changes"].as_array().into_iter().flatten();
        changes.any(|change| change["field"] == *edit.ident && super::has_break(change, "grpc"))
    };
    let (broken, safe): (Vec<&Edit>, Vec<&Edit>) = edits.iter().filter(|edit| edit.package.is_some()).partition(breaks);
    println!("grpc: {} edits called safe, {} called breaking", safe.len(), broken.len());
    ensure!(safe.len() >= 10 && broken.len() >= 10, "too few verdicts of one sort to show anything");

    // Under the work folder, the script finds the packages that are installed there.
    let (shell, script) = (project::shell()?, project::work().join("verdicts/calls.mjs"));
    driver::install_above(&project::root().join(FOLDER))?;
    fs::copy(project::root().join(FOLDER).join("calls.mjs"), &script)?;
    let mut faults = Vec::new();
    for side in [0, 1] {
        let calls: Vec<_> =
            safe.iter().flat_map(|edit| edit.sides[side].documents.iter().map(move |it| (*edit, it))).collect();
        let line = |(edit, document): &(&Edit, _)| {
            format!("{}\n", json!({ "package": edit.package, "ident": edit.ident, "document": document }))
        };
        let [client, server] = [side, 1 - side].map(|side| outputs[side].join("typescript"));
        let replies =
            cmd!(shell, "node {script} {client} {server}").stdin(calls.iter().map(line).collect::<String>()).read()?;
        ensure!(replies.lines().count() == calls.len(), "some calls were left unanswered");
        for ((edit, document), reply) in calls.into_iter().zip(replies.lines()) {
            if !has_worked(document, &edit.sides[1 - side].documents, &serde_json::from_str(reply)?) {
                faults.push(format!("a call with {document} gave {reply}\n{edit}"));
            }
        }
    }
    Ok(faults)
}

/// An echo alone would hide a renumbered field, which travels as an unknown one. So the server must
/// also have seen each member that its own documents have.
fn has_worked(sent: &Value, servers_documents: &[Value], reply: &Value) -> bool {
    let is_known = |name: &&String| servers_documents.iter().any(|document| document.get(name).is_some());
    let mut names = sent.as_object().into_iter().flat_map(|members| members.keys()).filter(is_known);
    reply["returned"] == *sent && names.all(|name| reply["seen"].get(name).is_some())
}
