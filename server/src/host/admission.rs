//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ttt_protocol::wire::Limit;

use crate::Settings;

#[derive(Clone, Default)]
pub(super) struct ConnectionCounts(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    all: u32,
    by_address: HashMap<IpAddr, u32>,
}

/// One connection's place in the counts, given back when it is dropped.
pub(super) struct Admission {
    owner: ConnectionCounts,
    /// The address that limits count against; `None` on loopback.
    pub(super) address: Option<IpAddr>,
}

impl ConnectionCounts {
    pub(super) fn admit(&self, peer: IpAddr, settings: &Settings) -> Result<Admission, Limit> {
        let address = counted_as(peer);
        let mut counts = self.lock();
        if counts.all >= settings.max_connections.get() {
            return Err(Limit::Connections(settings.max_connections.get()));
        }
        if let Some(address) = address {
            let count = counts.by_address.entry(address).or_default();
            if *count >= settings.max_per_address.get() {
                return Err(Limit::ConnectionsPerAddress(settings.max_per_address.get()));
            }
            *count += 1;
        }
        counts.all += 1;
        Ok(Admission { owner: self.clone(), address })
    }

    fn lock(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        let mut counts = self.owner.lock();
        counts.all -= 1;
        if let Some(address) = self.address
            && let Some(count @ 2..) = counts.by_address.remove(&address)
        {
            counts.by_address.insert(address, count - 1);
        }
    }
}

/// An IPv6 subscriber has a whole /64, so that counts as one address.
fn counted_as(peer: IpAddr) -> Option<IpAddr> {
    match peer.to_canonical() {
        address if address.is_loopback() => None,
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_named_and_a_place_is_given_back() {
        let settings = Settings {
            max_connections: 4.try_into().unwrap(),
            max_per_address: 1.try_into().unwrap(),
            ..Settings::default()
        };
        let counts = ConnectionCounts::default();
        let admit = |peer: &str| counts.admit(peer.parse().unwrap(), &settings);
        let admitted = ["192.0.2.1", "2001:db8::1", "127.0.0.1"].map(|peer| admit(peer).unwrap());
        for same in ["::ffff:192.0.2.1", "2001:db8::2"] {
            assert_eq!(admit(same).err(), Some(Limit::ConnectionsPerAddress(1)));
        }
        let last = admit("127.0.0.1").unwrap();
        assert_eq!(admit("::1").err(), Some(Limit::Connections(4)));
        drop((admitted, last));
        assert!(counts.lock().all == 0 && counts.lock().by_address.is_empty());
    }
}
