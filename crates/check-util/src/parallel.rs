//! Work shared among threads, with a result that does not depend on their timing.
//!
//! `rayon` splits a list into stretches and lets a waiting thread take up other work, so
//! one looping program would hold up its stretch. Here each thread takes the next item.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Maps `items` in order, up to and including the first result for which `is_last` holds.
pub fn map_until<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let end = AtomicUsize::new(items.len());
    let results = Mutex::new(BTreeMap::new());
    let worker = || {
        loop {
            let index = next.fetch_add(1, Ordering::SeqCst);
            if index >= end.load(Ordering::SeqCst) {
                break;
            }
            let result = work(&items[index]);
            if is_last(&result) {
                end.fetch_min(index + 1, Ordering::SeqCst);
            }
            let mut results = results.lock().expect("no holder panics");
            results.insert(index, result);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            scope.spawn(worker);
        }
        worker();
    });
    let results = results.into_inner().expect("no holder panics");
    results.into_values().take(end.into_inner()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_result_is_the_same_for_any_number_of_threads() {
        let items: Vec<u32> = (0..100).collect();
        for threads in 0..9 {
            let results = super::map_until(&items, threads, |n| n * 2, |n| *n > 7 && n % 4 == 0);
            assert_eq!(results, [0, 2, 4, 6, 8]);
        }
    }
}
