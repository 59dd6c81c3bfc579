//! A site is where a type is used, such as `Order`, then `lines`, then its items. It gives the type its id and its
//! proposed names.

use super::words::{USUAL_STEPS, fragment_name, is_name, place_name, repeats, root_name, singular, spell_generics};
use crate::{
    kubernetes,
    model::{Naming, Package, Place, TypeId},
    read::json_schema::graph::{Graph, NodeId},
    source::pointer::join,
};

#[derive(Clone)]
pub struct Site {
    pub id: String,
    pub package: Package,
    /// The schema that gives the type its text and its origin.
    pub node: NodeId,
    /// The named schema that it is part of.
    pub owner: NodeId,
    /// It is the owner's own site.
    pub is_named: bool,
    /// The node's title and text are about this type, and not about one around it.
    pub has_own_text: bool,
    depth: usize,
    /// The owner's name, then the steps from it that are worth saying.
    words: Vec<String>,
    /// A last word that the types inside this one leave out, such as a variant's `Object`.
    suffix: Option<String>,
    /// The owner's name and every step.
    in_full: String,
    /// What to call the owner if its name is taken.
    other_names: Vec<String>,
    /// The owner is a file's root. The module is named after that file, so names need not repeat it.
    is_in_root: bool,
    /// The owner's id, unless this is the owner's own site.
    owner_id: Option<TypeId>,
    is_element: bool,
}

impl Site {
    /// The site of a named schema.
    pub fn of(graph: &Graph, node: NodeId) -> Self {
        let (file, schema) = (graph.file(node), &graph[node]);
        let mut package = Package::File(graph.home(node).name.clone());
        let mut other_names = Vec::new();
        let (id, name, depth) = match &schema.key {
            None if let Some(given) = &schema.given => {
                other_names.extend_from_slice(&given.names[1..]);
                (format!("{}#{}", graph.home(node).name, given.id), given.names[0].clone(), 0)
            }
            Some(key) if let Some((prefix, name)) = split_dotted(key) => {
                package = Package::Dotted(prefix.to_owned());
                (key.clone(), name.to_owned(), 0)
            }
            Some(key) => (format!("{}#{key}", file.name), spell_generics(key), 0),
            None if schema.pointer.is_empty() => (format!("{}#", file.name), root_name(graph, node), 0),
            None => (format!("{}#{}", file.name, schema.pointer), place_name(graph, node), 1),
        };
        let is_in_root = schema.pointer.is_empty() && file.fragment_of.is_none() && schema.given.is_none();
        if file.fragment_of.is_some() && schema.given.is_none() {
            other_names.push(fragment_name(&file.name, &name));
        }
        Self {
            id,
            package,
            node,
            owner: node,
            is_named: true,
            has_own_text: true,
            depth,
            words: vec![name.clone()],
            suffix: None,
            in_full: name,
            other_names,
            is_in_root,
            owner_id: None,
            is_element: false,
        }
    }

    /// The site of this schema's copy in the dynamic scope that `opener` opened.
    pub fn specialized(mut self, opener: &Self) -> Self {
        self.in_full = format!("{} {}", opener.in_full, self.in_full);
        Self { id: format!("{}@{}", self.id, opener.in_full), words: vec![self.in_full.clone()], ..self }
    }

    /// The site of a member, a position, or a variant with a name of its own.
    pub fn member(&self, name: &str, node: NodeId) -> Self {
        let mut site = self.step(name, node);
        if repeats(&self.words[self.words.len() - 1], name) {
            site.is_in_root &= site.words.len() > 1;
            site.words.pop();
        }
        site.words.push(name.to_owned());
        site
    }

    /// The site of a variant that is named only for its kind.
    pub fn variant(&self, kind: &str, node: NodeId) -> Self {
        Self { suffix: Some(kind.to_owned()), ..self.step(kind, node) }
    }

    /// The site of each item or value: `lines` holds a `line`, and `data` a `data item`.
    pub fn element(&self, word: &str, node: NodeId) -> Self {
        let mut site = self.step(word, node);
        site.is_element = true;
        let last = site.words.pop().unwrap_or_default();
        match singular(&last).filter(|_| !(self.is_in_root && site.words.is_empty())) {
            Some(one) => site.words.push(one),
            None if site.words.is_empty() => site.words.extend([last, word.to_owned()]),
            None => site.words.push(format!("{last} {word}")),
        }
        site
    }

    fn step(&self, step: &str, node: NodeId) -> Self {
        let (id, in_full) = (join(&self.id, step), format!("{} {step}", self.in_full));
        Self {
            id,
            node,
            is_named: false,
            has_own_text: true,
            depth: self.depth + 1,
            suffix: None,
            in_full,
            package: self.package.clone(),
            words: self.words.clone(),
            other_names: Vec::new(),
            owner_id: Some(self.owner_id()),
            is_element: false,
            ..*self
        }
    }

    /// What the owner is called.
    pub fn name(&self) -> String {
        self.words[0].clone()
    }

    pub fn is_kubernetes_definition(&self) -> bool {
        self.is_named && kubernetes::has_prefix(&self.id)
    }

    fn owner_id(&self) -> TypeId {
        self.owner_id.clone().unwrap_or_else(|| TypeId::new(self.id.as_str()))
    }

    /// The schema's title, if it is a name for this very type.
    fn title<'g>(&self, graph: &'g Graph) -> Option<&'g str> {
        graph[self.node].notes.title.as_deref().filter(|title| self.has_own_text && !self.is_named && is_name(title))
    }

    /// There is none for a type that its schema names.
    fn place(&self, graph: &Graph) -> Option<Place> {
        let is_of_operation = self.is_named && graph[self.node].given.is_some();
        let last = &self.words[self.words.len() - 1];
        let is_of_resource =
            self.depth == 1 && graph[self.owner].resource.is_some() && ["spec", "status"].contains(&&**last);
        let doc = graph[self.node]
            .notes
            .doc()
            .filter(|_| self.is_element && self.has_own_text && graph.file(self.node).kubernetes);
        (self.depth > 0 || is_of_operation).then(|| Place {
            owner: self.owner_id(),
            package: self.package.clone(),
            path: self.words.iter().chain(&self.suffix).cloned().collect(),
            is_in_root: self.is_in_root,
            is_element: self.is_element,
            title: self.title(graph).map(str::to_owned),
            go_name: doc.and_then(|doc| kubernetes::go_type_name(doc, last)).map(str::to_owned),
            keeps_name: is_of_operation || is_of_resource,
        })
    }

    /// The names to propose, best first.
    pub fn naming(&self, graph: &Graph) -> Naming {
        let (file, places) = (Some(graph.home(self.owner).name.clone()), self.place(graph).into_iter().collect());
        if self.depth == 0 {
            // If a root or a part of an operation wants a definition's name, the definition gets it, since it has no
            // other.
            let name = &self.in_full;
            let others = self.is_in_root.then(|| format!("{name} document"));
            return Naming {
                candidates: [name.clone()].into_iter().chain(self.other_names.clone()).chain(others).collect(),
                depth: usize::from(self.is_in_root || graph[self.node].given.is_some()),
                file,
                places,
            };
        }
        let (owner, steps) = self.words.split_first().expect("a site has an owner");
        let mut candidates: Vec<String> = self.title(graph).map(str::to_owned).into_iter().collect();
        let prefixes = [(self.is_in_root && !steps.is_empty()).then_some(None), Some(Some(owner))];
        for prefix in prefixes.into_iter().flatten() {
            let usual = USUAL_STEPS - usize::from(prefix.is_some());
            // The lengths grow ever faster, which keeps the list short for a deeply nested type.
            let lengths =
                std::iter::successors(Some(usual), |length| (*length < steps.len()).then(|| length + 1 + length / 4));
            for length in lengths {
                let words = prefix.into_iter().chain(&steps[steps.len().saturating_sub(length)..]).chain(&self.suffix);
                candidates.push(words.map(String::as_str).collect::<Vec<_>>().join(" "));
            }
        }
        candidates.push(self.in_full.clone());
        candidates.dedup();
        Naming { candidates, depth: self.depth + 1, file, places }
    }
}

/// A dotted key's package and name. `v1.2` and `List<a.B>` are not dotted keys.
fn split_dotted(key: &str) -> Option<(&str, &str)> {
    let is_part =
        |part: &str| !part.is_empty() && part.chars().all(|each| each.is_alphanumeric() || "_-".contains(each));
    let (package, name) = key.rsplit_once('.')?;
    let is_file = ["json", "yaml", "yml"].contains(&name);
    (key.split('.').all(is_part) && name.starts_with(char::is_alphabetic) && !is_file).then_some((package, name))
}
