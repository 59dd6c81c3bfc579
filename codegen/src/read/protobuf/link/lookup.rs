//! Finds what a name means, by protobuf's rules for scopes and imports.

use std::collections::HashSet;

use super::{
    item::Item,
    pool::{Decl, Id},
};
use crate::{
    diagnostic::{Diagnostic, did_you_mean},
    read::protobuf::tree::{ImportKind, Name},
};

/// What one file can see: itself, its imports, and whatever those import publicly.
#[derive(Default)]
pub struct Visible {
    files: HashSet<Id>,
    /// Files that give only their extensions.
    option_files: HashSet<Id>,
    /// The packages of all those files, and the packages around them.
    packages: HashSet<Id>,
}

/// What a name with no dots has to be. Anything else of that name is passed over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Type,
    Anything,
}

impl Visible {
    pub fn from(file: Item<'_>) -> Self {
        let mut visible = Self::default();
        visible.files.insert(file.id);
        visible.packages.extend(file.scopes().map(|scope| scope.id));
        let direct = file.imports().filter_map(|(import, file)| Some((file?, import.kind == ImportKind::Option)));
        let mut open: Vec<(Item<'_>, bool)> = direct.collect();
        while let Some((file, for_options)) = open.pop() {
            if (if for_options { &mut visible.option_files } else { &mut visible.files }).insert(file.id) {
                visible.packages.extend(file.scopes().map(|scope| scope.id));
                let public = file.imports().filter(|(import, _)| import.kind == ImportKind::Public);
                open.extend(public.filter_map(|(_, file)| Some((file?, for_options))));
            }
        }
        visible
    }

    fn has(&self, item: Item<'_>) -> bool {
        match item.decl() {
            Decl::Package(_) => self.packages.contains(&item.id),
            Decl::Field(_) if self.option_files.contains(&item.top().id) => true,
            _ => self.files.contains(&item.top().id),
        }
    }

    /// What a name means in a scope.
    pub fn find<'p>(&self, name: &str, scope: Item<'p>, wanted: Wanted) -> Option<Item<'p>> {
        search(name, scope, wanted, &|item| self.has(item))
    }

    /// As [`Self::find`], with an error in `user` if it means nothing.
    pub fn resolve<'p>(
        &self,
        name: &Name,
        user: Item<'p>,
        scope: Item<'p>,
        wanted: Wanted,
    ) -> Result<Item<'p>, Diagnostic> {
        self.find(&name.text, scope, wanted).ok_or_else(|| {
            user.error_at(name.at, format!("`{}` is not defined", name.text), self.remedy(&name.text, scope, wanted))
        })
    }

    fn remedy(&self, name: &str, scope: Item<'_>, wanted: Wanted) -> String {
        let outer = scope.scopes().find_map(|scope| descend(scope, name)).filter(|item| self.has(*item));
        match (outer, search(name, scope, wanted, &|_| true)) {
            (Some(item), _) if name.contains('.') => {
                format!("write `.{}`; the first part of a name is looked up in the innermost scope", item.full_name())
            }
            (_, Some(item)) if !matches!(item.decl(), Decl::Package(_)) => {
                format!("add `import \"{}\";`", item.file().name)
            }
            _ => {
                // Enough for a likely match, and few enough that many errors in a large file stay quick.
                const MAX_CANDIDATES: usize = 200;
                let near = scope.scopes().flat_map(Item::children).take(MAX_CANDIDATES);
                let same_file = self.files.iter().max().map(|own| scope.other(*own).children().take(MAX_CANDIDATES));
                let candidates = near.chain(same_file.into_iter().flatten()).filter(|item| is_type(*item));
                did_you_mean(
                    name,
                    candidates.map(Item::name),
                    "correct the spelling, or import the file that declares it",
                )
            }
        }
    }
}

/// The innermost scope that has the name's first part decides, even if the other parts are not in it.
fn search<'p>(name: &str, scope: Item<'p>, wanted: Wanted, visible: &dyn Fn(Item<'_>) -> bool) -> Option<Item<'p>> {
    if let Some(absolute) = name.strip_prefix('.') {
        return descend(scope.scopes().last()?, absolute).filter(|item| visible(*item));
    }
    let first = name.split('.').next()?;
    let fits = |item: Item<'_>| match item.decl() {
        _ if first.len() == name.len() => wanted == Wanted::Anything || is_type(item),
        Decl::Package(_) | Decl::Service(_) => true,
        _ => is_type(item),
    };
    let decides = |scope: &Item<'_>| {
        matches!(scope.decl(), Decl::Root) || scope.member(first).is_some_and(|item| visible(item) && fits(item))
    };
    descend(scope.scopes().find(decides)?, name).filter(|item| visible(*item))
}

fn descend<'p>(scope: Item<'p>, name: &str) -> Option<Item<'p>> {
    name.split('.').try_fold(scope, Item::member)
}

fn is_type(item: Item<'_>) -> bool {
    matches!(item.decl(), Decl::Message(_) | Decl::Enum(_))
}
