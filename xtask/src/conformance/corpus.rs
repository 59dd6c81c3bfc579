//! Runs public case folders with the runner that comes with them.

use anyhow::Result;
use xshell::cmd;

use crate::project;

/// Every check under these folders of `../shared` must pass in both languages.
pub fn whole(folders: &[&str]) -> Result<()> {
    let (shell, shared, binary) = (project::shell()?, project::shared()?, project::binary()?);
    let folders = folders.iter().map(|folder| shared.join(folder));
    Ok(cmd!(shell, "{shared}/tools/run-cases --bin {binary} {folders...}").quiet().run()?)
}
