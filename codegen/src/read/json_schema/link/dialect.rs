//! Which draft a document is written in, and what each draft's keywords are.

use referencing::Draft::{self, Draft4, Draft6, Draft7, Draft201909, Draft202012};
use serde_json::Value;

use crate::model::{SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS};

/// How a document's keywords are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub draft: Draft,
    /// `nullable` means something.
    pub openapi: bool,
    /// A custom metaschema can switch each of these vocabularies off.
    pub applicator: bool,
    pub validation: bool,
}

/// How a keyword's value holds schemas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// Before draft 2020-12, `items` may hold a list instead.
    One,
    List,
    Map,
}

/// The keywords that hold schemas: those of draft 2020-12, then those that it replaced.
const HOLDERS: [(Holds, &[&str]); 5] = [
    (Holds::One, &SCHEMA_KEYWORDS),
    (Holds::List, &SCHEMA_LIST_KEYWORDS),
    (Holds::Map, &SCHEMA_MAP_KEYWORDS),
    (Holds::One, &["additionalItems"]),
    (Holds::Map, &["dependencies"]),
];

/// The keywords that hold definitions.
pub const DEFINITIONS: [&str; 2] = ["$defs", "definitions"];

pub const REFERENCES: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

/// The keywords whose value is a count.
pub const COUNTS: [&str; 8] =
    ["maxContains", "maxItems", "maxLength", "maxProperties", "minContains", "minItems", "minLength", "minProperties"];

/// The keywords whose value is a number.
pub const BOUNDS: [&str; 5] = ["exclusiveMaximum", "exclusiveMinimum", "maximum", "minimum", "multipleOf"];

const OTHER_ASSERTIONS: [&str; 8] =
    ["const", "dependentRequired", "enum", "format", "pattern", "required", "type", "uniqueItems"];

/// How a keyword holds schemas, if it does, and its name as a constant.
pub fn holder(keyword: &str) -> Option<(Holds, &'static str)> {
    HOLDERS.iter().find_map(|(holds, keywords)| Some((*holds, *keywords.iter().find(|each| **each == keyword)?)))
}

fn holds_schemas(keyword: &str) -> bool {
    holder(keyword).is_some()
}

fn asserts(keyword: &str) -> bool {
    OTHER_ASSERTIONS.contains(&keyword) || COUNTS.contains(&keyword) || BOUNDS.contains(&keyword)
}

/// Whether a keyword says anything about a value, in some draft.
pub fn constrains(keyword: &str) -> bool {
    holds_schemas(keyword) || asserts(keyword) || REFERENCES.contains(&keyword)
}

impl Dialect {
    pub const fn plain(draft: Draft) -> Self {
        Self { draft, openapi: false, applicator: true, validation: true }
    }

    pub const fn openapi(draft: Draft) -> Self {
        Self { openapi: true, ..Self::plain(draft) }
    }

    /// The dialect of a standard `$schema`, in any of its usual spellings.
    pub fn standard(uri: &str) -> Option<Self> {
        let address = uri.split_once("://")?.1.trim_start_matches("www.").trim_end_matches(['#', '/']);
        if address.starts_with("spec.openapis.org/oas/") && address.contains("/dialect/") {
            return Some(Self::openapi(Draft202012));
        }
        let path = address.strip_prefix("json-schema.org/")?;
        let drafts = [
            ("draft-04", Draft4),
            ("draft-05", Draft4),
            ("draft-06", Draft6),
            ("draft-07", Draft7),
            ("draft/2019-09", Draft201909),
            ("draft/2020-12", Draft202012),
            ("schema", Draft7),
        ];
        drafts.into_iter().find(|(prefix, _)| path.starts_with(prefix)).map(|(_, draft)| Self::plain(draft))
    }

    /// The dialect that a custom metaschema defines.
    pub fn custom(metaschema: &Value) -> Self {
        let base = metaschema["$schema"].as_str().and_then(Self::standard).unwrap_or_else(|| Self::guess(metaschema));
        let Some(vocabularies) = metaschema["$vocabulary"].as_object() else { return base };
        let has = |name: &str| vocabularies.keys().any(|uri| uri.ends_with(name));
        Self { applicator: has("/vocab/applicator"), validation: has("/vocab/validation"), ..base }
    }

    /// The draft whose keywords a document uses, for one that names none.
    pub fn guess(document: &Value) -> Self {
        const MODERN: [&str; 8] = [
            "$anchor",
            "$defs",
            "$dynamicRef",
            "dependentRequired",
            "dependentSchemas",
            "prefixItems",
            "unevaluatedItems",
            "unevaluatedProperties",
        ];
        let (mut modern, mut classic, mut recursive) = (false, false, false);
        let mut pending = vec![document];
        while let Some(schema) = pending.pop() {
            let has = |keywords: &[&str]| keywords.iter().any(|keyword| schema.get(keyword).is_some());
            modern |= has(&MODERN);
            recursive |= has(&["$recursiveRef"]);
            classic |= has(&["additionalItems", "definitions", "dependencies"]) || schema["items"].is_array();
            pending.extend(Draft202012.subresources_of(schema));
        }
        Self::plain(match () {
            () if recursive => Draft201909,
            () if classic && !modern => Draft7,
            () => Draft202012,
        })
    }

    /// Whether a keyword that [`constrains`] takes effect in this dialect.
    pub fn applies(self, keyword: &str) -> bool {
        let since = match keyword {
            // OpenAPI 2 and 3.0 give these no other meaning, and their documents often use them.
            "const" | "contains" | "propertyNames" | "if" | "then" | "else" if self.openapi => Draft4,
            "const" | "contains" | "propertyNames" => Draft6,
            "if" | "then" | "else" => Draft7,
            "dependentRequired" | "dependentSchemas" | "maxContains" | "minContains" => Draft201909,
            "unevaluatedItems" | "unevaluatedProperties" => Draft201909,
            "$recursiveRef" => return self.draft == Draft201909,
            "$dynamicRef" | "prefixItems" => Draft202012,
            _ => Draft4,
        };
        self.draft >= since && (self.applicator || !holds_schemas(keyword)) && (self.validation || !asserts(keyword))
    }

    /// Before draft 2019-09, nothing beside a `$ref` counts.
    pub fn ignores_siblings_of_ref(self) -> bool {
        self.draft <= Draft7
    }
}
