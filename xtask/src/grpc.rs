//! A generated Rust server on loopback, called by the generated clients of both languages.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::{programs::Programs, project};

const FOLDER: &str = "tests/grpc/tally";

pub fn run() -> Result<()> {
    let programs = Programs::generate(FOLDER, &[project::root().join(FOLDER).join("tally.proto"), "--api=2".into()])?;
    let (shell, rust, typescript) = (project::shell()?, programs.rust()?, programs.typescript()?);
    let server = Server::start(&rust)?;
    let address = &server.address;
    cmd!(shell, "{rust} {address}").quiet().run()?;
    cmd!(shell, "node {typescript} {address}").quiet().run()?;
    println!("the Rust server answered the Rust and TypeScript clients");
    Ok(())
}

/// A running server, which is stopped when this is dropped.
pub struct Server {
    process: Child,
    pub address: String,
}

impl Server {
    /// Starts a program that prints the address it listens on.
    pub fn start(program: &Path) -> Result<Self> {
        let process = Command::new(program).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { process, address: String::new() };
        let output = server.process.stdout.take().context("the server has no output")?;
        server.address = BufReader::new(output).lines().next().context("the server printed no address")??;
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
