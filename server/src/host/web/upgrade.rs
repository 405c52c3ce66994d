//! The way from an HTTP request to the page's socket, and the reasons why it can be closed.

use std::net::IpAddr;
use std::sync::Arc;

use hyper::body::Incoming;
use hyper::header::{self, AsHeaderName};
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use ttt_protocol::wire::{Goodbye, PageUrl, VERSION};

use super::conversation::Conversation;
use super::socket::PageSocket;
use super::{Site, Visit, answer, proxy, refusal};
use crate::hall::CallerKind;
use crate::host::peer::Peer;
use crate::host::socket::Stream;

/// Why a page gets no socket. No message holds anything that the visitor wrote.
#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("the page was opened under another name than the server's --public-url; open {0}")]
    NotPublicUrl(PageUrl),
    #[error(
        "the server does not know its page by this name; behind a proxy, it needs --public-url"
    )]
    UnknownName,
    #[error("this address is for a WebSocket; a proxy must speak HTTP/1.1, and pass on Upgrade")]
    NoUpgrade,
    #[error(transparent)]
    Door(#[from] Goodbye),
}

impl Site {
    /// Says whether a socket would be let in. A browser hides the reply to a refused socket from
    /// the page, which therefore asks here.
    pub(super) fn check_socket(
        &self,
        request: &Request<Incoming>,
        visit: &Visit,
    ) -> Result<Response<String>, Obstacle> {
        // A browser sends no Origin with a plain GET, so the page names its own.
        self.check_origin(request, "page-origin")?;
        self.hub.door.check(self.visitor(request, visit))?;
        Ok(answer("text/plain", String::new()))
    }

    /// Opens the page's socket, for a request that came over a stream of type `S`.
    pub(super) async fn upgrade<S: Stream + Send + 'static>(
        self: &Arc<Self>,
        request: Request<Incoming>,
        visit: &Visit,
    ) -> Result<Response<String>, Obstacle> {
        self.check_origin(&request, "origin")?;
        let response =
            create_response_with_body(&request, String::new).map_err(|_| Obstacle::NoUpgrade)?;
        let place = self.hub.door.enter(self.visitor(&request, visit)).await?;
        // The name that this browser used will work for a friend too, unless it means "this machine".
        let is_direct =
            self.settings.public_url.is_none() && !visit.local.to_canonical().is_loopback();
        let host = text(&request, header::HOST).unwrap_or_default();
        let used = format!("http://{host}").parse::<PageUrl>().ok().filter(|_| is_direct);
        let page = used.map(|url| url.to_string()).or_else(|| self.hub.addresses.page(visit.local));
        let page = page.unwrap_or_else(|| format!("http://{host}/"));
        let (site, upgrade) = (self.clone(), hyper::upgrade::on(request));
        tokio::spawn(async move {
            // Taken apart, so that the socket does not keep the buffers of its HTTP request.
            let parts = upgrade.await.ok()?.downcast::<TokioIo<S>>().ok()?;
            let (stream, early) = (parts.io.into_inner(), Vec::from(&parts.read_buf[..]));
            drop(parts.read_buf);
            let limit = site.hub.settings.max_message.get();
            let is_admitted = site.hub.settings.password.is_none();
            let conversation = Conversation::new(page, site.coach.clone(), is_admitted);
            let mut socket = PageSocket::new(stream, early, limit, conversation).await;
            let peer = Peer::new(site.hub.clone(), place, CallerKind::Browser, VERSION);
            peer.serve(&mut socket).await;
            Some(())
        });
        Ok(response)
    }

    /// Tells the visitor of `obstacle`, and the host too unless it is the host's own ban. The page
    /// tries again by itself only after a 503.
    pub(super) fn refuse_socket(&self, obstacle: Obstacle) -> Response<String> {
        let status = match obstacle {
            Obstacle::Door(Goodbye::Banned(_)) => return refusal(StatusCode::FORBIDDEN, obstacle),
            Obstacle::Door(_) => StatusCode::SERVICE_UNAVAILABLE,
            Obstacle::NotPublicUrl(_) | Obstacle::UnknownName => StatusCode::FORBIDDEN,
            Obstacle::NoUpgrade => StatusCode::BAD_REQUEST,
        };
        self.warn_once(format!("a page could not connect: {obstacle}"));
        refusal(status, obstacle)
    }

    /// Only a browser names an origin, and only a browser can be made to connect by another site.
    fn check_origin(&self, request: &Request<Incoming>, name: &str) -> Result<(), Obstacle> {
        let host = text(request, header::HOST).unwrap_or_default();
        if text(request, name).is_none_or(|origin| self.settings.is_own_origin(origin, host)) {
            return Ok(());
        }
        Err(self.settings.public_url.clone().map_or(Obstacle::UnknownName, Obstacle::NotPublicUrl))
    }

    fn visitor(&self, request: &Request<Incoming>, visit: &Visit) -> IpAddr {
        let visitor = self.settings.visitor(request.headers(), visit.peer);
        if visitor == proxy::UNNAMED {
            self.warn_once(format!(
                "the proxy's X-Forwarded-For named no outside address; such visitors all count as {visitor}"
            ));
        }
        visitor
    }
}

fn text(request: &Request<Incoming>, name: impl AsHeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or("?"))
}
