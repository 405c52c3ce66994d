//! Work on every core, with the results in order: a batch of positions, or a tournament's games.

use std::io;
use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

/// How many results may wait behind a slow one.
const MOST_WAITING: usize = 256;

/// How many threads can run at once.
pub fn processors() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Applies `work` to `items` on several threads. Yields, in the order of `items`, where each result
/// will arrive, so that the caller can tell when it is about to wait.
///
/// Items are drawn only as threads come free, and the threads end once the result is dropped.
pub fn in_order<T: Send + 'static, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> U + Clone + Send + 'static,
) -> io::Result<Receiver<Receiver<U>>> {
    let (queue, results) = sync_channel(MOST_WAITING);
    let source = Arc::new(Mutex::new((items.fuse(), queue)));
    for _ in 0..threads {
        let (source, work) = (Arc::clone(&source), work.clone());
        // An item is drawn and given its place in the queue under one lock.
        let take = move || {
            let (items, queue) = &mut *source.lock().ok()?;
            let (item, (sender, result)) = (items.next()?, sync_channel(1));
            queue.send(result).ok()?;
            Some((item, sender))
        };
        thread::Builder::new().spawn(move || {
            while let Some((item, sender)) = take() {
                // If nobody waits for the result, the next `take` finds that out too.
                let _ = sender.send(work(item));
            }
        })?;
    }
    Ok(results)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_their_order_when_a_later_item_overtakes() {
        // Item 0 cannot end until the other thread has finished item 1 and reached item 2.
        let meeting = Arc::new(Barrier::new(2));
        let work = move |item: usize| {
            if item == 0 || item == 2 {
                meeting.wait();
            }
            item
        };
        let results = in_order(0..1000, 2, work).unwrap();
        assert!(results.iter().map(|result| result.recv().unwrap()).eq(0..1000));
    }
}
