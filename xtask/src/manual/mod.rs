//! Checks the README and the manual: their links, their code blocks and the programs in `examples/`.
//!
//! Each page gets an empty scratch folder, and its blocks run there in order:
//!
//! | Fence | What happens |
//! |---|---|
//! | any, with `file=PATH` | The text is added to that file in the folder |
//! | any, with `in=PATH` | Its lines must be in that file of the folder, which a command wrote |
//! | any, with `from=PATH` | Its lines must be in that file of the repository |
//! | any, with `printed` | Its lines must be in what the last command printed |
//! | `sh` | Each `schemaweld`, `cp` or `mv` line runs. It must exit with 0, or with N if it ends in `# exit N` |
//! | `toml` | It must load as a config |
//! | `rust`, `ts` | It is built and run; [`programs`] says against what |

mod examples;
mod links;
mod page;
mod programs;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use schemaweld::Generator;

use self::{
    page::{Block, Page},
    programs::Programs,
};
use crate::project;

pub fn run() -> Result<()> {
    let (shell, binary, pages) = (project::shell()?, project::binary()?, Page::all()?);
    links::check(&pages)?;
    shell.remove_path(folder())?;
    let (mut programs, mut count) = (Programs::default(), 0);
    for page in &pages {
        let folder = shell.create_dir(folder().join("pages").join(page.name()))?;
        let mut scratch = Scratch { folder, binary: &binary, printed: String::new() };
        for block in &page.blocks {
            let checked = scratch.run(block).with_context(|| format!("{}:{}", page.path.display(), block.line))?;
            count += usize::from(checked || block.is_program());
        }
        programs.add(page, &scratch.folder)?;
    }
    examples::run()?;
    programs.run()?;
    println!("manual: {count} passed, 0 failed");
    Ok(())
}

fn folder() -> PathBuf {
    project::work().join("manual")
}

/// The folder in which one page's commands run.
struct Scratch<'a> {
    folder: PathBuf,
    binary: &'a Path,
    /// Both streams of the last command.
    printed: String,
}

impl Scratch<'_> {
    /// Says whether the block was of a kind that is run or checked here.
    fn run(&mut self, block: &Block) -> Result<bool> {
        let text = &block.text;
        let read = |path: PathBuf| fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()));
        match (block.language.as_str(), block.option.split_once('=').unwrap_or((&block.option, ""))) {
            (_, ("file", name)) => {
                let path = self.folder.join(name);
                project::shell()?.write_file(&path, fs::read_to_string(&path).unwrap_or_default() + text)?;
            }
            (_, ("in", name)) => find_lines(text, &read(self.folder.join(name))?)?,
            (_, ("from", name)) => find_lines(text, &read(project::root().join(name))?)?,
            (_, ("printed", "")) => find_lines(text, &self.printed)?,
            (_, (other, _)) if !other.is_empty() => bail!("`{other}` is not an option of a fence"),
            ("sh", _) => text.lines().try_for_each(|line| self.run_line(line))?,
            ("toml", _) => {
                fs::write(self.folder.join("block.toml"), text)?;
                drop(Generator::from_config(self.folder.join("block.toml"))?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn run_line(&mut self, line: &str) -> Result<()> {
        if !["schemaweld ", "cp ", "mv "].iter().any(|command| line.starts_with(command)) {
            return Ok(());
        }
        let script = format!("exec 2>&1; schemaweld() {{ \"$0\" \"$@\"; }}; {line}");
        let output = Command::new("sh").arg("-c").arg(script).arg(self.binary).current_dir(&self.folder).output()?;
        self.printed = String::from_utf8(output.stdout)?;
        let wanted = line.rsplit_once("# exit ").map_or(Ok(0), |(_, status)| status.parse())?;
        ensure!(output.status.code() == Some(wanted), "`{line}` gave {}:\n{}", output.status, self.printed);
        Ok(())
    }
}

/// An excerpt may leave lines out and change their indentation, but keeps their order.
fn find_lines(excerpt: &str, whole: &str) -> Result<()> {
    let mut lines = whole.lines().map(str::trim);
    for line in excerpt.lines().map(str::trim).filter(|line| !line.is_empty()) {
        ensure!(lines.any(|each| each == line), "the line `{line}` is missing, or out of order, in:\n{whole}");
    }
    Ok(())
}

#[test]
fn an_excerpt_keeps_the_order_and_the_text_of_its_lines() {
    assert!(find_lines("a\n\nc\n", "  a\nb\n  c\n").is_ok());
    assert!(find_lines("c\na\n", "a\nb\nc\n").is_err());
    assert!(find_lines("a\n", "ab\n").is_err());
}
