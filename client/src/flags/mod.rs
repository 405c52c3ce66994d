//! The command line, and how the client talks to its user.

mod planning;

use std::io::{self, IsTerminal};
use std::net::IpAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Parser};
use ttt_protocol::Level;
use ttt_protocol::board::{Mark, Opening, Position, Rules};
use ttt_protocol::text::Face;
use ttt_protocol::wire::club::{Length, PlayerCode};
use ttt_protocol::wire::{Name, RoomWord, TimeControl};
use ttt_server::cli::{BadInput, Describe, ip_address, playable_board, seconds, time_limit};
use ttt_server::tls::Fingerprint;

use crate::memory::Choices;
use crate::{Address, start};

const EXAMPLES: &str = "\
Examples:
  ttt-client                              play the bot, with no network
  ttt-client --board gomoku --level hard  five in a row on 15x15
  ttt-client --hotseat                    two people at one keyboard
  ttt-client --open game.json             continue a saved game, or go over it
  ttt-client --puzzle                     find the win
  ttt-client --host                       show a QR code for a friend's phone
  ttt-client host:4000                    play the next person who connects
  ttt-client host:4000 --invite           get a line to send to a friend
  ttt-client host:4000 --room tea         meet whoever gives the same word
  ttt-client --host --organise cup        run a tournament for a class";

/// Plays tic-tac-toe, from 3x3 to gomoku, against a friend or a bot.
#[derive(Default, Parser)]
#[command(name = "ttt-client", version, after_help = EXAMPLES)]
#[command(group(ArgGroup::new("against_bot").args(["bot", "level", "seed"]).multiple(true)))]
#[command(group(ArgGroup::new("online").args(["server", "host"])))]
#[command(group(ArgGroup::new("contest").args(["organise", "tournament"]).requires("online")
    .conflicts_with_all(["against_bot", "word", "hotseat", "invite", "watch", "from", "side", "first", "repeat", "rated"])))]
#[command(group(ArgGroup::new("word").args(["room", "room_hex"]).requires("online")))]
pub(crate) struct Flags {
    /// The server; the port defaults to 4000 [default: none, play on this machine]
    #[arg(value_name = "HOST[:PORT]")]
    server: Option<Address>,

    /// Play the bot
    #[arg(long, help_heading = "Opponent")]
    bot: bool,

    /// Play the bot at this level: random, easy, medium, hard or best [default: medium]
    #[arg(long, help_heading = "Opponent")]
    level: Option<Level>,

    /// Make the bot's choices repeat
    #[arg(long, value_name = "N", help_heading = "Opponent")]
    seed: Option<u64>,

    /// Play both sides at one keyboard
    #[arg(long, conflicts_with_all = ["against_bot", "word", "invite", "host", "side"], help_heading = "Opponent")]
    hotseat: bool,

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
    bind: Option<IpAddr>,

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
    watch: Option<Option<u64>>,

    /// WIDTHxHEIGHT:K with sides up to 26, such as 5x5:4, or classic, gomoku or standard; K= means exactly K [default: classic]
    #[arg(long, value_name = "SPEC", value_parser = playable_board, help_heading = "Game")]
    board: Option<Rules>,

    /// How the game starts: none, even (a few marks, fair to both) or swap2 [default: none]
    #[arg(long, conflicts_with_all = ["from", "first", "open", "watch", "tournament"], help_heading = "Game")]
    opening: Option<Opening>,

    /// Let the games in your room count for the ladder, as those from the lobby do
    #[arg(long, requires = "online", conflicts_with_all = ["against_bot", "hotseat", "watch"], help_heading = "Game")]
    rated: bool,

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

    /// The position that `--from` gives, once [`Self::complete`] has read it.
    #[arg(skip)]
    from: Option<Position>,

    /// Continue the game in this file, or if it is finished, step through it and review it
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    #[arg(conflicts_with_all = ["online", "from", "first", "seed", "engine"])]
    open: Option<PathBuf>,

    /// Solve puzzles, each a proved win
    #[arg(long, conflicts_with_all = ["online", "open", "engine", "clock"], help_heading = "Game")]
    puzzle: bool,

    /// Which game of that file, from 1 [default: the last]
    #[arg(long, value_name = "N", requires = "open", help_heading = "Game")]
    game: Option<NonZeroUsize>,

    /// Your mark
    #[arg(long = "as", value_name = "x|o", help_heading = "Game")]
    side: Option<Mark>,

    /// The mark that moves first [default: x]
    #[arg(long, value_name = "x|o", help_heading = "Game")]
    first: Option<Mark>,

    /// Minutes each, and seconds added with each move, such as 3+2 [default: no clock]
    #[arg(long, value_name = "MINUTES+SECONDS", help_heading = "Game")]
    clock: Option<TimeControl>,

    /// Your name, of up to 24 characters [default: your login name, or your engine's]
    #[arg(long, env = "TTT_NAME", hide_env_values = true, help_heading = "Game")]
    name: Option<Name>,

    /// Play as a guest, whom the server does not remember; otherwise TTT_PLAYER may hold a sign-in code
    #[arg(long, help_heading = "Game")]
    guest: bool,

    /// The code in `TTT_PLAYER`. It is a secret, and so never a flag's value.
    #[arg(skip)]
    code: Option<PlayerCode>,

    /// Let a Gomocup engine play your seat, such as "python3 mybot.py"
    #[arg(long, value_name = "COMMAND", help_heading = "Game")]
    engine: Option<String>,

    /// Let --engine play game after game, in line mode: this many, or until Ctrl-C
    #[arg(
        long,
        value_name = "GAMES",
        require_equals = true,
        requires = "engine",
        help_heading = "Game"
    )]
    repeat: Option<Option<NonZeroU32>>,

    /// Time a move for --engine [default: 5], and for the bot when there is no server [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, help_heading = "Game")]
    time: Option<Duration>,

    /// Enter the tournament with this word, and play its games
    #[arg(long, value_name = "WORD", help_heading = "Tournament")]
    tournament: Option<RoomWord>,

    /// Make a tournament with this word, on --board, --clock and --opening [default: 7x7:4, even]
    #[arg(long, value_name = "WORD", conflicts_with = "engine", help_heading = "Tournament")]
    organise: Option<RoomWord>,

    /// Its name [default: its word]
    #[arg(long, value_name = "NAME", requires = "organise", help_heading = "Tournament")]
    title: Option<Name>,

    /// Pair whoever is free, for this long [default: 20]
    #[arg(long, value_name = "N", value_parser = minutes, requires = "organise", help_heading = "Tournament")]
    minutes: Option<Length>,

    /// Instead, have each pair meet this many times with each mark
    #[arg(
        long,
        value_name = "N",
        requires = "organise",
        conflicts_with = "minutes",
        help_heading = "Tournament"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Length::MOST_CYCLES.into()))]
    cycles: Option<u32>,

    /// Start by itself once this many have entered
    #[arg(long, value_name = "N", requires = "organise", help_heading = "Tournament")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    entrants: Option<u32>,

    /// Speak only to the server with this key, as its banner or an invitation gives it
    #[arg(long, value_name = "FINGERPRINT", requires = "server")]
    key: Option<Fingerprint>,

    /// Use no TLS, so that anyone on the path can read everything, a password too
    #[arg(long, requires = "server", conflicts_with = "key")]
    unencrypted: bool,

    /// Print lines rather than take the whole screen
    #[arg(long)]
    plain: bool,

    /// Print short sentences only, for a screen reader
    #[arg(long)]
    speech: bool,

    /// Don't ring the bell when it becomes your turn
    #[arg(long)]
    no_bell: bool,

    /// How long to keep trying when the connection is lost
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    retry: Duration,

    #[command(flatten)]
    pub(crate) describe: Describe,
}

/// How the client talks to its user.
pub(crate) struct Manner {
    pub(crate) face: Face,
    pub(crate) has_bell: bool,
    pub(crate) opens_puzzle: bool,
    /// Whether an engine plays game after game, and if there is a limit, how many.
    pub(crate) repeat: Option<Option<NonZeroU32>>,
}

impl Flags {
    /// Reads what the parser cannot: `--from`, which depends on `--board`, and `TTT_PLAYER`.
    pub(crate) fn complete(self) -> anyhow::Result<Self> {
        let from = self.from_text.as_deref().map(|text| start::read(text, self.board));
        let code = std::env::var_os("TTT_PLAYER").filter(|text| !text.is_empty() && !self.guest);
        let code = code.map(|text| text.to_string_lossy().parse()).transpose();
        let code = code.map_err(|cause| BadInput::new(format!("TTT_PLAYER: {cause}")))?;
        if let (Some(opening), Some(board)) = (self.opening, self.board) {
            opening.check(board).map_err(|cause| BadInput::new(cause.to_string()))?;
        }
        Ok(Self { from: from.transpose()?, code, ..self })
    }

    pub(crate) fn face(&self) -> Face {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        match self {
            Self { speech: true, .. } => Face::Speech,
            Self { engine: Some(_), tournament: Some(_), .. } => Face::Plain,
            Self { plain: false, repeat: None, .. } if has_terminal => Face::FullScreen,
            _ => Face::Plain,
        }
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.engine.is_some()
    }

    /// `chosen` is what the player last chose in the full screen.
    pub(crate) fn manner(&self, chosen: &Choices) -> Manner {
        let has_bell = !self.no_bell && chosen.bell != Some(false);
        Manner { face: self.face(), has_bell, opens_puzzle: self.puzzle, repeat: self.repeat }
    }
}

fn minutes(text: &str) -> Result<Length, String> {
    let seconds = text.trim().parse::<f64>().map(|minutes| (minutes * 60.0).round()).ok();
    let most = Length::MOST_MINUTES;
    let seconds = seconds.filter(|seconds| (1.0..=f64::from(most * 60)).contains(seconds));
    seconds
        .map(|seconds| Length::Timed(seconds as u32))
        .ok_or(format!("give a number of minutes, up to {most}"))
}

fn hex_word(text: &str) -> anyhow::Result<RoomWord> {
    Ok(String::from_utf8(data_encoding::HEXLOWER_PERMISSIVE.decode(text.as_bytes())?)?.parse()?)
}
