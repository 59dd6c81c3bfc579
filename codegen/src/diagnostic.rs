//! Problems in the input, each with a place and a remedy.

use std::fmt;

use annotate_snippets::{AnnotationKind, Element, Level, Renderer, Snippet};

use crate::source::{Origin, Position};

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    is_error: bool,
    origin: Origin,
    message: String,
    help: String,
    related: Vec<(Origin, String)>,
}

impl Diagnostic {
    pub(crate) fn error(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { is_error: true, origin: origin.clone(), message: message.into(), help: help.into(), related: Vec::new() }
    }

    pub(crate) fn warning(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { is_error: false, ..Self::error(origin, message, help) }
    }

    /// Adds another place that the problem involves.
    pub(crate) fn also(mut self, origin: &Origin, note: impl Into<String>) -> Self {
        self.related.push((origin.clone(), note.into()));
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut elements: Vec<Element<'_>> = self.origin.locate().map(|at| show(at, None)).into_iter().collect();
        for (origin, note) in &self.related {
            let Some(at) = origin.locate() else { continue };
            let place = format!("{}:{}:{}", at.source.path.display(), at.line, at.column);
            elements.extend([Level::NOTE.message(format!("{note}: {place}")).into(), show(at, Some(note))]);
        }
        let report = level.primary_title(&self.message).elements(elements).element(Level::HELP.message(&self.help));
        formatter.write_str(&Renderer::plain().render(&[report]))
    }
}

/// A place with its line, unless that line is a whole minified file.
fn show<'a>(at: Position<'a>, label: Option<&'a str>) -> Element<'a> {
    let (path, (text, offset)) = (at.source.path.to_string_lossy(), at.text);
    if text.len() > 2000 {
        return annotate_snippets::Origin::path(path).line(at.line).char_column(at.column).into();
    }
    let token = text[offset..].split([' ', ':', ',', ';']).next().unwrap_or_default();
    let mark = AnnotationKind::Primary.span(offset..offset + token.len()).label(label);
    Snippet::source(text).path(path).line_start(at.line).annotation(mark).into()
}

/// In the order of their places, each once.
fn sorted(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let key = |each: &Diagnostic| {
        (each.origin.locate().map(|at| (at.source.path.clone(), at.line, at.column)), each.message.clone())
    };
    diagnostics.sort_by_cached_key(key);
    diagnostics.dedup_by(|one, other| one.message == other.message && key(one) == key(other));
    diagnostics
}

/// Why a run failed: every problem that it found.
#[derive(Clone)]
pub struct Error(Vec<Diagnostic>);

/// The same as `Display`, since this is what `?` in `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        formatter.write_str(&each.join("\n\n"))
    }
}

impl std::error::Error for Error {}

/// Collects a run's problems, so that one run reports them all.
#[derive(Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Adds what another thread noted.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn error(&mut self, origin: &Origin, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::error(origin, message, help));
    }

    pub fn warning(&mut self, origin: &Origin, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::warning(origin, message, help));
    }

    /// The value, or `None` with the problem noted.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|each| each.is_error)
    }

    /// Fails if any error has been noted.
    pub fn stop_on_error(&self) -> Result<(), Error> {
        let errors: Vec<Diagnostic> = self.0.iter().filter(|each| each.is_error).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(Error(sorted(errors))) }
    }

    /// The warnings of a run that has no errors. With `deny`, they become errors.
    pub fn finish(mut self, deny: bool) -> Result<Vec<Diagnostic>, Error> {
        self.0.iter_mut().for_each(|each| each.is_error |= deny);
        self.stop_on_error()?;
        Ok(sorted(self.0))
    }
}

/// The candidate that `wanted` is most likely a misspelling of.
pub fn closest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().map(|each| (strsim::normalized_damerau_levenshtein(wanted, each), each));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, each)| each)
}

/// A remedy that suggests the closest candidate, if one is close.
pub fn did_you_mean<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    closest(wanted, candidates).map_or_else(|| otherwise.to_owned(), |each| format!("did you mean `{each}`?"))
}
