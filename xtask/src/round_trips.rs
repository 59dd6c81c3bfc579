//! Tests of the generated round-trip tests: they pass on hard schemas, and they can fail.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use schemaweld::{Generator, Target};
use xshell::cmd;

use crate::{driver, project};

const ALL: [Target; 4] = [Target::Rust, Target::TypeScript, Target::Tests, Target::Reference];

/// The types of `tests/faults/wrong` that differ from those of `tests/faults/right`.
const FAULTY: [&str; 5] = ["DroppedField", "DroppedMember", "RenamedField", "RenamedMember", "WrongNumber"];

pub fn run() -> Result<()> {
    pass_on_hard_schemas()?;
    catch_faults()
}

fn generate(inputs: &str, name: &str) -> Result<PathBuf> {
    let (inputs, out) = (project::root().join(inputs), project::work().join(name));
    Generator::new().input(&inputs).include(&inputs).out(&out).emit(ALL).generate()?;
    driver::install_above(&out.join("typescript"))?;
    driver::reuse_lock(&out.join("rust"))?;
    Ok(out)
}

/// Each run of the tests in an output folder: its name, whether it passed, and what it printed.
fn run_tests(out: &Path) -> Result<Vec<(&'static str, bool, String)>> {
    let shell = project::generated_shell()?;
    let runs = [
        ("Rust", cmd!(shell, "cargo test --manifest-path {out}/rust/Cargo.toml --lib --no-fail-fast")),
        ("TypeScript", cmd!(shell, "npm --prefix {out}/typescript test")),
        ("cross-language", cmd!(shell, "npm --prefix {out}/typescript run test:cross")),
    ];
    let each = runs.into_iter().map(|(name, command)| {
        let output = command.ignore_status().output()?;
        Ok((name, output.status.success(), String::from_utf8([output.stdout, output.stderr].concat())?))
    });
    each.collect()
}

fn pass_on_hard_schemas() -> Result<()> {
    for (name, passed, printed) in run_tests(&generate("tests/round-trips", "round-trips")?)? {
        ensure!(passed, "the {name} tests of tests/round-trips fail:\n{printed}");
    }
    Ok(())
}

/// Runs the tests of the right schemas on the code of the wrong ones. That is code with a wrong
/// field number, with dropped members and with renamed members, whatever the emitters print.
fn catch_faults() -> Result<()> {
    let (right, wrong) = (generate("tests/faults/right", "right")?, generate("tests/faults/wrong", "wrong")?);
    for description in ["rust/tests/types.jsonl", "typescript/tests/types.jsonl"] {
        fs::write(wrong.join(description), fs::read(right.join(description))?)?;
    }
    for (name, passed, printed) in run_tests(&wrong)? {
        // A failure starts with "shop.Type, sample".
        let before = printed.match_indices(", sample `").map(|(at, _)| &printed[..at]);
        let caught: BTreeSet<&str> = before.filter_map(|text| text.rsplit('.').next()).collect();
        // Two drivers that both keep a member as unknown agree; only each language's own tests see it.
        let wanted = FAULTY.into_iter().filter(|ty| name != "cross-language" || !ty.ends_with("Member"));
        ensure!(!passed && caught == wanted.collect(), "the {name} tests caught {caught:?}:\n{printed}");
        println!("the {name} tests caught {caught:?}");
    }
    Ok(())
}
