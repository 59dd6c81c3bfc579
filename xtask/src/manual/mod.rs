//! Runs the examples, and the code blocks of the README and the manual.
//!
//! Each page gets a scratch folder that starts with a copy of `schemas/`. Its blocks run in order:
//!
//! | Fence | What happens |
//! |---|---|
//! | any, with `file=PATH` | The text is added to that file in the folder |
//! | any, with `from=PATH` | Its lines must be in that file of the repository |
//! | `sh` | Each `schemaweld` or `cp` line runs. It must exit with 0, or with 1 if it ends in `# exit 1` |
//! | `toml` | It must load as a config |
//! | `rust`, `ts` | It is built and run, against `generated/` and what Getting started generates |

mod programs;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use schemaweld::Generator;
use xshell::cmd;

use self::programs::Programs;
use crate::project;

struct Block {
    line: usize,
    language: String,
    /// What follows the language on the fence.
    option: String,
    text: String,
}

pub fn run() -> Result<()> {
    let (shell, binary) = (project::shell()?, project::binary()?);
    let (mut programs, mut count) = (Programs::default(), 0);
    shell.remove_path(folder())?;
    for page in shell.read_dir("docs")?.into_iter().chain([project::root().join("README.md")]) {
        let name = page.file_stem().context("a page has no name")?.to_string_lossy().to_lowercase();
        let scratch = shell.create_dir(folder().join(&name))?;
        cmd!(shell, "cp -R schemas {scratch}").quiet().run()?;
        for block in blocks(&fs::read_to_string(&page)?) {
            let place = format!("{}_{}", name.replace('-', "_"), block.line);
            let outcome = run_block(&block, place, &scratch, &binary, &mut programs);
            count += usize::from(outcome.with_context(|| format!("{}:{}", page.display(), block.line))?);
        }
    }
    programs.run()?;
    println!("manual: {count} passed, 0 failed");
    Ok(())
}

fn folder() -> PathBuf {
    project::work().join("manual")
}

/// Whether the block is of a kind that can be checked.
fn run_block(block: &Block, place: String, scratch: &Path, binary: &Path, programs: &mut Programs) -> Result<bool> {
    let text = &block.text;
    match (block.language.as_str(), block.option.split_once('=')) {
        (_, Some(("file", name))) => {
            let path = scratch.join(name);
            project::shell()?.write_file(&path, fs::read_to_string(&path).unwrap_or_default() + text)?;
        }
        (_, Some(("from", name))) => {
            let source = fs::read_to_string(project::root().join(name))?;
            let mut lines = source.lines().map(str::trim);
            for line in text.lines().map(str::trim) {
                ensure!(lines.any(|each| each == line), "{name} does not have the line `{line}`");
            }
        }
        ("sh", _) => text.lines().try_for_each(|line| run_line(line, scratch, binary))?,
        ("toml", _) => {
            fs::write(scratch.join("block.toml"), text)?;
            drop(Generator::from_config(scratch.join("block.toml"))?);
        }
        ("rust", _) => programs.rust.push((place, text.clone())),
        ("ts", _) => programs.typescript.push((place, text.clone())),
        _ => return Ok(false),
    }
    Ok(true)
}

fn run_line(line: &str, scratch: &Path, binary: &Path) -> Result<()> {
    if line.starts_with("schemaweld ") || line.starts_with("cp ") {
        let script = format!("schemaweld() {{ \"$0\" \"$@\"; }}; {line}");
        let output = Command::new("sh").arg("-c").arg(script).arg(binary).current_dir(scratch).output()?;
        let (wanted, printed) = (i32::from(line.ends_with("# exit 1")), String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.code() == Some(wanted), "`{line}` gave {}:\n{printed}", output.status);
    }
    Ok(())
}

fn blocks(page: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines().enumerate());
    while let Some((index, line)) = lines.next() {
        let Some(fence) = line.strip_prefix("```") else { continue };
        let (language, option) = fence.split_once(' ').unwrap_or((fence, ""));
        let text = lines.by_ref().take_while(|(_, line)| *line != "```").flat_map(|(_, line)| [line, "\n"]).collect();
        blocks.push(Block { line: index + 1, language: language.to_owned(), option: option.to_owned(), text });
    }
    blocks
}
