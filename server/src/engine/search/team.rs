//! One search on several threads. Each searches the whole position, and they share a table. A thread
//! puts off any move that another is searching, and by the time it returns the answer is in the table.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

/// Far more places than there are moves under way, so that two seldom share one.
const CLAIMS: usize = 1 << 10;

thread_local! {
    static THREADS: Cell<NonZeroUsize> = const { Cell::new(NonZeroUsize::MIN) };
}

/// Gives this many `threads` to each search that the calling thread starts from now on, whether for
/// a bot, a hint or a review. A search with a limit on its nodes keeps to one, so that it repeats.
pub fn search_on(threads: NonZeroUsize) {
    THREADS.set(threads);
}

/// What the threads of one search tell each other. The default is a team of one.
#[derive(Debug, Default)]
pub(super) struct Team {
    is_over: AtomicBool,
    /// The hashes of the positions that are being searched. A claim that is lost only wastes work.
    claims: Vec<AtomicU64>,
}

impl Team {
    /// Runs `search` here and, if it `may_share`, on the other threads. The first result is that of
    /// the thread that ended first. The others were cut short by it.
    pub(super) fn run<T: Send>(may_share: bool, search: impl Fn(&Self) -> T + Sync) -> Vec<T> {
        let helpers = if may_share { THREADS.get().get() - 1 } else { 0 };
        let mut team = Self::default();
        if helpers > 0 {
            team.claims.resize_with(CLAIMS, Default::default);
        }
        let search = || {
            let found = search(&team);
            (team.is_over.swap(true, Relaxed), found)
        };
        thread::scope(|scope| {
            // A thread that can't be had only makes the search weaker.
            let start = |_| thread::Builder::new().spawn_scoped(scope, search).ok();
            let helpers = Vec::from_iter((0..helpers).filter_map(start));
            let mut results = vec![search()];
            results.extend(helpers.into_iter().filter_map(|helper| helper.join().ok()));
            results.sort_by_key(|&(was_cut_short, _)| was_cut_short);
            results.into_iter().map(|(_, found)| found).collect()
        })
    }

    /// Whether any of the threads has ended its search.
    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Claims the position with this `hash`, and says whether no other thread had.
    pub(super) fn claim(&self, hash: u64) -> bool {
        self.place(hash).is_none_or(|place| place.swap(hash, Relaxed) != hash)
    }

    pub(super) fn release(&self, hash: u64) {
        self.place(hash).inspect(|place| place.store(0, Relaxed));
    }

    fn place(&self, hash: u64) -> Option<&AtomicU64> {
        self.claims.get(hash as usize % CLAIMS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_thread_to_end_stops_the_others_and_gives_the_answer() {
        let caller = thread::current().id();
        let search = |team: &Team| {
            let is_helper = thread::current().id() != caller;
            while is_helper && !team.is_over() {
                thread::yield_now();
            }
            is_helper
        };
        assert_eq!(Team::run(true, search), [false]);
        search_on(NonZeroUsize::new(3).unwrap());
        assert_eq!(Team::run(true, search), [false, true, true]);
        assert_eq!(Team::run(false, search), [false]);
    }

    #[test]
    fn only_one_thread_gets_a_claim() {
        search_on(NonZeroUsize::new(3).unwrap());
        assert_eq!(Team::run(true, |team| team.claim(7)).iter().filter(|&&got| got).count(), 1);
    }
}
