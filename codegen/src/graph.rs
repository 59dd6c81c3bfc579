//! Questions about directed graphs: their cycles, and which nodes are alike.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

/// Each largest set of nodes that all reach each other, after the sets that it leads to.
///
/// `edges[node]` lists where a node leads. This is Kosaraju's algorithm.
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|to| reversed[*to].push(from));
    }
    let mut seen = vec![false; edges.len()];
    let finished: Vec<usize> = (0..edges.len()).flat_map(|node| search(&reversed, node, &mut seen).1).collect();
    seen.fill(false);
    finished.into_iter().rev().map(|node| search(edges, node, &mut seen).0).filter(|set| !set.is_empty()).collect()
}

/// The unseen nodes that a depth-first search finds, as it enters them and as it leaves them.
///
/// It does not recurse, so a long chain cannot overflow the stack.
fn search(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> (Vec<usize>, Vec<usize>) {
    let (mut entered, mut left, mut path, mut next) = (Vec::new(), Vec::new(), Vec::new(), Some(start));
    loop {
        if let Some(node) = next.filter(|node| !seen[*node]) {
            seen[node] = true;
            entered.push(node);
            path.push((node, edges[node].iter()));
        }
        let Some((node, targets)) = path.last_mut() else { return (entered, left) };
        next = targets.next().copied();
        if next.is_none() {
            left.push(*node);
            path.pop();
        }
    }
}

/// Each largest set of nodes that all reach each other, sorted. A lone node counts if it has a loop.
pub fn cycles<N: Clone + Ord>(edges: impl IntoIterator<Item = (N, N)>) -> Vec<Vec<N>> {
    let (mut indexes, mut nodes, mut targets) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (from, to) in edges {
        let [from, to] = [from, to].map(|node| {
            *indexes.entry(node).or_insert_with_key(|node| {
                nodes.push(node.clone());
                nodes.len() - 1
            })
        });
        targets.resize(nodes.len(), Vec::new());
        targets[from].push(to);
    }
    let cyclic = components(&targets).into_iter().filter(|set| set.len() > 1 || targets[set[0]].contains(&set[0]));
    let mut sets: Vec<Vec<N>> = cyclic.map(|set| set.into_iter().map(|index| nodes[index].clone()).collect()).collect();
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
    use petgraph::{algo::kosaraju_scc, graph::DiGraph};

    use super::{classes, components};

    #[test]
    fn components_are_petgraphs_in_the_same_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in (1..12).cycle().take(2000) {
            let edges: Vec<Vec<usize>> =
                (0..size).map(|_| (0..random.usize(..4)).map(|_| random.usize(..size)).collect()).collect();
            let mut graph = DiGraph::<(), (), usize>::default();
            let nodes: Vec<_> = edges.iter().map(|_| graph.add_node(())).collect();
            graph.extend_with_edges((0..size).flat_map(|from| edges[from].iter().map(move |to| (from, *to))));
            let found = components(&edges).into_iter().map(|set| Vec::from_iter(set.iter().map(|node| nodes[*node])));
            assert_eq!(Vec::from_iter(found), kosaraju_scc(&graph), "{edges:?}");
        }
    }

    #[test]
    fn a_loop_is_like_its_unrolled_form_and_unlike_a_chain_that_ends() {
        let children = [vec![0], vec![2], vec![1], vec![4], vec![], vec![6], vec![5]];
        let found = classes(vec!['a', 'a', 'a', 'a', 'a', 'a', 'b'], &children);
        let alike = |node: usize| (0..found.len()).filter(|other| found[*other] == found[node]).collect::<Vec<_>>();
        assert_eq!([alike(0), alike(3), alike(5)], [vec![0, 1, 2], vec![3], vec![5]]);
    }
}
