//! What a server prints once it is listening. Each indented line can be pasted into any shell.

use std::net::SocketAddr;
use std::path::Path;

use ttt_server::host::addresses::{self, Addresses};
use ttt_server::invitation::{client_command, qr_for_terminal};

/// A machine with many virtual networks would otherwise bury the useful lines.
const MOST_ADDRESSES: usize = 4;

/// The stable lines, and then how to join. `has_qr` is for a terminal.
pub(crate) fn banner(listening: &Addresses, store: Option<&Path>, has_qr: bool) -> Vec<String> {
    let Some(&game) = listening.game.get() else { return Vec::new() };
    let mut lines = vec![format!("Listening on {game}")];
    let web = listening.web.get().map(|&web| addresses::best(web));
    lines.extend(web.map(|web| format!("Web on http://{web}")));
    lines.push(store.map_or("Games are not stored.".to_owned(), |path| {
        format!("Games are stored in {}", path.display())
    }));

    let (local, shared): (Vec<SocketAddr>, _) =
        addresses::reachable(game).into_iter().partition(|address| address.ip().is_loopback());
    for (heading, addresses) in [("Players join with:", shared), ("On this machine:", local)] {
        lines.extend(addresses.first().map(|_| heading.to_owned()));
        let commands = addresses.iter().take(MOST_ADDRESSES).map(client_command);
        lines.extend(commands.map(|command| format!("  {command}")));
    }
    lines.push("With only netcat:".to_owned());
    lines.push(format!("  nc {} {}", addresses::best(game).ip(), game.port()));
    match web.and_then(|web| listening.page(web.ip())) {
        Some(page) => {
            lines.extend(["In a browser:".to_owned(), format!("  {page}")]);
            lines.extend(qr_for_terminal(&page).into_iter().filter(|_| has_qr));
        }
        None => lines.push("Add --web, and people can play in a browser too.".to_owned()),
    }
    lines
}
