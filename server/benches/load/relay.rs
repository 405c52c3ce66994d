//! The kernel's limit: pairs connections as they come, and copies what either sends to both.

use std::io::{Write, stdout};
use std::sync::Arc;

use anyhow::Result;
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

/// The argument that makes this program the relay.
pub(crate) const COMMAND: &str = "relay";

pub(crate) async fn serve() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    writeln!(stdout(), "Listening on {}", listener.local_addr()?)?;
    let accept = async || {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true).map(|()| stream.into_split())
    };
    loop {
        let ((x, to_x), (o, to_o)) = (accept().await?, accept().await?);
        let both = Arc::new([to_x, to_o]);
        tokio::spawn(copy(x, both.clone()));
        tokio::spawn(copy(o, both));
    }
}

async fn copy(mut from: OwnedReadHalf, both: Arc<[OwnedWriteHalf; 2]>) -> std::io::Result<()> {
    let mut bytes = [0; 64];
    while let length @ 1.. = from.read(&mut bytes).await? {
        // One small message is under way at a time, so it always fits.
        both.iter().try_for_each(|to| to.try_write(&bytes[..length]).map(drop))?;
    }
    Ok(())
}
