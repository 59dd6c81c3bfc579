//! protoc, from PyPI's `grpcio-tools`.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result};
use xshell::cmd;

use super::subjects::MAIN;
use crate::project;

/// It holds protoc 35.1, whose files `codegen/src/read/protobuf/google` copies.
const PACKAGE: &str = "grpcio-tools==1.86.0";

pub struct Protoc {
    process: Child,
    replies: BufReader<ChildStdout>,
}

pub enum Verdict {
    /// With the descriptor set.
    Accepted(Vec<u8>),
    Refused(String),
    Crashed,
}

impl Protoc {
    pub fn start() -> Result<Self> {
        let (shell, home) = (project::shell()?, project::work().join("protoc"));
        let python = home.join("bin/python");
        if !python.exists() {
            cmd!(shell, "python3 -m venv {home}").run()?;
        }
        cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check {PACKAGE}").run()?;
        let mut command = Command::new(python);
        command.arg(project::root().join("tests/conformance/protoc/oracle.py"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().context("protoc has no output")?);
        Ok(Self { process, replies })
    }

    /// Compiles the main file of a folder, with its imports.
    pub fn compile(&mut self, folder: &Path) -> Result<Verdict> {
        let out = folder.join("protoc.binpb");
        let own = [format!("-I{}", folder.display()), format!("-o{}", out.display())];
        let arguments = [&own[0], &own[1], "--include_imports", MAIN];
        writeln!(self.process.stdin.as_mut().context("protoc has no input")?, "{}", serde_json::json!(arguments))?;
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        Ok(match serde_json::from_str::<(i32, String)>(&line)? {
            (0, _) => Verdict::Accepted(fs::read(out)?),
            (1, printed) => Verdict::Refused(printed),
            _ => Verdict::Crashed,
        })
    }
}

impl Drop for Protoc {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
