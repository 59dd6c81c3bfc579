//! The string formats that an API server checks. They are Go's, and differ from JSON Schema's of the same names.

use std::net::IpAddr;

use super::url::Url;

/// Whether the text has the format. A format that the server does not know takes anything.
pub(super) fn fits(format: &str, text: &str) -> bool {
    match format.replace('-', "").as_str() {
        "bsonobjectid" => has_shape(text, &"x".repeat(24)),
        "byte" => is_base64(text),
        "cidr" => is_cidr(text),
        "creditcard" => is_credit_card(text),
        "date" => is_date(text),
        "datetime" => is_date_time(text),
        "duration" => matches!(text, "0" | "+0" | "-0") || loose_duration(text).is_some(),
        "email" => is_email(text),
        "hexcolor" => ["xxx", "xxxxxx"].iter().any(|shape| has_shape(text.strip_prefix('#').unwrap_or(text), shape)),
        "hostname" => is_hostname(text),
        "ipv4" => text.contains('.') && padded_ip(text).is_some(),
        "ipv6" => text.contains(':') && text.parse::<IpAddr>().is_ok(),
        "isbn" => is_isbn(text, 10) || is_isbn(text, 13),
        "isbn10" => is_isbn(text, 10),
        "isbn13" => is_isbn(text, 13),
        "mac" => is_mac(text),
        "rgbcolor" => is_rgb_color(text),
        "ssn" => has_shape(&text.replace(' ', "-"), "999-99-9999"),
        "uri" => Url::parse(text).is_some(),
        "uuid" => uuid_digits(text).is_some(),
        "uuid3" => uuid_digits(text).is_some_and(|digits| digits[12] == b'3'),
        "uuid4" => uuid_digits(text).is_some_and(|digits| digits[12] == b'4' && b"89abAB".contains(&digits[16])),
        "uuid5" => uuid_digits(text).is_some_and(|digits| digits[12] == b'5' && b"89abAB".contains(&digits[16])),
        _ => true,
    }
}

/// In a shape, `9` stands for a decimal digit and `x` for a hexadecimal one.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'9' => byte.is_ascii_digit(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => byte == wanted,
    };
    text.len() == shape.len() && text.bytes().zip(shape.bytes()).all(fits)
}

/// A number of nothing but digits, which may have leading zeros.
fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn is_base64(text: &str) -> bool {
    let data = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    let is_digit = |byte: u8| byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
    !text.is_empty() && text.len() & 3 == 0 && data.bytes().all(is_digit)
}

fn is_date(text: &str) -> bool {
    let parts: Vec<u32> = text.split('-').filter_map(number).collect();
    let (true, &[year, month, day]) = (has_shape(text, "9999-99-99"), parts.as_slice()) else { return false };
    let days = match (month, year % 4, year % 100, year % 400) {
        (2, 0, 1.., _) | (2, _, _, 0) => 29,
        (2, ..) => 28,
        (4 | 6 | 9 | 11, ..) => 30,
        _ => 31,
    };
    (1..=12).contains(&month) && (1..=days).contains(&day)
}

fn is_date_time(text: &str) -> bool {
    let Some((date, time)) = text.split_once(['T', 't']) else { return false };
    let Some((clock, rest)) = time.split_at_checked(8) else { return false };
    let fraction = rest.strip_prefix(['.', ',']).filter(|rest| rest.starts_with(|first: char| first.is_ascii_digit()));
    let zone = fraction.map_or(rest, |fraction| fraction.trim_start_matches(|each: char| each.is_ascii_digit()));
    let is_clock =
        has_shape(clock, "99:99:99") && clock.split(':').zip(["23", "59", "59"]).all(|(part, most)| part <= most);
    is_date(date) && is_clock && (matches!(zone, "Z" | "z") || has_shape(zone, "+99:99") || has_shape(zone, "-99:99"))
}

/// The nanoseconds in text such as `3 days` or `1w2d`. Whatever is not a whole number and a unit is skipped.
pub(super) fn loose_duration(text: &str) -> Option<i64> {
    const SECOND: i64 = 1_000_000_000;
    // A unit is one of the short names, or starts with the long one.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "\u{b5}s"], "micro", 1_000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3_600 * SECOND),
        (&["d"], "day", 86_400 * SECOND),
        (&["w", "wk"], "week", 604_800 * SECOND),
    ];
    let (text, mut total) = (text.to_ascii_lowercase(), None);
    let mut rest = text.as_str();
    while let Some(start) = rest.find(|each: char| each.is_ascii_digit()) {
        let (count, after) = rest[start..].split_at(rest[start..].bytes().take_while(u8::is_ascii_digit).count());
        let unit =
            after.trim_ascii_start().split(|each: char| !each.is_ascii_alphabetic() && each != '\u{b5}').next()?;
        if let Some((.., nanos)) = UNITS.iter().find(|(short, long, _)| short.contains(&unit) || unit.starts_with(long))
        {
            total = Some(count.parse::<i64>().ok()?.wrapping_mul(*nanos).wrapping_add(total.unwrap_or(0)));
        }
        rest = after;
    }
    total
}

/// An address, perhaps as `Name <address>`.
fn is_email(text: &str) -> bool {
    let is_atom = |atom: &str| {
        !atom.is_empty() && !atom.contains(|each: char| each <= ' ' || "()<>[]:;@\\,\"\x7f".contains(each))
    };
    let is_dotted = |text: &str| text.split('.').all(is_atom);
    let is_quoted = |text: &str| text.len() > 2 && text.starts_with('"') && text.ends_with('"');
    let text = text.trim_matches([' ', '\t']);
    let address = text.strip_suffix('>').and_then(|text| text.rsplit_once('<')).map_or(text, |(_, address)| address);
    address.rsplit_once('@').is_some_and(|(user, domain)| {
        let literal = domain.strip_prefix('[').and_then(|domain| domain.strip_suffix(']'));
        (is_dotted(user) || is_quoted(user)) && literal.map_or(is_dotted(domain), |ip| ip.parse::<IpAddr>().is_ok())
    })
}

/// As in Go, symbols count as letters, and a name without dots may have a hyphen only as its second character.
fn is_hostname(text: &str) -> bool {
    let is_plain = |each: char| {
        each.is_ascii_alphanumeric() || "$+<=>^`|~".contains(each) || !(each.is_ascii() || each.is_whitespace())
    };
    let is_label = |label: &str| {
        label.starts_with(is_plain)
            && label.ends_with(is_plain)
            && label.chars().all(|each| is_plain(each) || each == '-')
    };
    let fits = match text.rsplit_once('.') {
        Some((labels, top)) => {
            labels.split('.').all(is_label) && top.chars().count() > 1 && top.chars().all(char::is_alphabetic)
        }
        None => !text.is_empty() && text.chars().zip(0..).all(|(each, at)| is_plain(each) || (each, at) == ('-', 1)),
    };
    fits && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

/// An IP address in which the four decimal parts may have leading zeros.
fn padded_ip(text: &str) -> Option<IpAddr> {
    let (groups, last) = text.split_at(text.rfind(':').map_or(0, |colon| colon + 1));
    if !last.contains('.') {
        return text.parse().ok();
    }
    let parts: Option<Vec<String>> = last.split('.').map(|part| Some(number(part)?.to_string())).collect();
    format!("{groups}{}", parts?.join(".")).parse().ok()
}

fn is_cidr(text: &str) -> bool {
    let parts = text.split_once('/').and_then(|(address, length)| padded_ip(address).zip(number(length)));
    parts.is_some_and(|(address, length)| length <= if address.is_ipv4() { 32 } else { 128 })
}

fn is_mac(text: &str) -> bool {
    [(':', "xx"), ('-', "xx"), ('.', "xxxx")].iter().any(|(separator, group)| {
        let digits = text.split(*separator).count() * group.len();
        matches!(digits, 12 | 16 | 40) && text.split(*separator).all(|part| has_shape(part, group))
    })
}

/// The 32 digits of a UUID, whose hyphens are each optional.
fn uuid_digits(text: &str) -> Option<Vec<u8>> {
    let mut rest = text;
    for length in [8, 4, 4, 4] {
        rest = rest.split_at_checked(length).filter(|(group, _)| has_shape(group, &"x".repeat(length)))?.1;
        rest = rest.strip_prefix('-').unwrap_or(rest);
    }
    has_shape(rest, &"x".repeat(12)).then(|| text.replace('-', "").into_bytes())
}

fn is_rgb_color(text: &str) -> bool {
    let is_byte = |part: &str| part.parse::<u8>().is_ok_and(|byte| byte.to_string() == part);
    let inside = text.strip_prefix("rgb(").and_then(|text| text.strip_suffix(')'));
    inside.is_some_and(|inside| inside.split(',').count() == 3 && inside.split(',').map(str::trim_ascii).all(is_byte))
}

fn is_isbn(text: &str, length: usize) -> bool {
    let characters = text.chars().filter(|each| !each.is_ascii_whitespace() && *each != '-').zip(1..);
    let terms = characters.map(|(each, place)| match length {
        10 => each.to_digit(10).or((each == 'X' && place == 10).then_some(10)).map(|digit| digit * place),
        _ => each.to_digit(10).map(|digit| digit * (3 - place % 2 * 2)),
    });
    let terms: Vec<u32> = terms.take(length + 1).collect::<Option<_>>().unwrap_or_default();
    let remainder = terms.iter().sum::<u32>() % if length == 10 { 11 } else { 10 };
    terms.len() == length && remainder == 0
}

/// A number that starts as some issuer's do, has that issuer's length, and passes the Luhn check.
fn is_credit_card(text: &str) -> bool {
    const ISSUERS: [(&[&str], usize); 4] = [
        (&["4"], 13),
        (&["300", "301", "302", "303", "304", "305", "36", "38"], 14),
        (&["34", "37", "2131", "1800"], 15),
        (&["4", "51", "52", "53", "54", "55", "6011", "65", "35"], 16),
    ];
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    let is_issued = |(starts, length): &(&[&str], usize)| {
        digits.len() == *length && starts.iter().any(|start| digits.starts_with(start))
    };
    let terms = digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| (digit - b'0') * weight);
    ISSUERS.iter().any(is_issued) && matches!(terms.map(|term| term / 10 + term % 10).sum::<u8>() % 10, 0)
}
