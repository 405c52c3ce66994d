//! Which connections are given a place: the limits and the bans, applied as soon as one is accepted.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use ttt_protocol::wire::{Goodbye, Limit};

use super::places::{Address, Place, Places, Quota};
use crate::Settings;
use crate::hall::Bans;

/// The most that one HTTP request and its answer may take.
const REQUEST_SECONDS: u32 = 20;
/// A banned address gets just enough to load a page, which shows a visitor the ban and lets a host
/// who shares that address lift it. A browser opens six connections at once.
const BANNED_REQUESTS: u32 = 8;
const BANNED_REQUEST_SECONDS: u32 = 2;

pub(super) struct Door {
    settings: Arc<Settings>,
    /// For connections to the game port, and for the pages' sockets.
    connections: Places,
    /// For HTTP requests. They are apart, so that a full server still serves its pages.
    requests: Places,
    /// A copy of the hall's, so that an arrival need not wait for the loop.
    bans: Mutex<Bans>,
}

/// An address's connections that are not yet admitted, as the host's page shows them.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Newcomers {
    address: Address,
    count: usize,
    /// All the connections from that address, which a ban would put out.
    sharing: u32,
}

impl Door {
    pub(super) fn new(settings: Arc<Settings>) -> Self {
        let (connections, requests, bans) = Default::default();
        Self { settings, connections, requests, bans }
    }

    /// A place for a connection to the game port, or for a page's socket.
    pub(super) async fn enter(&self, ip: IpAddr) -> Result<Place, Goodbye> {
        let address = counted_as(ip);
        self.check_ban(address)?;
        self.connections.take(address, self.quota()).await.map_err(Goodbye::Limit)
    }

    /// Whether [`Self::enter`] would succeed just now.
    pub(super) fn check(&self, ip: IpAddr) -> Result<(), Goodbye> {
        let address = counted_as(ip);
        self.check_ban(address)?;
        self.connections.check(address, self.quota()).map_err(Goodbye::Limit)
    }

    /// A place for a connection from within this process, which is counted but never kept out.
    pub(super) async fn enter_from_within(&self) -> Result<Place, Limit> {
        self.connections.take(None, Quota { in_all: u32::MAX, ..self.quota() }).await
    }

    /// A place for one HTTP request.
    pub(super) async fn begin_request(&self, ip: IpAddr) -> Result<Place, Limit> {
        let (address, in_all) = (counted_as(ip), self.settings.max_requests.get());
        let (per_address, seconds) = match self.check_ban(address) {
            Ok(()) => (in_all, REQUEST_SECONDS),
            Err(_) => (BANNED_REQUESTS, BANNED_REQUEST_SECONDS),
        };
        self.requests.take(address, Quota { in_all, per_address, seconds }).await
    }

    /// Follows a ban of the hall's, and puts out the connections that the hall does not know of.
    pub(super) fn ban(&self, address: IpAddr, time: Duration) {
        let now = Instant::now().into_std();
        self.bans.lock().unwrap_or_else(PoisonError::into_inner).set(address, time, now);
        if let Err(goodbye) = self.check_ban(Some(address)) {
            self.connections.put_out_newcomers(Some(address), goodbye);
            self.requests.put_out_newcomers(Some(address), goodbye);
        }
    }

    /// How many connections are open on both ports, besides the HTTP request that asks.
    pub(super) fn others_held(&self) -> u32 {
        (self.connections.held() + self.requests.held()).saturating_sub(1)
    }

    /// The `most` addresses that have the most newcomers.
    pub(super) fn newcomers(&self, most: usize) -> Vec<Newcomers> {
        let mut counts = BTreeMap::new();
        for (address, count) in [self.connections.newcomers(), self.requests.newcomers()].concat() {
            *counts.entry(address).or_default() += count;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| Reverse(count));
        let describe = |(address, count)| {
            let sharing = self.connections.held_by(address) + self.requests.held_by(address);
            Newcomers { address, count, sharing }
        };
        counts.into_iter().take(most).map(describe).collect()
    }

    fn check_ban(&self, address: Address) -> Result<(), Goodbye> {
        let bans = self.bans.lock().unwrap_or_else(PoisonError::into_inner);
        let minutes = address.and_then(|it| bans.minutes_left(it, Instant::now().into_std()));
        minutes.map(Goodbye::Banned).map_or(Ok(()), Err)
    }

    fn quota(&self) -> Quota {
        Quota {
            in_all: self.settings.max_connections.get(),
            per_address: self.settings.max_per_address.get(),
            seconds: self.settings.greet_time.get(),
        }
    }
}

/// An IPv6 subscriber has a whole /64, so that counts as one address.
fn counted_as(peer: IpAddr) -> Address {
    match peer.to_canonical() {
        address if address.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_address_is_counted_once_however_it_is_written_and_loopback_not_at_all() {
        let settings = Settings { max_per_address: 1.try_into().unwrap(), ..Settings::default() };
        let (door, mut held) = (Door::new(settings.into()), Vec::new());
        for peer in ["192.0.2.1", "2001:db8::1", "127.0.0.1", "127.0.0.1", "::1"] {
            held.push(door.enter(peer.parse().unwrap()).await.inspect(Place::admit).unwrap());
        }
        for same in ["::ffff:192.0.2.1", "2001:db8::2"] {
            let refusal = Goodbye::Limit(Limit::ConnectionsPerAddress(1));
            assert_eq!(door.check(same.parse().unwrap()), Err(refusal));
        }
    }
}
