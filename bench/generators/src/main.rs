//! Runs one of the generators that schemaweld is timed against, as a `build.rs` would.
//!
//! ```text
//! peer-generators typify OUT SCHEMA
//! peer-generators prost|pbjson|buffa|protoc-gen-es OUT INCLUDE:INCLUDE PROTO...
//! ```
//!
//! Every protobuf generator gets its descriptors from protox, which is quicker than starting protoc.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use prost::Message;
use prost_types::{
    FileDescriptorSet,
    compiler::{CodeGeneratorRequest, CodeGeneratorResponse},
};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [peer, out, first, protos @ ..] = arguments.as_slice() else { bail!("expected a peer, a folder and inputs") };
    let out = Path::new(out);
    fs::create_dir_all(out)?;
    if peer == "typify" {
        return typify(Path::new(first), out);
    }
    let descriptors = protox::compile(protos, env::split_paths(first))?;
    match peer.as_str() {
        "prost" => prost(descriptors, out),
        "pbjson" => pbjson(descriptors, out),
        "buffa" => buffa(&descriptors, out),
        "protoc-gen-es" => protoc_gen_es(descriptors, out),
        _ => bail!("there is no peer named {peer}"),
    }
}

fn typify(schema: &Path, out: &Path) -> Result<()> {
    let mut schema: serde_json::Value = serde_json::from_str(&fs::read_to_string(schema)?)?;
    // typify writes a type for the root only if the root has a title.
    schema["title"] = "Root".into();
    remove_boolean_formats(&mut schema);
    let mut types = typify::TypeSpace::default();
    types.add_root_schema(serde_json::from_value(schema)?)?;
    Ok(fs::write(out.join("mod.rs"), prettyplease::unparse(&syn::parse2(types.to_stream())?))?)
}

/// typify panics on `"format": "boolean"`.
fn remove_boolean_formats(schema: &mut serde_json::Value) {
    if let Some(members) = schema.as_object_mut() {
        members.retain(|name, value| !(name == "format" && value == "boolean"));
        members.values_mut().for_each(remove_boolean_formats);
    }
}

fn prost(descriptors: FileDescriptorSet, out: &Path) -> Result<()> {
    Ok(prost_build::Config::new().out_dir(out).include_file("mod.rs").compile_fds(descriptors)?)
}

/// prost's types, each with pbjson's serde impls.
fn pbjson(descriptors: FileDescriptorSet, out: &Path) -> Result<()> {
    let mut builder = pbjson_build::Builder::new();
    descriptors.file.iter().for_each(|file| _ = builder.register_file_descriptor(file.clone()));
    prost(descriptors, out)?;
    let append = |package: &_| fs::OpenOptions::new().append(true).open(out.join(format!("{package}.rs")));
    for (_, mut file) in builder.generate(&["."], |package| append(package).map(std::io::BufWriter::new))? {
        file.flush()?;
    }
    Ok(())
}

fn buffa(descriptors: &FileDescriptorSet, out: &Path) -> Result<()> {
    let set = out.join("descriptors.bin");
    fs::write(&set, descriptors.encode_to_vec())?;
    let names: Vec<&str> = descriptors.file.iter().map(|file| file.name()).collect();
    let config = buffa_build::Config::new().descriptor_set(set).files(&names).generate_views(false);
    config.out_dir(out).include_file("mod.rs").compile().map_err(|error| anyhow!("{error}"))
}

/// Generates the imports too, since the output does not compile without them.
fn protoc_gen_es(descriptors: FileDescriptorSet, out: &Path) -> Result<()> {
    let request = CodeGeneratorRequest {
        file_to_generate: descriptors.file.iter().map(|file| file.name().to_owned()).collect(),
        parameter: Some("target=ts".to_owned()),
        proto_file: descriptors.file,
        compiler_version: None,
    };
    let program = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("node_modules/.bin/protoc-gen-es");
    let mut plugin = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    plugin.stdin.take().context("the plugin has no input")?.write_all(&request.encode_to_vec())?;
    let output = plugin.wait_with_output()?;
    ensure!(output.status.success(), "protoc-gen-es failed");
    let response = CodeGeneratorResponse::decode(output.stdout.as_slice())?;
    ensure!(response.error.is_none(), "protoc-gen-es failed: {}", response.error());
    for file in &response.file {
        let path = out.join(file.name());
        fs::create_dir_all(path.parent().unwrap_or(out))?;
        fs::write(path, file.content())?;
    }
    Ok(())
}
