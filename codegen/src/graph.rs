//! Finds cycles in a directed graph.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

/// Each largest set of nodes that all reach each other, sorted. A lone node counts if it has a loop.
pub fn cycles<N: Clone + Ord>(edges: impl IntoIterator<Item = (N, N)>) -> Vec<Vec<N>> {
    let mut graph: DiGraph<N, ()> = DiGraph::new();
    let mut indexes = BTreeMap::new();
    for (from, to) in edges {
        let [from, to] = [from, to].map(|node| *indexes.entry(node.clone()).or_insert_with(|| graph.add_node(node)));
        graph.add_edge(from, to, ());
    }
    // Kosaraju's search is the iterative one, so a long chain cannot overflow the stack.
    let cyclic = kosaraju_scc(&graph).into_iter().filter(|set| set.len() > 1 || graph.contains_edge(set[0], set[0]));
    let mut sets: Vec<Vec<N>> = cyclic.map(|set| set.into_iter().map(|index| graph[index].clone()).collect()).collect();
    sets.iter_mut().for_each(|set| set.sort());
    sets.sort();
    sets
}

/// For each node that is in one of [`cycles`], which one.
pub fn cycle_numbers<N: Clone + Ord + Hash>(edges: impl IntoIterator<Item = (N, N)>) -> HashMap<N, usize> {
    let numbered = cycles(edges).into_iter().enumerate();
    numbered.flat_map(|(number, nodes)| nodes.into_iter().map(move |node| (node, number))).collect()
}
