//! A scratch project to run the binary in.
#![allow(dead_code, reason = "each test file uses a part of it")]

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use tempfile::TempDir;
use walkdir::WalkDir;

pub type Files = BTreeMap<String, String>;

pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::Builder::new().prefix("project").tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The binary, ready to run in the project.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_schemaweld"));
        command.args(arguments).current_dir(&self.0);
        command
    }

    /// Runs any command, which must exit with `status`, and gives all that it printed.
    pub fn exits(&self, status: i32, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}: {printed}");
        printed
    }

    fn run_gen(&self, arguments: &[&str]) -> Output {
        self.command(&["gen"]).args(arguments).output().unwrap()
    }

    /// Runs `gen`, and gives what is then in `out`.
    pub fn generate(&self, arguments: &[&str]) -> Files {
        let output = self.run_gen(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        files(&self.path("out"))
    }

    /// `gen` must exit with 2, say all these words, give a remedy, and leave `out` alone.
    pub fn refuses(&self, arguments: &[&str], words: &[&str]) {
        let before = files(&self.path("out"));
        let output = self.run_gen(arguments);
        let messages = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{words:?}: {messages}");
        for word in words.iter().chain(&["help:"]) {
            assert!(messages.contains(word), "no `{word}` in:\n{messages}");
        }
        assert_eq!(files(&self.path("out")), before);
    }
}

/// Every file under a folder, by its relative path.
pub fn files(folder: &Path) -> Files {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap())).collect()
}
