//! What a user can do with one key, button or word: how each is worded, and what it does. A new
//! choice is added here and in `offering`, and every face then has it.

use serde::{Deserialize, Serialize, Serializer};

use crate::board::Mark;
use crate::study::Step;
use crate::text::{Command, Inquiry, Task};
use crate::wire::club::{Errand, Order, PastId, TournamentId};
use crate::wire::{GameId, Offer, OpenOffer, Pairing, Request, SeekId, Target};

/// Something to do that needs no more words. It names what it answers, so that it cannot come to
/// mean something else between being shown and being taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[allow(missing_docs, reason = "`wording` says what each one means")]
pub enum Choice {
    Accept(#[cfg_attr(test, ts(type = "object"))] OpenOffer),
    Decline(#[cfg_attr(test, ts(type = "object"))] OpenOffer),
    TakeX,
    TakeO,
    Claim,
    Seat,
    Enter,
    Unpause,
    Standings,
    Start,
    Hold,
    MoreTime,
    Stop,
    Continue,
    PlayBot,
    Quick,
    Harder,
    Bigger,
    WatchNext,
    Rematch,
    Review,
    Retry,
    Hint,
    Answer,
    MainLine,
    Edit,
    TryMoves,
    OtherTurn,
    Shade,
    Puzzle,
    Daily,
    SetUp,
    Close,
    Undo,
    Resign,
    Draw,
    Pause,
    Results,
    Mine,
    Lobby,
    Ladder,
    History,
    PastGames,
    Older,
    Mute,
    Unmute,
    Publish,
    Unpublish,
    Code,
    NewCode,
    Delete,
    Cancel,
    Later,
    Quit,
    Play(#[cfg_attr(test, ts(type = "number"))] SeekId),
    Watch(#[cfg_attr(test, ts(type = "number"))] GameId),
    Open(#[cfg_attr(test, ts(type = "number"))] GameId),
    Past(#[cfg_attr(test, ts(type = "number"))] PastId),
    Tournament(#[cfg_attr(test, ts(type = "number"))] TournamentId),
    Bout(u32),
}

/// How a choice appears in each face.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wording {
    /// The words on its button, or beside its key.
    pub label: &'static str,
    /// What is typed for it.
    #[serde(skip)]
    pub word: &'static str,
    /// Its line in the help.
    #[serde(skip)]
    pub meaning: &'static str,
    /// Its key. The page is given the plain letter or sign.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub key: Key,
    /// Where it belongs.
    pub group: Group,
}

/// The kinds of choice, most pressing first. A face gives each kind a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Group {
    /// The obvious next step.
    Main,
    /// Runs a tournament.
    Organise,
    /// Part of playing.
    Play,
    /// Ends the game early.
    End,
    /// Opens a list.
    Browse,
    /// Belongs with the chat and the watchers.
    Chat,
    /// Is about the player, rather than a game.
    Account,
    /// Leaves.
    Exit,
}

/// How a choice is pressed in the full screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The first letter alone where no cell's name starts with it, and always the second with Ctrl.
    Letters(char, char),
    /// The same, with a sign for wide boards, since VS Code's terminal keeps that Ctrl key to itself.
    LettersOrSign(char, char, char),
    /// This character, on any board.
    Sign(char),
    /// The Tab key.
    Tab,
    /// None: it is picked from a list, or wanted so seldom that it is typed as a command.
    Typed,
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Letters(key, _) | Self::LettersOrSign(key, ..) | Self::Sign(key) => {
                serializer.serialize_char(key)
            }
            Self::Tab | Self::Typed => serializer.serialize_none(),
        }
    }
}

impl Choice {
    /// The choices that carry no offer or number, most pressing first.
    pub(super) const PLAIN: &[Self] = {
        use Choice::*;
        &[
            TakeX, TakeO, Claim, Seat, Enter, Unpause, Standings, Start, Hold, MoreTime, Stop,
            Continue, PlayBot, Quick, Harder, Bigger, WatchNext, Rematch, Review, Retry, Hint,
            Answer, MainLine, Edit, TryMoves, OtherTurn, Undo, Resign, Draw, Shade, Pause, Results,
            Mine, Lobby, Puzzle, Daily, SetUp, Ladder, History, PastGames, Older, Mute, Unmute,
            Publish, Unpublish, Code, NewCode, Delete, Close, Cancel, Later, Quit,
        ]
    };

    /// Its words, key and group.
    #[rustfmt::skip]
    pub fn wording(self) -> Wording {
        use Group::*;
        use Key::*;
        let (label, word, meaning, key, group) = match self {
            Self::Accept(_) => ("Accept", "accept", "accept the offer", Letters('y', 'y'), Main),
            Self::Decline(_) => ("Decline", "decline", "decline the offer", Letters('x', 'x'), Main),
            Self::TakeX => ("Take X", "take x", "play X from now on", Sign('<'), Main),
            Self::TakeO => ("Take O", "take o", "play O from now on", Sign('>'), Main),
            Self::Enter => ("Join", "enter", "play in this tournament", Sign('j'), Main),
            Self::Pause => ("Take a break", "pause", "get no more games for now", Sign('.'), Browse),
            Self::Unpause => ("I'm back", "back", "get games again", Sign('.'), Main),
            Self::Standings => ("Standings", "standings", "how the tournament stands", Sign('t'), Main),
            Self::Results => ("Results", "results", "its games, to watch or go over", Sign('o'), Browse),
            Self::Start => ("Start", "start", "start the tournament, or go on with it", Sign('s'), Organise),
            Self::Hold => ("Pause", "hold", "pause the tournament", Sign('h'), Organise),
            Self::MoreTime => ("Add 5 minutes", "more time", "give it five more minutes", Sign('+'), Organise),
            Self::Stop => ("End it", "stop", "end the tournament now", Sign('x'), Organise),
            Self::Quick => ("Try Quick", "quick", "a short game that either side can win", Sign('+'), Main),
            Self::Ladder => ("Ladder", "ladder", "the best players on your board", Sign('#'), Browse),
            Self::Claim => ("Claim the win", "claim", "claim the win", LettersOrSign('k', 'k', '*'), Main),
            Self::Seat => ("Ask for the seat", "seat", "ask your friend for the empty seat", Letters('y', 'y'), Main),
            Self::Continue => ("Continue", "continue", "return to your unfinished game", Letters('y', 'y'), Main),
            Self::PlayBot => ("Play the bot instead", "bot", "play the bot instead", Sign('b'), Play),
            Self::Harder => ("Harder bot", "harder", "play the next level", Sign('+'), Main),
            Self::Bigger => ("Bigger board", "bigger", "play the same bot on a bigger board", Sign('+'), Main),
            Self::WatchNext => ("Next game", "next", "watch another game", Sign('+'), Main),
            Self::Rematch => ("Rematch", "rematch", "play again", Letters('r', 'r'), Main),
            Self::Review => ("Review", "review", "show where the game was won and lost", Letters('v', 'e'), Play),
            Self::Hint => ("Hint", "hint", "a hint, and its reason", Letters('h', 't'), Play),
            Self::Retry => ("Retry my mistakes", "retry", "look for a better move at each of your mistakes", LettersOrSign('u', 'u', '<'), Main),
            Self::Answer => ("Show the answer", "answer", "give up, and see the answer", Sign('='), Play),
            Self::MainLine => ("Back to the game", "main line", "leave the line that you tried", Sign(','), Main),
            Self::Edit => ("Change the board", "edit", "add and remove marks", Sign('+'), Play),
            Self::TryMoves => ("Try moves", "try", "stop setting up, and try moves", Sign('+'), Main),
            Self::OtherTurn => ("Other side to move", "turn", "give the move to the other side", Sign('*'), Play),
            Self::Shade => ("Shade", "shade", "shade each cell as a win, draw or loss", Letters('s', 's'), End),
            Self::Puzzle => ("Puzzles", "puzzle", "the next puzzle", LettersOrSign('z', 'w', '%'), Browse),
            Self::Daily => ("Puzzle of the day", "daily", "the puzzle of the day", Typed, Browse),
            Self::SetUp => ("Set up a position", "position", "set up a position, and see who wins", Typed, Browse),
            Self::Close => ("Close", "close", "close this puzzle or position", Letters('x', 'x'), Exit),
            Self::Undo => ("Undo", "undo", "take your move back", Letters('u', 'u'), Play),
            Self::Resign => ("Resign", "resign", "resign", Letters('r', 'r'), End),
            Self::Draw => ("Draw", "draw", "offer a draw", Sign('='), End),
            Self::Mine => ("Your games", "mine", "your games on this server", LettersOrSign('m', 'v', '@'), Browse),
            Self::Lobby => ("Lobby", "lobby", "see who waits and who plays", Letters('g', 'g'), Browse),
            Self::History => ("History", "history", "your results and your old games", Letters('o', 'o'), Browse),
            Self::PastGames => ("Past games", "past", "your results and old games on this server", Letters('p', 'p'), Browse),
            Self::Older => ("Older games", "older", "more of those", Typed, Browse),
            Self::Mute => ("Mute", "mute", "silence chat and offers", Sign('-'), Chat),
            Self::Unmute => ("Unmute", "unmute", "hear chat and offers again", Sign('-'), Chat),
            Self::Publish => ("Let others watch", "public", "list this game for watching", Typed, Chat),
            Self::Unpublish => ("Stop listing", "private", "stop listing this game", Typed, Chat),
            Self::Code => ("Sign-in code", "code", "your code, to be you on another device", Letters('c', 'c'), Account),
            Self::NewCode => ("Replace the code", "new code", "replace that code, if it has leaked", Typed, Account),
            Self::Delete => ("Delete me", "delete me", "delete yourself from this server", Typed, Account),
            Self::Cancel => ("Cancel", "cancel", "withdraw the invitation", Letters('x', 'x'), Exit),
            Self::Later => ("Later", "later", "leave it waiting, without resigning", Letters('l', 'd'), Exit),
            Self::Quit => ("Quit", "quit", "quit", Letters('q', 'q'), Exit),
            Self::Play(_) => ("Play", "play", "play this person", Typed, Browse),
            Self::Watch(_) => ("Watch", "watch", "watch this game", Typed, Browse),
            Self::Open(_) => ("Open", "open", "return to this game", Typed, Browse),
            Self::Past(_) => ("Open", "past", "go over this game", Typed, Browse),
            Self::Tournament(_) => ("Open", "tournament", "return to this tournament", Typed, Browse),
            Self::Bout(_) => ("Open", "game", "watch or go over this game", Typed, Browse),
        };
        Wording { label, word, meaning, key, group }
    }

    /// The command that does it.
    pub fn command(self) -> Command {
        let errand = |errand: Errand| Command::Send(errand.into());
        let order = |order| errand(Errand::Direct { order });
        match self {
            Self::Accept(offer) => Command::Answer(offer, true),
            Self::Decline(offer) => Command::Answer(offer, false),
            Self::TakeX => Command::Take(Mark::X),
            Self::TakeO => Command::Take(Mark::O),
            Self::Enter => Command::EnterTournament(None),
            Self::Pause => errand(Errand::Pause { is_paused: true }),
            Self::Unpause => errand(Errand::Pause { is_paused: false }),
            Self::Standings => Command::Standings,
            Self::Results => errand(Errand::Results { of: None, before: None }),
            Self::Start => order(Order::Start),
            Self::Hold => order(Order::Hold),
            Self::MoreTime => order(Order::AddMinutes(5)),
            Self::Stop => order(Order::Stop),
            Self::Tournament(id) => Command::OpenTournament(id),
            Self::Bout(number) => errand(Errand::Bout { number }),
            Self::Quick => Command::Quick,
            Self::Ladder => Command::Ladder(None, None),
            Self::Claim => Command::Send(Request::Claim),
            Self::Seat => Command::AskForSeat,
            Self::Continue => Command::Continue,
            Self::PlayBot => Command::UsualBot,
            Self::Harder => Command::Harder,
            Self::Bigger => Command::Bigger,
            Self::WatchNext => Command::Watch(Target::Any),
            Self::Rematch => Command::Send(Request::Offer(Offer::Rematch)),
            Self::Review => Command::Inquire(Inquiry::Review),
            Self::Retry => Command::Inquire(Inquiry::Retry),
            Self::Hint => Command::Inquire(Inquiry::Hint),
            Self::Answer => Command::Inquire(Inquiry::Answer),
            Self::MainLine => Command::Inquire(Inquiry::Step(Step::Game)),
            Self::Edit => Command::Inquire(Inquiry::Edit(true)),
            Self::TryMoves => Command::Inquire(Inquiry::Edit(false)),
            Self::OtherTurn => Command::Inquire(Inquiry::OtherTurn),
            Self::Shade => Command::Inquire(Inquiry::Shade),
            Self::Puzzle => Command::Inquire(Inquiry::Puzzle { is_daily: false }),
            Self::Daily => Command::Inquire(Inquiry::Puzzle { is_daily: true }),
            Self::SetUp => Command::Inquire(Inquiry::SetUp(None)),
            Self::Close => Command::Inquire(Inquiry::Close),
            Self::Undo => Command::Send(Request::Offer(Offer::Undo)),
            Self::Resign => Command::Send(Request::Resign),
            Self::Draw => Command::Send(Request::Offer(Offer::Draw)),
            Self::Lobby => Command::Send(Request::Browse),
            Self::History => Command::Task(Task::History { is_whole: false }),
            Self::Mute => Command::Send(Request::Mute(true)),
            Self::Unmute => Command::Send(Request::Mute(false)),
            Self::Mine => errand(Errand::Mine),
            Self::PastGames => errand(Errand::History { before: None }),
            Self::Older => Command::Older,
            Self::Publish => errand(Errand::Publish { is_listed: true }),
            Self::Unpublish => errand(Errand::Publish { is_listed: false }),
            Self::Code => Command::ShowCode,
            Self::NewCode => Command::NewCode,
            Self::Delete => errand(Errand::Delete),
            Self::Cancel => errand(Errand::Cancel),
            Self::Later => errand(Errand::Later),
            Self::Quit => Command::Quit,
            Self::Open(room) => errand(Errand::Open { room }),
            Self::Past(game) => errand(Errand::Past { game }),
            Self::Play(seek) => Command::Join(Pairing::Seek(seek)),
            Self::Watch(game) => Command::Watch(Target::Game(game)),
        }
    }
}
