//! The transposition table: what is known of the states met so far.
//!
//! An entry holds its whole state, so a hit is never a mere collision of hashes, and a lost entry
//! only has to be proved again. The table starts empty and grows with the work. It is cut into
//! shards that grow one at a time, so that growing neither stalls the search nor doubles its memory.
//!
//! Each shard has a lock of its own, so threads seldom wait for each other.

use std::sync::Mutex;

use super::proof::Proof;
use super::state::State;

/// How many neighbouring slots may hold a given state.
const WINDOW: usize = 4;
/// A full shard takes a few milliseconds to move.
const SHARD_BYTES: usize = 8 << 20;
/// Keeps the shard that is being moved a small part of the whole, down to shards of 1 MiB.
const FEWEST_SHARDS: usize = 16;
const MOST_SHARDS: usize = 4096;

pub(super) struct Table<const N: usize> {
    shards: Vec<Mutex<Shard<N>>>,
    shard_count: usize,
    slots_per_shard: usize,
}

#[derive(Default)]
struct Shard<const N: usize> {
    slots: Vec<Option<StoredProof<N>>>,
    used: usize,
}

#[derive(Clone, Copy)]
struct StoredProof<const N: usize> {
    state: State<N>,
    proof: Proof<N>,
    /// The nodes that went into `proof`. The cheapest entry is the first to be replaced.
    work: u32,
}

impl<const N: usize> Table<N> {
    /// How much work one shard is enough for, so that a small solve allocates little.
    const SMALL_WORK: u64 = ((256 << 10) / size_of::<Option<StoredProof<N>>>()) as u64;

    pub(super) fn new(bytes: usize) -> Self {
        // The rest is for the shard that is being moved, and for gaps in the allocator's heap.
        let bytes = bytes / 4 * 3;
        let shard_count =
            bytes.div_ceil(SHARD_BYTES).max((bytes >> 20).min(FEWEST_SHARDS)).clamp(1, MOST_SHARDS);
        let slots_per_shard = bytes / shard_count / size_of::<Option<StoredProof<N>>>();
        Self { shards: vec![Mutex::default()], shard_count, slots_per_shard }
    }

    #[inline]
    pub(super) fn get(&self, state: &State<N>) -> Option<Proof<N>> {
        let hash = hash(state);
        let shard = self.shards[self.shard_of(hash)].lock().ok()?;
        let mut entries = shard.slots[shard.window(hash)].iter().map_while(Option::as_ref);
        entries.find(|entry| entry.state == *state).map(|entry| entry.proof)
    }

    #[inline]
    pub(super) fn put(&self, state: &State<N>, proof: Proof<N>, work: u64) {
        let work = work.try_into().unwrap_or(u32::MAX);
        self.insert(StoredProof { state: *state, proof, work });
    }

    /// Cuts the table into its shards, if it is to hold the work of so many `nodes`.
    pub(super) fn prepare_for(&mut self, nodes: u64) {
        if nodes > Self::SMALL_WORK && self.shards.len() < self.shard_count {
            let shards = (0..self.shard_count).map(|_| Mutex::default()).collect();
            let old = std::mem::replace(&mut self.shards, shards);
            for shard in old.into_iter().filter_map(|shard| shard.into_inner().ok()) {
                shard.slots.into_iter().flatten().for_each(|entry| self.insert(entry));
            }
        }
    }

    #[inline]
    fn insert(&self, entry: StoredProof<N>) {
        let hash = hash(&entry.state);
        let Ok(mut shard) = self.shards[self.shard_of(hash)].lock() else { return };
        if 2 * shard.used >= shard.slots.len() && shard.slots.len() < self.slots_per_shard {
            let slots = (2 * shard.slots.len()).max(4 * WINDOW).min(self.slots_per_shard);
            shard.resize(slots);
        }
        shard.insert(hash, entry);
    }

    #[inline]
    fn shard_of(&self, hash: u64) -> usize {
        scale(hash as u32, self.shards.len())
    }
}

impl<const N: usize> Shard<N> {
    #[inline]
    fn window(&self, hash: u64) -> std::ops::Range<usize> {
        let start = scale((hash >> 32) as u32, self.slots.len().saturating_sub(WINDOW - 1));
        start..self.slots.len().min(start + WINDOW)
    }

    #[inline]
    fn insert(&mut self, hash: u64, mut new: StoredProof<N>) {
        let window = self.window(hash);
        let window = &mut self.slots[window];
        for slot in window.iter_mut() {
            match slot {
                None => self.used += 1,
                Some(old) if old.state != new.state => continue,
                Some(old) if matches!(old.proof, Proof::Open(_)) => {
                    new.work = new.work.saturating_add(old.work);
                }
                Some(_) => return,
            }
            *slot = Some(new);
            return;
        }
        if let Some(cheapest) = window.iter_mut().flatten().min_by_key(|old| old.work) {
            *cheapest = new;
        }
    }

    #[cold]
    fn resize(&mut self, slots: usize) {
        let old = std::mem::replace(self, Self { slots: vec![None; slots], used: 0 });
        old.slots.into_iter().flatten().for_each(|entry| self.insert(hash(&entry.state), entry));
    }
}

#[inline]
pub(super) fn hash<const N: usize>(state: &State<N>) -> u64 {
    let seed = u64::from(state.moves_left.unwrap_or(u16::MAX)) << 1 | state.turn as u64;
    let [attacking, defending] = &state.lines.0;
    let hash = attacking.stir(defending.stir(state.empty.stir(seed)));
    hash ^ (hash >> 32).wrapping_mul(0x9E37_79B9) & 0xFFFF_FFFF
}

/// Maps `hash` evenly onto `0..end`.
#[inline]
fn scale(hash: u32, end: usize) -> usize {
    ((u64::from(hash) * end as u64) >> 32) as usize
}
