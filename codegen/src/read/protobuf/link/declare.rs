//! Adds a file's declarations to the pool, and reports names that are taken.

use super::{
    features::Features,
    pool::{Decl, Id, Links, Node, Pool, ROOT, STANDARD_ROOT},
};
use crate::{
    diagnostic::Diagnostic,
    read::protobuf::{file::File, tree},
};

/// protoc's limits on a package's name and its parts, and on any other full name.
const MAX_PACKAGE_LENGTH: usize = 511;
const MAX_PACKAGE_PARTS: usize = 101;
const MAX_NAME_LENGTH: usize = 65_535;

/// Adds the two outermost scopes to an empty pool.
pub fn roots<'a>(pool: &mut Pool<'a>, file: &'a File) {
    let mut declarer = Declarer { pool, file, file_id: ROOT, problems: &mut Vec::new() };
    for root in [ROOT, STANDARD_ROOT] {
        declarer.push(Decl::Root, root, root);
    }
}

/// Declares a file under a root, and gives its id.
pub fn file<'a>(
    pool: &mut Pool<'a>,
    root: Id,
    file: &'a File,
    tree: &'a tree::File,
    problems: &mut Vec<Diagnostic>,
) -> Id {
    let mut declarer = Declarer { pool, file, file_id: root, problems };
    let package = declarer.package(&tree.head.name, root);
    declarer.file_id = declarer.pool.nodes.len();
    declarer.add(Decl::File(tree), package, package);
    declarer.file_id
}

struct Declarer<'a, 'b> {
    pool: &'b mut Pool<'a>,
    file: &'a File,
    file_id: Id,
    problems: &'b mut Vec<Diagnostic>,
}

impl<'a> Declarer<'a, '_> {
    fn push(&mut self, decl: Decl<'a>, parent: Id, scope: Id) -> Id {
        let id = self.pool.nodes.len();
        let before = self.pool.nodes.get(scope).filter(|it| it.name_length > 0).map_or(0, |it| it.name_length + 1);
        self.pool.nodes.push(Node {
            decl,
            file: self.file,
            file_id: self.file_id,
            parent,
            scope,
            end: id + 1,
            name_length: before + decl.name().len(),
            links: Links::None,
            options: decl.head().and_then(|head| head.options.encoded.clone()).unwrap_or_default(),
            features: Features::of(self.file.tree.as_ref().map(|tree| tree.edition).unwrap_or_default()),
        });
        id
    }

    /// The scope of a package, which many files may share.
    fn package(&mut self, name: &'a tree::Name, root: Id) -> Id {
        let origin = self.file.at(name.at);
        if name.text.len() > MAX_PACKAGE_LENGTH || name.text.split('.').count() > MAX_PACKAGE_PARTS {
            let help = format!("keep it within {MAX_PACKAGE_LENGTH} characters and {MAX_PACKAGE_PARTS} parts");
            self.problems.push(Diagnostic::error(&origin, "this package's name is too long", help));
            return self.push(Decl::Package(""), root, root);
        }
        name.text.split_terminator('.').fold(root, |scope, part| match self.pool.item(scope).member(part) {
            Some(package) if matches!(package.decl(), Decl::Package(_)) => package.id,
            Some(other) => {
                let message =
                    format!("`{}` is already {}, so it cannot be a package", other.full_name(), other.decl().noun());
                let problem = Diagnostic::error(&origin, message, "rename one of them");
                self.problems.push(problem.also(&other.origin(), "declared here"));
                self.push(Decl::Package(part), scope, scope)
            }
            None => {
                let id = self.push(Decl::Package(part), scope, scope);
                self.pool.symbols.insert((scope, part), id);
                id
            }
        })
    }

    /// Adds a declaration and all that is inside it.
    fn add(&mut self, decl: Decl<'a>, parent: Id, scope: Id) {
        let id = self.push(decl, parent, scope);
        if !decl.name().is_empty() {
            self.name(id, scope, decl.name());
        }
        match decl {
            Decl::File(file) => {
                self.add_body(&file.body, id, scope);
                file.services.iter().for_each(|service| self.add(Decl::Service(service), id, scope));
            }
            Decl::Message(message) => {
                message.oneofs.iter().for_each(|oneof| self.add(Decl::Oneof(oneof), id, id));
                message.fields.iter().for_each(|field| self.add(Decl::Field(field), id, id));
                message.extension_ranges.iter().for_each(|range| self.add(Decl::ExtensionRange(range), id, scope));
                self.add_body(&message.body, id, id);
            }
            Decl::Enum(each) => each.values.iter().for_each(|value| self.add(Decl::EnumValue(value), id, scope)),
            Decl::Service(each) => each.methods.iter().for_each(|method| self.add(Decl::Method(method), id, id)),
            _ => {}
        }
        self.pool.nodes[id].end = self.pool.nodes.len();
    }

    fn add_body(&mut self, body: &'a tree::Declarations, parent: Id, scope: Id) {
        body.messages.iter().for_each(|message| self.add(Decl::Message(message), parent, scope));
        body.enums.iter().for_each(|each| self.add(Decl::Enum(each), parent, scope));
        body.extensions.iter().for_each(|field| self.add(Decl::Field(field), parent, scope));
    }

    fn name(&mut self, id: Id, scope: Id, name: &'a str) {
        if self.pool.nodes[scope].name_length > MAX_NAME_LENGTH {
            return;
        }
        if self.pool.nodes[id].name_length > MAX_NAME_LENGTH {
            let message = format!("this full name is longer than the limit of {MAX_NAME_LENGTH} characters");
            return self.problems.push(self.pool.item(id).error(message, "shorten it"));
        }
        let first = *self.pool.symbols.entry((scope, name)).or_insert(id);
        if first == id {
            return;
        }
        let (mut item, mut first) = (self.pool.item(id), self.pool.item(first));
        if item.top() == first.top() && item.name_at() < first.name_at() {
            (item, first) = (first, item);
        }
        let help = match (item.decl(), first.decl()) {
            (Decl::EnumValue(_), _) | (_, Decl::EnumValue(_)) if item.parent() != first.parent() => {
                "rename one of them; an enum's values share the scope that the enum itself is in"
            }
            _ => "rename or remove one of them",
        };
        let message = format!("`{}` is already defined, as {}", item.full_name(), first.decl().noun());
        self.problems.push(item.error(message, help).also(&first.origin(), "first defined here"));
    }
}
