//! Go's regular expressions, respelled for another engine. The generator uses this file too, for `pattern`.

/// An engine's syntax.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// The `regex` crate's.
    Rust,
    /// ECMA-262 with the `u` flag. It has no `(?i)`, so this is right only for a pattern that sets no flags.
    #[allow(dead_code, reason = "only the generator asks for it")]
    JavaScript,
}

/// A pattern that matches what Go's does. One that Go would refuse may come out as anything.
pub(crate) fn respell(pattern: &str, syntax: Syntax) -> String {
    let mut respeller = Respeller { rest: pattern, syntax, in_class: false, output: String::new() };
    while !respeller.rest.is_empty() {
        respeller.term();
    }
    respeller.output
}

struct Respeller<'a> {
    rest: &'a str,
    syntax: Syntax,
    in_class: bool,
    output: String,
}

impl<'a> Respeller<'a> {
    fn take(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    fn take_char(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|first| self.rest = &self.rest[first.len_utf8()..])
    }

    /// Takes the text up to `end`, and `end` itself.
    fn take_until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn term(&mut self) {
        // Go's spelling, then Rust's and JavaScript's.
        const DIFFERENT: [(&str, &str, &str); 5] = [
            (".", ".", r"[^\n]"),
            (r"\A", r"\A", "^"),
            (r"\z", r"\z", "$"),
            (r"\b", r"(?-u:\b)", r"\b"),
            (r"\B", r"(?-u:\B)", r"\B"),
        ];
        if let Some((_, rust, javascript)) = DIFFERENT.iter().find(|(go, ..)| self.take(go)) {
            self.output.push_str(if self.syntax == Syntax::Rust { rust } else { javascript });
        } else if self.take(r"\Q") {
            self.take_until(r"\E").chars().for_each(|each| self.output.push_str(&escaped(each)));
        } else if self.take("(?P<")
            || (!self.rest.starts_with("(?<=") && !self.rest.starts_with("(?<!") && self.take("(?<"))
        {
            self.take_until(">");
            self.output.push('(');
        } else if self.take("[") {
            self.in_class = true;
            self.class();
            self.in_class = false;
        } else if let Some(set) = self.set() {
            self.output.push_str(&if set.starts_with(r"\x") || !set.starts_with('\\') {
                format!("[{set}]")
            } else {
                set
            });
        } else if is_repetition(self.rest) {
            let bounds = self.take_until("}");
            self.output.extend([bounds, "}"]);
        } else {
            let character = self.character(|each| "{}]".contains(each));
            self.output.push_str(&character);
        }
    }

    /// What follows `[`, up to and with its `]`.
    fn class(&mut self) {
        let opening = if self.take("^") { "[^" } else { "[" };
        self.output.push_str(opening);
        let (mut is_first, mut follows_set) = (true, false);
        while !self.rest.is_empty() && (is_first || !self.rest.starts_with(']')) {
            let set = self.posix_class().or_else(|| self.set());
            let is_set = set.is_some();
            let item = set.unwrap_or_else(|| self.range(follows_set));
            self.output.push_str(&item);
            (is_first, follows_set) = (false, is_set);
        }
        if self.take("]") {
            self.output.push(']');
        }
    }

    /// One character of a class, or two with a hyphen between them.
    fn range(&mut self, follows_set: bool) -> String {
        // Rust gives a meaning to `[`, `&&`, `--` and `~~` here, and JavaScript refuses a hyphen next to a set.
        let is_risky = follows_set
            || self.syntax == Syntax::Rust
            || ["--", "&&", "~~"].iter().any(|two| self.rest.starts_with(two));
        let needs_escape = |each: char| "[]".contains(each) || (is_risky && "-&~".contains(each));
        let low = self.character(needs_escape);
        if self.rest.starts_with("-]") || !self.take("-") {
            return low;
        }
        format!("{low}-{}", self.character(|each| "[]-".contains(each)))
    }

    /// One character, which may be written as an escape.
    fn character(&mut self, needs_escape: impl Fn(char) -> bool) -> String {
        let first = self.take_char().unwrap_or('\\');
        if first != '\\' {
            return if needs_escape(first) { escaped(first) } else { first.to_string() };
        }
        let octal = self.rest.bytes().take(3).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
        let (digits, radix) = if octal > 1 || self.rest.starts_with('0') {
            (self.take_bytes(octal), 8)
        } else if self.take("x{") {
            (self.take_until("}"), 16)
        } else if self.take("x") {
            (self.take_bytes(2), 16)
        } else {
            return match self.take_char() {
                Some('-') => if self.in_class { r"\-" } else { "-" }.to_owned(),
                Some('a') => escaped('\x07'),
                Some(letter) if letter.is_ascii_alphanumeric() || letter == '/' => format!("\\{letter}"),
                sign => sign.map_or("\\".to_owned(), escaped),
            };
        };
        u32::from_str_radix(digits, radix).ok().and_then(char::from_u32).map_or(r"\x".to_owned(), escaped)
    }

    fn take_bytes(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(count).unwrap_or(("", self.rest));
        self.rest = rest;
        taken
    }

    /// An escape that stands for many characters, as it is written inside a class.
    fn set(&mut self) -> Option<String> {
        let letter = self.rest.strip_prefix('\\')?.chars().next().filter(|letter| "dDpPsSwW".contains(*letter))?;
        self.take_bytes(2);
        let is_negated = letter.is_ascii_uppercase();
        Some(match (letter.to_ascii_lowercase(), self.syntax) {
            ('p', _) => {
                let name = if self.take("{") { self.take_until("}") } else { self.take_bytes(1) };
                let letter = if is_negated == name.starts_with('^') { 'p' } else { 'P' };
                let name = name.trim_start_matches('^');
                format!(
                    "\\{letter}{{{}{name}}}",
                    if name.len() <= 2 && name != "Yi" || name == "Any" { "" } else { "Script=" }
                )
            }
            ('s', _) => ascii_ranges(u8::is_ascii_whitespace, is_negated),
            (_, Syntax::JavaScript) => format!("\\{letter}"),
            ('d', _) => ascii_ranges(u8::is_ascii_digit, is_negated),
            _ => ascii_ranges(is_word, is_negated),
        })
    }

    /// A set such as `[:alpha:]` or `[:^space:]`.
    fn posix_class(&mut self) -> Option<String> {
        let (name, rest) = self.rest.strip_prefix("[:")?.split_once(":]")?;
        let holds: fn(&u8) -> bool = match name.strip_prefix('^').unwrap_or(name) {
            "alnum" => u8::is_ascii_alphanumeric,
            "alpha" => u8::is_ascii_alphabetic,
            "ascii" => u8::is_ascii,
            "blank" => |byte| b" \t".contains(byte),
            "cntrl" => u8::is_ascii_control,
            "digit" => u8::is_ascii_digit,
            "graph" => u8::is_ascii_graphic,
            "lower" => u8::is_ascii_lowercase,
            "print" => |byte| byte.is_ascii_graphic() || *byte == b' ',
            "punct" => u8::is_ascii_punctuation,
            "space" => |byte| byte.is_ascii_whitespace() || *byte == 0x0b,
            "upper" => u8::is_ascii_uppercase,
            "word" => is_word,
            "xdigit" => u8::is_ascii_hexdigit,
            _ => return None,
        };
        self.rest = rest;
        Some(ascii_ranges(holds, name.starts_with('^')))
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// Whether the text starts with `{2}`, `{2,}` or `{2,5}`. To Go, any other brace is itself.
fn is_repetition(text: &str) -> bool {
    let bounds = text.strip_prefix('{').and_then(|rest| rest.split_once('}')).map_or("", |(bounds, _)| bounds);
    let (least, most) = bounds.split_once(',').unwrap_or((bounds, ""));
    !least.is_empty() && least.bytes().chain(most.bytes()).all(|byte| byte.is_ascii_digit())
}

/// A character, written so that it is itself in both engines, inside a class or outside.
pub(crate) fn escaped(character: char) -> String {
    match character {
        _ if r"^$\.*+?()[]{}|".contains(character) => format!("\\{character}"),
        _ if character.is_ascii_control() || "-&~".contains(character) => format!("\\x{:02x}", u32::from(character)),
        _ if character.is_ascii() || character.is_alphanumeric() => character.to_string(),
        _ => format!("\\u{{{:x}}}", u32::from(character)),
    }
}

/// The inside of a class for a set of ASCII characters, or for all other characters.
fn ascii_ranges(holds: fn(&u8) -> bool, is_negated: bool) -> String {
    let members: Vec<u8> = (0..=0x7f).filter(|byte| holds(byte) != is_negated).collect();
    let range = |run: &[u8]| match run {
        [low, .., high] => format!("{}-{}", escaped(char::from(*low)), escaped(char::from(*high))),
        _ => escaped(char::from(run[0])),
    };
    let beyond_ascii = if is_negated { r"\x80-\u{10ffff}" } else { "" };
    members.chunk_by(|byte, next| byte + 1 == *next).map(range).collect::<String>() + beyond_ascii
}
