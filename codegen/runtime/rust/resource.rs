//! Which kind of Kubernetes object a type is.

/// The `apiVersion` and `kind` of a type.
#[derive(Clone, Copy)]
pub struct ResourceKind {
    pub api_version: &'static str,
    pub kind: &'static str,
    /// An object of another kind or API group is an error.
    pub refuses_others: bool,
    /// It has no protobuf form, and a CustomResourceDefinition describes it.
    pub is_custom: bool,
}

impl ResourceKind {
    pub(crate) const MEMBERS: [&str; 2] = ["apiVersion", "kind"];

    pub(crate) fn values(self) -> [&'static str; 2] {
        [self.api_version, self.kind]
    }

    /// Why an object that has this text in one of [`Self::MEMBERS`] is refused, if it is.
    pub(crate) fn refusal(self, member: &str, text: &str) -> Option<String> {
        fn group(api_version: &str) -> &str {
            api_version.rsplit_once('/').map_or("", |(group, _)| group)
        }
        let differs = if member == "kind" { text != self.kind } else { group(text) != group(self.api_version) };
        let Self { api_version, kind, refuses_others, .. } = self;
        (refuses_others && differs && !text.is_empty())
            .then(|| format!("expected an object of kind {kind} in {api_version}, and its {member} is {text:?}"))
    }
}
