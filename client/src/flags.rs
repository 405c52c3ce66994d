//! The command line.

use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Parser};
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, Position};
use ttt_protocol::wire::{
    DEFAULT_PORT, GameId, Join, Name, Pairing, Request, RoomWord, Start, Target, TimeControl,
    Token, Wishes,
};
use ttt_server::cli::{Describe, ip_address, playable_board, seconds, time_limit};
use ttt_server::tls::Fingerprint;

use crate::memory::Choices;
use crate::{Address, engine_seat, start};

const EXAMPLES: &str = "\
Examples:
  ttt-client                              play the bot, with no network
  ttt-client --board gomoku --level hard  five in a row on 15x15
  ttt-client --hotseat                    two people at one keyboard
  ttt-client --open game.json             continue a saved game, or go over it
  ttt-client --host                       show a QR code for a friend's phone
  ttt-client host:4000                    play the next person who connects
  ttt-client host:4000 --invite           get a line to send to a friend
  ttt-client host:4000 --room tea         meet whoever gives the same word";

/// Plays tic-tac-toe, from 3x3 to gomoku, against a friend or a bot.
#[derive(Clone, Default, Parser)]
#[command(name = "ttt-client", version, after_help = EXAMPLES)]
#[command(group(ArgGroup::new("against_bot").args(["bot", "level", "seed"]).multiple(true)))]
#[command(group(ArgGroup::new("online").args(["server", "host"])))]
#[command(group(ArgGroup::new("word").args(["room", "room_hex"]).requires("online")))]
pub(crate) struct Flags {
    /// The server; the port defaults to 4000 [default: none, play on this machine]
    #[arg(value_name = "HOST[:PORT]")]
    pub(crate) server: Option<Address>,

    /// Play the bot
    #[arg(long, help_heading = "Opponent")]
    bot: bool,

    /// Play the bot at this level: random, easy, medium, hard or best [default: medium]
    #[arg(long, help_heading = "Opponent")]
    pub(crate) level: Option<Level>,

    /// Make the bot's choices repeat
    #[arg(long, value_name = "N", help_heading = "Opponent")]
    seed: Option<u64>,

    /// Play both sides at one keyboard
    #[arg(long, conflicts_with_all = ["against_bot", "word", "invite", "host", "side"], help_heading = "Opponent")]
    pub(crate) hotseat: bool,

    /// Meet whoever gives the same word; later arrivals watch
    #[arg(long, value_name = "WORD", conflicts_with = "against_bot", help_heading = "Opponent")]
    room: Option<RoomWord>,

    /// The same, for a word that shells would change: its UTF-8 in hex, as an invitation gives it
    #[arg(long, value_name = "HEX", value_parser = hex_word, conflicts_with = "against_bot", help_heading = "Opponent")]
    room_hex: Option<RoomWord>,

    /// Run a server here, with a page for browsers, and wait for a friend [default port: 4000]
    #[arg(long, value_name = "PORT", conflicts_with = "against_bot", help_heading = "Opponent")]
    host: Option<Option<u16>>,

    /// The address that --host listens on [default: all]
    #[arg(long, value_name = "ADDR", value_parser = ip_address, requires = "host", help_heading = "Opponent")]
    pub(crate) bind: Option<IpAddr>,

    /// Make up a room word that nobody can guess, and show the lines to send
    #[arg(long, requires = "server", conflicts_with_all = ["against_bot", "word"], help_heading = "Opponent")]
    invite: bool,

    /// Watch the newest public game, the one with this number, or the one in --room
    #[arg(
        long,
        value_name = "GAME",
        require_equals = true,
        requires = "server",
        help_heading = "Opponent"
    )]
    #[arg(conflicts_with_all = ["against_bot", "hotseat", "host", "invite", "engine", "board", "from", "clock", "side", "first"])]
    pub(crate) watch: Option<Option<u64>>,

    /// WIDTHxHEIGHT:K with sides up to 26, such as 5x5:4, or classic or gomoku [default: classic]
    #[arg(long, value_name = "SPEC", value_parser = playable_board, help_heading = "Game")]
    pub(crate) board: Option<ttt_protocol::board::Rules>,

    /// Start from this position, such as "X../.O./... x 3", h8h9i8 or a file; you play the side to move
    #[arg(
        id = "from",
        long,
        value_name = "POSITION",
        allow_hyphen_values = true,
        help_heading = "Game"
    )]
    #[arg(conflicts_with = "first")]
    from_text: Option<String>,

    /// The position that `--from` gives, once [`Self::with_start`] has read it.
    #[arg(skip)]
    from: Option<Position>,

    /// Continue the game in this file, or if it is finished, step through it and review it
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    #[arg(conflicts_with_all = ["online", "from", "first", "seed", "engine"])]
    pub(crate) open: Option<PathBuf>,

    /// Which game of that file, from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "open", help_heading = "Game")]
    pub(crate) game: Option<NonZeroUsize>,

    /// Your mark
    #[arg(long = "as", value_name = "x|o", help_heading = "Game")]
    pub(crate) side: Option<Mark>,

    /// The mark that moves first [default: x]
    #[arg(long, value_name = "x|o", help_heading = "Game")]
    first: Option<Mark>,

    /// Minutes each, and seconds added with each move, such as 3+2 [default: no clock]
    #[arg(long, value_name = "MINUTES+SECONDS", help_heading = "Game")]
    pub(crate) clock: Option<TimeControl>,

    /// Your name, of up to 24 characters [default: your login name, or your engine's]
    #[arg(long, env = "TTT_NAME", hide_env_values = true, help_heading = "Game")]
    name: Option<Name>,

    /// Let a Gomocup engine play your seat, such as "python3 mybot.py"
    #[arg(long, value_name = "COMMAND", help_heading = "Game")]
    pub(crate) engine: Option<String>,

    /// Let --engine play game after game, in line mode: this many, or until Ctrl-C
    #[arg(
        long,
        value_name = "GAMES",
        require_equals = true,
        requires = "engine",
        help_heading = "Game"
    )]
    pub(crate) repeat: Option<Option<NonZeroU32>>,

    /// Time a move for --engine [default: 5], and for the bot when there is no server [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, help_heading = "Game")]
    pub(crate) time: Option<Duration>,

    /// Speak only to the server with this key, as its banner or an invitation gives it
    #[arg(long, value_name = "FINGERPRINT", requires = "server")]
    pub(crate) key: Option<Fingerprint>,

    /// Use no TLS, so that anyone on the path can read everything, a password too
    #[arg(long, requires = "server", conflicts_with = "key")]
    pub(crate) unencrypted: bool,

    /// Print lines rather than take the whole screen
    #[arg(long)]
    pub(crate) plain: bool,

    /// Print short sentences only, for a screen reader
    #[arg(long)]
    pub(crate) speech: bool,

    /// Don't ring the bell when it becomes your turn
    #[arg(long)]
    pub(crate) no_bell: bool,

    /// How long to keep trying when the connection is lost
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub(crate) retry: Duration,

    #[command(flatten)]
    pub(crate) describe: Describe,
}

impl Flags {
    /// Reads `--from`. The parser cannot, since the reading depends on `--board`.
    pub(crate) fn with_start(self) -> anyhow::Result<Self> {
        let from = self.from_text.as_deref().map(|text| start::read(text, self.board));
        Ok(Self { from: from.transpose()?, ..self })
    }

    /// These flags' choices that outlast a change of server.
    fn lasting(&self) -> Self {
        Self {
            name: self.name.clone(),
            engine: self.engine.clone(),
            retry: self.retry,
            ..Self::default()
        }
    }

    /// These flags, with what the player last chose wherever they say nothing. A server's other
    /// players are met on the flags alone.
    pub(crate) fn or_chosen(&self, chosen: &Choices) -> Self {
        let mut flags =
            Self { no_bell: self.no_bell || chosen.bell == Some(false), ..self.clone() };
        if self.is_local() && self.open.is_none() {
            flags.level = self.level.or(chosen.level);
            if self.from.is_none() {
                flags.board = self.board.or(chosen.board);
                flags.side = self.side.or(chosen.side);
            }
        }
        flags
    }

    /// The flags that host a game with these `wishes` instead.
    pub(crate) fn hosting(&self, wishes: &Wishes) -> Self {
        let (board, clock, side) = (Some(wishes.rules()), wishes.clock, wishes.side);
        Self { host: Some(None), board, clock, side, ..self.lasting() }
    }

    /// The flags that join the server in a `pasted` address or invitation instead. Nothing else is
    /// taken from the line, which may be a stranger's.
    pub(crate) fn joining(&self, pasted: &str) -> Result<Self, String> {
        if pasted.contains("://") {
            return Err(
                "that link is for a browser; paste the line that starts with ttt-client".into()
            );
        }
        let mut words = shlex::split(pasted).unwrap_or_default();
        match &words[..] {
            [nc, host, port, ..] if nc == "nc" => words = vec![format!("[{host}]:{port}")],
            [program, ..] if program == "ttt-client" => drop(words.remove(0)),
            _ => {}
        }
        match Self::try_parse_from([String::new()].into_iter().chain(words)) {
            Ok(Self { server: server @ Some(_), room, room_hex, key, .. }) => {
                Ok(Self { server, room, room_hex, key, ..self.lasting() })
            }
            _ => Err("give HOST:PORT, or the whole line of an invitation".into()),
        }
    }

    /// Whether the game needs no server but this process's own.
    pub(crate) fn is_local(&self) -> bool {
        self.server.is_none() && self.host.is_none()
    }

    pub(crate) fn wants_bot(&self) -> bool {
        self.bot || self.level.is_some() || self.seed.is_some()
    }

    pub(crate) fn room(&self) -> Option<&RoomWord> {
        self.room.as_ref().or(self.room_hex.as_ref())
    }

    pub(crate) fn host_port(&self) -> Option<u16> {
        self.host.map(|port| port.unwrap_or(DEFAULT_PORT))
    }

    /// Whether the player has a friend yet to tell.
    pub(crate) fn invites(&self) -> bool {
        self.invite || self.host.is_some()
    }

    /// The game that the flags ask for. `invitation` is the word for `--invite`.
    pub(crate) fn join(&self, token: Token, invitation: &RoomWord) -> Join {
        let pairing = match self.room() {
            Some(word) => Pairing::Room(word.clone()),
            None if self.invites() => Pairing::Room(invitation.clone()),
            None if self.hotseat => Pairing::HotSeat,
            None if self.wants_bot() || self.server.is_none() || self.from.is_some() => {
                Pairing::Bot { level: self.level.unwrap_or_default(), seed: self.seed }
            }
            None => Pairing::Anyone,
        };
        Join { token, name: self.player_name(), pairing, wishes: self.wishes() }
    }

    pub(crate) fn player_name(&self) -> Name {
        let login = || {
            ["USER", "LOGNAME", "USERNAME"]
                .iter()
                .find_map(|variable| std::env::var(variable).ok()?.parse().ok())
        };
        let name = self.name.clone().or_else(|| engine_seat::name(self.engine.as_ref()?));
        name.or_else(login).unwrap_or_default()
    }

    pub(crate) fn wishes(&self) -> Wishes {
        Wishes {
            start: self.from.clone().map(Start::From).or(self.board.map(Start::Empty)),
            clock: self.clock,
            side: self.side.or(self.from.as_ref().map(Position::turn)),
            first: self.first,
        }
    }

    /// The first thing to say to the server.
    pub(crate) fn entrance(&self, join: &Join) -> Request {
        let target = match (self.watch, self.room()) {
            (None, _) => return Request::Join(Box::new(join.clone())),
            (Some(Some(number)), _) => Target::Game(GameId(number)),
            (Some(None), Some(word)) => Target::Room(word.clone()),
            (Some(None), None) => Target::Any,
        };
        Request::Watch(join.name.clone(), target)
    }

    /// Text that is the same just when the same game is asked of the same server. Seat files
    /// are named by its hash, so it must not change for flags that have been released.
    pub(crate) fn identity(&self) -> String {
        fn shown(value: &Option<impl ToString>) -> String {
            value.as_ref().map(ToString::to_string).unwrap_or_default()
        }
        // A port has one host at a time, who returns to their game whatever else they ask for.
        if let Some(port) = self.host_port() {
            return format!("host {port}");
        }
        let Self { bot, hotseat, invite, .. } = self;
        [
            shown(&self.server),
            shown(&self.name),
            shown(&self.engine),
            format!("{bot} {hotseat} {invite}"),
            shown(&self.level),
            shown(&self.room()),
            shown(&self.board),
            shown(&self.from),
            shown(&self.side),
            shown(&self.first),
            shown(&self.clock),
        ]
        .join("\n")
    }
}

fn hex_word(text: &str) -> anyhow::Result<RoomWord> {
    Ok(String::from_utf8(data_encoding::HEXLOWER_PERMISSIVE.decode(text.as_bytes())?)?.parse()?)
}
