//! `schemaweld vendor`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{output, sources};
use crate::{
    diagnostic::{Error, count},
    vendor,
};

#[derive(Args)]
pub struct Arguments {
    /// A crate's folder name in the Rust output, or its package name
    #[arg(value_name = "CRATE", required = true)]
    crates: Vec<String>,
    /// The folder that gets a subfolder for each crate
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    to: PathBuf,
    /// The output folder of `gen` [default: the config's]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "config")]
    from: Option<PathBuf>,
    /// The config [default: schemaweld.toml, else schemas/schemaweld.toml]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
    /// Overwrite files that were edited after they were copied
    #[arg(long)]
    force: bool,
}

impl Arguments {
    pub fn run(self) -> Result<(), Error> {
        let from = match self.from {
            Some(folder) => folder,
            None => sources::configured(self.config)?.out_folder().to_owned(),
        };
        let vendored = vendor::copy(&from, &self.crates, &self.to, self.force)?;
        let (crates, changed) = (Vec::from_iter(vendored.crates).join(", "), count(vendored.drift.len(), "file"));
        output::print(format_args!("{} holds {crates}; {changed} changed. Depend on it with:", self.to.display()))?;
        vendored.wanted.iter().try_for_each(|(folder, name)| {
            let path = toml::Value::from(self.to.join(folder).display().to_string());
            output::print(format_args!("{name} = {{ path = {path} }}"))
        })
    }
}
