//! `cargo xtask bench`: schemaweld against the tools it replaces. `docs/performance.md` has the method.

mod codecs;
mod compile;
mod figures;
mod generate;
mod growth;
mod inputs;
mod job;
mod memory;
mod setup;
mod table;
mod typescript;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::{setup::Bench, table::Line};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these rows.
    rows: Vec<Row>,
    /// Time commands by the CPU time they use, which is steadier on a busy machine.
    #[arg(long)]
    cpu: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    /// Generate from the three schemas.
    Gen,
    /// Generate from all of Kubernetes.
    GenKubernetes,
    /// Peak memory on large schemas.
    Memory,
    /// Build the Rust of the three schemas.
    Build,
    /// Build the Rust of prometheus-operator's CustomResourceDefinitions.
    BuildOperator,
    /// Build the generator's library.
    BuildLibrary,
    /// Read and write JSON in Rust.
    RustJson,
    /// Read and write protobuf in Rust.
    RustProtobuf,
    /// Read, write and bundle in TypeScript.
    Typescript,
    /// Ten times the schema.
    Schemas,
    /// Ten times the document.
    Documents,
    /// Ten times the nesting of `allOf` and `anyOf`.
    Nesting,
}

impl Row {
    fn measure(self, bench: &Bench) -> Result<Vec<Line>> {
        match self {
            Self::Gen => generate::seeds(bench),
            Self::GenKubernetes => generate::kubernetes(bench),
            Self::Memory => memory::peaks(bench),
            Self::Build => compile::seeds(bench),
            Self::BuildOperator => compile::operator(bench),
            Self::BuildLibrary => compile::library(bench),
            Self::RustJson => codecs::rust_json(bench),
            Self::RustProtobuf => codecs::rust_protobuf(bench),
            Self::Typescript => typescript::rows(bench),
            Self::Schemas => growth::schemas(bench),
            Self::Documents => growth::documents(bench),
            Self::Nesting => growth::nesting(bench),
        }
    }
}

/// Prints the table a row at a time. A row that cannot run does not stop the others.
pub fn run(arguments: &Arguments) -> Result<()> {
    let bench = Bench::prepare(arguments.cpu)?;
    let rows = if arguments.rows.is_empty() { Row::value_variants() } else { &arguments.rows };
    println!("{}", table::HEAD);
    let (mut broken, mut missed) = (0, 0);
    for row in rows {
        match row.measure(&bench) {
            Ok(lines) => {
                lines.iter().for_each(|line| println!("{line}"));
                missed += lines.iter().filter(|line| line.misses()).count();
            }
            Err(error) => {
                eprintln!("error: {error:#}");
                broken += 1;
            }
        }
    }
    ensure!(broken + missed == 0, "{broken} rows could not run, and {missed} figures miss what they must reach");
    Ok(())
}
