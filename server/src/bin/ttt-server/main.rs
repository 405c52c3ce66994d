//! `ttt-server`: hosts games over TCP.

mod banner;
mod copies;
mod logs;
mod signals;

use std::io::{self, ErrorKind, Write};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use clap::Parser;
use clap_complete::Shell;
use tokio::net::TcpListener;

use ttt_server::cli;
use ttt_server::store::Store;
use ttt_server::{Settings, host};

const STORE_FAILED: &str = "stopping, because the store failed";
const EXAMPLES: &str = "\
Examples:
  ttt-server                              host games on port 4000
  ttt-server --bind 127.0.0.1 --port 0    this machine only, on any free port
  ttt-server --db games.db --export       print every stored game, one JSON record a line";

/// Hosts games of tic-tac-toe, from 3x3 to gomoku, for ttt-client and for netcat.
#[derive(Parser)]
#[command(name = "ttt-server", version, after_help = EXAMPLES)]
struct Flags {
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = ttt_protocol::wire::DEFAULT_PORT)]
    port: u16,

    /// The address to listen on [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "ADDR", value_parser = address)]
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

    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,

    #[command(flatten)]
    settings: Settings,
}

fn main() -> ExitCode {
    cli::finish(run(Flags::parse()))
}

fn run(flags: Flags) -> anyhow::Result<ExitCode> {
    if let Some(shell) = flags.completions {
        return cli::print_completions::<Flags>(shell);
    }
    let path = match &flags.db {
        Some(path) => Some(path.clone()).filter(|path| path != Path::new(":memory:")),
        None if flags.port == 0 => None,
        None => Some(cli::data_folder()?.join(format!("server-{}.db", flags.port))),
    };
    if flags.export {
        return copies::export(path.as_deref());
    } else if let Some(to) = &flags.backup {
        return copies::backup(path.as_deref(), to);
    } else {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?
            .block_on(serve(flags, path.as_deref()))?;
    }
    Ok(ExitCode::SUCCESS)
}

async fn serve(mut flags: Flags, path: Option<&Path>) -> anyhow::Result<()> {
    let _logs = logs::start();
    let stop = signals::stop()?;
    let listener = listen(flags.bind, flags.port)?;
    if let (None, Some(folder)) = (&flags.db, path.and_then(Path::parent)) {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}; give --db FILE", folder.display()))?;
    }
    let store = path
        .map(|path| Store::open(path).with_context(|| format!("cannot use {}", path.display())))
        .transpose()?;
    fit_to_descriptors(&mut flags.settings.max_connections);
    let server = host::Server::start(flags.settings, store).context(STORE_FAILED)?;
    // A server with nobody reading its stdout can still serve.
    let _ = io::stdout().write_all(banner::banner(listener.local_addr()?, path).as_bytes());
    server.listen(listener);
    server.run_until(stop).await.context(STORE_FAILED)
}

fn listen(address: Option<IpAddr>, port: u16) -> anyhow::Result<TcpListener> {
    host::bind(address, port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; stop what is using it, or choose another with --port")
        }
        ErrorKind::PermissionDenied => {
            anyhow!("you may not listen on port {port}; choose one above 1023 with --port")
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("this machine does not have that address; leave out --bind to use them all")
        }
        _ => anyhow!("cannot listen on port {port}: {error}"),
    })
}

fn address(text: &str) -> Result<IpAddr, String> {
    let text = if text == "localhost" { "127.0.0.1" } else { text.trim_matches(['[', ']']) };
    text.parse().map_err(|_| "give an address without a port, such as 127.0.0.1 or ::1".to_owned())
}

/// Raises the open-file limit, and keeps within it so that a newcomer can be told "full".
fn fit_to_descriptors(connections: &mut NonZeroU32) {
    const RESERVE: u64 = 32;
    let wanted = u64::from(connections.get()) + RESERVE;
    if let Some(files) = rlimit::increase_nofile_limit(wanted).ok().filter(|&files| files < wanted)
    {
        *connections =
            NonZeroU32::new(files.saturating_sub(RESERVE) as u32).unwrap_or(NonZeroU32::MIN);
        tracing::warn!(connections, "the open-file limit allows fewer connections than asked for");
    }
}
