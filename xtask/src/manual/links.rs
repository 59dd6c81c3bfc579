//! Each relative link must lead to a file, and its anchor to a heading there.

use std::fs;

use anyhow::{Result, ensure};

use super::page::Page;
use crate::project;

pub fn check(pages: &[Page]) -> Result<()> {
    let mut broken = Vec::new();
    for page in pages {
        let links = page.prose.iter().flat_map(|line| line.split("](").skip(1));
        let targets = links.filter_map(|rest| Some(rest.split_once(')')?.0)).filter(|target| !target.contains("://"));
        let missing = targets.filter(|target| !exists(page, target));
        broken.extend(missing.map(|target| format!("{}: {target}", page.path.display())));
    }
    ensure!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
    Ok(())
}

fn exists(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let here = project::root().join(&page.path);
    let path = if file.is_empty() { here } else { here.with_file_name(file) };
    if anchor.is_empty() {
        return path.exists();
    }
    let Ok(text) = fs::read_to_string(&path) else { return false };
    Page::parse(&text, path).prose.iter().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
}

#[test]
fn a_link_needs_its_file_and_its_heading() {
    let check = |link: &str| check(&[Page::parse(&format!("See [this]({link})."), "docs/any.md".into())]);
    assert!(check("../README.md#licence").is_ok());
    assert!(check("../README.md#license").is_err());
    assert!(check("README.md").is_err());
    assert_eq!(anchor_of("## What `diff` can't judge"), "what-diff-cant-judge");
}
