//! The web port: the page's files, `/health`, the host's page, and the way to the page's socket.

mod conversation;
mod files;
mod game_link;
mod host_page;
mod message;
mod opened;
mod picture;
mod proxy;
mod socket;
mod upgrade;

use std::collections::HashSet;
use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};

use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::DuplexStream;
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{Password, Token, VERSION};

use super::inbox::HubHandle;
use super::peer::Peer;
use super::places::Place;
use super::socket::Stream;
use crate::advice::Coach;
use crate::hall::CallerKind;
pub use proxy::WebSettings;
use socket::PageSocket;

/// Browsers send the cookies of every other port on the host, so this is well above our own need.
const MOST_HEADER_BYTES: usize = 16 * 1024;

/// All that is served on the web port.
pub struct Site {
    hub: Arc<HubHandle>,
    settings: WebSettings,
    coach: Coach,
    /// Opens the host's page. It is new at each start.
    secret: Password,
    /// The warnings that have been logged.
    warned: Mutex<HashSet<String>>,
}

/// One connection to the web port, which carries one request.
struct Visit {
    peer: IpAddr,
    local: IpAddr,
    place: Place,
}

impl Site {
    pub(super) fn new(
        hub: Arc<HubHandle>,
        settings: WebSettings,
        coach: Coach,
    ) -> io::Result<Arc<Self>> {
        let secret = Token(rand::random()).to_string().parse().map_err(io::Error::other)?;
        Ok(Arc::new(Self { hub, settings, coach, secret, warned: Mutex::default() }))
    }

    /// Starts to serve a connection from `peer`, which reached this machine at `local`.
    pub async fn accept<S: Stream + Send + 'static>(
        self: &Arc<Self>,
        stream: S,
        peer: IpAddr,
        local: IpAddr,
    ) {
        // Every request but the host's own yields, so there is a place unless the host has them all.
        let Ok(place) = self.hub.door.begin_request(peer).await else { return };
        let (site, lost) = (self.clone(), place.lost());
        let visit = Arc::new(Visit { peer, local, place });
        let service = service_fn(move |request| {
            let (site, visit) = (site.clone(), visit.clone());
            async move { Ok::<_, Infallible>(site.respond::<S>(request, &visit).await) }
        });
        let mut http = http1::Builder::new();
        let http =
            http.max_buf_size(MOST_HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async {
            tokio::select! {
                biased;
                _ = http.with_upgrades() => {}
                _ = lost => {}
            }
        });
    }

    async fn respond<S: Stream + Send + 'static>(
        self: &Arc<Self>,
        request: Request<Incoming>,
        visit: &Visit,
    ) -> Response<String> {
        if request.method() == Method::POST && request.uri().path() == "/host" {
            return self.serve_host(request, visit).await;
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return refusal(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served");
        }
        let refuse = |obstacle| self.refuse_socket(obstacle);
        match request.uri().path() {
            "/socket" => self.upgrade::<S>(request, visit).await.unwrap_or_else(refuse),
            "/admission" => self.check_socket(&request, visit).unwrap_or_else(refuse),
            "/health" => {
                let health = serde_json::json!({
                    "status": "ok",
                    "version": env!("CARGO_PKG_VERSION"),
                    "connections": self.hub.door.others_held(),
                    "games": self.hub.counts.borrow().games,
                });
                answer("application/json", health.to_string())
            }
            path => match files::find(path) {
                Some((kind, text)) => answer(kind, text),
                None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
            },
        }
    }

    /// Logs `warning` the first time only. It must be one of a few fixed texts, since each is kept.
    fn warn_once(&self, warning: String) {
        if self.warned.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
            tracing::warn!("{warning}");
        }
    }
}

/// Serves a page's socket that is within this process, and so had no HTTP request.
pub(super) async fn serve_in_process(hub: Arc<HubHandle>, stream: DuplexStream) {
    let Ok(place) = hub.door.enter_from_within().await else { return };
    let limit = hub.settings.max_message.get();
    let conversation = conversation::Conversation::new("/".into(), Coach::absent(), true);
    let mut socket = PageSocket::new(stream, Vec::new(), limit, conversation).await;
    Peer::new(hub, place, CallerKind::Browser, VERSION).serve(&mut socket).await;
}

fn answer(kind: &'static str, body: String) -> Response<String> {
    // Safari 15 does not take 'self' to cover a WebSocket, and a policy can't name an IPv6 host.
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
        manifest-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; \
        frame-ancestors 'none'";
    let headers: [(HeaderName, _); 6] = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // So that no page is made of two releases' files.
        (header::CACHE_CONTROL, "no-store"),
        // An idle connection would hold one of the places for requests.
        (header::CONNECTION, "close"),
    ];
    let mut response = Response::new(body);
    response
        .headers_mut()
        .extend(headers.map(|(name, text)| (name, HeaderValue::from_static(text))));
    response
}

fn refusal(status: StatusCode, cause: impl std::fmt::Display) -> Response<String> {
    let mut response = answer("text/plain; charset=utf-8", sentences::error(cause) + "\n");
    *response.status_mut() = status;
    response
}

#[cfg(test)]
mod page_types;
#[cfg(test)]
mod tests;
