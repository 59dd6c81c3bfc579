//! Pieces of text that many messages share.

/// The candidate that `wanted` is most likely a misspelling of.
pub fn closest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing two texts takes the product of their lengths.
    const LONGEST: usize = 300;
    let candidates = candidates.into_iter().filter(|each| wanted.len().max(each.len()) <= LONGEST);
    let scored = candidates.map(|each| (strsim::normalized_damerau_levenshtein(wanted, each), each));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, each)| each)
}

/// A remedy that suggests the closest candidate, if one is close.
pub fn did_you_mean<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>, otherwise: &str) -> String {
    closest(wanted, candidates).map_or_else(|| otherwise.to_owned(), |each| format!("did you mean `{each}`?"))
}

/// A number with its noun: `1 type`, `2 types`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
