//! API levels: every way in which level 2 differs from level 1.
//!
//! Generated code is an API, so a better shape that would break a program waits for a project to
//! choose it. A reader or a pass turns each option here into facts of the model. Emitters and
//! support code see only those facts.

/// The options that one API level turns on.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub number: u32,
    /// Cautions are warnings, which can fail a run. Otherwise they are notes.
    pub cautions_warn: bool,
    /// The default `max-size` is the same on every machine. Otherwise it grows with the memory.
    pub fixes_max_size: bool,
    /// Places that spell out one structure share one type.
    pub share: bool,
    /// Names are never cut, hashed or spelled out, and unnamed types get names that a bump cannot hand to others.
    pub plain_names: bool,
    /// Only a dotted key that names a package gets a crate.
    pub checks_packages: bool,
    /// A CRD's group in one of Kubernetes' domains gets a crate of its own.
    pub groups_get_crates: bool,
    /// `jstype = JS_STRING` gives a string in TypeScript.
    pub javascript_strings: bool,
    /// A TypeScript method does not take the name of one that grpc-js's client has.
    pub spares_client_methods: bool,
    /// The messages of descriptor.proto and its like are those of the built-in files, and not the first release's.
    pub newest_google_files: bool,
    /// `validate` can check a CRD's CEL rules, for which the output depends on a CEL library.
    pub checks_cel: bool,
    /// In a CRD, a required member that has a default may be left out.
    pub defaulted_members_are_optional: bool,
    /// `format: date-time` gives a time. Otherwise it gives a string.
    pub date_time_is_a_time: bool,
    /// A CRD's deprecated version gives a deprecated type. Otherwise only its doc comment says so.
    pub deprecates_versions: bool,
    /// A Kubernetes object of another kind is refused.
    pub refuses_other_kinds: bool,
    /// An open enum's Rust `Default` is empty or zero, and not the first value that its schema lists.
    pub enums_start_empty: bool,
    /// Rust types derive `Copy` where they can, and `Eq` and `Hash` in a build script's output too. A standard trait
    /// that the config asks of a type is derived for the types that it holds.
    pub derives_more: bool,
    /// With `roots`, what only mapped types reach is left out if every language that is emitted maps them.
    pub prunes_for_emitted_languages: bool,
    /// OpenAPI's operations get types, unless the config says otherwise.
    pub operations: bool,
    /// The files that an OpenAPI document is spread over share its module.
    pub joins_fragments: bool,
    /// In OpenAPI, `properties` with no `type` describes an object and nothing else.
    pub openapi_assumes_objects: bool,
    /// Under a `discriminator`, every schema that has children is a union, and not only the first.
    pub unions_at_every_level: bool,
    /// A variant's `Default` has its tag, and the variant for unlisted tags does not stop narrowing.
    pub variants_know_their_tags: bool,
    /// A required member that is `readOnly` or `writeOnly` may be absent.
    pub one_way_members_are_optional: bool,
    /// A required member's default is its Rust `Default`.
    pub required_members_start_at_defaults: bool,
    /// Listed integers and booleans are enums, and values take the names that the schema gives.
    pub enums_of_any_scalar: bool,
    /// An enum of one string has no room for another.
    pub lone_values_are_constants: bool,
    /// `minItems` makes a tuple's positions required, and it has no tail if it can have no more items.
    pub exact_tuples: bool,
    /// A plain integer whose default or example is past 2^53 has 64 bits.
    pub samples_widen_integers: bool,
    /// `additionalProperties: true` gives the other members a place in the type.
    pub open_records: bool,
    /// A message that nothing describes follows more of Go's conventions. Otherwise those are only reported.
    pub follows_more_conventions: bool,
    /// A schema can show that any message's fields are inlined, renamed or raw JSON, and not only a Go type's.
    pub schemas_reshape_any_message: bool,
    /// Definitions merge with messages under a gateway's names, under either of a pair of prefixes, and
    /// under the names of protobuf's well-known types.
    pub merges_more_names: bool,
    /// The output leaves out the support code that its types do not use, and with it some public items.
    pub trims_support: bool,
}

impl Level {
    pub const ONE: Self = Self {
        number: 1,
        cautions_warn: false,
        fixes_max_size: false,
        share: false,
        plain_names: false,
        checks_packages: false,
        groups_get_crates: false,
        javascript_strings: false,
        spares_client_methods: false,
        newest_google_files: false,
        checks_cel: false,
        defaulted_members_are_optional: false,
        date_time_is_a_time: false,
        deprecates_versions: false,
        derives_more: false,
        prunes_for_emitted_languages: false,
        refuses_other_kinds: false,
        enums_start_empty: false,
        operations: false,
        joins_fragments: false,
        openapi_assumes_objects: false,
        unions_at_every_level: false,
        variants_know_their_tags: false,
        one_way_members_are_optional: false,
        required_members_start_at_defaults: false,
        enums_of_any_scalar: false,
        lone_values_are_constants: false,
        exact_tuples: false,
        samples_widen_integers: false,
        open_records: false,
        follows_more_conventions: false,
        schemas_reshape_any_message: false,
        merges_more_names: false,
        trims_support: false,
    };

    pub const TWO: Self = Self {
        number: 2,
        cautions_warn: true,
        fixes_max_size: true,
        share: true,
        plain_names: true,
        checks_packages: true,
        groups_get_crates: true,
        javascript_strings: true,
        spares_client_methods: true,
        newest_google_files: true,
        checks_cel: true,
        defaulted_members_are_optional: true,
        date_time_is_a_time: true,
        deprecates_versions: true,
        derives_more: true,
        prunes_for_emitted_languages: true,
        refuses_other_kinds: true,
        enums_start_empty: true,
        operations: true,
        joins_fragments: true,
        openapi_assumes_objects: true,
        unions_at_every_level: true,
        variants_know_their_tags: true,
        one_way_members_are_optional: true,
        required_members_start_at_defaults: true,
        enums_of_any_scalar: true,
        lone_values_are_constants: true,
        exact_tuples: true,
        samples_widen_integers: true,
        open_records: true,
        follows_more_conventions: true,
        schemas_reshape_any_message: true,
        merges_more_names: true,
        trims_support: true,
    };

    /// The level that new projects should choose.
    pub const NEWEST: Self = Self::TWO;

    pub fn numbered(number: u32) -> Option<Self> {
        [Self::ONE, Self::TWO].into_iter().find(|level| level.number == number)
    }
}
