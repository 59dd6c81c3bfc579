//! Builds the tools, and generates the code that `bench/rust` and `bench/typescript` use.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use super::job::Job;
use crate::{lint, project};

pub const ARGO: &str = "schemas/argo-workflows.schema.json";
pub const PROTOS: [&str; 2] = ["schemas/estimator.proto", "schemas/pod.proto"];
/// Under the `proto` folder of [`Bench::workflows`].
pub const WORKFLOW_PROTO: &str = "github.com/argoproj/argo-workflows/pkg/apis/workflow/v1alpha1/generated.proto";
/// The few Kubernetes messages that the estimator reaches.
pub const TRIMMED_IMPORTS: &str = "schemas/imports";

/// What every row needs.
pub struct Bench {
    pub shell: Shell,
    /// Whether commands are timed by their CPU time.
    pub cpu: bool,
    pub corpus: PathBuf,
    pub work: PathBuf,
    pub measure: PathBuf,
    schemaweld: PathBuf,
    peers: PathBuf,
}

impl Bench {
    pub fn prepare(cpu: bool) -> Result<Self> {
        eprintln!("Building schemaweld and its peers. The first run takes several minutes.");
        let (shell, work) = (project::shell()?, project::root().join("target/bench"));
        // Naming the package leaves out the features that only its neighbours need, as `cargo install` does.
        let flags = ["--release", "--package=schemaweld"];
        let schemaweld = project::cargo_binary(&shell, "Cargo.toml".as_ref(), "schemaweld", &flags)?;
        let corpus = project::shared()?.join("corpus");
        let mut bench = Self { shell, cpu, corpus, work, schemaweld, measure: PathBuf::new(), peers: PathBuf::new() };
        bench.measure = bench.release_binary("bench/generators", "measure")?;
        bench.peers = bench.release_binary("bench/generators", "peer-generators")?;
        Ok(bench)
    }

    /// Where everything under `bench/` is built.
    pub fn target(&self) -> PathBuf {
        self.work.join("target")
    }

    /// Lints a workspace of `bench/`, and builds one of its programs.
    pub fn release_binary(&self, workspace: &str, name: &str) -> Result<PathBuf> {
        let _target = self.shell.push_env("CARGO_TARGET_DIR", self.target());
        let manifest = Path::new(workspace).join("Cargo.toml");
        lint::clippy_in(&self.shell, &manifest)?;
        project::cargo_binary(&self.shell, &manifest, name, &["--release"])
    }

    /// Installs a package's locked dependencies, unless they are there.
    pub fn install(&self, package: &str) -> Result<()> {
        let flags = ["--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];
        Ok(cmd!(self.shell, "npm --prefix {package} install {flags...}").quiet().ignore_stdout().run()?)
    }

    /// A place for what a timed run writes.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.work.join("scratch").join(name)
    }

    /// `schemaweld gen`, ending in an `--out` that lacks its folder.
    pub fn generate(&self, emit: &str, arguments: &[PathBuf]) -> Job {
        Job::new("schemaweld", &self.schemaweld).args(["gen", "--emit", emit]).args(arguments).args(["--out"])
    }

    pub fn typify(&self, out: PathBuf) -> Job {
        Job::new("typify", &self.peers).args(["typify"]).out(out).args([ARGO])
    }

    /// One of the protobuf peers of `bench/generators`.
    pub fn proto_peer(&self, peer: &'static str, out: PathBuf, imports: &Path, protos: &[PathBuf]) -> Result<Job> {
        let include = env::join_paths([Path::new("schemas"), imports])?;
        Ok(Job::new(peer, &self.peers).args([peer]).out(out).args([include]).args(protos))
    }

    /// The upstream Kubernetes protos.
    pub fn imports(&self) -> PathBuf {
        self.corpus.join("kubernetes/proto")
    }

    /// The arguments that give schemaweld every Kubernetes proto, after the include folder.
    pub fn kubernetes_protos(&self) -> Result<Vec<PathBuf>> {
        let mut files = files_under(&self.imports())?;
        files.retain(|path| path.extension().is_some_and(|extension| extension == "proto"));
        Ok(files)
    }

    /// The arguments that give schemaweld all of Kubernetes.
    pub fn kubernetes(&self) -> Vec<PathBuf> {
        vec![self.corpus.join("kubernetes/swagger.json"), self.imports(), "-I".into(), self.imports()]
    }

    /// The folder of Argo Workflows' JSON Schema, protos and objects.
    pub fn workflows(&self) -> PathBuf {
        self.corpus.join("pairs/argo-workflows")
    }

    /// Generates `seeds`, `kubernetes` and `workflows` in the work folder. What has not changed is not rebuilt.
    pub fn generate_ours(&self) -> Result<()> {
        self.generate("rust,typescript", &[]).args([self.work.join("seeds")]).run(self)?;
        let config = vec!["--config".into(), self.workflows().join("schemaweld.toml")];
        for (name, inputs, root) in [
            ("kubernetes", self.kubernetes(), "io.k8s.api.core.v1.Pod"),
            ("workflows", config, "io.argoproj.workflow.v1alpha1.Workflow"),
        ] {
            let arguments = [inputs, ["--api=2", "--name", name, "--root", root].map(PathBuf::from).to_vec()].concat();
            self.generate("rust,typescript", &arguments).args([self.work.join(name)]).run(self)?;
        }
        Ok(())
    }

    /// Generates `peers` in the work folder, likewise.
    pub fn generate_peers(&self) -> Result<()> {
        let (fresh, imports) = (self.scratch("peers"), self.imports());
        let (seeds, argo) = (PROTOS.map(PathBuf::from), self.workflows().join("proto"));
        self.typify(fresh.join("typify")).run(self)?;
        self.proto_peer("pbjson", fresh.join("pbjson"), TRIMMED_IMPORTS.as_ref(), &seeds)?.run(self)?;
        // Argo's file imports the Pod's.
        let (include, workflow) = (env::join_paths([&argo, &imports])?, [argo.join(WORKFLOW_PROTO)]);
        for peer in ["prost", "buffa"] {
            Job::new(peer, &self.peers)
                .args([peer])
                .out(fresh.join(peer))
                .args([&include])
                .args(&workflow)
                .run(self)?;
        }
        for path in files_under(&fresh)? {
            let (kept, bytes) = (self.work.join("peers").join(path.strip_prefix(&fresh)?), fs::read(&path)?);
            if !fs::read(&kept).is_ok_and(|old| old == bytes) {
                self.shell.write_file(kept, bytes)?;
            }
        }
        Ok(())
    }
}

/// The files at or under a path, in order.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> = WalkDir::new(path).sort_by_file_name().into_iter().collect::<Result<_, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect())
}
