//! The escapes in a string literal.

use winnow::{
    Parser,
    combinator::{alt, preceded},
    stream::AsChar,
    token::{any, one_of, take_while},
};

use super::lexer::Scanned;

/// The bytes that the inside of a string stands for, or else the offset of a bad escape.
pub fn unescape(text: &str) -> Result<Vec<u8>, usize> {
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((plain, after)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        rest = after;
        if let Ok(byte) = byte(&mut rest) {
            bytes.push(byte);
            continue;
        }
        rest = after;
        let code = code_point(&mut rest).map_err(|_| text.len() - after.len() - 1)?;
        match char::from_u32(code) {
            Some(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            // As in protoc, half a surrogate pair is encoded like a character, and a code past Unicode stays an escape.
            None if code < 0x10000 => {
                bytes.extend([0xe0 | code >> 12, 0x80 | code >> 6 & 0x3f, 0x80 | code & 0x3f].map(|it| it as u8))
            }
            None => bytes.extend(format!("\\U{code:08x}").as_bytes()),
        }
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes)
}

fn byte(input: &mut &str) -> Scanned<u8> {
    // Three octal digits can exceed a byte. As in C, the lowest eight bits count.
    let octal = take_while(1..=3, '0'..='7').verify_map(|digits| Some(u16::from_str_radix(digits, 8).ok()? as u8));
    let hexadecimal = take_while(1..=2, AsChar::is_hex_digit).verify_map(|digits| u8::from_str_radix(digits, 16).ok());
    let named = any.verify_map(|letter| "abfnrtv\\?'\"".find(letter)).map(|at| b"\x07\x08\x0c\n\r\t\x0b\\?'\""[at]);
    alt((octal, preceded(one_of(['x', 'X']), hexadecimal), named)).parse_next(input)
}

fn code_point(input: &mut &str) -> Scanned<u32> {
    let digits = |count: usize| {
        take_while(count, AsChar::is_hex_digit).verify_map(|digits: &str| u32::from_str_radix(digits, 16).ok())
    };
    let single = || alt((preceded('u', digits(4)), preceded('U', digits(8)).verify(|code| *code < 0x20_0000)));
    let pair = (single().verify(|high| (0xd800..0xdc00).contains(high)), preceded("\\u", digits(4)))
        .verify_map(|(high, low)| char::decode_utf16([high as u16, low as u16]).next()?.ok());
    alt((pair.map(u32::from), single())).parse_next(input)
}
