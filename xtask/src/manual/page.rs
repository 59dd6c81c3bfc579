//! A Markdown page, split into its prose and its code blocks.

use std::{fs, path::PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::project;

pub struct Page {
    /// From the repository's root.
    pub path: PathBuf,
    /// The lines outside code blocks.
    pub prose: Vec<String>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub line: usize,
    pub language: String,
    /// What follows the language on the fence.
    pub option: String,
    pub text: String,
}

impl Page {
    /// The README, and every page under `docs/`.
    pub fn all() -> Result<Vec<Self>> {
        let (root, mut paths) = (project::root(), vec![PathBuf::from("README.md")]);
        for entry in WalkDir::new(root.join("docs")).sort_by_file_name() {
            paths.push(entry?.path().strip_prefix(&root)?.to_owned());
        }
        paths.retain(|path| path.extension().is_some_and(|end| end == "md"));
        paths.into_iter().map(|path| Ok(Self::parse(&fs::read_to_string(root.join(&path))?, path))).collect()
    }

    pub fn parse(text: &str, path: PathBuf) -> Self {
        let mut page = Self { path, prose: Vec::new(), blocks: Vec::new() };
        let mut lines = text.lines().zip(1..);
        while let Some((text, line)) = lines.next() {
            let Some(fence) = text.strip_prefix("```") else {
                page.prose.push(text.to_owned());
                continue;
            };
            let (language, option) = fence.split_once(' ').unwrap_or((fence, ""));
            let inside = lines.by_ref().take_while(|(text, _)| *text != "```");
            let text = inside.flat_map(|(text, _)| [text, "\n"]).collect();
            page.blocks.push(Block { line, language: language.to_owned(), option: option.to_owned(), text });
        }
        page
    }

    /// Its path as an identifier, such as `docs_guides_grpc`.
    pub fn name(&self) -> String {
        self.path.with_extension("").to_string_lossy().to_lowercase().replace(['/', '\\', '-'], "_")
    }
}

impl Block {
    /// Whether it is code to build and run, and not an excerpt.
    pub fn is_program(&self) -> bool {
        self.option.is_empty() && matches!(self.language.as_str(), "rust" | "ts")
    }
}
