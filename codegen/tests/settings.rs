//! Every flag and config key has a test in `tests/settings`, from the command line to its effect.
//!
//! `docs/development.md` gives the format. Each effect must show with its setting, and must not show
//! once that setting alone is taken out.

mod support;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::Value;
use support::Project;

const CONFIG: &str = "schemaweld.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestFile {
    test: Vec<Test>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    /// Added to those of `tests/settings/project`.
    #[serde(default)]
    files: BTreeMap<String, String>,
    config: Option<toml::Table>,
    /// Commands that must succeed first.
    #[serde(default)]
    before: Vec<String>,
    /// Files that are written after those.
    #[serde(default)]
    edits: BTreeMap<String, String>,
    run: String,
    #[serde(default)]
    exit: i32,
    /// By flag, such as `--out`, or by key, such as `types.*.name`.
    effects: BTreeMap<String, Effect>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Effect {
    /// Default: what the command printed.
    file: Option<String>,
    has: Option<String>,
    lacks: Option<String>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/settings")
}

fn tests() -> Vec<Test> {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let read = |path: PathBuf| match toml::from_str::<TestFile>(&fs::read_to_string(&path).unwrap()) {
        Ok(file) => file.test,
        Err(error) => panic!("{}: {error}", path.display()),
    };
    paths.flat_map(read).collect()
}

/// What a test's command left behind.
struct Outcome {
    project: Project,
    exit: Option<i32>,
    printed: String,
}

impl Test {
    fn run(&self) -> Outcome {
        let project = Project::with(&[]);
        for (name, text) in support::files(&folder().join("project")).iter().chain(&self.files) {
            project.write(name, text);
        }
        if let Some(config) = &self.config {
            project.write(CONFIG, config.to_string());
        }
        for line in &self.before {
            project.exits(0, &Vec::from_iter(line.split(' ')));
        }
        self.edits.iter().for_each(|(name, text)| project.write(name, text));
        let output = project.command(&Vec::from_iter(self.run.split(' '))).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Outcome { project, exit: output.status.code(), printed }
    }

    fn without(&self, setting: &str) -> Self {
        let mut test = self.clone();
        if setting.starts_with("--") {
            let others = self.run.split(' ').filter(|word| word.split('=').next() != Some(setting));
            test.run = others.collect::<Vec<_>>().join(" ");
        } else if let Some(config) = &mut test.config {
            remove_key(config, &Vec::from_iter(setting.split('.')));
        }
        test
    }

    fn faults(&self) -> Vec<String> {
        let with = self.run();
        if with.exit != Some(self.exit) {
            return vec![format!(
                "`{}` for {:?} exits {:?}:\n{}",
                self.run,
                self.effects.keys(),
                with.exit,
                with.printed
            )];
        }
        let fault = |(setting, effect): (&String, &Effect)| {
            if !effect.shows(&with) {
                return Some(format!(
                    "{setting} does not have its effect:\n{}",
                    effect.text(&with).unwrap_or_default()
                ));
            }
            let without = self.without(setting).run();
            (without.exit == with.exit && effect.shows(&without))
                .then(|| format!("the effect shows without {setting} too"))
        };
        self.effects.iter().filter_map(fault).collect()
    }

    /// A flag is known by its command.
    fn settings(&self) -> impl Iterator<Item = String> {
        let command = self.run.split(' ').next().unwrap();
        let name = move |setting: &String| {
            if setting.starts_with("--") { format!("{command} {setting}") } else { setting.clone() }
        };
        self.effects.keys().map(name)
    }
}

impl Effect {
    fn text(&self, outcome: &Outcome) -> Option<String> {
        match &self.file {
            Some(file) => fs::read_to_string(outcome.project.path(file)).ok(),
            None => Some(outcome.printed.clone()),
        }
    }

    fn shows(&self, outcome: &Outcome) -> bool {
        self.text(outcome).is_some_and(|text| {
            self.has.iter().all(|part| text.contains(part)) && !self.lacks.iter().any(|part| text.contains(part))
        })
    }
}

/// `*` stands for any key, and a list of tables takes no step.
fn remove_key(table: &mut toml::Table, steps: &[&str]) {
    let [step, rest @ ..] = steps else { return };
    if rest.is_empty() {
        table.remove(*step);
    }
    for (_, value) in table.iter_mut().filter(|(key, _)| key == step || *step == "*") {
        match value {
            toml::Value::Table(inner) => remove_key(inner, rest),
            toml::Value::Array(items) => {
                items.iter_mut().filter_map(toml::Value::as_table_mut).for_each(|inner| remove_key(inner, rest));
            }
            _ => {}
        }
    }
}

/// The paths of the keys under a part of the config's JSON Schema that hold no keys themselves.
fn keys(root: &Value, schema: &Value, path: &str) -> Vec<String> {
    let under = |step: &str, schema| {
        let path = if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
        let inner = keys(root, schema, &path);
        if inner.is_empty() && step != "*" { vec![path] } else { inner }
    };
    let referred = schema["$ref"].as_str().and_then(|reference| root.pointer(&reference[1..]));
    let branches = ["anyOf", "oneOf"].iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
    let same_place = referred.into_iter().chain(branches).chain(schema.get("items"));
    let members = schema["properties"].as_object().into_iter().flatten().map(|(key, schema)| (key.as_str(), schema));
    let members = members.chain(schema.get("additionalProperties").map(|schema| ("*", schema)));
    let own = members.flat_map(|(step, schema)| under(step, schema));
    own.chain(same_place.flat_map(|schema| keys(root, schema, path))).collect()
}

/// Each flag that `--help` lists, after its command. `dump` reads its inputs with the code and the flags of `gen`.
fn flags(project: &Project) -> BTreeSet<String> {
    let of = |command: &str| -> BTreeSet<String> {
        let help = project.exits(0, &[command, "-h"]);
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let names = options.filter_map(|line| line.split([' ', '[', '=']).find(|word| word.starts_with("--")));
        names.filter(|name| *name != "--help").map(str::to_owned).collect()
    };
    let help = project.exits(0, &["-h"]);
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let own = |command: &str| if command == "dump" { &of(command) - &of("gen") } else { of(command) };
    let commands = commands.filter(|command| *command != "help");
    commands.flat_map(|command| own(command).into_iter().map(move |flag| format!("{command} {flag}"))).collect()
}

#[test]
fn every_flag_and_key_has_a_test() {
    let project = Project::with(&[]);
    let schema: Value = serde_json::from_str(&project.exits(0, &["config-schema"])).unwrap();
    let all: BTreeSet<String> = flags(&project).into_iter().chain(keys(&schema, &schema, "")).collect();
    let tested: BTreeSet<String> = tests().iter().flat_map(Test::settings).collect();
    assert_eq!(&all - &tested, BTreeSet::new(), "these need a test in tests/settings");
    assert_eq!(&tested - &all, BTreeSet::new(), "these are tested, and are no flag or key");
}

#[test]
fn each_setting_has_its_effect() {
    let tests = tests();
    let (first, second) = tests.split_at(tests.len() / 2);
    let of = |tests: &[Test]| Vec::from_iter(tests.iter().flat_map(Test::faults));
    let faults = <[_; 2]>::from(rayon_core::join(|| of(first), || of(second))).concat();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
