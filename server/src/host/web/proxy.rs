//! What a reverse proxy changes: the page's address, and whom a request comes from.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use hyper::HeaderMap;
use ttt_protocol::wire::PageUrl;

/// The visitors whom a proxy does not name all count as this one address, for limits and bans.
pub(super) const UNNAMED: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// What a reverse proxy changes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct WebSettings {
    /// The page's address behind a proxy or a router, such as https://example.org/ttt
    #[arg(long, value_name = "URL", requires = "web", help_heading = "Web")]
    #[allow(rustdoc::bare_urls, reason = "this is the flag's help")]
    pub public_url: Option<PageUrl>,

    /// A proxy whose X-Forwarded-For is believed; may be given more than once
    #[arg(long, value_name = "ADDR", requires = "web", value_parser = crate::cli::ip_address, help_heading = "Web")]
    pub trusted_proxy: Vec<IpAddr>,
}

impl WebSettings {
    /// Whom a request that arrived from `peer` is for. Through a trusted proxy that is never loopback.
    pub(super) fn visitor(&self, headers: &HeaderMap, peer: IpAddr) -> IpAddr {
        if !self.trusted_proxy.contains(&peer.to_canonical()) {
            return peer;
        }
        forwarded_for(headers).filter(|ip| !ip.to_canonical().is_loopback()).unwrap_or(UNNAMED)
    }

    /// Whether a page at `origin` is this server's own, given the request's `host` header.
    pub(super) fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        let is_public = |url: &PageUrl| url.origin().eq_ignore_ascii_case(origin);
        origin.split_once("://").is_some_and(|(_, name)| name.eq_ignore_ascii_case(host))
            || self.public_url.as_ref().is_some_and(is_public)
    }
}

/// A proxy adds its entry last, after whatever the browser made up. Some add a port or brackets.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last = str::from_utf8(list.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    let with_port = last.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| last.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_is_read_and_no_visitor_passes_for_this_machine() {
        let proxy = Ipv4Addr::LOCALHOST.into();
        let settings = WebSettings { trusted_proxy: vec![proxy], public_url: None };
        assert_eq!(settings.visitor(&HeaderMap::new(), proxy), UNNAMED);
        for (list, visitor) in [
            ("192.0.2.1:5000", "192.0.2.1"),
            ("127.0.0.1, 2001:db8::1", "2001:db8::1"),
            ("[2001:db8::1]", "2001:db8::1"),
            ("[2001:db8::1]:5000", "2001:db8::1"),
            ("192.0.2.1, unknown", "0.0.0.0"),
            ("", "0.0.0.0"),
            ("127.0.0.1", "0.0.0.0"),
            ("[::ffff:127.0.0.1]:5000", "0.0.0.0"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", list.parse().unwrap());
            assert_eq!(settings.visitor(&headers, proxy).to_string(), visitor, "{list}");
        }
    }
}
