//! The parser's place in a text, and the steps that every kind of statement shares.

use std::mem::{replace, take};

use super::{
    comments::{self, Between},
    escapes,
    lexer::{self, Fault, Token, TokenKind},
};
use crate::{
    read::protobuf::tree::{Comments, Edition, Name},
    source::MAX_DEPTH,
};

/// These bound the memory that one file can take.
const MAX_TOKENS: usize = 8_000_000;
const MAX_ERRORS: usize = 100;

/// Why a text does not parse.
#[derive(Debug)]
pub struct SyntaxError {
    pub at: usize,
    pub message: String,
    pub help: String,
}

pub type Parsed<T> = Result<T, SyntaxError>;

pub fn refuse<T>(at: usize, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(SyntaxError { at, message: message.into(), help: help.into() })
}

pub struct Tokens<'a> {
    text: &'a str,
    /// The first token that has not been taken.
    pub next: Token<'a>,
    pub edition: Edition,
    /// The comments before the current statement.
    pub comments: Between,
    /// An option has been parsed.
    pub has_options: bool,
    /// How many `{` are open.
    braces: usize,
    taken: usize,
    pub errors: Vec<SyntaxError>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let next = lexer::token(text, 0);
        let comments = comments::before(&next);
        Self {
            text,
            next,
            edition: Edition::Proto2,
            comments,
            has_options: false,
            braces: 0,
            taken: 0,
            errors: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Token<'a> {
        match self.next.text {
            "{" => self.braces += 1,
            "}" => self.braces = self.braces.saturating_sub(1),
            _ => {}
        }
        let following = self.second();
        let taken = replace(&mut self.next, following);
        self.count(1);
        taken
    }

    /// Counts tokens, or copies of them, and gives up on a text that has too many.
    pub fn count(&mut self, tokens: usize) {
        self.taken = self.taken.saturating_add(tokens);
        if self.taken > MAX_TOKENS && self.next.kind != TokenKind::End {
            self.next.kind = TokenKind::Invalid(Fault::TooMany);
            self.report(self.expected("the end of the file"));
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.next = lexer::token(self.text, self.text.len());
    }

    /// The token after the next.
    pub fn second(&self) -> Token<'a> {
        lexer::token(self.text, self.next.at + self.next.text.len())
    }

    /// Drops the next token, and the rest of its line.
    pub fn skip_line(&mut self) {
        let end = self.text[self.next.at..].find('\n').map_or(self.text.len(), |length| self.next.at + length);
        self.next = lexer::token(self.text, end);
    }

    /// Takes the next token if it is this one.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.next.text == text;
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    /// The error for a next token that is not what the grammar needs.
    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let Token { kind, text, at, .. } = self.next;
        let found = match kind {
            TokenKind::Invalid(fault) => return refuse(at, fault.explain().0, fault.explain().1),
            TokenKind::End => {
                let message = format!("expected {what}, but reached the end of the file");
                return refuse(at, message, "the file may be cut off; restore the rest of it");
            }
            TokenKind::String => "a string".to_owned(),
            _ => format!("`{text}`"),
        };
        refuse(at, format!("expected {what}, but found {found}"), format!("write {what} here"))
    }

    pub fn word(&mut self, what: &str) -> Parsed<Name> {
        if self.next.kind != TokenKind::Word {
            return self.expected(what);
        }
        let token = self.take();
        Ok(Name { text: token.text.to_owned(), at: token.at })
    }

    /// Words with dots between them.
    pub fn dotted(&mut self, what: &str) -> Parsed<Name> {
        let mut name = self.word(what)?;
        while self.eat(".") {
            name.text.extend([".", &self.word("a name")?.text]);
        }
        Ok(name)
    }

    /// A dotted name that may start with a dot.
    pub fn reference(&mut self, what: &str) -> Parsed<Name> {
        let at = self.next.at;
        if self.eat(".") { Ok(Name { text: format!(".{}", self.dotted(what)?.text), at }) } else { self.dotted(what) }
    }

    /// One or more strings, joined.
    pub fn bytes(&mut self, what: &str) -> Parsed<Vec<u8>> {
        if self.next.kind != TokenKind::String {
            return self.expected(what);
        }
        let mut bytes = Vec::new();
        while self.next.kind == TokenKind::String {
            let Token { text, at, .. } = self.take();
            let help = r"write a backslash as `\\`; other escapes are like `\n`, `\x7f`, `\177` and `\u00e9`";
            let unescaped = escapes::unescape(&text[1..text.len() - 1]);
            bytes.extend(unescaped.or_else(|offset| refuse(at + 1 + offset, "this is not a valid escape", help))?);
        }
        Ok(bytes)
    }

    /// As [`Self::bytes`], where they must be text.
    pub fn string(&mut self, what: &str) -> Parsed<Name> {
        let at = self.next.at;
        match String::from_utf8(self.bytes(what)?) {
            Ok(text) => Ok(Name { text, at }),
            Err(_) => refuse(at, "this string's escapes do not spell UTF-8 text", "write the characters themselves"),
        }
    }

    /// Refuses to open another level inside `depth` others, if that is too many.
    pub fn check_depth(&self, depth: usize) -> Parsed<()> {
        if depth < MAX_DEPTH {
            return Ok(());
        }
        let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
        refuse(self.next.at, message, "move the inner parts further out")
    }

    /// Items with commas between them.
    pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        item(self)?;
        while self.eat(",") {
            item(self)?;
        }
        Ok(())
    }

    /// Takes the `;`, `{` or `}` that ends a statement or its first line, and gives the statement's comments.
    pub fn end(&mut self, text: &str) -> Parsed<Comments> {
        self.expect(text)?;
        let earlier = replace(&mut self.comments, comments::before(&self.next));
        Ok(Comments { leading: earlier.leading, trailing: take(&mut self.comments.trailing) })
    }

    /// Statements in braces. Gives the comments of the declaration that they belong to.
    pub fn block(&mut self, mut statement: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<Comments> {
        let comments = self.end("{")?;
        while self.next.text != "}" && self.next.kind != TokenKind::End {
            self.attempt(&mut statement);
        }
        self.end("}")?;
        Ok(comments)
    }

    /// Parses one statement. If that fails, notes the error and skips the rest of the statement.
    pub fn attempt(&mut self, statement: impl FnOnce(&mut Self) -> Parsed<()>) {
        let braces = self.braces;
        let Err(error) = statement(self) else { return };
        // Once an error has used up the text, the blocks around it have nothing to add.
        if self.next.kind != TokenKind::End || self.errors.is_empty() {
            self.errors.push(error);
        }
        if self.errors.len() >= MAX_ERRORS {
            self.give_up();
        }
        while self.next.kind != TokenKind::End && !(braces > 0 && self.braces == braces && self.next.text == "}") {
            let skipped = self.take().text;
            if self.braces == braces && (skipped == ";" || skipped == "}" && self.next.kind == TokenKind::Word) {
                break;
            }
        }
    }

    /// Notes an error in a statement that has been taken whole.
    pub fn report(&mut self, result: Parsed<()>) {
        self.errors.extend(result.err());
    }
}
