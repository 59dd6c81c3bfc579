//! Turns a valid ECMA-262 pattern into steps.
//!
//! Only the structure is read here: groups, alternatives and repeats. What one character or class
//! matches is left to `regress`.

use regress::Regex;

/// The most paths for each character that `regress` may have to try.
const QUICK_WAYS: f64 = 32.0;

pub(crate) struct Program {
    /// They find the pattern anywhere in a text.
    pub(crate) steps: Vec<Step>,
    /// How many numbers the steps save.
    pub(crate) slots: usize,
    /// Each group's number or name, and the first of its two slots. Empty unless there is a back reference.
    pub(crate) groups: Vec<(String, usize)>,
    /// About how many steps there would be if every count were written out.
    pub(crate) size: f64,
    /// Whether a backtracking engine takes linear time on it.
    pub(crate) backtracks_little: bool,
}

/// A length is a number of steps, counted from the next one.
pub(crate) enum Step {
    Character {
        regex: Regex,
        backward: bool,
    },
    Start {
        multiline: bool,
    },
    End {
        multiline: bool,
    },
    Boundary {
        wanted: bool,
    },
    /// Goes on, or else skips this length.
    Either(usize),
    Skip(usize),
    Repeat(Repeat),
    /// Ends a turn of a loop, and goes back to its `Repeat`.
    Again {
        slot: usize,
        length: usize,
    },
    /// Notes where a group starts or ends.
    Save(usize),
    /// A lookahead or a lookbehind.
    Look {
        steps: Vec<Step>,
        wanted: bool,
    },
    /// A back reference.
    Same {
        group: String,
        backward: bool,
        ignore_case: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    /// Holds the count. The next slot holds where the turn started.
    pub(crate) slot: usize,
    pub(crate) first_inner_slot: usize,
    pub(crate) min: usize,
    pub(crate) max: Option<usize>,
    pub(crate) lazy: bool,
    pub(crate) length: usize,
}

pub(crate) fn program(source: &str) -> Option<Program> {
    let mut tokens = Vec::new();
    let mut rest = source;
    while !rest.is_empty() {
        let (token, later) = rest.split_at_checked(token_length(rest)?)?;
        tokens.push(token);
        rest = later;
    }
    let needs_groups = tokens.iter().any(|token| is_back_reference(token));
    tokens.reverse();
    let mut parser = Parser { tokens, needs_groups, slots: 0, group_count: 0, groups: Vec::new() };
    let options = parser.options("", false)?;
    let is_anchored = source.starts_with('^') && options.len() == 1;
    let mut whole = Part::either(options);
    let (size, backtracks_little) = (whole.size, whole.ways <= QUICK_WAYS && whole.loops <= usize::from(is_anchored));
    if !is_anchored {
        whole = parser.repeat(character("[^]", "", false)?, "*?", parser.slots).then(whole);
    }
    Some(Program { steps: whole.steps, slots: parser.slots, groups: parser.groups, size, backtracks_little })
}

/// A piece of a pattern. A backtracking engine tries at most `ways * length.pow(loops)` paths through it.
struct Part {
    steps: Vec<Step>,
    size: f64,
    ways: f64,
    loops: usize,
}

impl Part {
    const EMPTY: Self = Self { steps: Vec::new(), size: 0.0, ways: 1.0, loops: 0 };

    fn single(step: Step) -> Self {
        Self { steps: vec![step], size: 1.0, ways: 1.0, loops: 0 }
    }

    fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        Self { size: self.size + next.size, ways: self.ways * next.ways, loops: self.loops + next.loops, ..self }
    }

    /// Inside a lookbehind, the last part is matched first.
    fn sequence(mut parts: Vec<Self>, backward: bool) -> Self {
        if backward {
            parts.reverse();
        }
        parts.into_iter().fold(Self::EMPTY, Self::then)
    }

    fn either(options: Vec<Self>) -> Self {
        let (ways, loops) = (options.iter().map(|part| part.ways).sum(), options.iter().map(|part| part.loops).max());
        let mut left: usize = options.iter().map(|part| part.steps.len() + 2).sum();
        let mut whole = Self::EMPTY;
        for option in options {
            left -= option.steps.len() + 2;
            whole = match left {
                0 => whole.then(option),
                _ => {
                    let either = Self::single(Step::Either(option.steps.len() + 1));
                    whole.then(either).then(option).then(Self::single(Step::Skip(left - 2)))
                }
            };
        }
        Self { ways, loops: loops.unwrap_or(0), ..whole }
    }
}

struct Parser<'a> {
    /// The next is last.
    tokens: Vec<&'a str>,
    needs_groups: bool,
    slots: usize,
    group_count: usize,
    groups: Vec<(String, usize)>,
}

impl Parser<'_> {
    /// The alternatives up to the end of the group.
    fn options(&mut self, flags: &str, backward: bool) -> Option<Vec<Part>> {
        let mut options = vec![Vec::new()];
        while let Some(token) = self.tokens.pop().filter(|token| *token != ")") {
            if token == "|" {
                options.push(Vec::new());
                continue;
            }
            let first_slot = self.slots;
            let mut part = self.atom(token, flags, backward)?;
            if self.tokens.last().is_some_and(|next| next.starts_with(['*', '+', '?', '{'])) {
                let count = self.tokens.pop()?;
                part = self.repeat(part, count, first_slot);
            }
            options.last_mut()?.push(part);
        }
        Some(options.into_iter().map(|parts| Part::sequence(parts, backward)).collect())
    }

    fn atom(&mut self, token: &str, flags: &str, backward: bool) -> Option<Part> {
        Some(match token {
            "^" => Part::single(Step::Start { multiline: flags.contains('m') }),
            "$" => Part::single(Step::End { multiline: flags.contains('m') }),
            r"\b" | r"\B" => Part::single(Step::Boundary { wanted: token == r"\b" }),
            "(?=" | "(?!" | "(?<=" | "(?<!" => {
                let Part { steps, size, .. } = Part::either(self.options(flags, token.contains('<'))?);
                let look = Part::single(Step::Look { steps, wanted: token.ends_with('=') });
                Part { size: size + 1.0, ways: f64::INFINITY, ..look }
            }
            _ if is_back_reference(token) => {
                let group =
                    token.strip_prefix(r"\k<").map_or(&token[1..], |name| name.trim_end_matches('>')).to_owned();
                let same = Part::single(Step::Same { group, backward, ignore_case: flags.contains('i') });
                Part { ways: f64::INFINITY, ..same }
            }
            _ if token.starts_with("(?") && token.ends_with(':') => {
                let (on, off) = token.split_once('-').unwrap_or((token, ""));
                let is_set = |flag: &char| (flags.contains(*flag) || on.contains(*flag)) && !off.contains(*flag);
                Part::either(self.options(&"ims".chars().filter(is_set).collect::<String>(), backward)?)
            }
            _ if token.starts_with('(') => self.group(token, flags, backward)?,
            _ => character(token, flags, backward)?,
        })
    }

    fn group(&mut self, opening: &str, flags: &str, backward: bool) -> Option<Part> {
        if !self.needs_groups {
            return self.options(flags, backward).map(Part::either);
        }
        let slot = self.slots;
        self.slots += 2;
        self.group_count += 1;
        let name = opening.strip_prefix("(?<").map(|name| name.trim_end_matches('>').to_owned());
        self.groups.extend(name.into_iter().chain([self.group_count.to_string()]).map(|name| (name, slot)));
        let inner = Part::either(self.options(flags, backward)?);
        Some(Part::sequence(vec![Part::single(Step::Save(slot)), inner, Part::single(Step::Save(slot + 1))], backward))
    }

    fn repeat(&mut self, part: Part, count: &str, first_inner_slot: usize) -> Part {
        let number = |digits: &str| digits.parse().unwrap_or(usize::MAX);
        let bounds = count.trim_matches(['{', '}', '?']);
        let (min, max) = match bounds.split_once(',') {
            _ if !count.starts_with('{') => (usize::from(count.starts_with('+')), count.starts_with('?').then_some(1)),
            Some((min, max)) => (number(min), (!max.is_empty()).then(|| number(max))),
            None => (number(bounds), Some(number(bounds))),
        };
        let size = (part.size + 2.0) * max.unwrap_or(min.saturating_add(1)).max(1) as f64;
        let (ways, loops) = match max {
            Some(0 | 1) => (part.ways + 1.0, part.loops),
            _ if part.ways == 1.0 && part.loops == 0 => (1.0, usize::from(max != Some(min))),
            _ => (f64::INFINITY, 0),
        };
        let (slot, length, lazy) = (self.slots, part.steps.len() + 1, count.len() > 1 && count.ends_with('?'));
        self.slots += 2;
        let first = Part::single(Step::Repeat(Repeat { slot, first_inner_slot, min, max, lazy, length }));
        Part { size, ways, loops, ..first.then(part).then(Part::single(Step::Again { slot, length: length + 1 })) }
    }
}

fn character(source: &str, flags: &str, backward: bool) -> Option<Part> {
    let regex = Regex::with_flags(source, format!("{flags}u").as_str()).ok()?;
    Some(Part::single(Step::Character { regex, backward }))
}

fn is_back_reference(token: &str) -> bool {
    matches!(token.as_bytes(), [b'\\', b'1'..=b'9' | b'k', ..])
}

/// The length of the character, class, escape, count or group opening that the text starts with.
fn token_length(text: &str) -> Option<usize> {
    let through = |end: char| text.find(end).map(|at| at + 1);
    let maybe_lazy = |length: usize| length + usize::from(text[length..].starts_with('?'));
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix(r"\u")?, 16).ok();
    match text.as_bytes() {
        [b'(', b'?', b'=' | b'!', ..] | [b'\\', b'c', ..] => Some(3),
        [b'(', b'?', b'<', b'=' | b'!', ..] | [b'\\', b'x', ..] => Some(4),
        [b'(', b'?', b'<', ..] | [b'\\', b'k', ..] => through('>'),
        [b'(', b'?', ..] => through(':'),
        [b'*' | b'+' | b'?', ..] => Some(maybe_lazy(1)),
        [b'{', ..] => through('}').map(maybe_lazy),
        [b'\\', b'p' | b'P' | b'u', b'{', ..] => through('}'),
        [b'\\', b'u', ..] => {
            Some(if matches!((unit(0), unit(6)), (Some(0xD800..0xDC00), Some(0xDC00..0xE000))) { 12 } else { 6 })
        }
        [b'\\', b'1'..=b'9', digits @ ..] => Some(2 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count()),
        [b'\\', ..] => Some(1 + text[1..].chars().next()?.len_utf8()),
        [b'[', ..] => {
            let mut escaped = false;
            let closes = |byte: u8| {
                let was_escaped = escaped;
                escaped = byte == b'\\' && !escaped;
                byte == b']' && !was_escaped
            };
            text.bytes().position(closes).map(|at| at + 1)
        }
        _ => text.chars().next().map(char::len_utf8),
    }
}
