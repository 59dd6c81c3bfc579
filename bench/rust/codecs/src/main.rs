//! `codecs CORPUS [argo|json|protobuf]...` checks that the codecs agree, then times them.

mod race;

use std::{env, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use ours::kubernetes_pod as our_pod;
use peers::{openapi_pod, typify, with_buffa::pod as buffa_pod, with_prost::pod as prost_pod};
use prost::Message;
use serde_json::Value;

use self::race::{contender, race};

const POD: &str = "kubernetes/objects/core.v1.Pod";

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let corpus = arguments.next().context("expected the corpus folder")?;
    arguments.try_for_each(|work| match work.as_str() {
        "argo" => argo(corpus.as_ref()),
        "json" => pod_json(corpus.as_ref()),
        "protobuf" => pod_protobuf(corpus.as_ref()),
        _ => bail!("there is no work named {work}"),
    })
}

/// The text without its white space, and with its members in their order.
fn compact(path: &Path) -> Result<String> {
    let (text, mut bytes) = (fs::read_to_string(path)?, Vec::new());
    let mut source = serde_json::Deserializer::from_str(&text);
    serde_transcode::transcode(&mut source, &mut serde_json::Serializer::new(&mut bytes))?;
    Ok(String::from_utf8(bytes)?)
}

/// Whether a text was written, and holds the same value as the original.
fn same(original: &str, written: serde_json::Result<String>) -> bool {
    let value = |text: &str| serde_json::from_str::<Value>(text).ok();
    written.is_ok_and(|written| value(&written) == value(original))
}

/// Times only the examples that typify returns unchanged, so that both do all of the work.
fn argo(corpus: &Path) -> Result<()> {
    let case: Value = serde_json::from_slice(&fs::read(corpus.join("argo-2020/case.json"))?)?;
    let checks = case["checks"].as_array().into_iter().flatten().filter(|check| check["error"].is_null());
    let mut examples = Vec::new();
    for file in checks.filter_map(|check| check["data_file"].as_str()) {
        let text = compact(&corpus.join("argo-2020").join(file))?;
        ensure!(same(&text, ours::manifest::to_json(&ours::manifest::from_json(&text)?)), "schemaweld changes {file}");
        if same(&text, typify::manifest::from_json(&text).and_then(|value| typify::manifest::to_json(&value))) {
            examples.push(text);
        }
    }
    ensure!(!examples.is_empty(), "typify changes every example");
    decode_all("argo-root", &examples, ours::manifest::from_json, typify::manifest::from_json)?;
    examples.retain(|text| matches!(ours::manifest::from_json(text), Ok(ours::manifest::Type::Workflow(_))));
    decode_all("argo-workflow", &examples, ours::workflow::from_json, typify::workflow::from_json)
}

type Decode<T> = fn(&str) -> serde_json::Result<T>;

fn decode_all<A, B>(work: &str, texts: &[String], ours: Decode<A>, typify: Decode<B>) -> Result<()> {
    fn all<T>(texts: &[String], decode: Decode<T>) -> serde_json::Result<()> {
        texts.iter().try_for_each(|text| decode(text).map(drop))
    }
    all(texts, ours).and(all(texts, typify))?;
    let contenders = [contender("schemaweld", || all(texts, ours)), contender("typify", || all(texts, typify))];
    race(work, texts.iter().map(String::len).sum(), &contenders);
    Ok(())
}

fn pod_json(corpus: &Path) -> Result<()> {
    let text = compact(&corpus.join(format!("{POD}.json")))?;
    let (ours, theirs) = (our_pod::from_json(&text)?, openapi_pod::from_json(&text)?);
    ensure!(same(&text, our_pod::to_json(&ours)), "schemaweld changes the Pod's JSON");
    ensure!(same(&text, openapi_pod::to_json(&theirs)), "k8s-openapi changes the Pod's JSON");

    let decoders = [
        contender("schemaweld", || our_pod::from_json(&text)),
        contender("k8s-openapi", || openapi_pod::from_json(&text)),
    ];
    race("json-decode", text.len(), &decoders);
    let encoders = [
        contender("schemaweld", || our_pod::to_json(&ours)),
        contender("k8s-openapi", || openapi_pod::to_json(&theirs)),
    ];
    race("json-encode", text.len(), &encoders);

    ensure!(ours::pod_to_text(&ours)? == our_pod::to_json(&ours)?, "schemaweld's two writers disagree");
    let [_, peer] = encoders;
    race("json-text", text.len(), &[contender("schemaweld", || ours::pod_to_text(&ours)), peer]);
    Ok(())
}

/// The part of Kubernetes' envelope that holds the object.
#[derive(Message)]
struct Envelope {
    #[prost(bytes, tag = "2")]
    raw: Vec<u8>,
}

fn pod_protobuf(corpus: &Path) -> Result<()> {
    let file = fs::read(corpus.join(format!("{POD}.pb")))?;
    let bytes = Envelope::decode(file.strip_prefix(b"k8s\0").context("the Pod has no envelope")?)?.raw;
    let (ours, prost, buffa) = (our_pod::decode(&bytes)?, prost_pod::decode(&bytes)?, buffa_pod::decode(&bytes)?);
    ensure!(our_pod::encode(&ours) == bytes, "schemaweld changes the Pod's bytes");
    // The peers order fields and map entries as they like, so their bytes are put in order first.
    for (name, written) in [("prost", prost_pod::encode(&prost)), ("buffa", buffa_pod::encode(&buffa))] {
        ensure!(our_pod::encode(&our_pod::decode(&written)?) == bytes, "{name} changes the Pod");
    }

    let decoders = [
        contender("schemaweld", || our_pod::decode(&bytes)),
        contender("prost", || prost_pod::decode(&bytes)),
        contender("buffa", || buffa_pod::decode(&bytes)),
    ];
    race("protobuf-decode", bytes.len(), &decoders);
    let encoders = [
        contender("schemaweld", || our_pod::encode(&ours)),
        contender("prost", || prost_pod::encode(&prost)),
        contender("buffa", || buffa_pod::encode(&buffa)),
    ];
    race("protobuf-encode", bytes.len(), &encoders);
    Ok(())
}
