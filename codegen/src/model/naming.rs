//! What the schemas offer for naming a type. The name pass cases it and settles collisions.

use std::sync::Arc;

use super::{Package, TypeId};

/// A reader's proposals for a type's name.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    /// Names as the schema spells them, best first: `["Port", "Container Port"]`. Never empty.
    pub candidates: Vec<String>,
    /// 0 for a type that its schema names, else how far it is nested in one. If two types want one name, the one with
    /// the lower depth gets it.
    pub depth: usize,
    /// The portable name of the JSON Schema file that describes it.
    pub file: Option<String>,
    /// Where a JSON Schema spells it out without naming it. A shared type has several places.
    pub places: Arc<[Place]>,
}

/// One place at which a schema spells out a type.
#[derive(Clone, Debug)]
pub struct Place {
    /// The named type that it is inside.
    pub owner: TypeId,
    pub package: Package,
    /// The owner's name, then the members that lead here. A list's step is in the singular: `["Order", "line"]`.
    pub path: Vec<String>,
    /// The owner is a file's root. The module is named after that file, so the type's name need not repeat it.
    pub is_in_root: bool,
    /// It is an item of a list, or a value of a map.
    pub is_element: bool,
    /// The schema's `title`, if that is a name.
    pub title: Option<String>,
    /// The name of the Go type that the schema was made from, if its description opens with one.
    pub go_name: Option<String>,
    /// Programs refer to this place by name, as they do to a resource's `spec`. So if its type is shared, the name
    /// stays as an alias.
    pub keeps_name: bool,
}
