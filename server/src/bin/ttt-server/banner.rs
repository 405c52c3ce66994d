//! What a server prints once it is listening. Each indented line can be pasted into any shell.

use std::net::SocketAddr;
use std::path::Path;

use ttt_server::host::addresses::{self, Addresses};
use ttt_server::invitation::{client_command, qr_for_terminal};
use ttt_server::tls::Fingerprint;

/// A machine with many virtual networks would otherwise bury the useful lines.
const MOST_ADDRESSES: usize = 4;

pub(crate) struct Banner<'a> {
    pub(crate) store: Option<&'a Path>,
    pub(crate) key: Fingerprint,
    /// The secret path of the host's page, if a page is served.
    pub(crate) host_path: Option<String>,
    pub(crate) has_password: bool,
    pub(crate) has_netcat: bool,
    pub(crate) has_qr: bool,
}

impl Banner<'_> {
    /// The stable lines, and then how to join.
    pub(crate) fn lines(self, listening: &Addresses) -> Vec<String> {
        let Some(&game) = listening.game.get() else { return Vec::new() };
        let web = listening.web.get().map(|&web| addresses::best(web));
        let page = web.and_then(|web| listening.page(web.ip()));
        let mut lines = vec![format!("Listening on {game}")];
        lines.extend(web.map(|web| format!("Web on http://{web}")));
        lines.push(format!("Key {}", self.key));
        lines.push(self.store.map_or("Games are not stored.".to_owned(), |path| {
            format!("Games are stored in {}", path.display())
        }));
        lines.extend(self.has_password.then(|| "Everyone must give the password.".to_owned()));

        let (local, shared): (Vec<SocketAddr>, _) =
            addresses::reachable(game).into_iter().partition(|address| address.ip().is_loopback());
        for (heading, addresses) in [("Players join with:", shared), ("On this machine:", local)] {
            lines.extend(addresses.first().map(|_| heading.to_owned()));
            let command = |address| format!("  {}", client_command(address, Some(self.key)));
            lines.extend(addresses.iter().take(MOST_ADDRESSES).map(command));
        }
        if self.has_netcat {
            lines.push("With only netcat:".to_owned());
            lines.push(format!("  nc {} {}", addresses::best(game).ip(), game.port()));
        }
        match page {
            Some(page) => {
                lines.extend(["In a browser:".to_owned(), format!("  {page}")]);
                lines.extend(qr_for_terminal(&page).into_iter().filter(|_| self.has_qr));
                // Last, so that the QR code does not push it off a small screen.
                let path = self.host_path.unwrap_or_default();
                lines.extend([
                    "The host's page, for you alone:".to_owned(),
                    format!("  {page}{path}"),
                ]);
            }
            None => {
                lines.push(listening.why_no_page("--web PORT").unwrap_or_else(|| {
                    "Add --web, and people can play in a browser too.".to_owned()
                }))
            }
        }
        lines
    }
}
