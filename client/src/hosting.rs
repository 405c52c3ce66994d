//! `--host`: the same server as `ttt-server --web`, on a thread of its own, so that drawing the
//! screen never delays anyone's move.

use std::future::pending;
use std::net::IpAddr;
use std::thread;

use anyhow::Context;
use tokio::sync::oneshot;
use ttt_server::host::{self, Server, WebSettings};
use ttt_server::store::Store;
use ttt_server::tls::{Fingerprint, ServerKey};
use ttt_server::{Settings, cli};

const OTHER_PORT: &str = "--host PORT";

pub(crate) struct Hosting {
    pub(crate) server: Server,
    pub(crate) key: Fingerprint,
    /// `None` once it has been heard.
    ended: Option<oneshot::Receiver<anyhow::Result<()>>>,
}

impl Hosting {
    /// Listens on `port` and the one above it. Games and the key are kept only if it `keeps_files`.
    pub(crate) async fn start(
        address: Option<IpAddr>,
        port: u16,
        keeps_files: bool,
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<Self> {
        let path = if keeps_files { cli::usual_store(port)? } else { None };
        let key = match &path {
            Some(path) => {
                ServerKey::kept_at(&path.with_extension("key"), |warning| warnings.push(warning))?
            }
            None => ServerKey::throwaway()?,
        };
        let fingerprint = key.fingerprint;
        let ((tell_started, started), (tell_ended, ended)) =
            (oneshot::channel(), oneshot::channel());
        let serve = async move {
            let game = host::bind(address, port, OTHER_PORT)?;
            let web = host::bind_web(address, port, OTHER_PORT)?;
            let store = path
                .map(|path| {
                    Store::open(&path).with_context(|| format!("cannot use {}", path.display()))
                })
                .transpose()?;
            let (server, running) = Server::start(Settings::default(), store)?;
            server.listen(game, &key)?;
            server.listen_for_browsers(web, WebSettings::default())?;
            // If the player has stopped waiting, nobody is left to stop it later.
            if let Err(server) = tell_started.send(server) {
                server.stop().await;
            }
            running.await?.context("the server has stopped, because its store failed")
        };
        thread::Builder::new().name("server".into()).spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            // The runtime goes first, so that the ports are free once the end is told.
            let result = runtime.map_err(Into::into).and_then(|runtime| runtime.block_on(serve));
            let _ = tell_ended.send(result);
        })?;
        match started.await {
            Ok(server) => {
                warnings.extend(server.addresses().why_no_page(OTHER_PORT));
                Ok(Self { server, key: fingerprint, ended: Some(ended) })
            }
            Err(gone) => Err(ended.await?.err().unwrap_or(gone.into())),
        }
    }

    /// Waits for the server to stop by itself. Cancelling this loses nothing.
    pub(crate) async fn failure(&mut self) -> anyhow::Error {
        let Some(ended) = &mut self.ended else { return pending().await };
        let cause = ended.await.ok().and_then(Result::err);
        self.ended = None;
        cause.unwrap_or_else(|| anyhow::anyhow!("the server has stopped"))
    }

    /// Tells the other players, and closes the store.
    pub(crate) async fn stop(self) {
        self.server.stop().await;
        if let Some(ended) = self.ended {
            let _ = ended.await;
        }
    }
}
