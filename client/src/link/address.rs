//! Where a server is.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use ttt_protocol::text::quote;
use ttt_protocol::wire::DEFAULT_PORT;

/// A host and a port: `host`, `host:4000`, `::1` or `[::1]:4000`. The port defaults to 4000.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
}

impl Address {
    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }

    pub(crate) fn on_port(&self, port: u16) -> Self {
        Self { host: self.host.clone(), port }
    }

    /// Whether it names whichever machine it is used on.
    pub(crate) fn is_local(&self) -> bool {
        self.host == "localhost"
            || self.host.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let is_ipv6 =
            |host: &str| host.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
        let text = text.trim();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(text) && !text.ends_with(']') => {
                (host, port.parse().ok().filter(|&port| port > 0))
            }
            _ => (text, Some(DEFAULT_PORT)),
        };
        let host = host.trim_matches(['[', ']']);
        let is_name =
            |host: &str| host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        // A bare number is a port without its host, though the system would read it as an address.
        let is_host =
            host.chars().any(|c| !c.is_ascii_digit()) && is_name(&host.replace([':', '%'], ""));
        match port {
            Some(port) if is_host && (is_name(host) || is_ipv6(host)) => {
                Ok(Self { host: host.to_ascii_lowercase(), port })
            }
            _ if text.contains("://") => Err(AddressError(quote(text), FOR_A_LINK)),
            _ => Err(AddressError(quote(text), FOR_A_SLIP)),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

/// Text that is no address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no address; {1}")]
pub struct AddressError(String, &'static str);

const FOR_A_SLIP: &str = "write HOST or HOST:PORT, such as localhost:4000 or [::1]:4000";
const FOR_A_LINK: &str = "a link is for a browser. Here, write HOST:PORT with the game's port, \
    which is usually one lower than the link's, and then --room WORD or --tournament WORD";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_read() {
        for (text, full) in [
            ("LocalHost", "localhost:4000"),
            ("127.0.0.1:81", "127.0.0.1:81"),
            ("::1", "[::1]:4000"),
            ("[::1]", "[::1]:4000"),
            ("[fe80::1%eth0]:81", "[fe80::1%eth0]:81"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().to_string(), full);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "4000",
            ":4000",
            "host:",
            "host:0",
            "host:99999",
            "http://host",
            "a b",
            "a:b:1",
            "\x1b",
        ] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
        let error = "http://host:4001/#room=tea".parse::<Address>().unwrap_err();
        assert!(error.to_string().contains("--room WORD"));
    }
}
