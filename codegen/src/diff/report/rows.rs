//! Folds the changes that repeat across the versions of an API into one row.

use indexmap::IndexMap;

use super::Change;

/// The changes, with those that differ only in their subject's version under a subject such as `shop.{v1,v2}.Item`.
pub fn folded(changes: &[Change]) -> Vec<Change> {
    let mut groups: IndexMap<_, (&Change, Vec<&str>)> = IndexMap::new();
    for change in changes {
        // In a change to an input, it is the place that has the version.
        let (subject, member) = (split(&change.subject), change.member.as_deref().map(split));
        let version = subject.1.or(member.and_then(|member| member.1));
        let member = member.map(|(before, own, after)| (before, own.filter(|_| subject.1.is_some()), after));
        let description = version
            .map_or(change.description.clone(), |version| change.description.replace(&format!(".{version}."), ".."));
        let key = (subject.0, subject.2, member, description, change.severity, &change.breaks);
        groups.entry(key).or_insert((change, Vec::new())).1.extend(version);
    }
    let row = |(change, versions): (&Change, Vec<&str>)| {
        let mut row = change.clone();
        if let [first, _, ..] = versions[..] {
            let all = format!("{{{}}}", versions.join(","));
            let name = if split(&change.subject).1.is_some() { Some(&mut row.subject) } else { row.member.as_mut() };
            name.into_iter().for_each(|name| *name = [split(name).0, &all, split(name).2].concat());
            row.description = row.description.replace(&format!(".{first}."), &format!(".{all}."));
        }
        row
    };
    let mut rows: Vec<Change> = groups.into_values().map(row).collect();
    rows.sort_by(|one, other| one.subject.cmp(&other.subject));
    rows
}

/// The text before a name's first version, that version, and the text after it.
fn split(name: &str) -> (&str, Option<&str>, &str) {
    let mut start = 0;
    for part in name.split(['.', '/']) {
        if is_api_version(part) {
            return (&name[..start], Some(part), &name[start + part.len()..]);
        }
        start += part.len() + 1;
    }
    (name, None, "")
}

/// Whether it is a version as Kubernetes and protobuf packages spell one: `v1`, `v2beta3`.
pub fn is_api_version(part: &str) -> bool {
    part.strip_prefix('v').is_some_and(|rest| {
        let stage = rest.trim_matches(|each: char| each.is_ascii_digit());
        rest.starts_with(|first: char| first.is_ascii_digit()) && ["", "alpha", "beta"].contains(&stage)
    })
}
