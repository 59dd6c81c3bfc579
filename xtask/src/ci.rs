//! `cargo xtask ci`: the lints and the tests, in two lanes.
//!
//! One compiler often keeps only one core busy. So the work on the generator runs beside the work on generated code,
//! which has a target folder of its own.

use std::{panic::resume_unwind, thread};

use anyhow::Result;
use clap::ValueEnum;

use crate::{
    lint, project,
    test::{self, Step},
};

pub fn run() -> Result<()> {
    project::binary()?;
    let is_on_source = |step: &Step| matches!(step, Step::Generator | Step::Typescript | Step::Fuzz);
    let (on_source, mut on_output): (Vec<Step>, Vec<Step>) =
        Step::value_variants().iter().copied().partition(is_on_source);
    // It also runs one of the generator's tests, and would wait for the other lane's build.
    on_output.sort_by_key(|step| matches!(step, Step::Release));
    thread::scope(|scope| {
        let source = scope.spawn(|| lint::source().and_then(|()| test::run(&on_source)));
        let output = lint::output().and_then(|()| test::run(&on_output));
        let source = source.join().unwrap_or_else(|panic| resume_unwind(panic));
        source.and(output)
    })
}
