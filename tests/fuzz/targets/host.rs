//! The host's page and the other HTTP requests, beside two guests in a game, in virtual time.
//!
//! The input is steps with `;` between them. After `h`, the rest of a step is the body of a request
//! from the host's page. After `s` it is the same with a wrong secret, after `w` it is bare bytes
//! from a trusted proxy, and after `a` or `b` it is typed by that guest.
#![no_main]

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::task::JoinSet;
use tokio::time::sleep;
use ttt_fuzz::assert_safe;
use ttt_server::Settings;
use ttt_server::host::{Server, Site, WebSettings};

const PROXY: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
const STEP: Duration = Duration::from_millis(250);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().unwrap().block_on(oversee(bytes));
});

async fn oversee(bytes: &[u8]) {
    let settings = Settings { bot_time: Duration::ZERO, ..Settings::default() };
    let (server, running) = Server::start(settings, None).unwrap();
    let web = WebSettings { trusted_proxy: vec![PROXY], public_url: None };
    let site = server.site_in_process(web).unwrap();
    let secret = site.host_path().replace("host#", "");
    let (mut guests, mut readers) = (Vec::new(), JoinSet::new());
    for _ in 0..2 {
        let (mut reader, mut writer) = tokio::io::split(server.connect());
        writer.write_all(b"play\n").await.unwrap();
        guests.push(writer);
        readers.spawn(async move {
            let mut heard = Vec::new();
            reader.read_to_end(&mut heard).await.unwrap();
            let heard = String::from_utf8_lossy(&heard);
            heard.split("\r\n").filter(|line| line.contains("the host")).for_each(assert_safe);
        });
    }
    for (&kind, rest) in bytes.split(|&byte| byte == b';').filter_map(<[u8]>::split_first) {
        sleep(STEP).await;
        match kind {
            b'h' => {
                let answer = ask(&site, &post(&secret, rest)).await;
                assert!(answer.starts_with("HTTP/1.1 400") || is_overview(&answer), "{answer}");
            }
            b's' => assert!(ask(&site, &post("x", rest)).await.starts_with("HTTP/1.1 403")),
            b'w' => assert!(!is_overview(&ask(&site, rest).await)),
            // The host may have removed this guest.
            b'a' | b'b' => _ = guests[usize::from(kind - b'a')].write_all(rest).await,
            _ => {}
        }
    }
    for guest in &mut guests {
        guest.shutdown().await.unwrap();
    }
    readers.join_all().await;
    sleep(Duration::from_secs(30)).await;
    let last = ask(&site, &post(&secret, br#"{"search":""}"#)).await;
    assert!(last.contains(r#""held":0,"#), "the host gets in, and no place is left held: {last}");
    server.stop().await;
    running.await.unwrap().unwrap();
}

fn post(secret: &str, body: &[u8]) -> Vec<u8> {
    let headers = format!("authorization: Bearer {secret}\r\ncontent-length: {}", body.len());
    [format!("POST /host HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(), body].concat()
}

/// All that is sent in answer to `request`, which may be nothing.
async fn ask(site: &Arc<Site>, request: &[u8]) -> String {
    let ((mut near, far), mut answer) = (tokio::io::duplex(64 * 1024), Vec::new());
    near.write_all(request).await.unwrap();
    site.accept(far, PROXY, PROXY).await;
    // A socket that was opened stays so until its page falls silent.
    near.read_to_end(&mut answer).await.unwrap();
    String::from_utf8_lossy(&answer).into_owned()
}

fn is_overview(answer: &str) -> bool {
    let body = answer.split_once("\r\n\r\n").unwrap_or_default().1;
    serde_json::from_str(body).is_ok_and(|json: serde_json::Value| json["people"].is_array())
}
