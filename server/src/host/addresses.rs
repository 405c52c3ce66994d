//! Where a server listens, and so what it tells people to connect to.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::OnceLock;

use ttt_protocol::wire::{Directions, Page, PageUrl};

/// The "bad ports" of the Fetch standard, to which browsers do not connect.
const REFUSED_BY_BROWSERS: &[u16] = &[
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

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
        if let Some(url) = self.public_url.get() {
            return Some(url.to_string());
        }
        let web = self.open_to_browsers()?;
        let direct = match local.to_canonical() {
            ip if ip.is_loopback() => best(web),
            ip => SocketAddr::new(ip, web.port()),
        };
        Some(format!("http://{direct}/"))
    }

    /// Why there is no link although the page is served, and how to choose another port with `flag`.
    pub fn why_no_page(&self, flag: &str) -> Option<String> {
        let web = self.web.get().filter(|web| self.page(web.ip()).is_none())?;
        Some(format!(
            "Browsers refuse the page's port, {}; choose another with {flag}.",
            web.port()
        ))
    }

    fn open_to_browsers(&self) -> Option<SocketAddr> {
        self.web.get().copied().filter(|web| !REFUSED_BY_BROWSERS.contains(&web.port()))
    }

    pub(super) fn directions(&self, is_on_this_machine: bool) -> Directions {
        let port = self.open_to_browsers().map(|web| Page::Port(web.port()));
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
