//! The whole order of a run, from schema files to output files.

use std::{collections::BTreeMap, path::PathBuf};

use rayon::prelude::*;

use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics, Error, Remarks},
    emit::{self, Files, Target, Targets},
    inputs::{self, Inputs},
    level::Level,
    model::Model,
    passes,
    patch::Patches,
    read,
    source::Origin,
    stored,
};

/// A finished model, and what it was made from.
pub struct Compiled {
    pub model: Model,
    /// Every schema file that was read, by portable name.
    pub files: BTreeMap<String, PathBuf>,
    inputs: Inputs,
    diagnostics: Diagnostics,
}

/// Reads the inputs and runs every pass. `watch` sees the model after each, with the pass's name.
pub fn compile(config: &Config, watch: &mut dyn FnMut(&str, &Model)) -> Result<Compiled, Error> {
    config.check_level()?;
    let mut diagnostics = Diagnostics::default();
    let problems = &mut diagnostics;
    let mut inputs = inputs::collect(config, problems);

    let mut patches = Patches::new(config);
    let (documents, mut proto_problems) = (std::mem::take(&mut inputs.documents), Diagnostics::default());
    let (mut proto, json) = rayon::join(
        || read::protobuf::read(&inputs, config, &mut proto_problems),
        || read::json_schema::read(documents, config, &mut patches, problems),
    );
    problems.append(proto_problems);
    patches.apply_to_messages(&mut proto.model);
    patches.finish(problems);
    problems.stop_on_error()?;
    watch("read-json", &json.model);
    watch("read-proto", &proto.model);

    passes::prune::imports(&mut proto.model);
    let mut model = passes::merge::run(json.model, proto.model, config, problems);
    problems.stop_on_error()?;
    watch("merge", &model);

    let chosen = passes::customize::run(&mut model, config, problems);
    passes::prune::to_roots(&mut model, config, problems);
    passes::customize::check_mapped(&model, problems);
    watch("prune", &model);
    passes::validation::run(&mut model);
    passes::cycles::run(&mut model);
    passes::layout::run(&mut model, config, problems);
    passes::names::run(&mut model, &chosen, problems);
    problems.stop_on_error()?;
    watch("name", &model);

    let files: BTreeMap<String, PathBuf> = json.files.into_iter().chain(proto.files).collect();
    model.inputs = stored::hashes(&files)?;
    Ok(Compiled { model, files, inputs, diagnostics })
}

impl Compiled {
    /// The run's warnings and notes.
    pub fn remarks(mut self, config: &Config) -> Result<Remarks, Error> {
        if config.api.is_none() {
            let newest = Level::NEWEST.number;
            let advice = format!("this is API level 1; set `api = {newest}` or pass `--api {newest}` for better types");
            self.diagnostics.push(Diagnostic::note(&Origin::default(), advice, ""));
        }
        self.diagnostics.finish(config.deny_warnings, config.level().cautions_warn)
    }

    /// The output files, and the run's warnings and notes.
    pub fn emit(mut self, config: &Config) -> Result<(Files, Remarks), Error> {
        let usual = [Target::Rust, Target::TypeScript, Target::Tests];
        let mut targets: Targets = config.emit.as_deref().unwrap_or(&usual).iter().copied().collect();
        if targets.contains(&Target::Reference) {
            // It compares the Rust types with its own, on the tests' samples.
            targets.extend([Target::Rust, Target::Tests]);
        }
        let (model, inputs) = (&self.model, &self.inputs);
        let emit = |target: &Target| {
            let mut problems = Diagnostics::default();
            let files = match target {
                Target::Rust => emit::rust::emit(model, &targets),
                Target::TypeScript => emit::typescript::emit(model, &targets),
                Target::Tests => emit::tests::emit(model, &targets),
                Target::Reference => emit::reference::emit(model, inputs, config, &mut problems),
            };
            (files, problems)
        };
        let (emitted, stored): (Vec<_>, _) =
            rayon::join(|| targets.par_iter().map(emit).collect(), || stored::to_json(model));
        let mut files = Files::from([(stored::FILE_NAME.to_owned(), stored)]);
        for (more, problems) in emitted {
            files.extend(more);
            self.diagnostics.append(problems);
        }
        Ok((files, self.remarks(config)?))
    }
}
