//! The flags that say what to read, and how they combine with a config file.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use crate::{
    Generator,
    config::USUAL_PLACES,
    diagnostic::{Diagnostic, Error},
    level::Level,
    source::Origin,
};

#[derive(Args)]
pub struct InputFlags {
    /// JSON Schema, OpenAPI, CRD, .proto or descriptor set files, or folders of them
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Look up protobuf imports here, before the config's folders
    #[arg(short = 'I', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    include: Vec<PathBuf>,
    /// The config [default with no INPUT: schemaweld.toml, else schemas/schemaweld.toml]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
    /// Read `$ref` targets under a URI prefix from a local folder
    #[arg(long, value_name = "URI_PREFIX=DIR", value_parser = parse_mapping)]
    ref_map: Vec<(String, PathBuf)>,
    /// Keep only this type, service or package and what it reaches; may be repeated
    #[arg(long = "root", value_name = "NAME")]
    roots: Vec<String>,
    /// The prefix of every crate's name, and the npm package's name
    #[arg(long)]
    name: Option<String>,
    /// The API level of the generated code: 1, or 2 for better types [default: 1]
    #[arg(long, value_name = "LEVEL", value_parser = clap::value_parser!(u32).range(1..=Level::NEWEST.number.into()))]
    api: Option<u32>,
    /// Make the generated `validate` check `format`
    #[arg(long)]
    assert_formats: bool,
    /// Make Kubernetes' objects work with kube-rs, by taking their metadata from k8s-openapi
    #[arg(long)]
    kube: bool,
}

impl InputFlags {
    /// The config's settings, if there is one to read, with the flags on top.
    pub fn generator(self) -> Result<Generator, Error> {
        let mut generator = match self.config {
            None if !self.inputs.is_empty() => Generator::new(),
            path => configured(path)?,
        };
        let config = &mut generator.config;
        config.inputs.extend(self.inputs);
        config.include.splice(0..0, self.include);
        config.ref_map.extend(self.ref_map);
        config.roots.extend(self.roots);
        config.name = self.name.or(config.name.take());
        config.api = self.api.or(config.api);
        config.assert_formats |= self.assert_formats;
        config.rust.kube |= self.kube;
        Ok(generator)
    }
}

/// The settings of the named config, or else of the one in its usual place.
pub fn configured(path: Option<PathBuf>) -> Result<Generator, Error> {
    let usual = || USUAL_PLACES.into_iter().find(|path| Path::new(path).exists()).map(PathBuf::from);
    let path = path.or_else(usual).ok_or_else(|| {
        let message = format!("there is no {} here", USUAL_PLACES.join(" or "));
        let help = "name the schema files, name a config with `--config`, or write one with `schemaweld init`";
        Diagnostic::error(&Origin::default(), message, help)
    })?;
    Generator::from_config(path)
}

fn parse_mapping(text: &str) -> Result<(String, PathBuf), &'static str> {
    match text.split_once('=') {
        Some((prefix, folder)) if !prefix.is_empty() && !folder.is_empty() => Ok((prefix.into(), folder.into())),
        _ => Err("write it as URI_PREFIX=DIR, such as https://example.com/schemas/=vendor/schemas"),
    }
}
