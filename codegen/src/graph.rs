//! Questions about directed graphs: their cycles, and which nodes are alike.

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

/// Numbers the nodes `0..labels.len()`, so that nodes with the same structure get the same number.
///
/// Two nodes have the same structure if their labels are equal and their children, pair by pair, have the same
/// structure. The graph may have cycles.
pub fn classes<L: Hash + Eq>(labels: Vec<L>, children: &[Vec<usize>]) -> Vec<usize> {
    let labels = number(labels);
    let (mut waiting, mut parents) = (Vec::from_iter(children.iter().map(Vec::len)), vec![Vec::new(); labels.len()]);
    for (parent, each) in children.iter().enumerate() {
        each.iter().for_each(|child| parents[*child].push(parent));
    }
    let key = |classes: &[usize], node: usize, own: usize| {
        (own, Vec::from_iter(children[node].iter().map(|each| classes[*each])))
    };

    // A node that reaches no cycle is settled as soon as its children are.
    let (mut classes, mut settled) = (vec![usize::MAX; labels.len()], HashMap::new());
    let mut ready: Vec<usize> = (0..labels.len()).filter(|node| waiting[*node] == 0).collect();
    while let Some(node) = ready.pop() {
        let next = settled.len();
        classes[node] = *settled.entry(key(&classes, node, labels[node])).or_insert(next);
        for &parent in &parents[node] {
            waiting[parent] -= 1;
            ready.extend((waiting[parent] == 0).then_some(parent));
        }
    }
    // The others start out alike, and are split until no class splits any further.
    let open: Vec<usize> = (0..labels.len()).filter(|node| waiting[*node] > 0).collect();
    let mut count = 0;
    loop {
        let split = number(open.iter().map(|&node| key(&classes, node, labels[node])));
        open.iter().zip(&split).for_each(|(node, class)| classes[*node] = settled.len() + class);
        let found = split.iter().max().map_or(0, |last| last + 1);
        if std::mem::replace(&mut count, found) == found {
            return classes;
        }
    }
}

/// Gives equal items one number, counting up from 0.
fn number<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut seen = indexmap::IndexSet::new();
    items.into_iter().map(|item| seen.insert_full(item).0).collect()
}

#[cfg(test)]
mod tests {
    use super::classes;

    #[test]
    fn a_loop_is_like_its_unrolled_form_and_unlike_a_chain_that_ends() {
        let children = [vec![0], vec![2], vec![1], vec![4], vec![], vec![6], vec![5]];
        let found = classes(vec!['a', 'a', 'a', 'a', 'a', 'a', 'b'], &children);
        let alike = |node: usize| (0..found.len()).filter(|other| found[*other] == found[node]).collect::<Vec<_>>();
        assert_eq!([alike(0), alike(3), alike(5)], [vec![0, 1, 2], vec![3], vec![5]]);
    }
}
