//! Functions on IP addresses, CIDR ranges and URLs.

use std::{collections::HashMap, net::IpAddr};

use ::cel::Value;

use super::{
    super::url::{Url, has_only, unescape},
    library::{NO_OVERLOAD, Object, Outcome, list},
};

pub(super) const NAMES: &[&str] = &[
    "cidr",
    "containsCIDR",
    "containsIP",
    "family",
    "getEscapedPath",
    "getHost",
    "getHostname",
    "getPort",
    "getQuery",
    "getScheme",
    "ip",
    "ip.isCanonical",
    "isCIDR",
    "isGlobalUnicast",
    "isIP",
    "isLinkLocalMulticast",
    "isLinkLocalUnicast",
    "isLoopback",
    "isURL",
    "isUnspecified",
    "masked",
    "prefixLength",
    "url",
];

pub(super) fn call(name: &str, arguments: &[Value]) -> Outcome {
    let value = match (arguments.first().and_then(Object::of), arguments) {
        (Some(Object::Ip(address)), [_]) => of_ip(name, *address),
        (Some(Object::Url(url)), [_]) => of_url(name, url),
        (Some(Object::Cidr(address, length)), [_, rest @ ..]) => return of_cidr(name, *address, *length, rest),
        (_, [Value::String(text)]) => return of_text(name, text),
        _ => None,
    };
    value.ok_or_else(|| NO_OVERLOAD.into())
}

fn of_text(name: &str, text: &str) -> Outcome {
    Ok(match name {
        "ip" => Object::Ip(ip(text)?).into_value(),
        "isIP" => ip(text).is_ok().into(),
        "ip.isCanonical" => (ip(text)?.to_string() == text).into(),
        "cidr" => cidr(text).map(|(address, length)| Object::Cidr(address, length))?.into_value(),
        "isCIDR" => cidr(text).is_ok().into(),
        "url" => {
            let url = Url::parse(text).and_then(|_| Url::parse(text.split('#').next()?));
            Object::Url(url.ok_or_else(|| format!("{text:?} is not a URL"))?).into_value()
        }
        "isURL" => Url::parse(text).is_some().into(),
        _ => return Err(NO_OVERLOAD.into()),
    })
}

/// Kubernetes refuses an IPv4 address that is written as IPv6.
fn ip(text: &str) -> Result<IpAddr, String> {
    let address = text.parse::<IpAddr>().ok().filter(|address| address.to_canonical() == *address);
    address.ok_or_else(|| format!("{text:?} is not an IP address"))
}

fn cidr(text: &str) -> Result<(IpAddr, u32), String> {
    let range = text.split_once('/').and_then(|(address, digits)| {
        let (address, length) = (ip(address).ok()?, digits.parse::<u32>().ok()?);
        (length.to_string() == digits && length <= if address.is_ipv4() { 32 } else { 128 })
            .then_some((address, length))
    });
    range.ok_or_else(|| format!("{text:?} is not a CIDR range"))
}

fn of_ip(name: &str, address: IpAddr) -> Option<Value> {
    let (is_link_unicast, is_link_multicast, is_broadcast) = match address {
        IpAddr::V4(v4) => (v4.is_link_local(), v4.octets().starts_with(&[224, 0, 0]), v4.is_broadcast()),
        IpAddr::V6(v6) => (v6.is_unicast_link_local(), v6.segments()[0] & 0xff0f == 0xff02, false),
    };
    let is_special = address.is_unspecified() || address.is_loopback() || address.is_multicast();
    Some(match name {
        "string" => address.to_string().into(),
        "family" => Value::Int(if address.is_ipv4() { 4 } else { 6 }),
        "isUnspecified" => address.is_unspecified().into(),
        "isLoopback" => address.is_loopback().into(),
        "isLinkLocalUnicast" => is_link_unicast.into(),
        "isLinkLocalMulticast" => is_link_multicast.into(),
        "isGlobalUnicast" => (!is_special && !is_link_unicast && !is_broadcast).into(),
        _ => return None,
    })
}

fn of_cidr(name: &str, address: IpAddr, length: u32, arguments: &[Value]) -> Outcome {
    let holds =
        |other: IpAddr| other.is_ipv4() == address.is_ipv4() && masked(other, length) == masked(address, length);
    let holds_range = |(other, other_length): (IpAddr, u32)| other_length >= length && holds(other);
    Ok(match (name, arguments, arguments.first().and_then(Object::of)) {
        ("string", [], _) => format!("{address}/{length}").into(),
        ("ip", [], _) => Object::Ip(address).into_value(),
        ("masked", [], _) => Object::Cidr(masked(address, length), length).into_value(),
        ("prefixLength", [], _) => Value::Int(length.into()),
        ("containsIP", [Value::String(text)], _) => holds(ip(text)?).into(),
        ("containsIP", [_], Some(Object::Ip(other))) => holds(*other).into(),
        ("containsCIDR", [Value::String(text)], _) => holds_range(cidr(text)?).into(),
        ("containsCIDR", [_], Some(Object::Cidr(other, length))) => holds_range((*other, *length)).into(),
        _ => return Err(NO_OVERLOAD.into()),
    })
}

/// The address with all but its first bits cleared.
fn masked(address: IpAddr, length: u32) -> IpAddr {
    match address {
        IpAddr::V4(v4) => IpAddr::V4((v4.to_bits() & !u32::MAX.checked_shr(length).unwrap_or(0)).into()),
        IpAddr::V6(v6) => IpAddr::V6((v6.to_bits() & !u128::MAX.checked_shr(length).unwrap_or(0)).into()),
    }
}

fn of_url(name: &str, url: &Url) -> Option<Value> {
    let host = decoded(&url.host)?;
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    let (hostname, port) = with_port.unwrap_or((&host, ""));
    Some(match name {
        "getScheme" => url.scheme.as_str().into(),
        "getHost" => host.as_str().into(),
        "getHostname" => hostname.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(hostname).into(),
        "getPort" => port.into(),
        "getEscapedPath" => escaped_path(&url.path)?.into(),
        "getQuery" => query(&url.query),
        _ => return None,
    })
}

fn decoded(text: &str) -> Option<String> {
    unescape(text).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// The path as it was written if that needs no escapes, and otherwise escaped afresh.
fn escaped_path(path: &str) -> Option<String> {
    if path.is_ascii() && has_only(path, "-_.~!$&'()*+,/:;=@[]%") {
        return Some(path.to_owned());
    }
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    Some(unescape(path)?.into_iter().map(escape).collect())
}

/// The values of each parameter. Go leaves out one that is malformed or has a `;`.
fn query(text: &str) -> Value {
    let mut parameters: HashMap<String, Vec<String>> = HashMap::new();
    for parameter in text.replace('+', " ").split('&').filter(|each| !each.is_empty() && !each.contains(';')) {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        if let Some((name, value)) = decoded(name).zip(decoded(value)) {
            parameters.entry(name).or_default().push(value);
        }
    }
    parameters.into_iter().map(|(name, values)| (name, list(values))).collect::<HashMap<_, _>>().into()
}
