//! The Markdown table of figures.

use std::fmt;

pub const HEAD: &str = "| Work | schemaweld | Against | Ratio | Must | Aim | Reaches |\n|---|---|---|---|---|---|---|";

/// What a ratio is held to: the bound that it must reach, then the one that it aims for.
#[derive(Clone, Copy)]
pub enum Goal {
    /// How many times better schemaweld is than its peer.
    AtLeast(f64, f64),
    /// How many times more something costs than a smaller input, or than a limit.
    AtMost(f64, Option<f64>),
    /// The figure is only there to compare.
    None,
}

/// One figure.
pub struct Line {
    pub work: String,
    pub ours: String,
    pub against: String,
    pub ratio: f64,
    pub goal: Goal,
}

impl Line {
    pub fn misses(&self) -> bool {
        match self.goal {
            Goal::AtLeast(must, _) => self.ratio < must,
            Goal::AtMost(must, _) => self.ratio > must,
            Goal::None => false,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, ours, against, ratio, goal } = self;
        let short = |bound: f64| (bound * 100.0).round() / 100.0;
        let (must, aim) = match *goal {
            Goal::AtLeast(must, aim) => (format!("≥ {}", short(must)), format!("≥ {}", short(aim))),
            Goal::AtMost(must, aim) => (format!("≤ {must}"), aim.map(|aim| format!("≤ {aim}")).unwrap_or_default()),
            Goal::None => Default::default(),
        };
        let reaches = match *goal {
            _ if self.misses() => "**neither**",
            Goal::AtLeast(_, aim) if *ratio >= aim => "aim",
            Goal::AtMost(_, Some(aim)) if *ratio <= aim => "aim",
            Goal::None => "",
            _ => "must",
        };
        write!(formatter, "| {work} | {ours} | {against} | {ratio:.2} | {must} | {aim} | {reaches} |")
    }
}

pub fn seconds(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.1} s") }
}

pub fn size(bytes: f64) -> String {
    if bytes < 1e6 { format!("{:.1} kB", bytes / 1e3) } else { format!("{:.0} MB", bytes / 1e6) }
}
