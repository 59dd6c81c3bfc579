//! Data flows one way through the library's top-level modules.

use std::{collections::BTreeMap, fs, path::Path};

use petgraph::{algo, graphmap::DiGraphMap};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use walkdir::WalkDir;

/// Macros whose bodies are generated code, in which `crate` is another crate.
const QUOTING: [&str; 2] = ["quote", "parse_quote"];

/// The names that a file takes from the crate's root. `depth` is how many `super`s lead there.
fn taken_from_root(tokens: TokenStream, depth: usize, names: &mut Vec<String>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |at: usize, word: &str| tokens.get(at).is_some_and(|token| token.to_string() == word);
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(_) if at >= 2 && QUOTING.iter().any(|name| is(at - 2, name)) => {}
            TokenTree::Group(group) => {
                let is_module = at >= 2 && is(at - 2, "mod");
                taken_from_root(group.stream(), depth + usize::from(is_module), names);
            }
            TokenTree::Ident(word) if word == "crate" && is(at + 1, ":") => names.extend(first_steps(&tokens[at + 3])),
            TokenTree::Ident(_) if (0..depth).all(|step| is(at + 3 * step, "super") && is(at + 3 * step + 1, ":")) => {
                names.extend(first_steps(&tokens[at + 3 * depth]));
            }
            _ => {}
        }
    }
}

/// `a` for `a`, and `a` and `c` for `{a::b, c}`.
fn first_steps(token: &TokenTree) -> Vec<String> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
            let paths = tokens.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
            paths.filter_map(<[TokenTree]>::first).flat_map(first_steps).collect()
        }
        other => vec![other.to_string()],
    }
}

/// The module of each name that `lib.rs` re-exports.
fn re_exports(tree: &syn::UseTree, module: Option<&syn::Ident>) -> Vec<(String, String)> {
    match tree {
        syn::UseTree::Path(path) => re_exports(&path.tree, module.or(Some(&path.ident).filter(|name| *name != "self"))),
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| re_exports(tree, module)).collect(),
        syn::UseTree::Name(name) => Vec::from_iter(module.map(|module| (name.ident.to_string(), module.to_string()))),
        syn::UseTree::Rename(_) | syn::UseTree::Glob(_) => panic!("lib.rs names what it exports"),
    }
}

/// Each import of one top-level module by another, with a file that makes it. Unit tests may import anything.
fn imports() -> BTreeMap<(String, String), String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let items = |path: &Path| syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items;
    let mut homes = BTreeMap::new();
    for item in items(&source.join("lib.rs")) {
        if let syn::Item::Use(export) = item {
            homes.extend(re_exports(&export.tree, None));
        }
    }

    let mut imports = BTreeMap::new();
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&source).unwrap();
        if file.extension().is_none_or(|extension| extension != "rs") || file.ends_with("tests.rs") {
            continue;
        }
        let steps: Vec<String> = file.with_extension("").iter().map(|step| step.to_str().unwrap().to_owned()).collect();
        let depth = steps.iter().filter(|step| *step != "mod").count();
        let is_test = |item: &syn::Item| matches!(item, syn::Item::Mod(module) if module.ident == "tests");
        let code = items(entry.path()).into_iter().filter(|item| !is_test(item)).map(ToTokens::into_token_stream);
        let mut names = Vec::new();
        taken_from_root(code.collect(), depth, &mut names);
        for module in names.iter().map(|name| homes.get(name).unwrap_or(name)).filter(|module| **module != steps[0]) {
            imports.insert((steps[0].clone(), module.clone()), file.display().to_string());
        }
    }
    imports
}

#[test]
fn modules_import_each_other_in_one_direction() {
    let imports = imports();
    let graph: DiGraphMap<&str, ()> = imports.keys().map(|(user, used)| (user.as_str(), used.as_str())).collect();
    assert!(graph.contains_edge("pipeline", "passes") && graph.contains_edge("cli", "generator"));

    if let Some(cycle) = algo::tarjan_scc(&graph).into_iter().find(|modules| modules.len() > 1) {
        let within =
            imports.iter().filter(|((user, used), _)| [user, used].iter().all(|it| cycle.contains(&it.as_str())));
        let within: Vec<String> = within.map(|((_, used), file)| format!("{file} imports {used}")).collect();
        panic!("{cycle:?} import each other:\n{}", within.join("\n"));
    }
    assert!(!graph.contains_edge("read", "passes"), "a reader imports a pass");
    assert!(!graph.contains_edge("emit", "level"), "an emitter imports the API level");
}
