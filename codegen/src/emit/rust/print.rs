//! Prints tokens as source text.

use proc_macro2::TokenStream;

use crate::emit::HEADER;

/// A whole file, under the header that marks it as generated.
pub fn file(tokens: TokenStream) -> String {
    format!("// {HEADER}\n\n{}", items(tokens))
}

/// Items, with a blank line between each two.
pub fn items(tokens: TokenStream) -> String {
    syntax(&syn::parse2(tokens).expect("emitters build only valid syntax"))
}

pub fn syntax(file: &syn::File) -> String {
    let text = prettyplease::unparse(file);
    let mut spaced = String::with_capacity(text.len() + text.len() / 16);
    let mut previous = "";
    for line in text.lines() {
        if stand_apart(previous, line) {
            spaced.push('\n');
        }
        spaced.push_str(line);
        spaced.push('\n');
        previous = line;
    }
    spaced
}

/// Whether one line ends an item and the next starts another. prettyplease prints no blank lines.
fn stand_apart(previous: &str, line: &str) -> bool {
    let (end, start) = (previous.trim_ascii_start(), line.trim_ascii_start());
    let indent = line.len() - start.len();
    if previous.len() - end.len() != indent || end.is_empty() || end.starts_with("///") || end.starts_with("#[") {
        return false;
    }
    if end.starts_with("//!") || end.starts_with("#![") {
        return start.get(..2) != end.get(..2);
    }
    let starts = |words: &[&str], text: &str| words.iter().any(|word| text.starts_with(word));
    let same_run = |words: &[&str]| starts(words, end) && starts(words, start) && end.ends_with(';');
    let starts_item =
        indent == 0 || starts(&["///", "#[", "pub ", "fn ", "async fn ", "impl", "const ", "mod "], start);
    starts_item && end.ends_with(['}', ';']) && !same_run(&["use "]) && !same_run(&["pub mod ", "mod "])
}
