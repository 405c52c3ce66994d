//! What all the connections of one server share, and how they and the bots reach the loop.

use std::sync::Arc;

use tokio::sync::mpsc::Sender;
use tokio::sync::{oneshot, watch};

use super::addresses::Addresses;
use super::admission::Door;
use super::outbox::Outbox;
use crate::Settings;
use crate::hall::{Caller, ConnectionId, Counts, HostOrder, Input, Overview, Receipt};

pub(super) struct HubHandle {
    pub(super) inbox: Sender<Message>,
    pub(super) settings: Arc<Settings>,
    /// The hall's counts, as of the loop's last turn.
    pub(super) counts: watch::Receiver<Counts>,
    pub(super) door: Arc<Door>,
    pub(super) addresses: Addresses,
}

pub(super) type HostAnswer = (Option<Receipt>, Overview);

pub(super) enum Message {
    /// A new connection, and where its events go.
    Open(ConnectionId, Caller, Outbox),
    Input(Input),
    /// Carries out any order, and asks what the host's page then shows, with the people whose name
    /// or address holds `search`.
    Host {
        order: Option<HostOrder>,
        search: String,
        answer: oneshot::Sender<HostAnswer>,
    },
    /// Say goodbye to everyone, and end.
    Stop,
}
