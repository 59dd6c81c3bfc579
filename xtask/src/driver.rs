//! Builds the drivers of an output folder, and asks them things.

use std::{
    ffi::OsString,
    fs,
    panic::resume_unwind,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use xshell::cmd;

use crate::project;

/// A built driver.
pub struct Driver {
    pub language: &'static str,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Driver {
    /// Both drivers of an output folder that is somewhere under [`project::work`].
    pub fn both(out: &Path) -> Result<[Self; 2]> {
        thread::scope(|scope| {
            let typescript = scope.spawn(|| Self::typescript(out));
            Ok([Self::rust(out)?, typescript.join().unwrap_or_else(|panic| resume_unwind(panic))?])
        })
    }

    /// The binary is copied into `out`, so that it outlives the next build.
    pub fn rust(out: &Path) -> Result<Self> {
        reuse_lock(&out.join("rust"))?;
        let built = project::cargo_binary(&project::generated_shell()?, &out.join("rust/Cargo.toml"), "driver", &[])?;
        let program = out.join("driver").with_extension(std::env::consts::EXE_EXTENSION);
        fs::copy(built, &program)?;
        fs::copy(out.join("rust/Cargo.lock"), project::work().join("Cargo.lock"))?;
        Ok(Self { language: "rust", program, arguments: Vec::new() })
    }

    /// Dependencies are installed in [`project::work`], where every output under it finds them.
    pub fn typescript(out: &Path) -> Result<Self> {
        let (shell, package) = (project::shell()?, out.join("typescript"));
        install_above(&package)?;
        cmd!(shell, "npm --prefix {package} run --silent build").quiet().run()?;
        let arguments = ["--prefix".into(), package.into(), "run".into(), "--silent".into(), "driver".into()];
        Ok(Self { language: "typescript", program: "npm".into(), arguments: arguments.into() })
    }

    /// One reply for each request.
    pub fn ask(&self, requests: &[Value]) -> Result<Vec<Value>> {
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let output = project::shell()?.cmd(&self.program).args(&self.arguments).stdin(input).read()?;
        let replies: Vec<Value> = output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        ensure!(replies.len() == requests.len(), "the {} driver left requests unanswered", self.language);
        Ok(replies)
    }
}

/// Gives a Cargo workspace the versions that are already built, if it has no lock file of its own.
pub fn reuse_lock(workspace: &Path) -> Result<()> {
    let (kept, lock) = (project::work().join("Cargo.lock"), workspace.join("Cargo.lock"));
    if kept.exists() && !lock.exists() {
        fs::copy(&kept, &lock)?;
    }
    Ok(())
}

/// Adds a package's dependencies to those in [`project::work`].
pub fn install_above(package: &Path) -> Result<()> {
    let read = |path: &Path| -> Result<Value> { Ok(serde_json::from_str(&fs::read_to_string(path)?)?) };
    let members = |value: &Value| -> Map<String, Value> { value.as_object().cloned().unwrap_or_default() };
    let (manifest, installed) = (read(&package.join("package.json"))?, project::work().join("package.json"));
    let have = if installed.exists() { members(&read(&installed)?["dependencies"]) } else { Map::new() };
    let mut need = have.clone();
    need.extend(members(&manifest["dependencies"]).into_iter().chain(members(&manifest["devDependencies"])));
    if need != have {
        fs::write(&installed, json!({ "private": true, "dependencies": need }).to_string())?;
        project::npm_install(&project::shell()?, &project::work())
            .inspect_err(|_| drop(fs::remove_file(&installed)))?;
    }
    Ok(())
}
