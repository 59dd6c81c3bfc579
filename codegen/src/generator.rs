//! The library's entry point: settings, and the runs that can be made with them.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics, Error, Remarks, count},
    emit::{Files, Target},
    inputs,
    pipeline::{self, Output},
    read, stack,
    write::{self, Drift, DriftKind, Folder},
};

/// What to read and what to make of it: the library's form of `schemaweld gen`.
///
/// Start from [`Generator::new`] or from a config file, add to it, and finish with
/// [`generate`](Self::generate), [`check`](Self::check) or [`build_script`](Self::build_script).
/// Paths given here are relative to the working directory.
/// Settings that have no method here come from the config file.
#[derive(Clone, Debug, Default)]
pub struct Generator {
    pub(crate) config: Config,
    pub(crate) config_file: Option<PathBuf>,
}

/// What a run found or did. It displays as the closing line of `schemaweld gen`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How many types the schemas give.
    pub types: usize,
    /// How many files they make.
    pub files: usize,
    /// The files that differed. [`Generator::generate`] has since put them right.
    pub drift: Vec<Drift>,
    /// Each spot that fell back to an untyped value, and any other warning.
    pub warnings: Vec<Diagnostic>,
    /// What is worth knowing and never fails a run.
    pub notes: Vec<Diagnostic>,
}

/// The last step of a run: it writes or checks each folder's files.
type Finish = fn(&[(Folder<'_>, Files)]) -> Result<Vec<Drift>, Error>;

impl Generator {
    /// No inputs, and the default of every setting.
    pub fn new() -> Self {
        Self::default()
    }

    /// The settings of a `schemaweld.toml`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not a valid config.
    pub fn from_config(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { config: stack::run(|| Config::load(path))?, config_file: Some(path.to_owned()) })
    }

    /// Sets the API level of the generated code: 1, the default, or 2 for better types.
    pub fn api(mut self, level: u32) -> Self {
        self.config.api = Some(level);
        self
    }

    /// Adds a schema file, or a folder of them.
    pub fn input(mut self, path: impl Into<PathBuf>) -> Self {
        self.config.inputs.push(path.into());
        self
    }

    /// Adds a folder in which protobuf imports are looked up, after those already given.
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.include.push(folder.into());
        self
    }

    /// Reads each `$ref` target whose URI starts with `prefix` from a local folder.
    pub fn ref_map(mut self, prefix: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.config.ref_map.insert(prefix.into(), folder.into());
        self
    }

    /// Adds a type, service or package to keep. With any root, what no root reaches is dropped.
    pub fn root(mut self, name: impl Into<String>) -> Self {
        self.config.roots.push(name.into());
        self
    }

    /// Sets the prefix of every crate's name, and the npm package's name.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.config.name = Some(name.into());
        self
    }

    /// Sets the output folder. The default is `generated`.
    pub fn out(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.out = Some(folder.into());
        self
    }

    /// Sets what to emit. The default is Rust, TypeScript and tests.
    pub fn emit(mut self, targets: impl IntoIterator<Item = Target>) -> Self {
        self.config.emit = Some(targets.into_iter().collect());
        self
    }

    /// Sets whether the generated `validate` checks `format`.
    pub fn assert_formats(mut self, on: bool) -> Self {
        self.config.assert_formats = on;
        self
    }

    /// Sets whether a warning fails the run.
    pub fn deny_warnings(mut self, on: bool) -> Self {
        self.config.deny_warnings = on;
        self
    }

    /// Brings the output folder up to date.
    ///
    /// # Errors
    ///
    /// On bad input, or if the folder cannot be written. The folder is then as it was.
    pub fn generate(&self) -> Result<Summary, Error> {
        self.run(write::write_all)
    }

    /// Compares the output folder with what the schemas give, and writes nothing.
    ///
    /// # Errors
    ///
    /// On bad input. A folder that is out of date is no error: see [`Summary::drift`].
    pub fn check(&self) -> Result<Summary, Error> {
        self.run(write::check_all)
    }

    /// The protobuf inputs and all that they import, as an encoded `FileDescriptorSet`.
    ///
    /// Each file is as `protoc --descriptor_set_out` writes it. Nothing is written to the output folder.
    ///
    /// # Errors
    ///
    /// On bad input.
    pub fn descriptor_set(&self) -> Result<Vec<u8>, Error> {
        stack::run(|| {
            let problems = &mut Diagnostics::default();
            let set = read::protobuf::descriptor_set(&inputs::collect(&self.config, problems), &self.config, problems);
            problems.stop_on_error().map(|()| set)
        })
    }

    pub(crate) fn out_folder(&self) -> &Path {
        self.config.out.as_deref().filter(|out| !out.as_os_str().is_empty()).unwrap_or(Path::new("generated"))
    }

    fn typescript_folder(&self) -> Result<Option<Folder<'_>>, Error> {
        let Some(folder) = &self.config.typescript.out else { return Ok(None) };
        let [own, out] =
            [folder, self.out_folder()].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
        if own.starts_with(&out) || out.starts_with(&own) {
            let message = "the TypeScript library's folder and the output folder overlap";
            let help = "choose a folder of its own, such as `src/gen`";
            return Err(Diagnostic::error(&self.config.at(&["typescript", "out"]), message, help).into());
        }
        Ok(Some(Folder::generated(folder)))
    }

    fn run(&self, finish: Finish) -> Result<Summary, Error> {
        stack::run(|| {
            let compiled = pipeline::compile(&self.config, &mut |_, _| {})?;
            let types = compiled.plan.types.len();
            let (Output { mut files, typescript }, Remarks { warnings, notes }) = compiled.emit(&self.config)?;
            files.extend(write::git_files());
            let mut folders = vec![(Folder::generated(self.out_folder()), files)];
            folders.extend(self.typescript_folder()?.zip(typescript));
            let (files, drift) = (folders.iter().map(|(_, files)| files.len()).sum(), finish(&folders)?);
            Ok(Summary { types, files, drift, warnings, notes })
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let removed = self.drift.iter().filter(|each| each.kind == DriftKind::Orphan).count();
        let changed = self.drift.len() - removed;
        write!(formatter, "{}, {changed} of {} changed", count(self.types, "type"), count(self.files, "file"))?;
        if removed > 0 {
            write!(formatter, ", {removed} removed")?;
        }
        write!(formatter, ", {}", count(self.warnings.len(), "warning"))
    }
}
