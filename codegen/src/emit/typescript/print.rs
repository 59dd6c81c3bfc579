//! Prints the syntax tree: line breaks, indentation, and the imports that a file turns out to need.

use std::collections::BTreeSet;

use super::{
    escape::{comment_lines, is_identifier, push_string},
    syntax::{Brackets, Code, Doc, Import},
};
use crate::emit::HEADER;

const WIDTH: usize = 120;

/// The support code's entry point.
pub const RUNTIME: &str = "src/runtime/index.ts";

/// The text of the file at `path` in the package, with a blank line between its items.
pub fn file(path: &str, items: &[Code]) -> String {
    join(path, &[piece(items)])
}

/// Some of a file's items, printed by themselves so that their trees can be dropped at once.
pub struct Piece {
    pub text: String,
    imports: Vec<Import>,
    uses_runtime: bool,
}

pub fn piece(items: &[Code]) -> Piece {
    let mut printer = Printer::default();
    for item in items {
        printer.newline();
        printer.code(item, 0);
        printer.newline();
    }
    let Printer { out, imports, uses_runtime, .. } = printer;
    Piece { text: out, imports: imports.into_iter().cloned().collect(), uses_runtime }
}

/// The text of the file at `path` in the package: the imports of all its pieces, and then the pieces.
pub fn join(path: &str, pieces: &[Piece]) -> String {
    let mut text = format!("// {HEADER}\n");
    let imports: BTreeSet<&Import> = pieces.iter().flat_map(|piece| &piece.imports).collect();
    let imports = imports.into_iter().map(|import| (import.alias.as_str(), import.path.as_str()));
    let uses_runtime = pieces.iter().any(|piece| piece.uses_runtime);
    for (index, (alias, target)) in imports.chain(uses_runtime.then_some(("rt", RUNTIME))).enumerate() {
        text.push_str(if index == 0 { "\nimport * as " } else { "import * as " });
        text.push_str(alias);
        text.push_str(" from ");
        push_string(&mut text, &specifier(path, target));
        text.push_str(";\n");
    }
    text.reserve_exact(pieces.iter().map(|piece| piece.text.len()).sum());
    text.extend(pieces.iter().map(|piece| piece.text.as_str()));
    text
}

/// How one file of the package imports another.
pub fn specifier(from: &str, to: &str) -> String {
    let folders: Vec<&str> = from.split('/').collect();
    let folders = &folders[..folders.len() - 1];
    let target: Vec<&str> = to.split('/').collect();
    let shared = folders.iter().zip(&target).take_while(|(left, right)| left == right).count();
    let up = if shared == folders.len() { "./".to_owned() } else { "../".repeat(folders.len() - shared) };
    format!("{up}{}.js", target[shared..].join("/").trim_end_matches(".ts"))
}

#[derive(Default)]
struct Printer<'a> {
    out: String,
    line_start: usize,
    indent: usize,
    imports: BTreeSet<&'a Import>,
    uses_runtime: bool,
    /// Set while trying to print on one line, and cleared when that has failed.
    flat: Option<bool>,
}

impl<'a> Printer<'a> {
    fn column(&self) -> usize {
        self.out.len() - self.line_start
    }

    fn newline(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
        self.line_start = self.out.len();
        self.out.extend(std::iter::repeat_n("  ", self.indent));
    }

    /// Prints `code`, which `after` more characters will follow on its last line.
    fn code(&mut self, code: &'a Code, after: usize) {
        if self.flat.is_some() && (self.flat == Some(false) || self.column() > WIDTH || is_tall(code)) {
            self.flat = Some(false);
            return;
        }
        match code {
            Code::Template(template, holes) => self.template(template, holes, after),
            Code::Word(word) => self.out.push_str(word),
            Code::Text(text) => push_string(&mut self.out, text),
            Code::Key(name) if name == "__proto__" => self.bracketed(name),
            Code::Key(name) | Code::Property(name) if is_identifier(name) => self.out.push_str(name),
            Code::Key(name) | Code::Property(name) => push_string(&mut self.out, name),
            Code::Access(name) if is_identifier(name) && name != "__proto__" => self.out.extend([".", name]),
            Code::Access(name) => self.bracketed(name),
            Code::Runtime(inner) => {
                self.uses_runtime = true;
                self.out.push_str("rt.");
                self.code(inner, after);
            }
            Code::Imported(import, name) => {
                self.imports.insert(import);
                self.out.extend([&import.alias, ".", name]);
            }
            Code::List(brackets, items) => self.list(*brackets, items, after),
            Code::Union(types) => self.union(types, after),
            Code::Lines(lines) => {
                for (index, line) in lines.iter().enumerate() {
                    if index > 0 {
                        self.newline();
                    }
                    self.code(line, 0);
                }
            }
            Code::Block(lines) => self.block(lines),
            Code::Indented(lines) => self.lines(lines, ""),
            Code::Body(statement) => {
                if !self.fits(after, |printer| printer.code(statement, 0)) {
                    self.block(std::slice::from_ref(statement));
                }
            }
            Code::Hanging(value) if self.column() + lead(value).or(after) <= WIDTH => self.code(value, after),
            Code::Hanging(value) => {
                self.indent += 1;
                self.newline();
                self.code(value, after);
                self.indent -= 1;
            }
            Code::Documented(doc, inner) => {
                self.comment(doc);
                self.code(inner, after);
            }
        }
    }

    /// Keeps what `print` prints only if it stays on this line, with room to spare for `after`.
    fn fits(&mut self, after: usize, print: impl FnOnce(&mut Self)) -> bool {
        if self.flat.is_some() {
            print(self);
            return true;
        }
        let start = self.out.len();
        self.flat = Some(true);
        print(self);
        let fits = self.flat.take() == Some(true) && self.column() + after <= WIDTH;
        if !fits {
            self.out.truncate(start);
        }
        fits
    }

    fn template(&mut self, template: &str, holes: &'a [Code], after: usize) {
        let mut rest = template;
        for (index, hole) in holes.iter().enumerate() {
            let (before, tail) = rest.split_once('#').expect("a template has a `#` for each hole");
            self.out.push_str(before);
            rest = tail;
            let after = if self.flat.is_some() { 0 } else { lead_of(rest, &holes[index + 1..]).or(after) };
            self.code(hole, after);
        }
        self.out.push_str(rest);
    }

    fn bracketed(&mut self, name: &str) {
        self.out.push('[');
        push_string(&mut self.out, name);
        self.out.push(']');
    }

    fn joined(&mut self, items: &'a [Code], separator: &str) {
        for (index, item) in items.iter().enumerate() {
            if self.flat == Some(false) {
                break;
            }
            self.out.push_str(if index == 0 { "" } else { separator });
            self.code(item, 0);
        }
    }

    fn lines(&mut self, lines: &'a [Code], terminator: &str) {
        self.indent += 1;
        for line in lines {
            self.newline();
            self.code(line, terminator.len());
            self.out.push_str(terminator);
        }
        self.indent -= 1;
    }

    fn block(&mut self, lines: &'a [Code]) {
        self.out.push('{');
        self.lines(lines, "");
        if !lines.is_empty() {
            self.newline();
        }
        self.out.push('}');
    }

    fn list(&mut self, brackets: Brackets, items: &'a [Code], after: usize) {
        let (open, padding, close) = match brackets {
            Brackets::Round => ("(", "", ")"),
            Brackets::Square => ("[", "", "]"),
            Brackets::Curly => ("{", " ", "}"),
        };
        self.out.push_str(open);
        let on_one_line = |printer: &mut Self| {
            printer.out.push_str(padding);
            printer.joined(items, ", ");
            printer.out.push_str(padding);
        };
        if !items.is_empty() && !self.fits(after + 1, on_one_line) {
            self.lines(items, ",");
            self.newline();
        }
        self.out.push_str(close);
    }

    fn union(&mut self, types: &'a [Code], after: usize) {
        if self.fits(after, |printer| printer.joined(types, " | ")) {
            return;
        }
        self.indent += 1;
        for mut ty in types {
            self.newline();
            if let Code::Documented(doc, inner) = ty {
                self.comment(doc);
                ty = inner;
            }
            self.out.push_str("| ");
            self.code(ty, after);
        }
        self.indent -= 1;
    }

    fn comment(&mut self, doc: &Doc) {
        let room = WIDTH.saturating_sub(2 * self.indent).max(40);
        match comment_lines(doc, room - " * ".len()).as_slice() {
            [line] if line.len() + "/**  */".len() <= room => self.out.extend(["/** ", line, " */"]),
            lines => {
                self.out.push_str("/**");
                for line in lines {
                    self.newline();
                    self.out.extend([" * ", line]);
                }
                self.newline();
                self.out.push_str(" */");
            }
        }
        self.newline();
    }
}

fn is_tall(code: &Code) -> bool {
    matches!(code, Code::Lines(_) | Code::Block(_) | Code::Indented(_) | Code::Documented(..))
}

/// How much of some code must stay on the line where it starts.
#[derive(Clone, Copy)]
struct Lead {
    width: usize,
    /// A line may break there, so what comes later does not count.
    can_break: bool,
}

impl Lead {
    fn or(self, after: usize) -> usize {
        if self.can_break { self.width } else { self.width + after }
    }
}

fn lead(code: &Code) -> Lead {
    let solid = |width| Lead { width, can_break: false };
    match code {
        Code::Template(template, holes) => lead_of(template, holes),
        Code::Word(text) | Code::Key(text) | Code::Property(text) => solid(text.len()),
        Code::Text(text) | Code::Access(text) => solid(text.len() + 2),
        Code::Imported(import, name) => solid(import.alias.len() + 1 + name.len()),
        Code::Runtime(inner) => {
            let inner = lead(inner);
            Lead { width: "rt.".len() + inner.width, ..inner }
        }
        _ => Lead { width: 1, can_break: true },
    }
}

fn lead_of(template: &str, holes: &[Code]) -> Lead {
    let mut width = 0;
    for (index, text) in template.split('#').enumerate() {
        let hole = holes.get(index).map_or(Lead { width: 0, can_break: false }, lead);
        width += text.len() + hole.width;
        if hole.can_break {
            return Lead { width, can_break: true };
        }
    }
    Lead { width, can_break: false }
}
