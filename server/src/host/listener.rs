//! The listening socket, and who gets in.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use ttt_protocol::text::sentences;
use ttt_protocol::wire::{HEARTBEAT, SILENCE};

use super::admission::ConnectionCounts;
use super::handshake;
use super::inbox::HubHandle;

/// Everyone reconnects at once after a restart. The system may cap this.
const BACKLOG: i32 = 4096;
/// Bounds what the kernel holds for a peer that never reads.
const SEND_BUFFER: usize = 32 * 1024;
/// How long to stop accepting when out of descriptors or memory.
const PAUSE: Duration = Duration::from_millis(500);

/// Listens on `address`, or with none on every IPv6 and IPv4 address that the machine has.
pub fn bind(address: Option<IpAddr>, port: u16) -> io::Result<TcpListener> {
    match address {
        Some(address) => bind_to((address, port).into()),
        None => bind_to((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
            ErrorKind::AddrInUse | ErrorKind::PermissionDenied => Err(error),
            _ => bind_to((Ipv4Addr::UNSPECIFIED, port).into()),
        }),
    }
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

/// The addresses by which other machines may reach this one, IPv4 first.
pub fn lan_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    let mut addresses: Vec<IpAddr> = usable.map(if_addrs::Interface::ip).collect();
    addresses.sort_by_key(IpAddr::is_ipv6);
    addresses
}

pub(super) async fn accept(listener: TcpListener, hub: HubHandle, counts: ConnectionCounts) {
    let mut failing = false;
    while !hub.inbox.is_closed() {
        match listener.accept().await {
            Ok((stream, peer)) => {
                failing = false;
                match counts.admit(peer.ip(), &hub.settings) {
                    // Only a connection that is already dead cannot be tuned.
                    Ok(admission) if tune(&stream).is_ok() => {
                        drop(tokio::spawn(handshake::serve(stream, hub.clone(), Some(admission))))
                    }
                    Ok(_) => {}
                    // A new socket has room for one line, and if not, the close says enough.
                    Err(limit) => drop(
                        SockRef::from(&stream)
                            .send(format!("{}\r\n", sentences::error(limit)).as_bytes()),
                    ),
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
