//! The whole order of a run, from schema files to output files.

use std::{collections::BTreeMap, path::PathBuf};

use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics, Error, Remarks},
    digest,
    emit::{self, Files, Target, Targets},
    inputs::{self, Inputs},
    level::Level,
    model::Model,
    parallel, passes,
    patch::Patches,
    plan::{Language, Plan},
    read::{self, Reading},
    source::Origin,
    stored,
};

/// A plan, and what it was made from.
pub struct Compiled {
    pub plan: Plan,
    /// Every schema file that was read, by portable name.
    pub files: BTreeMap<String, PathBuf>,
    inputs: Inputs,
    diagnostics: Diagnostics,
}

/// What a run writes.
pub struct Output {
    /// For the output folder.
    pub files: Files,
    /// For the folder that the config gives the TypeScript library, if it gives one.
    pub typescript: Option<Files>,
}

/// Reads the inputs and runs every pass. `watch` sees the model after each that changes it, with the pass's name.
pub fn compile(config: &Config, watch: &mut dyn FnMut(&str, &Model)) -> Result<Compiled, Error> {
    config.check_level()?;
    let mut diagnostics = Diagnostics::default();
    let problems = &mut diagnostics;
    let mut inputs = inputs::collect(config, problems);
    let (mut json, mut proto) = read_all(&mut inputs, config, problems)?;
    watch("read-json", &json.model);
    watch("read-proto", &proto.model);

    passes::prune::imports(&mut proto.model);
    let aligned = passes::align::run(&mut json.model, &mut proto.model, config, problems);
    let guesses = passes::infer::run(&mut proto.model, &json.model, &aligned, config, problems);
    problems.stop_on_error()?;
    watch("infer", &proto.model);
    let mut model = passes::merge::run(json.model, proto.model, &aligned, problems);
    problems.stop_on_error()?;
    watch("merge", &model);

    let level = config.level();
    if level.checks_packages {
        passes::packages::run(&mut model, config);
    }
    if level.share {
        passes::share::run(&mut model, config, problems);
    }
    watch("share", &model);

    let mut customs = passes::customize::run(&mut model, config, problems);
    passes::prune::to_roots(&mut model, &customs, config, problems);
    passes::foreign::run(&model, &mut customs, config, problems);
    guesses.report(&model, problems);
    watch("prune", &model);
    passes::endless::run(&mut model);
    passes::initial::run(&mut model, config.level());
    passes::kubernetes::mark_resources(&mut model, config.level());
    if config.closed_enums && targets(config).contains(&Target::Rust) {
        passes::initial::report_stated_values(&model, problems);
    }
    passes::validation::unchecked::report(&model, problems);
    let rules = passes::validation::run(&mut model, config.assert_formats, problems);

    // From here on the model stays as it is, and each pass gives a table.
    let model = model;
    let defaults = passes::defaults::run(&model);
    let layout = passes::layout::run(&model, config, problems);
    let names = passes::names::run(&model, &layout, &customs, level, problems);
    let mut rust = passes::targets::rust(&model, &customs, level, problems);
    passes::derives::run(&model, &mut rust, config, problems);
    let typescript = passes::targets::typescript(&model, &layout, &names, &customs, level, problems);
    problems.stop_on_error()?;

    let files: BTreeMap<String, PathBuf> = json.files.into_iter().chain(proto.files).collect();
    let unread = Some(json.unread.into_iter().chain(proto.unread).collect());
    let plan = Plan {
        model,
        inputs: digest::of_files(&files)?,
        unread,
        languages: languages(&targets(config)),
        rules,
        defaults,
        layout,
        names,
        rust,
        typescript,
    };
    Ok(Compiled { plan, files, inputs, diagnostics })
}

/// What the JSON Schema reader and the protobuf reader find, in their dialects and as patched.
pub fn read_all(inputs: &mut Inputs, config: &Config, problems: &mut Diagnostics) -> Result<(Reading, Reading), Error> {
    let mut patches = Patches::new(config);
    let (documents, mut proto_problems) = (std::mem::take(&mut inputs.documents), Diagnostics::default());
    let (mut proto, json) = parallel::join(
        || read::protobuf::read(inputs, config, &mut proto_problems),
        || read::json_schema::read(documents, config, &mut patches, problems),
    );
    problems.append(proto_problems);
    passes::kubernetes::mark_messages(&mut proto.model, config);
    passes::json_names::run(&mut proto.model, problems);
    patches.apply_to_messages(&mut proto.model);
    patches.finish(problems);
    problems.stop_on_error()?;
    Ok((json, proto))
}

fn targets(config: &Config) -> Targets {
    let usual = [Target::Rust, Target::TypeScript, Target::Tests];
    let mut targets: Targets = config.emit.as_deref().unwrap_or(&usual).iter().copied().collect();
    if targets.contains(&Target::Reference) {
        // It compares the Rust types with its own, on the tests' samples.
        targets.extend([Target::Rust, Target::Tests]);
    }
    targets
}

fn languages(targets: &Targets) -> Vec<Language> {
    let each = [(Target::Rust, Language::Rust), (Target::TypeScript, Language::TypeScript)];
    each.into_iter().filter(|(target, _)| targets.contains(target)).map(|(_, language)| language).collect()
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

    /// Refuses a plan with services in a build that cannot write Rust for them.
    pub fn check_grpc(&self) -> Result<(), Diagnostic> {
        let Some(service) = self.plan.services.first().filter(|_| !cfg!(feature = "grpc")) else { return Ok(()) };
        let what = format!("Rust for the service `{}` needs tonic's generator", service.name);
        Err(not_built_in("grpc", &service.origin, &what, "name only messages under `roots`"))
    }

    /// The output files, and the run's warnings and notes.
    pub fn emit(mut self, config: &Config) -> Result<(Output, Remarks), Error> {
        let mut targets = targets(config);
        if !targets.is_empty() {
            passes::size::check(&self.plan, config)?;
        }
        if targets.contains(&Target::Rust) {
            self.check_grpc()?;
        }
        let plan = &self.plan;
        let is_apart = config.typescript.out.is_some() && targets.remove(&Target::TypeScript);
        let typescript = is_apart.then(|| emit::typescript::library(plan, &mut self.diagnostics));
        let emit = |target: &Target| {
            let mut problems = Diagnostics::default();
            let files = match target {
                Target::Rust => emit::rust::emit(plan, &targets),
                Target::TypeScript => emit::typescript::emit(plan, &targets),
                Target::Tests => emit::tests::emit(plan, &targets),
                #[cfg(not(feature = "reference"))]
                Target::Reference => {
                    let what = "the `reference` target needs typify and prost-build";
                    problems.push(not_built_in("reference", &config.at(&["emit"]), what, "leave it out of `emit`"));
                    Files::new()
                }
                #[cfg(feature = "reference")]
                Target::Reference => emit::reference::emit(plan, &self.inputs, config, &mut problems),
            };
            (files, problems)
        };
        let (emitted, stored): (Vec<_>, _) = parallel::join(|| parallel::map(&targets, emit), || stored::to_json(plan));
        let mut files = Files::from([(stored::FILE_NAME.to_owned(), stored)]);
        for (more, problems) in emitted {
            files.extend(more);
            self.diagnostics.append(problems);
        }
        Ok((Output { files, typescript }, self.remarks(config)?))
    }
}

/// The error for a run that needs a cargo feature which this build of the generator lacks.
fn not_built_in(feature: &str, origin: &Origin, what: &str, otherwise: &str) -> Diagnostic {
    let help = format!("turn on schemaweld's cargo feature `{feature}`, or {otherwise}");
    Diagnostic::error(origin, format!("{what}, which this schemaweld was built without"), help)
}
