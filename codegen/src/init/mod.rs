//! Writes a first config, from the schemas in a folder.

mod find;

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use heck::ToKebabCase;

use self::find::FoundSchemas;
use crate::{
    config::{Config, USUAL_PLACES},
    diagnostic::{Diagnostic, Diagnostics, Error},
    inputs,
    passes::align::suggest::{self, Suggestion},
    pipeline,
    source::Origin,
    write::failure,
};

const TEMPLATE: &str = include_str!("template.toml");
const PAIRS_COMMENT: &str = "# These look like two descriptions of one API. Each pair's types are merged by name.";

/// Writes the config, and gives its path and the number of inputs that it lists.
pub fn run(folder: &Path) -> Result<(PathBuf, usize), Error> {
    let places = USUAL_PLACES.map(|place| folder.join(place));
    if let Some(existing) = places.iter().find(|path| path.exists()) {
        let message = format!("{} already exists", existing.display());
        return Err(Diagnostic::error(&Origin::default(), message, "edit it, or delete it to start again").into());
    }
    let real = folder.canonicalize().map_err(|error| failure("read", folder, &error))?;
    let FoundSchemas { inputs, include } = find::schemas(folder);
    let settings = format!("name = \"{}\"\n", project_name(&real));
    let (head, tail) = TEMPLATE.split_once("inputs = []\n").expect("the template has `inputs`");
    let head = head.replace("name = \"schemas\"\n", &settings);
    let tail = tail.replace("include = []", &format!("include = {}", list(&include)));
    let pairs = same_prefix(folder, &inputs, &include).map(|line| format!("\n{PAIRS_COMMENT}\n{line}\n"));
    let text = format!("{head}inputs = {}\n{}{tail}", list(&inputs), pairs.unwrap_or_default());

    let [path, _] = places;
    let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| failure("write", &path, &error))?;
    Ok((path, inputs.len()))
}

/// The line that pairs the descriptions among the inputs. Inputs that cannot be read are left for `gen` to report.
fn same_prefix(folder: &Path, inputs: &[String], include: &[String]) -> Option<String> {
    let paths = |names: &[String]| names.iter().map(|name| folder.join(name)).collect();
    let config = Config { inputs: paths(inputs), include: paths(include), ..Config::default() };
    let problems = &mut Diagnostics::default();
    let (json, proto) = pipeline::read_all(&mut inputs::collect(&config, problems), &config, problems).ok()?;
    let suggestions = suggest::find(&json.model, &proto.model);
    (!suggestions.is_empty()).then(|| Suggestion::line(&suggestions, &config))
}

/// The folder's name, if it can start a package's name.
fn project_name(folder: &Path) -> String {
    let name = deunicode::deunicode(&folder.file_name().unwrap_or_default().to_string_lossy()).to_kebab_case();
    if name.starts_with(|first: char| first.is_ascii_lowercase()) { name } else { "schemas".to_owned() }
}

fn list(paths: &[String]) -> String {
    let lines: String = paths.iter().map(|path| format!("    {},\n", toml::Value::from(path.as_str()))).collect();
    if paths.is_empty() { "[]".to_owned() } else { format!("[\n{lines}]") }
}
