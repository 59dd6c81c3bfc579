//! Spreads work over the threads that [`stack::run`](crate::stack::run) started.
//!
//! This is the little of rayon that a run needs. Its iterators take several seconds more to compile.

use std::{ops::Range, sync::Mutex};

/// The result of `work` for each item, in the items' order.
pub fn map<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    const ONCE: &str = "each item is worked on once";
    let slots: Vec<Mutex<(Option<T>, Option<R>)>> = items.into_iter().map(|item| (Some(item), None).into()).collect();
    each(0..slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().expect(ONCE);
        *result = item.take().map(&work);
    });
    slots.into_iter().map(|slot| slot.into_inner().ok().and_then(|(_, result)| result).expect(ONCE)).collect()
}

/// The results of two jobs.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut first, mut second, mut results) = (Some(first), Some(second), (None, None));
    both(&mut || results.0 = first.take().map(|job| job()), &mut || results.1 = second.take().map(|job| job()));
    results.0.zip(results.1).expect("both jobs have run")
}

fn each(indexes: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    if indexes.len() < 2 {
        return indexes.for_each(work);
    }
    let middle = indexes.start.midpoint(indexes.end);
    both(&mut || each(indexes.start..middle, work), &mut || each(middle..indexes.end, work));
}

fn both(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    rayon_core::join(first, second);
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_keep_the_order_of_their_items() {
        for count in [0, 1, 2, 101] {
            assert_eq!(super::map(0..count, |item| 2 * item), Vec::from_iter((0..2 * count).step_by(2)));
        }
    }
}
