//! Protobuf: the Pod and Argo's workflows, against prost and buffa.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use peers::{with_buffa, with_prost};
use prost::Message;

use crate::{
    POD,
    race::{each, race},
};

/// The part of Kubernetes' envelope that holds the object.
#[derive(Message)]
struct Envelope {
    #[prost(bytes, tag = "2")]
    raw: Vec<u8>,
}

/// Checks and times three modules of `root!` on a list of messages.
macro_rules! compare {
    ($work:literal, $messages:expr, $ours:ident, $peer:ident) => {{
        use {::ours::$ours as ours, with_buffa::$peer as buffa, with_prost::$peer as prost};
        let messages: &[Vec<u8>] = $messages;
        let (mut our_values, mut prost_values, mut buffa_values) = (Vec::new(), Vec::new(), Vec::new());
        for bytes in messages {
            let (value, by_prost, by_buffa) = (ours::decode(bytes)?, prost::decode(bytes)?, buffa::decode(bytes)?);
            ensure!(ours::encode(&value) == *bytes, "schemaweld changes a message of {}", $work);
            // The peers order fields and map entries as they like, so their bytes are put in order first.
            for (name, written) in [("prost", prost::encode(&by_prost)), ("buffa", buffa::encode(&by_buffa))] {
                ensure!(ours::encode(&ours::decode(&written)?) == *bytes, "{name} changes a message of {}", $work);
            }
            our_values.push(value);
            prost_values.push(by_prost);
            buffa_values.push(by_buffa);
        }
        let size = messages.iter().map(Vec::len).sum();
        let decoders = [
            each("schemaweld", messages, |bytes| ours::decode(bytes))?,
            each("prost", messages, |bytes| prost::decode(bytes))?,
            each("buffa", messages, |bytes| buffa::decode(bytes))?,
        ];
        race(concat!($work, "-decode"), size, &decoders);
        let encoders = [
            each("schemaweld", &our_values, |value| anyhow::Ok(ours::encode(value)))?,
            each("prost", &prost_values, |value| anyhow::Ok(prost::encode(value)))?,
            each("buffa", &buffa_values, |value| anyhow::Ok(buffa::encode(value)))?,
        ];
        race(concat!($work, "-encode"), size, &encoders);
        Ok(())
    }};
}

pub fn pod(corpus: &Path) -> Result<()> {
    let file = fs::read(corpus.join(format!("{POD}.pb")))?;
    let bytes = Envelope::decode(file.strip_prefix(b"k8s\0").context("the Pod has no envelope")?)?.raw;
    compare!("pod", &[bytes], kubernetes_pod, pod)
}

pub fn workflows(corpus: &Path) -> Result<()> {
    let entries = fs::read_dir(corpus.join("pairs/argo-workflows/objects"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "pb"));
    paths.sort();
    let messages = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    compare!("workflows", &messages, merged_workflow, workflow)
}
