//! Generating from a `build.rs`.

use std::{collections::BTreeSet, env, fs, path::PathBuf};

use crate::{
    Generator,
    config::Config,
    diagnostic::{Diagnostic, Error},
    emit::{self, rust::EXTRAS},
    pipeline,
    source::Origin,
    stack,
    write::failure,
};

impl Generator {
    /// From a `build.rs`, writes the Rust types as one file in `OUT_DIR`, and tells cargo to run the
    /// script again when a schema or the config changes.
    ///
    /// The file has a module for each API, and `runtime`. It always has JSON and protobuf.
    /// `features` turns on cargo features that need further dependencies, such as `grpc`, `kube` and `validate`.
    ///
    /// ```no_run
    /// // In build.rs:
    /// schemaweld::Generator::new().input("schemas/order.json").build_script("schemas.rs", &[])?;
    /// # Ok::<(), schemaweld::Error>(())
    /// ```
    ///
    /// The crate then takes it with `include!(concat!(env!("OUT_DIR"), "/schemas.rs"));`.
    ///
    /// # Errors
    ///
    /// On bad input or an unknown feature, or if cargo has not set `OUT_DIR`.
    pub fn build_script(&self, file_name: &str, features: &[&str]) -> Result<(), Error> {
        let nowhere = Origin::default();
        if let Some(unknown) = features.iter().find(|feature| !EXTRAS.contains(feature)) {
            let help = format!("use any of {}; `serde` and `prost` are always on", EXTRAS.join(", "));
            return Err(Diagnostic::error(&nowhere, format!("there is no feature `{unknown}`"), help).into());
        }
        let folder = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            Diagnostic::error(&nowhere, "OUT_DIR is not set", "call this from a build.rs, or else call `generate`")
        })?;
        let (text, read, remarks) = stack::run(|| {
            let compiled = pipeline::compile(&Config { is_included: true, ..self.config.clone() }, &mut |_, _| {})?;
            if features.contains(&"grpc") {
                compiled.check_grpc()?;
            }
            let text = emit::rust::single_module(&compiled.plan, features);
            let read: Vec<PathBuf> = compiled.files.values().cloned().collect();
            Ok((text, read, compiled.remarks(&self.config)?))
        })?;

        // A folder among the inputs is watched as a whole, so that a new file in it counts.
        for path in read.iter().chain(&self.config.inputs).chain(&self.config_file).collect::<BTreeSet<_>>() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        for remark in remarks.warnings.iter().chain(&remarks.notes) {
            remark.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
        }
        let path = folder.join(file_name);
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            fs::write(&path, text).map_err(|error| failure("write", &path, &error))?;
        }
        Ok(())
    }
}
