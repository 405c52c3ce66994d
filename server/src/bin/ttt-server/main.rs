//! `ttt-server`: hosts games over TCP.

mod banner;
mod copies;
mod logs;
mod secrets;
mod signals;

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use banner::Banner;
use clap::Parser;
use ttt_protocol::board::Rules;
use ttt_protocol::wire::RoomWord;
use ttt_server::Settings;
use ttt_server::cli::{self, BadInput};
use ttt_server::host::{self, Server, WebSettings};
use ttt_server::store::Store;

const STORE_FAILED: &str = "stopping, because the store failed";
const EXAMPLES: &str = "\
Examples:
  ttt-server                              host games on port 4000
  ttt-server --web                        and serve a page for browsers on port 4001
  ttt-server --bind 127.0.0.1 --port 0    this machine only, on any free port
  ttt-server --db games.db --export       print every stored game, one JSON record a line";

/// Hosts games of tic-tac-toe, from 3x3 to gomoku, for ttt-client, browsers and netcat.
#[derive(Parser)]
#[command(name = "ttt-server", version, after_help = EXAMPLES)]
struct Flags {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = ttt_protocol::wire::DEFAULT_PORT)]
    port: u16,

    /// The address to listen on [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "ADDR", value_parser = cli::ip_address)]
    bind: Option<IpAddr>,

    /// Where games are stored, or :memory: to keep none [default: a file for the port in your data folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

    /// Print every stored game, one JSON record a line, and exit
    #[arg(long)]
    export: bool,

    /// Write a whole copy of the store to this new file, even while a server runs, and exit
    #[arg(long, value_name = "FILE", conflicts_with = "export")]
    backup: Option<PathBuf>,

    /// Print the ladder of one board, or of all, as CSV, and exit
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["export", "backup"])]
    ladder: Option<Option<Rules>>,

    /// Which season of the ladder, from 1 [default: the present one]
    #[arg(long, value_name = "N", requires = "ladder")]
    season: Option<u32>,

    /// Print the standings of the newest tournament with this word as CSV, and exit
    #[arg(long, value_name = "WORD", conflicts_with_all = ["export", "backup", "ladder"])]
    standings: Option<RoomWord>,

    #[command(flatten)]
    describe: cli::Describe,

    #[command(flatten)]
    secrets: secrets::SecretFiles,

    /// Serve a page for browsers too; 0 takes any free port [default: the port above the game's]
    #[arg(long, value_name = "PORT", help_heading = "Web")]
    web: Option<Option<u16>>,

    #[command(flatten)]
    proxy: WebSettings,

    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    cli::finish(run(Flags::parse()))
}

fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    if flags.describe.run::<Flags>()? {
        return Ok(ExitCode::SUCCESS);
    }
    let path = match &flags.db {
        Some(path) => Some(path.clone()).filter(|path| path != Path::new(":memory:")),
        None => cli::usual_store(flags.port)?,
    };
    let stored = |action: &str| {
        let missing = || BadInput::new(format!("there is no store to {action}; give --db FILE"));
        path.as_deref().ok_or_else(missing)
    };
    if flags.export {
        copies::export(stored("export")?)
    } else if let Some(to) = &flags.backup {
        copies::backup(stored("back up")?, to)
    } else if let Some(board) = flags.ladder {
        copies::ladder(stored("read")?, board, flags.season)
    } else if let Some(word) = &flags.standings {
        copies::standings(stored("read")?, word)
    } else {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(serve(flags, path.as_deref()))?;
        Ok(ExitCode::SUCCESS)
    }
}

async fn serve(mut flags: Flags, path: Option<&Path>) -> anyhow::Result<()> {
    let _logs = logs::start();
    let stop = signals::stop()?;
    flags.settings.password = flags.secrets.password()?;
    let listener = host::bind(flags.bind, flags.port, "--port")?;
    let browsers = flags.web.map(|port| match port {
        Some(port) => host::bind(flags.bind, port, "--web PORT"),
        None => host::bind_web(flags.bind, flags.port, "--web PORT"),
    });
    let browsers = browsers.transpose()?;
    if let (None, Some(folder)) = (&flags.db, path.and_then(Path::parent)) {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}; give --db FILE", folder.display()))?;
    }
    let store = path
        .map(|path| Store::open(path).with_context(|| format!("cannot use {}", path.display())))
        .transpose()?;
    let key = flags.secrets.key(path, flags.port)?;
    let has_password = flags.settings.password.is_some();
    let has_netcat = !flags.settings.encrypted_only;
    fit_to_descriptors(&mut flags.settings, browsers.is_some());
    let (server, running) = Server::start(flags.settings, store).context(STORE_FAILED)?;
    server.listen(listener, &key)?;
    let host_path =
        browsers.map(|listener| server.listen_for_browsers(listener, flags.proxy)).transpose()?;
    let banner = Banner {
        store: path,
        key: key.fingerprint,
        host_path,
        has_password,
        has_netcat,
        has_qr: io::stdout().is_terminal(),
    }
    .lines(server.addresses());
    // A server with nobody reading its stdout can still serve.
    let _ = io::stdout().write_all((banner.join("\n") + "\n").as_bytes());
    tokio::spawn(async move {
        stop.await;
        server.stop().await;
    });
    running.await?.context(STORE_FAILED)
}

/// Raises the open-file limit, and keeps within it so that a newcomer can be told "full".
fn fit_to_descriptors(settings: &mut Settings, has_page: bool) {
    const RESERVE: u64 = 32;
    let requests = if has_page { settings.max_requests.get().into() } else { 0 };
    let wanted = u64::from(settings.max_connections.get()) + requests + RESERVE;
    if let Some(files) = rlimit::increase_nofile_limit(wanted).ok().filter(|&files| files < wanted)
    {
        let at_least_one = |count: u64| NonZeroU32::new(count as u32).unwrap_or(NonZeroU32::MIN);
        let usable = files.saturating_sub(RESERVE);
        let requests = requests.min(usable / 4);
        let connections = settings.max_connections.min(at_least_one(usable - requests));
        (settings.max_connections, settings.max_requests) = (connections, at_least_one(requests));
        tracing::warn!(
            connections,
            requests,
            "the open-file limit allows fewer connections than asked for"
        );
    }
}
