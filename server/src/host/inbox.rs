//! What all the connections of one server share, and how they and the bots reach the loop.

use std::sync::Arc;

use tokio::sync::mpsc::Sender;
use tokio::sync::{oneshot, watch};

use super::addresses::Addresses;
use super::admission::Door;
use super::outbox::Outbox;
use crate::Settings;
use crate::hall::{Caller, ConnectionId, Counts, Input, Overview};

pub(super) struct HubHandle {
    pub(super) inbox: Sender<Message>,
    pub(super) settings: Arc<Settings>,
    /// The hall's counts, as of the loop's last turn.
    pub(super) counts: watch::Receiver<Counts>,
    pub(super) door: Arc<Door>,
    pub(super) addresses: Addresses,
}

pub(super) enum Message {
    /// A new connection, and where its events go.
    Open(ConnectionId, Caller, Outbox),
    Input(Input),
    /// Asks what the host's page shows, with the people whose name or address holds this text.
    Look(String, oneshot::Sender<Overview>),
    /// Say goodbye to everyone, and end.
    Stop,
}
