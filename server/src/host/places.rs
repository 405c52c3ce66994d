//! A limited number of places for connections.
//!
//! A connection holds its place as a newcomer until it is admitted. A newcomer has a deadline, and
//! yields to the next arrival when places run out. So only admitted connections can keep anyone out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::future::pending;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::SetOnce;
use tokio::time::{Instant, timeout, timeout_at};
use ttt_protocol::wire::{Goodbye, Limit};

/// How long a goodbye gets to be read.
const LINGER: Duration = Duration::from_secs(1);

/// The address that limits count against; `None` on loopback.
pub(super) type Address = Option<IpAddr>;
/// How a newcomer's wait ended: with admission, or with the loss of its place.
type Verdict = Arc<SetOnce<Result<(), Goodbye>>>;

/// The limits that an arrival is held to.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) in_all: u32,
    pub(super) per_address: u32,
    /// The time in which it must be admitted.
    pub(super) seconds: u32,
}

#[derive(Clone, Default)]
pub(super) struct Places(Arc<Mutex<Holders>>);

#[derive(Default)]
struct Holders {
    next_number: u64,
    all: u32,
    by_address: HashMap<Address, u32>,
    /// Each address's newcomers by number, and so oldest first. No list is empty.
    newcomers: BTreeMap<Address, BTreeMap<u64, Verdict>>,
}

/// One connection's place, which is given back when it is dropped.
pub(super) struct Place {
    owner: Places,
    number: u64,
    pub(super) address: Address,
    verdict: Verdict,
    arrived: Instant,
    seconds: u32,
}

impl Places {
    /// Takes a free place, or else a newcomer's.
    pub(super) async fn take(&self, address: Address, quota: Quota) -> Result<Place, Limit> {
        let (place, has_displaced) = {
            let mut holders = self.lock();
            let yielding = holders.who_yields(address, quota)?;
            if let Some((address, limit)) = yielding {
                holders.put_out_oldest(address, Goodbye::Limit(limit));
            }
            let (number, verdict) = holders.add(address);
            let (owner, arrived, seconds) = (self.clone(), Instant::now(), quota.seconds);
            (Place { owner, number, address, verdict, arrived, seconds }, yielding.is_some())
        };
        if has_displaced {
            // The loser closes before the next arrival is accepted, or a flood would use up the descriptors.
            tokio::task::yield_now().await;
        }
        Ok(place)
    }

    /// Whether [`Self::take`] would succeed just now.
    pub(super) fn check(&self, address: Address, quota: Quota) -> Result<(), Limit> {
        self.lock().who_yields(address, quota).map(drop)
    }

    /// Takes their places from all the newcomers at `address`.
    pub(super) fn put_out_newcomers(&self, address: Address, goodbye: Goodbye) {
        let mut holders = self.lock();
        while holders.newcomers.contains_key(&address) {
            holders.put_out_oldest(address, goodbye);
        }
    }

    pub(super) fn held(&self) -> u32 {
        self.lock().all
    }

    pub(super) fn held_by(&self, address: Address) -> u32 {
        self.lock().held_by(address)
    }

    /// The addresses that have newcomers, and how many.
    pub(super) fn newcomers(&self) -> Vec<(Address, usize)> {
        self.lock().newcomers.iter().map(|(&address, list)| (address, list.len())).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Holders> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Holders {
    fn held_by(&self, address: Address) -> u32 {
        self.by_address.get(&address).copied().unwrap_or(0)
    }

    /// If a limit has been reached, the address that must give up a newcomer, and that limit.
    /// It is the address with the most newcomers, so that a flood displaces only itself.
    fn who_yields(
        &self,
        address: Address,
        quota: Quota,
    ) -> Result<Option<(Address, Limit)>, Limit> {
        let (limit, yielding) = if address.is_some() && self.held_by(address) >= quota.per_address {
            let own = self.newcomers.get_key_value(&address);
            (Limit::ConnectionsPerAddress(quota.per_address), own)
        } else if self.all >= quota.in_all {
            let lists = self.newcomers.iter();
            let busiest = lists.max_by_key(|(_, list)| (list.len(), Reverse(list.keys().next())));
            (Limit::Connections(quota.in_all), busiest)
        } else {
            return Ok(None);
        };
        yielding.map(|(&address, _)| Some((address, limit))).ok_or(limit)
    }

    fn add(&mut self, address: Address) -> (u64, Verdict) {
        let (number, verdict) = (self.next_number, Verdict::default());
        self.next_number += 1;
        self.all += 1;
        *self.by_address.entry(address).or_default() += 1;
        self.newcomers.entry(address).or_default().insert(number, verdict.clone());
        (number, verdict)
    }

    fn put_out_oldest(&mut self, address: Address, goodbye: Goodbye) {
        if let Some(&number) = self.newcomers.get(&address).and_then(|list| list.keys().next()) {
            self.decide(address, number, Err(goodbye));
            self.free(address);
        }
    }

    /// Ends a newcomer's wait. It does nothing if that has ended already.
    fn decide(&mut self, address: Address, number: u64, outcome: Result<(), Goodbye>) {
        let Some(list) = self.newcomers.get_mut(&address) else { return };
        if let Some(verdict) = list.remove(&number) {
            let _ = verdict.set(outcome);
        }
        if list.is_empty() {
            self.newcomers.remove(&address);
        }
    }

    fn free(&mut self, address: Address) {
        self.all -= 1;
        if let Some(count @ 2..) = self.by_address.remove(&address) {
            self.by_address.insert(address, count - 1);
        }
    }
}

impl Place {
    /// From now on the place has no deadline, and yields to nobody.
    pub(super) fn admit(&self) {
        self.owner.lock().decide(self.address, self.number, Ok(()));
    }

    /// Waits until the place is lost, to the deadline or to someone else, and says why.
    pub(super) fn lost(&self) -> impl Future<Output = Goodbye> + use<> {
        let (verdict, seconds) = (self.verdict.clone(), self.seconds);
        let deadline = self.arrived + Duration::from_secs(seconds.into());
        async move {
            // Boxed, so that an admitted connection does not carry the timer for the rest of its life.
            let outcome = Box::pin(timeout_at(deadline, verdict.wait())).await.copied();
            match outcome {
                Ok(Ok(())) => pending().await,
                Ok(Err(goodbye)) => goodbye,
                Err(_) => Goodbye::Limit(Limit::GreetTime(seconds)),
            }
        }
    }

    /// Gives `last_words` a moment to be sent and read. With the place lost, they get only one try.
    pub(super) async fn linger(&self, last_words: impl Future) {
        tokio::select! {
            biased;
            _ = timeout(LINGER, last_words) => {}
            _ = self.lost() => {}
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut holders = self.owner.lock();
        holders.decide(self.address, self.number, Ok(()));
        // A place that was taken away was freed then.
        if self.verdict.get().is_some_and(Result::is_ok) {
            holders.free(self.address);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const QUOTA: Quota = Quota { in_all: 4, per_address: 2, seconds: 60 };

    async fn take(places: &Places, host: u8) -> Result<Place, Limit> {
        places.take(Some([192, 0, 2, host].into()), QUOTA).await
    }

    #[tokio::test]
    async fn only_the_admitted_keep_anyone_out_and_every_place_is_given_back() {
        let (places, mut held) = (Places::default(), Vec::new());
        for host in [1, 1, 1, 2, 3, 4] {
            held.push(take(&places, host).await.unwrap());
        }
        let lost = |index: usize| held[index].lost().now_or_never();
        assert_eq!(lost(0), Some(Goodbye::Limit(Limit::ConnectionsPerAddress(2))));
        assert_eq!(lost(1), Some(Goodbye::Limit(Limit::Connections(4))));
        held.iter().for_each(Place::admit);
        assert_eq!(take(&places, 5).await.err(), Some(Limit::Connections(4)));
        drop(held);
        let holders = places.lock();
        assert!(holders.all == 0 && holders.by_address.is_empty() && holders.newcomers.is_empty());
    }

    #[tokio::test]
    async fn a_flood_displaces_only_itself() {
        let places = Places::default();
        let (slow, mut flood) = (take(&places, 1).await.unwrap(), Vec::new());
        for host in [2, 3].repeat(50) {
            flood.push(take(&places, host).await.unwrap());
        }
        assert_eq!((slow.lost().now_or_never(), places.held()), (None, 4));
    }
}
