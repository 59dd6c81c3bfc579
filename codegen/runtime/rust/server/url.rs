//! URLs as Go's `net/url` reads them, which is not as browsers do.

/// An absolute URL, or an absolute path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Url {
    pub(super) scheme: String,
    /// With its port, and with the brackets of an IPv6 address.
    pub(super) host: String,
    /// As it was written.
    pub(super) path: String,
    pub(super) query: String,
}

impl Url {
    /// Reads the target of a request, in which `#` has no meaning.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if text.starts_with(':') || text.contains(|each: char| each.is_ascii_control()) {
            return None;
        }
        let is_scheme = |scheme: &str| {
            scheme.starts_with(|first: char| first.is_ascii_alphabetic())
                && has_only(scheme, "+-.")
                && scheme.is_ascii()
        };
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = match rest.strip_prefix("//") {
            Some(rest) if !scheme.is_empty() => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            _ if rest.starts_with('/') || text == "*" => ("", rest),
            // What follows the scheme in `mailto:someone` is no path.
            _ if !scheme.is_empty() => ("", ""),
            _ => return None,
        };
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let is_user = user.is_ascii() && has_only(user, "-._:~!$&'()*+,;=%@") && unescape(user).is_some();
        (is_user && is_host(host) && unescape(path).is_some()).then(|| Self {
            scheme: scheme.to_ascii_lowercase(),
            host: host.to_owned(),
            path: path.to_owned(),
            query: query.to_owned(),
        })
    }
}

/// Whether all the ASCII in the text is letters, digits and these signs.
pub(super) fn has_only(text: &str, signs: &str) -> bool {
    text.chars().all(|each| each.is_ascii_alphanumeric() || signs.contains(each) || !each.is_ascii())
}

fn is_host(host: &str) -> bool {
    let port = match host.strip_prefix('[') {
        Some(rest) => rest.rsplit_once(']').map(|(_, port)| port),
        None => Some(host.rfind(':').map_or("", |colon| &host[colon..])),
    };
    let is_port = |port: &str| {
        port.is_empty() || port.strip_prefix(':').is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    // Only `%` itself and what is not ASCII may be escaped here.
    let escapes_ascii = |escape: &str| !escape.starts_with("25") && escape < "8";
    port.is_some_and(is_port)
        && has_only(host, "-._~!$&'()*+,;=:[]<>\"%")
        && unescape(host).is_some()
        && !host.split('%').skip(1).any(escapes_ascii)
}

/// The bytes that text with `%` escapes stands for, unless one of them is malformed.
pub(super) fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2).filter(|_| !piece.starts_with('+'))?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(bytes)
}
