//! Finds the schemas in a folder that holds other files too.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use crate::{
    config::Config,
    diagnostic::Diagnostics,
    kubernetes::crd,
    load,
    model::TYPE_NAMES,
    source::{Format, Origin},
    stored,
};

/// The config's `exclude`, and which of its patterns have matched.
#[derive(Default)]
pub struct Excluded(Vec<(Pattern, Origin, bool)>);

impl Excluded {
    pub fn new(config: &Config, diagnostics: &mut Diagnostics) -> Self {
        let compile = |(index, path): (usize, &PathBuf)| {
            let origin = config.at(&["exclude", &index.to_string()]);
            // Only `*`, `**` and `?` are special, since the path now starts with the project's folder.
            match Pattern::new(&load::place(path).to_string_lossy().replace('[', "[[]")) {
                Ok(pattern) => Some((pattern, origin, false)),
                Err(error) => {
                    let help = "use `*` for part of a name, and `**/` for any folders";
                    diagnostics.error(&origin, format!("this is not a pattern of paths: {}", error.msg), help);
                    None
                }
            }
        };
        Self(config.exclude.iter().enumerate().filter_map(compile).collect())
    }

    fn covers(&mut self, path: &Path) -> bool {
        let (place, options) =
            (load::place(path), MatchOptions { require_literal_separator: true, ..MatchOptions::new() });
        let matching = self.0.iter_mut().filter(|(pattern, ..)| pattern.matches_path_with(&place, options));
        matching.map(|(.., is_used)| *is_used = true).count() > 0
    }

    pub fn report_unused(self, diagnostics: &mut Diagnostics) {
        for (_, origin, _) in self.0.iter().filter(|(.., is_used)| !is_used) {
            let help = "write it from the config's folder, with `**/` in front for any depth, or remove it";
            diagnostics.warning(origin, "this excludes nothing in the input folders", help);
        }
    }
}

/// The JSON, YAML and .proto files under a folder, leaving out hidden files, build products and earlier output.
pub fn files(
    folder: &Path,
    out: Option<&Path>,
    excluded: &mut Excluded,
    origin: &Origin,
    diagnostics: &mut Diagnostics,
) -> Vec<PathBuf> {
    let out = out.and_then(|out| out.canonicalize().ok());
    let is_product = |entry: &DirEntry| {
        let holds_output = entry.path().join(stored::FILE_NAME).exists()
            && ["rust", "typescript"].iter().any(|each| entry.path().join(each).is_dir());
        ["node_modules", "target"].iter().any(|name| entry.file_name() == *name)
            || holds_output
            || entry.path().canonicalize().ok() == out
    };
    let mut is_left_out = |path: &Path| {
        excluded.covers(path) || path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
    };
    let is_text = |path: &Path| Format::of(path).is_some_and(|format| format != Format::DescriptorSet);
    let (mut paths, mut walk) = (Vec::new(), WalkDir::new(folder).min_depth(1).follow_links(true).into_iter());
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                if is_left_out(entry.path()) || is_product(&entry) {
                    walk.skip_current_dir();
                }
            }
            Ok(entry) if !is_left_out(entry.path()) && entry.file_type().is_file() && is_text(entry.path()) => {
                paths.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => {
                // A link that loops is harmless, and so is a broken one that is not named like a schema.
                let is_stray =
                    |path: &Path| is_left_out(path) || (path.is_symlink() && !path.exists() && !is_text(path));
                if error.loop_ancestor().is_none() && !error.path().is_some_and(is_stray) {
                    let help = "check the folder's links and permissions, or list the path under `exclude`";
                    diagnostics.error(origin, error.to_string(), help);
                }
            }
        }
    }
    paths
}

/// Whether a document in a folder is a schema, and not a tool's settings, a manifest or data.
pub fn is_schema(value: &Value) -> bool {
    const BOUNDS: [&str; 7] = ["maxItems", "maxLength", "maximum", "minItems", "minLength", "minimum", "multipleOf"];
    const ANNOTATIONS: [&str; 6] = ["$comment", "default", "description", "examples", "format", "title"];
    // A patch of a CustomResourceDefinition has its kind, but no names.
    let is_crd = |object: &Value| crd::is_definition(object) && object["spec"]["names"].is_object();
    if value["kind"].is_string() && (value["apiVersion"].is_string() || value["items"].is_array()) {
        return is_crd(value) || value["items"].as_array().is_some_and(|items| items.iter().any(is_crd));
    }
    let is_subschema = |value: &Value| value.is_object() || value.is_boolean();
    let is_type = |name: &Value| TYPE_NAMES.iter().any(|each| name == each);
    let tells = |(keyword, value): (&String, &Value)| match (keyword.as_str(), value) {
        ("$schema", Value::String(uri)) => uri.contains("//json-schema.org/"),
        ("openapi" | "swagger", Value::String(_) | Value::Number(_)) => true,
        ("$id" | "$ref" | "$dynamicRef" | "pattern", Value::String(_)) | ("enum", Value::Array(_)) | ("const", _) => {
            true
        }
        ("type", Value::Array(names)) => names.iter().any(is_type),
        ("type", name) => is_type(name),
        ("$defs" | "definitions" | "patternProperties" | "properties", Value::Object(schemas)) => {
            schemas.is_empty() || schemas.values().any(is_subschema)
        }
        ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(schemas)) => schemas.iter().all(is_subschema),
        ("additionalProperties" | "if" | "items" | "not", schema) => is_subschema(schema),
        ("required", Value::Array(names)) => names.iter().all(Value::is_string),
        (keyword, value) => value.is_number() && BOUNDS.contains(&keyword),
    };
    let Some(keywords) = value.as_object() else { return value.is_boolean() };
    keywords.iter().any(tells)
        || (!keywords.is_empty() && keywords.keys().all(|key| ANNOTATIONS.contains(&key.as_str())))
}

/// Whether a file that cannot be parsed was perhaps meant as a schema, so that its error must be shown.
pub fn may_be_broken_schema(path: &Path) -> bool {
    const WORDS: [&str; 8] =
        ["$defs", "$ref", "$schema", "CustomResourceDefinition", "definitions:", "openapi:", "properties:", "swagger:"];
    let has_none = |text: &str| !WORDS.iter().any(|word| text.contains(word));
    Format::of(path) != Some(Format::Yaml) || !load::text(path, &Origin::default()).is_ok_and(|it| has_none(&it.text))
}
