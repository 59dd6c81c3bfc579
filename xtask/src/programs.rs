//! Test programs that are built on freshly generated code.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::{driver, lint, project};

/// A folder with a program for each language, and the output that they are built on.
///
/// The folder holds `Cargo.toml`, `main.rs`, `main.ts` and perhaps a `package.json`. The binary has
/// the folder's name, and the generated packages have the prefix `check`.
pub struct Programs {
    name: String,
    source: PathBuf,
    pub out: PathBuf,
}

impl Programs {
    /// Runs `gen` with these inputs and flags.
    pub fn generate(folder: &str, arguments: &[impl AsRef<OsStr>]) -> Result<Self> {
        let name = folder.rsplit('/').next().unwrap_or(folder).to_owned();
        let out = project::work().join("programs").join(&name);
        let fixed = ["schemaweld", "gen", "--name", "check", "--emit", "rust,typescript", "--out"].map(OsStr::new);
        let words = fixed.into_iter().chain([out.as_os_str()]).chain(arguments.iter().map(AsRef::as_ref));
        ensure!(schemaweld::cli::run(words.map(OsStr::to_owned)) == ExitCode::SUCCESS, "gen failed for {folder}");
        Ok(Self { name, source: project::root().join(folder), out })
    }

    /// Builds the Rust program, and gives its path.
    pub fn rust(&self) -> Result<PathBuf> {
        let folder = self.out.join("program");
        self.copy("Cargo.toml", &folder)?;
        self.copy("main.rs", &folder)?;
        driver::reuse_lock(&folder)?;
        lint::clippy(&folder.join("Cargo.toml"))?;
        project::cargo_binary(&project::generated_shell()?, &folder.join("Cargo.toml"), &self.name, &[])
    }

    /// Builds the TypeScript program under the package's own strict settings, and gives its path.
    pub fn typescript(&self) -> Result<PathBuf> {
        let (shell, package) = (project::shell()?, self.out.join("typescript"));
        self.copy("main.ts", &package.join("tests"))?;
        driver::install_above(&package)?;
        if self.source.join("package.json").exists() {
            driver::install_above(&self.source)?;
        }
        cmd!(shell, "npm --prefix {package} run --silent build").quiet().run()?;
        Ok(package.join("dist/tests/main.js"))
    }

    fn copy(&self, file: &str, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        fs::copy(self.source.join(file), folder.join(file)).with_context(|| format!("cannot copy {file}"))?;
        Ok(())
    }
}
