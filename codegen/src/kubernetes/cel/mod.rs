//! Rewrites a CEL rule into the part of the language that both targets' CEL libraries have.
//!
//! Neither library has comprehensions of two variables, and TypeScript's has no optional syntax. These become
//! standard macros and calls of five functions that the support code defines:
//!
//! | Written | Rewritten |
//! |---|---|
//! | `self.?a.b` | `self.__at('a').__at('b')` |
//! | `self.all(k, v, k != v)` | `self.__entries().all(__e, [__e[0]].map(k, [__e[1]].map(v, k != v)[0])[0])` |
//! | `self.sortBy(x, x.rank)` | `self.map(x, [x.rank, x]).__sortByFirst()` |
//! | `a.optMap(x, x + 1)` | `a.__toList().map(x, x + 1).first()` |
//! | `self.transformMapEntry(k, v, {v: k})` | `self.__entries().map(__e, ...).__merge()` |

#[cfg(test)]
mod tests;
mod tokens;

use self::tokens::Token::{self, Group, Sign, Text, Word};
use crate::source::pointer;

/// The functions and standard macros that the support code evaluates, by the last part of their names.
const FUNCTIONS: &str = "\
    all bool bytes contains double duration dyn endsWith exists existsOne exists_one filter has int map matches size \
    startsWith string timestamp type uint getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear getHours \
    getMilliseconds getMinutes getMonth getSeconds \
    hasValue none of ofNonZeroValue or orValue unwrap unwrapOpt value \
    charAt find findAll format indexOf join lastIndexOf lowerAscii quote replace split substring trim upperAscii \
    distinct equivalent first flatten intersects isSorted last max min range reverse slice sort sum \
    cidr containsCIDR containsIP family ip isCIDR isCanonical isGlobalUnicast isIP isLinkLocalMulticast \
    isLinkLocalUnicast isLoopback isUnspecified masked prefixLength \
    getEscapedPath getHost getHostname getPort getQuery getScheme isURL url \
    add asApproximateFloat asInteger compareTo isGreaterThan isInteger isLessThan isQuantity quantity sign sub \
    isSemver major minor patch semver \
    byte date datetime dns1035Label dns1035LabelPrefix dns1123Label dns1123LabelPrefix dns1123Subdomain \
    dns1123SubdomainPrefix labelValue named qualifiedName uri uuid validate";

/// The methods that give an optional value.
const GIVE_OPTIONAL: [&str; 8] = ["first", "last", "none", "of", "ofNonZeroValue", "optFlatMap", "optMap", "or"];

/// A rewritten expression.
pub struct Program {
    pub text: String,
    pub reads_old_self: bool,
}

/// The error says why the expression cannot be evaluated.
pub fn rewrite(expression: &str) -> Result<Program, String> {
    let tokens = tokens::read(expression).ok_or("it is not one expression with matching brackets and quotes")?;
    let mut rewriter = Rewriter::default();
    let text = rewriter.expression(&tokens).text;
    match rewriter.unknown_function {
        Some(name) => Err(format!("it calls `{name}`, which is not in the library of Kubernetes 1.34")),
        None => Ok(Program { text, reads_old_self: rewriter.reads_old_self }),
    }
}

/// A rule's `fieldPath`, such as `.ports['a.b']`, as a JSON Pointer.
pub fn field_pointer(mut path: &str) -> Option<String> {
    let mut joined = String::new();
    while !path.is_empty() {
        let (name, rest) = match path.strip_prefix('.') {
            Some(rest) => rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())),
            None => path.strip_prefix("['")?.split_once("']")?,
        };
        (joined, path) = (pointer::join(&joined, name), rest);
    }
    Some(joined)
}

#[derive(Default)]
struct Rewriter {
    reads_old_self: bool,
    unknown_function: Option<String>,
}

/// The rewritten text so far.
#[derive(Default)]
struct Rewritten {
    text: String,
    /// It ends in a value, so a `[` after it is an index.
    ends_in_value: bool,
    /// That value is optional, and so is whatever is selected from it.
    is_optional: bool,
}

impl Rewritten {
    fn push_value(&mut self, text: &str, is_optional: bool) {
        self.text.push_str(text);
        (self.ends_in_value, self.is_optional) = (true, is_optional);
    }

    fn push_operator(&mut self, text: &str) {
        self.text.push_str(text);
        (self.ends_in_value, self.is_optional) = (false, false);
    }
}

impl Rewriter {
    fn expression(&mut self, mut tokens: &[Token<'_>]) -> Rewritten {
        let mut output = Rewritten::default();
        while !tokens.is_empty() {
            tokens = &tokens[self.step(tokens, &mut output)..];
        }
        output
    }

    fn each(&mut self, parts: &[Vec<Token<'_>>]) -> Vec<String> {
        parts.iter().map(|part| self.expression(part).text).collect()
    }

    /// Rewrites the first few tokens, and says how many they were.
    fn step(&mut self, tokens: &[Token<'_>], output: &mut Rewritten) -> usize {
        let (length, text, is_optional) = match tokens {
            [Sign('.'), Word(name), Group('(', arguments), ..] => {
                (3, self.method(name, arguments), GIVE_OPTIONAL.contains(name))
            }
            [Sign('.'), Sign('?'), Word(name), ..] => (3, format!(".__at('{name}')"), true),
            [Sign('.'), Word(name), ..] if output.is_optional => (2, format!(".__at('{name}')"), true),
            [Sign('.'), Word(name), ..] => (2, format!(".{name}"), false),
            [Word("in"), ..] => {
                output.push_operator(" in ");
                return 1;
            }
            [Word(name), Group('(', arguments), ..] => (2, self.function(name, arguments), false),
            // A rule that reads `oldSelf` is checked only if that is optional.
            [Word("oldSelf"), ..] => {
                self.reads_old_self = true;
                (1, "oldSelf".to_owned(), true)
            }
            [Word(text) | Text(text), ..] => (1, (*text).to_owned(), false),
            [Group('[', parts), ..] if output.ends_in_value && parts.len() == 1 => {
                let (is_marked, index) = unmarked(&parts[0]);
                let (index, is_optional) = (self.expression(index).text, is_marked || output.is_optional);
                (1, if is_optional { format!(".__at({index})") } else { format!("[{index}]") }, is_optional)
            }
            [Group('(', parts), ..] if parts.len() == 1 => {
                let inner = self.expression(&parts[0]);
                (1, format!("({})", inner.text), inner.is_optional)
            }
            [Group(opening, parts), ..] => (1, self.literal(*opening, parts), false),
            [Sign(sign), ..] => {
                output.push_operator(&sign.to_string());
                return 1;
            }
            [] => return 0,
        };
        output.push_value(&text, is_optional);
        length
    }

    fn function(&mut self, name: &str, arguments: &[Vec<Token<'_>>]) -> String {
        if let ("has", [argument]) = (name, arguments) {
            let Rewritten { text, is_optional, .. } = self.expression(argument);
            return if is_optional { format!("{text}.hasValue()") } else { format!("has({text})") };
        }
        let arguments = self.each(arguments);
        self.call(name, &arguments)
    }

    fn call(&mut self, name: &str, arguments: &[String]) -> String {
        if !FUNCTIONS.split(' ').any(|known| known == name) {
            self.unknown_function.get_or_insert_with(|| name.to_owned());
        }
        format!("{name}({})", arguments.join(", "))
    }

    fn method(&mut self, name: &str, arguments: &[Vec<Token<'_>>]) -> String {
        let arguments = self.each(arguments);
        match (name, arguments.as_slice()) {
            ("optMap", [variable, value]) => format!(".__toList().map({variable}, {value}).first()"),
            ("optFlatMap", [variable, value]) => format!(".__toList().map({variable}, {value}).unwrapOpt().first()"),
            ("sortBy", [variable, key]) => format!(".map({variable}, [{key}, {variable}]).__sortByFirst()"),
            (_, [key, value, filter @ .., last])
                if let Some(text) = comprehension(name, [key, value], filter, last) =>
            {
                text
            }
            _ => format!(".{}", self.call(name, &arguments)),
        }
    }

    /// A list or a map, in which an item that is marked with `?` is left out if it has no value.
    fn literal(&mut self, opening: char, parts: &[Vec<Token<'_>>]) -> String {
        if !parts.iter().any(|part| unmarked(part).0) {
            return format!("{opening}{}{}", self.each(parts).join(", "), tokens::closing_of(opening));
        }
        let optional = |part: &Vec<Token<'_>>| {
            let (is_marked, part) = unmarked(part);
            let colon = part.iter().position(|token| matches!(token, Sign(':'))).filter(|_| opening == '{');
            let key = colon.map(|colon| self.expression(&part[..colon]).text);
            let value = self.expression(&part[colon.map_or(0, |colon| colon + 1)..]).text;
            let value = if is_marked { format!("({value})") } else { format!("optional.of({value})") };
            key.map_or(value.clone(), |key| format!("{value}.__toList().map(__v, {{{key}: __v}}).first()"))
        };
        let items: Vec<String> = parts.iter().map(optional).collect();
        format!("[{}].unwrapOpt(){}", items.join(", "), if opening == '{' { ".__merge()" } else { "" })
    }
}

/// Whether the tokens start with `?`, and those after it.
fn unmarked<'t, 'a>(tokens: &'t [Token<'a>]) -> (bool, &'t [Token<'a>]) {
    if let [Sign('?'), rest @ ..] = tokens { (true, rest) } else { (false, tokens) }
}

/// A comprehension over each key and value, or each index and item, if the method is one.
fn comprehension(name: &str, [key, value]: [&String; 2], filter: &[String], last: &str) -> Option<String> {
    let bound = |body: &str| format!("[__e[0]].map({key}, [__e[1]].map({value}, {body})[0])[0]");
    let filter: String = filter.iter().map(|test| format!("{}, ", bound(test))).collect();
    let last = bound(last);
    Some(match name {
        "all" | "exists" | "existsOne" | "exists_one" => format!(".__entries().{name}(__e, {last})"),
        "transformList" => format!(".__entries().map(__e, {filter}{last})"),
        "transformMap" => format!(".__entries().map(__e, {filter}{{__e[0]: {last}}}).__merge()"),
        "transformMapEntry" => format!(".__entries().map(__e, {filter}{last}).__merge()"),
        _ => return None,
    })
}
