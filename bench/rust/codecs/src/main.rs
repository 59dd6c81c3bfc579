//! `codecs CORPUS [argo|json|protobuf]...` checks that the codecs agree, then times them.

mod json;
mod protobuf;
mod race;

use std::env;

use anyhow::{Context, Result, bail};

const POD: &str = "kubernetes/objects/core.v1.Pod";

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let corpus = arguments.next().context("expected the corpus folder")?;
    arguments.try_for_each(|work| match work.as_str() {
        "argo" => json::argo(corpus.as_ref()),
        "json" => json::pod(corpus.as_ref()),
        "protobuf" => protobuf::pod(corpus.as_ref()).and_then(|()| protobuf::workflows(corpus.as_ref())),
        _ => bail!("there is no work named {work}"),
    })
}
