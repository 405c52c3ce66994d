//! How connections and bots reach the loop.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::mpsc::Sender;

use super::outbox::Outbox;
use crate::Settings;
use crate::hall::{ConnectionId, Input};

#[derive(Clone)]
pub(super) struct HubHandle {
    pub(super) inbox: Sender<Message>,
    pub(super) settings: Arc<Settings>,
}

pub(super) enum Message {
    /// A new connection, and where its events go.
    Open(ConnectionId, Option<IpAddr>, Outbox),
    Input(Input),
    /// Say goodbye to everyone, and end.
    Stop,
}
