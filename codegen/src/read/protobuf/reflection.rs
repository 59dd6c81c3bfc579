//! Gives each service the descriptors that gRPC's server reflection hands out.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{
    link::{Item, Pool},
    set,
};
use crate::model::Service;

/// `services` is in the order of their names. Each file is encoded once, however many need it.
pub fn add_descriptors(services: &mut [Service], pool: &Pool<'_>) {
    let mut encoded: HashMap<usize, Arc<[u8]>> = HashMap::new();
    for declared in pool.files().flat_map(Item::children).filter_map(Item::as_service) {
        let name = declared.full_name();
        let Ok(index) = services.binary_search_by(|service| service.name.cmp(&name)) else { continue };
        let encode = |file: Item<'_>| encoded.entry(file.id).or_insert_with(|| set::encode([file]).into()).clone();
        services[index].descriptors = with_imports(declared.top()).map(encode).collect();
    }
}

/// A file and all that it imports, each after its own imports.
fn with_imports(file: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    let (mut found, mut open) = (BTreeMap::new(), vec![file]);
    while let Some(file) = open.pop() {
        if found.insert(file.id, file).is_none() {
            open.extend(file.imports().filter_map(|(_, imported)| imported));
        }
    }
    found.into_values()
}
