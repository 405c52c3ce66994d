//! What a host can adjust. Each default stands here once, as its flag.

use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use clap::{Args, Parser};
use ttt_protocol::wire::Password;

use crate::cli::seconds;

/// A server's times and limits. The defaults are above what people really bring.
#[derive(Args, Clone, Debug)]
pub struct Settings {
    /// How long a player who lost the connection has before the opponent may claim the win
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub grace: Duration,

    /// Between strangers with no clock, or over 15 minutes on it, how long a move may take before the opponent may claim; 0 is for ever
    #[arg(long, value_name = "SECONDS", default_value = "180", value_parser = seconds)]
    pub idle: Duration,

    /// Turn away clients and guests that do not use TLS; the page is not affected
    #[arg(long)]
    pub encrypted_only: bool,

    /// What everyone must give before they play, watch or list. It is never a flag's value.
    #[arg(skip)]
    pub password: Option<Password>,

    /// The most that a bot thinks about one move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    pub bot_time: Duration,

    /// The threads that `best` searches on. A server's games share the cores, so there it is one.
    #[arg(skip = NonZeroUsize::MIN)]
    pub bot_threads: NonZeroUsize,

    /// Connections in all, to the game port and from pages
    #[arg(long, value_name = "N", default_value = "16000", help_heading = "Limits")]
    pub max_connections: NonZeroU32,

    /// Connections from one address (or IPv6 /64); loopback is exempt
    #[arg(long, value_name = "N", default_value = "256", help_heading = "Limits")]
    pub max_per_address: NonZeroU32,

    /// HTTP requests under way, which are counted apart so that a full server still serves its pages
    #[arg(long, value_name = "N", default_value = "256", help_heading = "Limits")]
    pub max_requests: NonZeroU32,

    /// Attempts a minute from one address to join, rematch, watch or resume; loopback is exempt
    #[arg(long, value_name = "N", default_value = "300", help_heading = "Limits")]
    pub max_joins: NonZeroU32,

    /// People from one address who wait for anyone at once; loopback is exempt [default: 5, or 50 with a password]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_waiting: Option<NonZeroU32>,

    /// Time to answer the greeting and give any password
    #[arg(long, value_name = "SECONDS", default_value = "60", help_heading = "Limits")]
    pub greet_time: NonZeroU32,

    /// Bytes in one request, or in one line from a guest
    #[arg(long, value_name = "BYTES", default_value = "2048", help_heading = "Limits")]
    pub max_message: NonZeroU32,

    /// Messages a second from one connection, over five seconds; legal moves are free
    #[arg(long, value_name = "N", default_value = "100", help_heading = "Limits")]
    pub max_rate: NonZeroU32,

    /// Messages queued for a connection that is not reading, within 128 KiB
    #[arg(long, value_name = "N", default_value = "1024", help_heading = "Limits")]
    pub max_queue: NonZeroU32,

    /// Rooms in memory; a game that waits with nobody connected does not count
    #[arg(long, value_name = "N", default_value = "16000", help_heading = "Limits")]
    pub max_rooms: NonZeroU32,

    /// Watchers of one game
    #[arg(long, value_name = "N", default_value = "200", help_heading = "Limits")]
    pub max_watchers: NonZeroU32,

    /// Bots that search at once [default: one fewer than the cores]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_thinking: Option<NonZeroU32>,
}

impl Settings {
    /// A server with a password is a class's or a club's, whose people often share one address.
    pub(crate) fn most_waiting(&self) -> u32 {
        self.max_waiting.map_or(if self.password.is_some() { 50 } else { 5 }, NonZeroU32::get)
    }
}

impl Default for Settings {
    fn default() -> Self {
        #[derive(Parser)]
        struct NoFlags {
            #[command(flatten)]
            settings: Settings,
        }
        NoFlags::parse_from([""]).settings
    }
}
