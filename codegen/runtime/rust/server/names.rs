//! Kubernetes' rules for names.

/// A kind of name. A prefix is one that may end in `-`, as `generateName` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only CEL rules ask for some of them")]
pub(super) enum Name {
    Label,
    LabelPrefix,
    /// A label that starts with a letter.
    Rfc1035Label,
    Rfc1035LabelPrefix,
    Subdomain,
    SubdomainPrefix,
    /// The key of a label or an annotation.
    Qualified,
    LabelValue,
    PathSegment,
}

impl Name {
    /// What is wrong with the text, if it is not such a name.
    pub(super) fn problem(self, text: &str) -> Option<&'static str> {
        let (fits, rule) = match self {
            Self::LabelPrefix => return Self::Label.problem(&complete(text)),
            Self::Rfc1035LabelPrefix => return Self::Rfc1035Label.problem(&complete(text)),
            Self::SubdomainPrefix => return Self::Subdomain.problem(&complete(text)),
            Self::Label => (
                text.len() <= 63 && is_label(text),
                "must be at most 63 lowercase letters, digits or '-', and start and end with a letter or digit",
            ),
            Self::Rfc1035Label => (
                text.len() <= 63 && is_label(text) && text.starts_with(char::is_alphabetic),
                "must be at most 63 lowercase letters, digits or '-', start with a letter, and not end with '-'",
            ),
            Self::Subdomain => (
                is_subdomain(text),
                "must be at most 253 lowercase letters, digits, '-' or '.', with a letter or digit at each end of each part",
            ),
            Self::Qualified => (
                text.split_once('/').map_or(is_word(text), |(prefix, name)| is_subdomain(prefix) && is_word(name)),
                "must be a name such as `tier` or `example.com/tier`, with at most 63 characters after the '/'",
            ),
            Self::LabelValue => (
                text.is_empty() || is_word(text),
                "must be at most 63 letters, digits, '-', '_' or '.', and start and end with a letter or digit",
            ),
            Self::PathSegment => (
                !matches!(text, "." | "..") && !text.contains(['/', '%']),
                "must not be '.' or '..', or hold '/' or '%'",
            ),
        };
        (!fits).then_some(rule)
    }
}

/// As in Go, a letter takes the place of a final `-` and of the character before it.
fn complete(prefix: &str) -> String {
    match prefix.strip_suffix('-').filter(|rest| !rest.is_empty()) {
        Some(rest) => format!("{}a", rest.strip_suffix(|last: char| last.is_ascii()).unwrap_or(rest)),
        None => prefix.to_owned(),
    }
}

/// Whether the text has only letters and digits, and some other characters between them.
fn is_made_of(text: &str, between: &[char]) -> bool {
    let is_allowed = |each: char| each.is_ascii_alphanumeric() || between.contains(&each);
    !text.is_empty() && text.chars().all(is_allowed) && !text.starts_with(between) && !text.ends_with(between)
}

fn is_label(text: &str) -> bool {
    is_made_of(text, &['-']) && !text.contains(char::is_uppercase)
}

fn is_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

fn is_word(text: &str) -> bool {
    text.len() <= 63 && is_made_of(text, &['-', '_', '.'])
}
