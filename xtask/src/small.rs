//! Builds the outputs of the smallest schemas, which at API level 2 do without much of the support code.

use anyhow::{Result, ensure};
use schemaweld::{Generator, Target};
use xshell::cmd;

use crate::{driver, project};

/// The support files that one string has no use for.
const UNUSED: [&str; 9] = [
    "rust/runtime/src/enums.rs",
    "rust/runtime/src/json/enums.rs",
    "rust/runtime/src/json/loose.rs",
    "rust/runtime/src/json/nullable.rs",
    "rust/runtime/src/loose.rs",
    "rust/runtime/src/nullable.rs",
    "typescript/src/runtime/enums.ts",
    "typescript/src/runtime/pattern.ts",
    "typescript/src/runtime/union.ts",
];

pub fn run() -> Result<()> {
    let shell = project::generated_shell()?;
    for (schema, format) in [("order.json", "serde"), ("order.proto", "prost")] {
        let (input, out) =
            (project::root().join("tests/small").join(schema), project::work().join("small").join(format));
        let generator = Generator::new().input(input).api(2).emit([Target::Rust, Target::TypeScript]);
        generator.out(&out).deny_warnings(true).generate()?;
        for file in UNUSED {
            ensure!(!out.join(file).exists(), "the output of {schema} has {file}");
        }

        driver::reuse_lock(&out.join("rust"))?;
        let libraries = ["--workspace", "--exclude=schemas-driver", "--no-default-features"];
        let alone = format!("--features={format}");
        for features in [&libraries[..], &[&libraries[..], &[&alone]].concat(), &["--workspace", "--all-features"]] {
            cmd!(shell, "cargo clippy --quiet --manifest-path {out}/rust/Cargo.toml {features...} -- -D warnings")
                .run()?;
        }
        driver::install_above(&out.join("typescript"))?;
        cmd!(shell, "npm --prefix {out}/typescript run --silent build").run()?;
    }
    Ok(())
}
