//! The web port, over loopback.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use super::{Site, WebSettings};
use crate::Settings;
use crate::host::Server;

struct Page(WebSocketStream<TcpStream>);

async fn site(settings: Settings, web: WebSettings) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, (server, _)) =
        (listener.local_addr().unwrap(), Server::start(settings, None).unwrap());
    server.listen_for_browsers(listener, web).unwrap();
    address
}

async fn plain_site() -> SocketAddr {
    site(Settings::default(), WebSettings::default()).await
}

/// All that is sent in answer to `request`.
async fn answer(site: SocketAddr, request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(site).await.unwrap(), Vec::new());
    // The server may rightly hang up halfway.
    let _ = stream.write_all(request.as_bytes()).await;
    let _ = stream.read_to_end(&mut answer).await;
    String::from_utf8(answer).unwrap()
}

impl Page {
    /// Fails with the HTTP status.
    async fn open(site: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{site}/socket").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().append(*name, value.parse().unwrap());
        }
        match client_async(request, TcpStream::connect(site).await.unwrap()).await {
            Ok((stream, _)) => Ok(Self(stream)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    async fn joined(site: SocketAddr, goal: Value) -> Self {
        let (mut page, token) = (Self::open(site, &[]).await.unwrap(), rand::random::<u128>());
        page.send(json!({"start": {"token": format!("{token:032x}"), "name": "", "goal": goal}}))
            .await;
        page
    }

    async fn send(&mut self, message: Value) -> &mut Self {
        self.0.send(Message::text(message.to_string())).await.unwrap();
        self
    }

    /// Skips to the picture whose text at `path` starts with `start`.
    async fn sees(&mut self, path: &str, start: &str) -> Value {
        loop {
            let Message::Text(text) = self.0.next().await.unwrap().unwrap() else { continue };
            let picture: Value = serde_json::from_str(&text).unwrap();
            if picture
                .pointer(path)
                .and_then(Value::as_str)
                .is_some_and(|text| text.starts_with(start))
            {
                return picture;
            }
        }
    }
}

#[tokio::test]
async fn two_pages_play_a_game_with_no_hints_and_then_review_it() {
    let site = plain_site().await;
    let mut x = Page::joined(site, json!("friend")).await;
    let invited = x.sees("/invitation/link", &format!("http://{site}/#room=")).await;
    let mut pages = [x, Page::joined(site, json!({"room": invited["scene"]["room"]})).await];
    for (step, cell) in ["a1", "a2", "b1", "b2", "c1"].into_iter().enumerate() {
        let page = &mut pages[step % 2];
        page.sees("/scene/headline", "Your turn").await;
        page.send(json!({"choose": "hint"})).await.sees("/lines/0/text", "Hints are only").await;
        page.send(json!({"move": {"step": step, "cell": cell}})).await;
    }
    assert_eq!(
        pages[1].sees("/scene/status", "X wins").await["scene"]["table"]["lines"],
        json!([["a1", "c1"]])
    );
    pages[1].send(json!({"choose": "review"})).await;
    pages[1].sees("/scene/table/mistake/text", "Move 2, O a2, lost the game").await;
}

#[tokio::test]
async fn a_text_is_read_before_the_message_that_follows_it() {
    let mut page = Page::open(plain_site().await, &[]).await.unwrap();
    let read = |text: &str| json!({"read": {"bytes": text.as_bytes(), "is_last": true}});
    for message in [read("#analyse=3x3:3,a1-b2-c3"), json!({"line": ["a1", "c1"]}), read(" ")] {
        page.send(message).await;
    }
    let picture = page.sees("/lines/0/text", "There is nothing to open").await;
    assert_eq!(picture["scene"]["table"]["moves"], json!(["a1", "c1"]));
}

#[tokio::test]
async fn files_have_a_policy_and_health_has_the_counts() {
    let site = plain_site().await;
    let get = async |path| answer(site, &format!("GET {path} HTTP/1.1\r\n\r\n")).await;
    assert!(get("/").await.contains("content-security-policy: default-src 'none';"));
    assert!(get("/../Cargo.toml").await.starts_with("HTTP/1.1 404"));
    assert!(get("/socket").await.starts_with("HTTP/1.1 400"));
    let mut page = Page::joined(site, json!("hot_seat")).await;
    page.sees("/scene/headline", "Your turn").await;
    let health: Value = serde_json::from_str(get("/health").await.lines().last().unwrap()).unwrap();
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(health, json!({"status": "ok", "version": version, "connections": 1, "games": 1}));
}

#[tokio::test]
async fn only_the_page_itself_may_open_a_socket() {
    let public_url = "https://example.org/ttt".parse().ok();
    let site = site(Settings::default(), WebSettings { public_url, ..Default::default() }).await;
    for (origin, refusal) in [
        (&format!("http://{site}")[..], None),
        ("https://example.org", None),
        ("http://example.org", Some(403)),
        ("http://127.0.0.1:1", Some(403)),
        ("null", Some(403)),
    ] {
        assert_eq!(Page::open(site, &[("origin", origin)]).await.err(), refusal, "{origin}");
        let asked =
            format!("GET /admission HTTP/1.1\r\nhost: {site}\r\npage-origin: {origin}\r\n\r\n");
        let is_told = answer(site, &asked).await.ends_with("open https://example.org/ttt/\n");
        assert_eq!(is_told, refusal.is_some(), "{origin}");
    }
    Page::joined(site, json!("friend"))
        .await
        .sees("/invitation/link", "https://example.org/ttt/#room=")
        .await;
}

#[tokio::test]
async fn only_a_trusted_proxy_is_believed_and_only_in_its_last_word() {
    let settings = Settings { max_per_address: 1.try_into().unwrap(), ..Settings::default() };
    for (proxy, refusal) in [("127.0.0.1", Some(503)), ("::1", None)] {
        let web = WebSettings { trusted_proxy: vec![proxy.parse().unwrap()], ..Default::default() };
        let site = site(settings.clone(), web).await;
        let from = async |list| Page::open(site, &[("x-forwarded-for", list)]).await;
        let mut open =
            [from("192.0.2.1").await.unwrap(), from("192.0.2.1, 192.0.2.2").await.unwrap()];
        open[0].send(json!("look")).await.sees("/scene/status", "").await;
        assert_eq!(from("192.0.2.3, 192.0.2.1").await.err(), refusal);
    }
}

#[tokio::test]
async fn each_limit_is_named() {
    let site = plain_site().await;
    for (message, cause) in [
        (json!({"say": "a".repeat(3000)}), "A message was too long (limit: 2048 bytes)"),
        (json!({"no": "such"}), "The server could not read"),
    ] {
        let mut page = Page::open(site, &[]).await.unwrap();
        page.send(message).await.sees("/goodbye", cause).await;
    }
    let mut endless = Page::open(site, &[]).await.unwrap().0.into_inner();
    let fragments =
        [&b"\x01\x80mask"[..], &b"\0\x80mask".repeat(2000), b"\x80\x86\0\0\0\0\"look\""].concat();
    let (_, mut told) = (endless.write_all(&fragments).await, Vec::new());
    let _ = endless.read_to_end(&mut told).await;
    assert!(!String::from_utf8_lossy(&told).contains("scene"));
    let long = format!("GET / HTTP/1.1\r\ncookie: {}\r\n\r\n", "a".repeat(50_000));
    assert!(!answer(site, &long).await.contains("<html"));

    let one = 1.try_into().unwrap();
    let settings = Settings { max_rate: one, max_connections: one, ..Settings::default() };
    let site = self::site(settings, WebSettings::default()).await;
    let mut page = Page::open(site, &[]).await.unwrap();
    page.send(json!("look")).await.sees("/scene/status", "").await;
    let told = answer(site, "GET /admission HTTP/1.1\r\n\r\n").await;
    assert!(told.ends_with("(limit: 1 connections); try again later\n"), "{told}");
    for _ in 0..20 {
        page.send(json!("look")).await;
    }
    page.sees("/goodbye", "Too many messages").await;
}

#[tokio::test]
async fn a_request_that_never_ends_and_a_page_that_answers_no_ping_are_dropped() {
    let site = plain_site().await;
    let mut page = Page::joined(site, json!("hot_seat")).await;
    page.sees("/scene/headline", "Your turn").await;
    tokio::time::pause();
    assert_eq!(answer(site, "GET / HTTP/1.1\r\n").await, "");
    let mut unanswered = Vec::new();
    page.0.get_mut().read_to_end(&mut unanswered).await.unwrap();
    assert!(unanswered.starts_with(b"\x89\0"), "no ping in {unanswered:?}");
}

#[tokio::test]
async fn the_hosts_page_gives_nothing_away_without_its_secret() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (site, (server, _)) =
        (listener.local_addr().unwrap(), Server::start(Settings::default(), None).unwrap());
    let path = server.listen_for_browsers(listener, WebSettings::default()).unwrap();
    let mut page = Page::joined(site, json!("hot_seat")).await;
    page.sees("/scene/headline", "Your turn").await;
    let ask = async |secret: &str| {
        let body = json!({"search": "", "order": {"tell": secret}}).to_string();
        let headers = format!("authorization: Bearer {secret}\r\ncontent-length: {}", body.len());
        answer(site, &format!("POST /host HTTP/1.1\r\n{headers}\r\n\r\n{body}")).await
    };
    let secret = path.strip_prefix("host#").unwrap();
    for wrong in ["", "x", &secret[1..]] {
        let refusal = ask(wrong).await;
        assert!(refusal.starts_with("HTTP/1.1 403") && !refusal.contains("browser"), "{refusal}");
    }
    assert!(ask(secret).await.contains(r#""kind":"browser""#));
    let told = page.sees("/lines/0/text", "From the host").await;
    assert_eq!(told["lines"][0]["text"], format!("From the host: {secret}"));
}

#[tokio::test]
async fn a_close_is_answered_with_its_own_code() {
    let mut stream = Page::open(plain_site().await, &[]).await.unwrap().0.into_inner();
    let (close, mut told) = (b"\x88\x82\0\0\0\0\x03\xe9", Vec::new());
    stream.write_all(close).await.unwrap();
    stream.read_to_end(&mut told).await.unwrap();
    assert_eq!(told, b"\x88\x02\x03\xe9");
}

/// A connection from the address that a host shares with a pest, which has sent `request`.
async fn from_the_class(site: &Arc<Site>, request: &str) -> DuplexStream {
    let ((mut near, far), ip) = (tokio::io::duplex(64 * 1024), [192, 0, 2, 1].into());
    near.write_all(request.as_bytes()).await.unwrap();
    site.accept(far, ip, ip).await;
    near
}

async fn rest(mut stream: DuplexStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).await.unwrap();
    text
}

#[tokio::test(start_paused = true)]
async fn silent_connections_are_counted_and_keep_no_host_out_even_from_a_banned_address() {
    let server = Server::start(Settings::default(), None).unwrap().0;
    let site = server.site_in_process(WebSettings::default()).unwrap();
    let order = async |order: Value| -> Value {
        let body = json!({"search": "", "order": order}).to_string();
        let secret = site.host_path().replace("host#", "");
        let headers = format!("authorization: Bearer {secret}\r\ncontent-length: {}", body.len());
        let request = format!("POST /host HTTP/1.1\r\n{headers}\r\n\r\n{body}");
        let answer = rest(from_the_class(&site, &request).await).await;
        serde_json::from_str(answer.lines().last().unwrap()).unwrap()
    };
    let mut silent = Vec::new();
    for (minutes, held) in [(0, 255), (10, 7), (0, 255)] {
        order(json!({"ban": {"address": "192.0.2.1", "minutes": minutes}})).await;
        for _ in 0..300 {
            silent.push(from_the_class(&site, "").await);
        }
        let seen = order(Value::Null).await;
        assert_eq!((&seen["held"], &seen["newcomers"][0]["count"]), (&held.into(), &held.into()));
        let asked = rest(from_the_class(&site, "GET /admission HTTP/1.1\r\n\r\n").await).await;
        assert_eq!(asked.contains("the host has banned your address"), minutes > 0);
    }
    tokio::time::sleep(Duration::from_secs(21)).await;
    assert_eq!(order(Value::Null).await["held"], 0);
}
