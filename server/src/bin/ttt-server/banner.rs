//! What a server prints once it is listening.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;

use ttt_server::host;

/// A machine with many virtual networks would otherwise bury the useful lines.
const MOST_ADDRESSES: usize = 4;

/// The stable first line, and then commands to paste.
pub(crate) fn banner(listening: SocketAddr, store: Option<&Path>) -> String {
    let port = listening.port();
    let mut addresses = vec![listening.ip()];
    if listening.ip().is_unspecified() {
        addresses = host::lan_addresses();
        addresses.retain(|address| address.is_ipv4() || listening.is_ipv6());
        addresses.truncate(MOST_ADDRESSES);
        addresses.push(Ipv4Addr::LOCALHOST.into());
    }
    let command = |&address: &IpAddr| {
        let note = if address.is_loopback() { "    # on this machine" } else { "" };
        format!("  ttt-client {}{note}\n", SocketAddr::new(address, port))
    };
    let commands: String = addresses.iter().map(command).collect();
    let netcat = addresses
        .first()
        .map(|address| format!("  nc {address} {port}    # with nothing to install\n"));
    let store = store.map_or("Games are not stored.".to_owned(), |path| {
        format!("Games are stored in {}", path.display())
    });
    format!(
        "Listening on {listening}\nPlayers join with:\n{commands}{}{store}\n",
        netcat.unwrap_or_default()
    )
}
