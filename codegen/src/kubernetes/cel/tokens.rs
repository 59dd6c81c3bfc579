//! A CEL expression as tokens, with brackets matched.

/// A token, or brackets with all that is inside them.
#[derive(Debug)]
pub enum Token<'a> {
    /// An identifier, a keyword, or the digits on one side of a decimal point.
    Word(&'a str),
    /// A string, with its prefix and quotes.
    Text(&'a str),
    /// One character of an operator.
    Sign(char),
    /// The opening bracket, and the parts between the commas.
    Group(char, Vec<Vec<Token<'a>>>),
}

/// As deep as Go's parser goes.
const MAX_DEPTH: usize = 250;

/// The tokens of an expression, without its spaces and comments. `None` if a bracket or a quote has no partner.
pub fn read(mut text: &str) -> Option<Vec<Token<'_>>> {
    let [only] = parts(&mut text, None, 0)?.try_into().ok()?;
    Some(only)
}

fn parts<'a>(text: &mut &'a str, closing: Option<char>, depth: usize) -> Option<Vec<Vec<Token<'a>>>> {
    let (mut parts, mut tokens) = (Vec::new(), Vec::new());
    loop {
        *text = text.trim_start();
        let first = text.chars().next();
        let length = if text.starts_with("//") { text.find('\n').unwrap_or(text.len()) } else { token_length(text)? };
        let (taken, rest) = text.split_at(length);
        *text = rest;
        match first {
            _ if first == closing => {
                parts.extend((!tokens.is_empty()).then_some(tokens));
                return Some(parts);
            }
            None | Some(')' | ']' | '}') => return None,
            Some(',') => parts.push(std::mem::take(&mut tokens)),
            Some(opening @ ('(' | '[' | '{')) => {
                let inside =
                    self::parts(text, Some(closing_of(opening)), Some(depth + 1).filter(|next| *next <= MAX_DEPTH)?);
                tokens.push(Token::Group(opening, inside?));
            }
            _ if taken.starts_with("//") => {}
            _ if taken.ends_with(['"', '\'']) => tokens.push(Token::Text(taken)),
            Some(letter) if is_in_word(letter) => tokens.push(Token::Word(taken)),
            Some(sign) => tokens.push(Token::Sign(sign)),
        }
    }
}

pub fn closing_of(opening: char) -> char {
    match opening {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn token_length(text: &str) -> Option<usize> {
    let (word, rest) = text.split_at(text.find(|each| !is_in_word(each)).unwrap_or(text.len()));
    let is_prefix = word.chars().all(|letter| "bBrR".contains(letter));
    let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| is_prefix && rest.starts_with(quote))
    else {
        return Some(if word.is_empty() { text.chars().next().map_or(0, char::len_utf8) } else { word.len() });
    };
    let mut rest = rest[quote.len()..].chars();
    while !rest.as_str().starts_with(quote) {
        if rest.next()? == '\\' && !word.contains(['r', 'R']) {
            rest.next();
        }
    }
    Some(text.len() - rest.as_str().len() + quote.len())
}
