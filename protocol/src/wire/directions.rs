//! How other people can reach a server.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::safe_text::quote;

/// What a client needs, besides the address that it dialled, to invite a friend.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Directions {
    /// Where the server listens. Told only to a client on the same machine, whose `localhost`
    /// would be of no use to a friend.
    pub address: Option<SocketAddr>,
    /// Its page for browsers, if it has one.
    pub page: Option<Page>,
}

/// Where a server's page is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Page {
    /// On this port of the same host.
    Port(u16),
    /// At the address that the server's host gave.
    At(PageUrl),
}

/// An http or https address that ends in a slash. It is safe to print and to paste.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct PageUrl(String);

impl PageUrl {
    const MAX: usize = 200;

    /// The scheme, host and port, as a browser names them in its `Origin` header.
    pub fn origin(&self) -> &str {
        let end = self.0.match_indices('/').nth(2).map_or(self.0.len(), |(end, _)| end);
        let (origin, is_https) = (&self.0[..end], self.0.starts_with("https"));
        origin.strip_suffix(if is_https { ":443" } else { ":80" }).unwrap_or(origin)
    }
}

impl FromStr for PageUrl {
    type Err = PageUrlError;

    fn from_str(text: &str) -> Result<Self, PageUrlError> {
        let url = text.trim().trim_end_matches('/');
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/[]%".contains(c);
        match url.split_once("://") {
            Some(("http" | "https", rest))
                if rest.len() <= Self::MAX
                    && !rest.starts_with('/')
                    && rest.chars().all(is_plain) =>
            {
                Ok(Self(format!("{url}/")))
            }
            _ => Err(PageUrlError(quote(text))),
        }
    }
}

impl fmt::Display for PageUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Text that is no page's address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no page's address; write one such as https://example.org/ttt, with no ? or #")]
pub struct PageUrlError(String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gets_its_slash_and_has_an_origin() {
        let url: PageUrl = "https://example.org:443/ttt".parse().unwrap();
        assert_eq!(url.to_string(), "https://example.org:443/ttt/");
        assert_eq!(url.origin(), "https://example.org");
        for text in
            ["example.org", "ftp://a", "http://", "http:///a", "http://a/#b", "http://a\x1b"]
        {
            assert!(text.parse::<PageUrl>().is_err(), "{text}");
        }
    }
}
