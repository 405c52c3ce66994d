//! Where a server listens, and so what it tells people to connect to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::OnceLock;

use ttt_protocol::wire::{Directions, Page, PageUrl};

/// Each is set once the server listens there.
#[derive(Default)]
pub struct Addresses {
    /// The game port.
    pub game: OnceLock<SocketAddr>,
    /// The page's port.
    pub web: OnceLock<SocketAddr>,
    /// The page's address behind a proxy.
    pub public_url: OnceLock<PageUrl>,
}

impl Addresses {
    /// The page's link for someone who reached this machine at `local`.
    pub fn page(&self, local: IpAddr) -> Option<String> {
        let web = *self.web.get()?;
        if let Some(url) = self.public_url.get() {
            return Some(url.to_string());
        }
        let direct = match local.to_canonical() {
            ip if ip.is_loopback() => best(web),
            ip => SocketAddr::new(ip, web.port()),
        };
        Some(format!("http://{direct}/"))
    }

    pub(super) fn directions(&self, is_on_this_machine: bool) -> Directions {
        let port = self.web.get().map(|web| Page::Port(web.port()));
        Directions {
            address: self.game.get().filter(|_| is_on_this_machine).map(|&game| best(game)),
            page: self.public_url.get().cloned().map(Page::At).or(port),
        }
    }
}

/// The likeliest address by which a friend can reach a listener.
pub fn best(listening: SocketAddr) -> SocketAddr {
    reachable(listening).first().copied().unwrap_or(listening)
}

/// The addresses by which a listener can be reached, likeliest first and loopback last.
pub fn reachable(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| {
        let has_family = interface.ip().is_ipv4() || listening.is_ipv6();
        has_family && !interface.is_loopback() && !interface.is_link_local()
    });
    // An idle virtual bridge or a VPN's tunnel is seldom the network that a friend is on.
    interfaces.sort_by_key(|it| (!it.is_oper_up(), it.is_p2p(), it.ip().is_ipv6()));
    let ips = interfaces.iter().map(if_addrs::Interface::ip).chain([Ipv4Addr::LOCALHOST.into()]);
    ips.map(|ip| SocketAddr::new(ip, listening.port())).collect()
}
