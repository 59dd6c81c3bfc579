//! Copies generated crates, with the siblings that they need, into another tree.

use std::{collections::BTreeSet, path::Path};

use crate::{
    diagnostic::{Diagnostic, Diagnostics, Error, did_you_mean},
    emit::Files,
    plan::Plan,
    source::Origin,
    stored,
    write::{Drift, Folder},
};

const RUNTIME: &str = "runtime";

/// What a copy did.
pub struct Vendored {
    /// The folder and the package name of each crate that was asked for.
    pub wanted: Vec<(String, String)>,
    /// The folder of every crate that the destination now holds.
    pub crates: BTreeSet<String>,
    pub drift: Vec<Drift>,
}

/// Copies the named crates of the output folder `from` to `to`.
///
/// Crates that an earlier run put there are brought up to date too, since they share siblings.
/// A file that was edited there stops the copy, unless `force` is set.
pub fn copy(from: &Path, names: &[String], to: &Path, force: bool) -> Result<Vendored, Error> {
    let generated = Folder::generated(from).read()?;
    let plan = generated.get(stored::FILE_NAME).filter(|_| generated.contains_key("rust/Cargo.toml"));
    let plan = plan.ok_or_else(|| {
        let message = format!("{} holds no generated Rust", from.display());
        Diagnostic::error(&Origin::default(), message, "run `schemaweld gen` first, or name its output with `--from`")
    })?;
    let plan = stored::parse(&from.join(stored::FILE_NAME), plan)?;

    let destination = Folder::vendored(to, force);
    let earlier = destination.read()?;
    refuse_other_project(&earlier, &plan, to)?;
    let wanted = find(&plan, names)?;
    let kept = earlier.keys().filter_map(|name| name.split('/').next());
    let crates = with_siblings(&plan, wanted.iter().copied().chain(kept).collect());

    let in_crate = |name: &str| {
        let name = name.strip_prefix("rust/")?;
        crates.contains(name.split_once('/')?.0).then(|| name.to_owned())
    };
    let mut diagnostics = Diagnostics::default();
    for name in Folder::generated(from).missing()?.iter().filter(|name| in_crate(name).is_some()) {
        let message = format!("{} is missing, so its crate is not whole", from.join(name).display());
        diagnostics.error(&Origin::default(), message, "run `schemaweld gen` again");
    }
    diagnostics.stop_on_error()?;
    let files = generated.into_iter().filter_map(|(name, text)| Some((in_crate(&name)?, text)));
    let drift = destination.write(&files.collect())?;
    let wanted = wanted.into_iter().map(|key| (key.to_owned(), plan.layout.libraries[key].metadata.name.clone()));
    Ok(Vendored { wanted: wanted.collect(), crates, drift })
}

/// The library that each name stands for: its key, or its whole package name.
fn find<'a>(plan: &'a Plan, names: &[String]) -> Result<Vec<&'a str>, Error> {
    let keys = || plan.layout.libraries.keys().map(String::as_str);
    let mut diagnostics = Diagnostics::default();
    let mut found = Vec::new();
    for name in names {
        match keys().find(|key| key == name || plan.layout.libraries[*key].metadata.name == *name) {
            Some(key) => found.push(key),
            None => {
                let all = format!("name one of {}", keys().collect::<Vec<_>>().join(", "));
                let message = format!("there is no generated crate `{name}`");
                diagnostics.error(&Origin::default(), message, did_you_mean(name, keys(), &all));
            }
        }
    }
    diagnostics.stop_on_error().map(|()| found)
}

fn with_siblings<'a>(plan: &'a Plan, mut pending: Vec<&'a str>) -> BTreeSet<String> {
    let mut crates = BTreeSet::from([RUNTIME.to_owned()]);
    while let Some(key) = pending.pop() {
        if let Some(library) = plan.layout.libraries.get(key)
            && crates.insert(key.to_owned())
        {
            pending.extend(library.uses.iter().map(String::as_str));
        }
    }
    crates
}

/// Two projects in one folder would each replace the other's support crate and remove its libraries.
fn refuse_other_project(earlier: &Files, plan: &Plan, to: &Path) -> Result<(), Diagnostic> {
    let manifest = earlier.get("runtime/Cargo.toml").and_then(|text| text.parse::<toml::Table>().ok());
    let name = manifest.as_ref().and_then(|manifest| manifest.get("package")?.get("name")?.as_str());
    match name.filter(|name| *name != plan.layout.project.runtime.name) {
        Some(name) => {
            let message =
                format!("{} holds the crates of another project, whose support crate is `{name}`", to.display());
            Err(Diagnostic::error(&Origin::default(), message, "choose another folder, or delete those crates first"))
        }
        None => Ok(()),
    }
}
