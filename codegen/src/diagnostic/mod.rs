//! Problems in the input, each with a place and a remedy.

mod wording;

use std::{fmt, path::Path};

use annotate_snippets::{AnnotationKind, Element, Level, Renderer, Snippet};

pub use self::wording::{closest, count, did_you_mean};
use crate::source::{Origin, Position};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seriousness {
    /// It stops the run.
    Error,
    /// It stops a run that denies warnings.
    Warning,
    /// A warning that was added after API level 1 was released. At that level it is a note, so that no run fails that
    /// passed before.
    Caution,
    /// It never stops a run.
    Note,
}

/// One error, warning or note.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    severity: Seriousness,
    origin: Origin,
    message: String,
    help: String,
    related: Vec<(Origin, String)>,
}

impl Diagnostic {
    pub(crate) fn error(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { severity: Seriousness::Error, origin: origin.clone(), message, help, related: Vec::new() }
    }

    pub(crate) fn warning(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Seriousness::Warning, ..Self::error(origin, message, help) }
    }

    /// A warning from API level 2 on, and a note at level 1.
    pub(crate) fn caution(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Seriousness::Caution, ..Self::error(origin, message, help) }
    }

    /// Makes a warning a [caution](Self::caution).
    pub(crate) fn into_caution(self) -> Self {
        Self { severity: Seriousness::Caution, ..self }
    }

    /// With no place and no help, a note is shown as one line.
    pub(crate) fn note(origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { severity: Seriousness::Note, ..Self::error(origin, message, help) }
    }

    /// Adds another place that the problem involves.
    pub(crate) fn also(mut self, origin: &Origin, note: impl Into<String>) -> Self {
        self.related.push((origin.clone(), note.into()));
        self
    }

    /// Whether it stopped the run, as a warning does when warnings are denied.
    pub fn is_error(&self) -> bool {
        self.severity == Seriousness::Error
    }

    /// What is wrong, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        Some(self.help.as_str()).filter(|help| !help.is_empty())
    }

    /// Where it is, unless it is in no file, as a bad flag is.
    pub fn location(&self) -> Option<Location<'_>> {
        Location::of(&self.origin)
    }

    /// The other places that it involves, each with what is there.
    pub fn related(&self) -> impl Iterator<Item = (Location<'_>, &str)> {
        self.related.iter().filter_map(|(origin, note)| Some((Location::of(origin)?, note.as_str())))
    }
}

/// A place in an input file. It displays as `path:line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location<'a> {
    /// The file.
    pub path: &'a Path,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl<'a> Location<'a> {
    fn of(origin: &'a Origin) -> Option<Self> {
        origin.locate().map(|at| Self { path: &at.source.path, line: at.line, column: at.column })
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Seriousness::Error => Level::ERROR,
            Seriousness::Warning | Seriousness::Caution => Level::WARNING,
            Seriousness::Note => Level::NOTE,
        };
        let mut elements: Vec<Element<'_>> = self.origin.locate().map(|at| show(at, None)).into_iter().collect();
        for (origin, note) in &self.related {
            let Some((at, place)) = origin.locate().zip(Location::of(origin)) else { continue };
            elements.extend([Level::NOTE.message(format!("{note}: {place}")).into(), show(at, Some(note))]);
        }
        elements.extend((!self.help.is_empty()).then(|| Level::HELP.message(&self.help).into()));
        let report = level.primary_title(&self.message).elements(elements);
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

impl Error {
    /// The problems, in the order of their places. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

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
        self.0.iter().any(Diagnostic::is_error)
    }

    /// Fails if any error has been noted.
    pub fn stop_on_error(&self) -> Result<(), Error> {
        let errors: Vec<Diagnostic> = self.0.iter().filter(|each| each.is_error()).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(Error(sorted(errors))) }
    }

    /// What a run that has no errors has to say. With `deny`, warnings become errors.
    pub fn finish(mut self, deny: bool, cautions_warn: bool) -> Result<Remarks, Error> {
        let warning = if deny { Seriousness::Error } else { Seriousness::Warning };
        for each in &mut self.0 {
            each.severity = match each.severity {
                Seriousness::Caution if !cautions_warn => Seriousness::Note,
                Seriousness::Caution | Seriousness::Warning => warning,
                other => other,
            };
        }
        self.stop_on_error()?;
        let (notes, warnings) = sorted(self.0).into_iter().partition(|each| each.severity == Seriousness::Note);
        Ok(Remarks { warnings, notes })
    }
}

/// What a successful run has to say.
#[derive(Debug)]
pub struct Remarks {
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<Diagnostic>,
}
