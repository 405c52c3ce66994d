//! The web port: the page's files, `/health`, the host's page, and the way to the page's socket.

mod coach;
mod files;
mod host_page;
mod picture;
mod socket;

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{PageUrl, Password, Token, VERSION};

use super::admission::Admission;
use super::inbox::HubHandle;
use super::listener;
use super::peer::Peer;
use crate::hall::CallerKind;
use coach::Coach;
use socket::PageSocket;

/// The most that one request and its answer may take.
const REQUEST_TIME: Duration = Duration::from_secs(20);
/// Browsers send the cookies of every other port on the host, so this is well above our own need.
const MOST_HEADER_BYTES: usize = 16 * 1024;
const BUSY: &str = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\n\r\n";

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

pub(super) struct Site {
    hub: Arc<HubHandle>,
    settings: WebSettings,
    coach: Coach,
    /// Opens the host's page. It is new at each start.
    secret: Password,
}

/// One connection to the web port.
struct Visit {
    ip: IpAddr,
    local: IpAddr,
    /// Goes on to the page's socket, if that is what the request is for.
    admission: Mutex<Option<Admission>>,
}

impl Site {
    pub(super) fn new(hub: Arc<HubHandle>, settings: WebSettings) -> io::Result<Self> {
        let secret = Token(rand::random()).to_string().parse().map_err(io::Error::other)?;
        Ok(Self { hub, settings, coach: Coach::start()?, secret })
    }

    pub(super) fn accept(self: &Arc<Self>, stream: TcpStream, ip: IpAddr) {
        let loopback = Ipv4Addr::LOCALHOST.into();
        // A proxy carries many people, who are counted by address once their request names them.
        let counted_as = if self.is_proxy(ip) { loopback } else { ip };
        let admission = match self.hub.admitted.admit(counted_as, &self.hub.settings) {
            Ok(admission) => Mutex::new(Some(admission)),
            Err(limit) => return listener::turn_away(&stream, BUSY, limit),
        };
        let local = stream.local_addr().map_or(loopback, |local| local.ip());
        let (site, visit) = (self.clone(), Arc::new(Visit { ip, local, admission }));
        let service = service_fn(move |request| {
            let (site, visit) = (site.clone(), visit.clone());
            async move { Ok::<_, Infallible>(site.respond(request, &visit).await) }
        });
        let mut http = http1::Builder::new();
        let http =
            http.max_buf_size(MOST_HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
        tokio::spawn(timeout(REQUEST_TIME, http.with_upgrades()));
    }

    async fn respond(
        self: &Arc<Self>,
        request: Request<Incoming>,
        visit: &Visit,
    ) -> Response<String> {
        let mut admission = visit.admission.lock().await;
        if let Some(ip) = self.forwarded_for(&request, visit.ip) {
            drop(admission.take());
            match self.hub.admitted.admit(ip, &self.hub.settings) {
                Ok(admitted) => *admission = Some(admitted),
                Err(limit) => return refusal(StatusCode::SERVICE_UNAVAILABLE, limit),
            }
        }
        if request.method() == Method::POST && request.uri().path() == "/host" {
            return self.serve_host(request).await;
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return refusal(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD are served");
        }
        match request.uri().path() {
            "/socket" => self.upgrade(request, admission.take(), visit.local),
            "/health" => {
                let counts = *self.hub.counts.borrow();
                let health = serde_json::json!({
                    "status": "ok",
                    "version": env!("CARGO_PKG_VERSION"),
                    "connections": counts.connections,
                    "games": counts.games,
                });
                answer("application/json", health.to_string())
            }
            path => match files::find(path) {
                Some((kind, text)) => answer(kind, text),
                None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
            },
        }
    }

    fn upgrade(
        self: &Arc<Self>,
        request: Request<Incoming>,
        admission: Option<Admission>,
        local: IpAddr,
    ) -> Response<String> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = text(header::HOST).unwrap_or_default();
        // Only a browser sends an Origin, and only a browser can be made to connect by another site.
        if text(header::ORIGIN).is_some_and(|origin| !self.is_own_origin(origin, host)) {
            return refusal(StatusCode::FORBIDDEN, "that page is another site's; see --public-url");
        }
        let Ok(response) = create_response_with_body(&request, String::new) else {
            return refusal(StatusCode::BAD_REQUEST, "this address is for the page's WebSocket");
        };
        // The name that this browser used will work for a friend too, unless it means "this machine".
        let is_direct = self.settings.public_url.is_none() && !local.to_canonical().is_loopback();
        let used = format!("http://{host}").parse::<PageUrl>().ok().filter(|_| is_direct);
        let page = used.map(|url| url.to_string()).or_else(|| self.hub.addresses.page(local));
        let (site, upgrade) = (self.clone(), hyper::upgrade::on(request));
        tokio::spawn(async move {
            // Taken apart, so that the socket does not keep the buffers of its HTTP request.
            let parts = upgrade.await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
            let (stream, early) = (parts.io.into_inner(), Vec::from(&parts.read_buf[..]));
            drop(parts.read_buf);
            let limit = site.hub.settings.max_message.get();
            let mut socket = PageSocket::new(stream, early, limit, page?, site.coach.clone()).await;
            let peer = Peer::new(site.hub.clone(), admission, CallerKind::Browser, VERSION);
            peer.serve(&mut socket).await;
            Some(())
        });
        response
    }

    fn is_proxy(&self, ip: IpAddr) -> bool {
        self.settings.trusted_proxy.contains(&ip.to_canonical())
    }

    /// Whom a trusted proxy speaks for. It adds that last, after whatever the browser made up.
    fn forwarded_for(&self, request: &Request<Incoming>, from: IpAddr) -> Option<IpAddr> {
        let list = request.headers().get_all("x-forwarded-for").iter().next_back();
        let last =
            list.filter(|_| self.is_proxy(from))?.as_bytes().rsplit(|&byte| byte == b',').next()?;
        str::from_utf8(last).ok()?.trim().parse().ok()
    }

    fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        let is_public = |url: &PageUrl| url.origin().eq_ignore_ascii_case(origin);
        origin.split_once("://").is_some_and(|(_, name)| name.eq_ignore_ascii_case(host))
            || self.settings.public_url.as_ref().is_some_and(is_public)
    }
}

/// Serves a page's socket that is within this process, and so had no HTTP request.
pub(super) async fn serve_in_process(hub: Arc<HubHandle>, stream: DuplexStream) {
    let limit = hub.settings.max_message.get();
    let mut socket = PageSocket::new(stream, Vec::new(), limit, "/".into(), Coach::absent()).await;
    Peer::new(hub, None, CallerKind::Browser, VERSION).serve(&mut socket).await;
}

fn answer(kind: &'static str, body: String) -> Response<String> {
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
        connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    let headers: [(HeaderName, _); 6] = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // So that no page is made of two releases' files.
        (header::CACHE_CONTROL, "no-store"),
        // An idle connection would count against its address, which a whole class may share.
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
mod tests;
