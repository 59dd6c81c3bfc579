//! Words that generated code keeps for itself.

use crate::model::Kind;

/// Type names that generated code uses with no path.
const TYPES: &str = "Option Some None Result Ok Err Vec String Box Default From Into Self BTreeMap Clone Copy Debug \
    PartialEq Eq Hash AsRef Send Sync Sized Uint8Array";

/// Keywords that `r#` cannot escape, and the opaque field.
const FIELDS: &str = "self super crate unknown";

/// `Unrecognized` holds an open enum's unlisted values.
const VARIANTS: &str = "Self Unrecognized";

const RUST_WORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield \
    bool str i32 i64 u8 u32 u64 usize f32 f64";

const TYPESCRIPT_WORDS: &str = "arguments case catch class debugger default delete eval export extends finally \
    function implements import instanceof interface new null package private protected public switch this throw \
    undefined var void with any bigint boolean never number object string symbol unknown keyof readonly infer unique";

/// Crates, files and modules that the emitters use, and file names that Windows or Git refuses.
const MODULES: &str = "rt std serde serde_json prost tonic kube runtime validate index lib main registry grpc codec \
    node_modules dist target con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";

/// Names that tonic's stubs use beside a service's trait.
const TONIC: &str = "Arc Body BoxFuture Context Poll StdError Future Pin Bytes InterceptedService CompressionEncoding \
    EnabledCompressionEncodings T B F";

fn lists(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|each| each == word)
}

/// Whether generated code needs this name for a type of its own.
pub fn is_type_name(ident: &str) -> bool {
    lists(TYPES, ident)
}

/// A word for a kind of type, to add to a name that is taken.
pub fn kind_word(kind: &Kind) -> &'static str {
    match kind {
        Kind::Record(_) => "Object",
        Kind::Enum(_) => "Choice",
        Kind::Union(_) | Kind::Alias(_) | Kind::Builtin(_) => "Value",
    }
}

/// `OptionType` for `Option`.
pub fn type_name(ident: String) -> String {
    if lists(TYPES, &ident) { ident + "Type" } else { ident }
}

/// `self_` for `self`.
pub fn field(ident: String) -> String {
    if lists(FIELDS, &ident) { ident + "_" } else { ident }
}

/// `SelfValue` for `Self`.
pub fn variant(ident: String) -> String {
    if lists(VARIANTS, &ident) { ident + "Value" } else { ident }
}

/// Whether a module cannot have this name. Only a crate's root re-exports the support code as `runtime`.
pub fn is_path_word(word: &str, is_top: bool) -> bool {
    (lists(RUST_WORDS, word) || lists(MODULES, word)) && (is_top || word != "runtime")
}

/// Whether a library, or a name that a module is imported as, cannot be this word.
pub fn is_module_word(word: &str) -> bool {
    [RUST_WORDS, TYPESCRIPT_WORDS, MODULES].iter().any(|list| lists(list, word))
}

/// Whether a service cannot have this name.
pub fn is_tonic_word(word: &str) -> bool {
    lists(TONIC, word)
}
