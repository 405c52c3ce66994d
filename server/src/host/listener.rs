//! The listening sockets.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, anyhow};
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{Goodbye, HEARTBEAT, SILENCE};

/// Everyone reconnects at once after a restart. The system may cap this.
const BACKLOG: i32 = 4096;
/// Bounds what the kernel holds for a peer that never reads.
const SEND_BUFFER: usize = 32 * 1024;
/// How long to stop accepting when out of descriptors or memory.
const PAUSE: Duration = Duration::from_millis(500);

/// Listens on `address`, or with none on every IPv6 and IPv4 address that the machine has.
/// An error says how to choose another port with `flag`.
pub fn bind(address: Option<IpAddr>, port: u16, flag: &str) -> anyhow::Result<TcpListener> {
    let bound = match address {
        Some(address) => bind_to((address, port).into()),
        None => bind_to((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
            ErrorKind::AddrInUse | ErrorKind::PermissionDenied => Err(error),
            _ => bind_to((Ipv4Addr::UNSPECIFIED, port).into()),
        }),
    };
    bound.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("port {port} is in use; stop what is using it, or choose another with {flag}")
        }
        ErrorKind::PermissionDenied => {
            anyhow!("you may not listen on port {port}; choose one above 1023 with {flag}")
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("this machine does not have that address; leave out --bind to use them all")
        }
        _ => anyhow!("cannot listen on port {port}: {error}"),
    })
}

/// Like [`bind`], on the page's usual port: the one above the game's, or any free one if that was.
pub fn bind_web(
    address: Option<IpAddr>,
    game_port: u16,
    flag: &str,
) -> anyhow::Result<TcpListener> {
    let port = if game_port == 0 { 0 } else { game_port.wrapping_add(1) };
    bind(address, port, flag).context("the page needs the port above the game's")
}

fn bind_to(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restart take the port at once. On Windows it would let two servers share it.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// The next connection, with the address that it comes from.
pub(super) async fn accept(listener: &TcpListener) -> (TcpStream, IpAddr) {
    let mut failing = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // Only a connection that is already dead cannot be tuned.
                if tune(&stream).is_ok() {
                    return (stream, peer.ip());
                }
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                ) => {}
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept connections; pausing");
                }
                tokio::time::sleep(PAUSE).await;
            }
        }
    }
}

/// Tells someone who gets no place why.
pub(super) fn turn_away(stream: &TcpStream, cause: Goodbye) {
    // A new socket has room for one line, and if not, the close says enough.
    let _ = SockRef::from(stream).send(format!("{}\r\n", sentences::error(cause)).as_bytes());
}

/// A guest sends no heartbeat, so the kernel probes instead and gives up after as long.
fn tune(stream: &TcpStream) -> io::Result<()> {
    const PROBES: u32 = 3;
    let socket = SockRef::from(stream);
    socket.set_tcp_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    let probes = TcpKeepalive::new()
        .with_time(HEARTBEAT)
        .with_interval((SILENCE - HEARTBEAT) / PROBES)
        .with_retries(PROBES);
    socket.set_tcp_keepalive(&probes)?;
    // Probes stop while data is unacknowledged; this covers that case.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(SILENCE))?;
    Ok(())
}
