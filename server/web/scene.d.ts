// Made by protocol/src/scene/page_types.rs. Do not edit.

type Mark = "x" | "o";

type Scene = {
/**
 * The state of play in line mode's words, such as `Your turn` or `X wins: a1 b2 c3`, or the
 * move that is being studied.
 */
status: string,
/**
 * The same, but a result is in people's words, such as `You win!`.
 */
headline: string,
/**
 * Why the game ended, while its result is shown.
 */
reason: string | null,
/**
 * What it then came to for the user, if they played one side.
 */
outcome: Outcome | null,
/**
 * The side whose colour the headline has.
 */
side: Mark | null,
/**
 * What is worth saying for as long as it holds.
 */
note: string | null,
/**
 * Whether the note asks for the user's attention.
 */
is_pressing: boolean,
/**
 * Whether the note counts down, and so changes each second.
 */
is_counting: boolean,
/**
 * What the user waits for, while there is no game.
 */
waiting: "Opponent" | "Friend" | "Game" | null,
/**
 * The game that they wait to play, in words.
 */
terms: string | null,
/**
 * The word of the private room that was asked for.
 */
room: string | null,
/**
 * What that word leads to, until the user joins.
 */
invitation: InvitationScene | null,
/**
 * The game.
 */
table: TableScene | null,
/**
 * What has been said there.
 */
chat: Array<ChatLine>,
/**
 * Whether the last of that is news, rather than what the user was told on an earlier visit.
 */
is_chat_news: boolean,
/**
 * `None` for a guest.
 */
you: YouScene | null,
/**
 * Their ratings in a sentence, once the lobby has been told.
 */
ratings: string | null,
/**
 * The tournament that is followed. Any table is then one of its games.
 */
tournament: TournamentScene | null,
/**
 * The ladder that was last asked for.
 */
ladder: LadderScene | null,
/**
 * The player's games, most pressing first, and then their tournaments.
 */
games: Array<ListRow>,
/**
 * Their finished games, once they have been asked for.
 */
history: HistoryScene | null,
/**
 * Those who wait for an opponent, and then the games to watch.
 */
lobby: Array<ListRow>,
/**
 * How many people are connected, the user among them, once the lobby has been told.
 */
people: number,
/**
 * What the user can do, most pressing first.
 */
choices: Array<Offering>, };

type TableScene = {
/**
 * The number of a public game.
 */
id: number | null,
/**
 * The number of its room, which rematches keep.
 */
room: number | null,
/**
 * How many games the room had before this one.
 */
rematches: number,
/**
 * Whether the user's seat is a player's, so that the room's number leads back to it on any device.
 */
is_own: boolean,
/**
 * Its number in the user's history, if it was opened from there.
 */
past: number | null,
/**
 * The board in words.
 */
title: string,
/**
 * The board in notation, such as `5x5:4`.
 */
board: string,
/**
 * How the game starts.
 */
opening: Opening,
/**
 * Whether swap2 has yet to settle who plays which mark.
 */
is_picking: boolean,
/**
 * The clock in notation, such as `3+2`.
 */
clock: string | null,
/**
 * The position that is shown, such as `X../.O./... x 3`.
 */
position: string,
/**
 * Every move of the game, or of the branch that is followed.
 */
moves: string[],
/**
 * Who made the first of them.
 */
first: Mark,
/**
 * How many of them are on the board.
 */
shown: number,
/**
 * Whether the user has stepped to a move, rather than looking at the game as it stands.
 */
has_stepped: boolean,
/**
 * Names the game's present position. A move carries it.
 */
step: number,
/**
 * The cells of any winning lines.
 */
won: string[],
/**
 * The two ends of each of those lines.
 */
lines: [string, string][],
/**
 * The move that a hint suggests.
 */
hint: string | null,
/**
 * What a review says of the game as a whole.
 */
summary: string | null,
/**
 * The number of each move that a review found to be a mistake.
 */
mistakes: Array<number>,
/**
 * The last move that is shown, if it is one of those.
 */
mistake: Mistake | null,
/**
 * Branches, signs and the like.
 */
study: StudyScene,
/**
 * The players.
 */
seats: Record<Mark, SeatScene>,
/**
 * The seat to show first. It is the same person's through rematches.
 */
left: Mark,
/**
 * How many of their games were drawn.
 */
draws: number,
/**
 * The mark that the user may place now, or try.
 */
mover: Mark | null,
/**
 * Whether the user has no seat.
 */
is_watching: boolean,
/**
 * Whether the user has a seat in a game that goes on.
 */
is_playing: boolean,
/**
 * Whether the clocks wait until the face says that the user is looking.
 */
is_awaited: boolean,
/**
 * Whether the user plays the bot or both sides.
 */
is_practice: boolean,
/**
 * Whether the game has ended, and so can be stepped through.
 */
is_over: boolean,
/**
 * Whether its room is open, so that there is someone to speak to.
 */
can_chat: boolean,
/**
 * Whether a rematch on another board or clock could be asked for.
 */
can_change_terms: boolean,
/**
 * How long the game waits, if it does.
 */
waits: string | null,
/**
 * How many watch, and what becomes of what they say.
 */
audience: string | null, };

type StudyScene = {
/**
 * Whether the table is a puzzle, a position or a file, and so has no players to speak of.
 */
is_aside: boolean,
/**
 * Whether a cell that is chosen is tried, or changed, rather than played.
 */
is_trying: boolean,
/**
 * Whether a move is asked for, so that the others must not be shown.
 */
is_asking: boolean,
/**
 * Whether the move that was asked for has been found.
 */
is_solved: boolean,
/**
 * How many moves were shown at the last hint, while a move is asked for.
 */
hinted_at: number | null,
/**
 * Whether a cell that is chosen changes its mark.
 */
is_editing: boolean,
/**
 * Whether each cell is to be shaded.
 */
is_shading: boolean,
/**
 * Whether the coach has yet to answer something.
 */
is_consulting: boolean,
/**
 * Whether a review has been asked for.
 */
is_reviewed: boolean,
/**
 * Whether a step to the next mistake would lead to another.
 */
has_other_mistake: boolean,
/**
 * X's chance in hundredths at the game's start and after each move, as far as a review has come.
 */
course: Array<number | null>,
/**
 * The lines that have been tried.
 */
branches: Array<Branch>,
/**
 * The index of the one that the table's moves are those of. With none they are the game's.
 */
branch: number | null,
/**
 * What to show in empty cells, at most one for each.
 */
signs: Array<Sign>, };

type Branch = {
/**
 * How many of its moves are the game's.
 */
shared: number,
/**
 * All its moves, from the game's start.
 */
moves: string[], };

type Sign = {
/**
 * Where.
 */
cell: string,
/**
 * What.
 */
kind: SignKind,
/**
 * Whether it is only an estimate.
 */
is_unproved: boolean, };

type SignKind = "best" | "win" | "draw" | "loss" | "wrong" | "reply";

type SeatScene = {
/**
 * Their name.
 */
name: string,
/**
 * Their rating in a rated game, such as `1512?`. Once it has ended, with the change: `1530 (+18)`.
 */
rating: string | null,
/**
 * Whether a program plays this seat, whose name need not say so.
 */
is_program: boolean,
/**
 * How many games they have won in this room.
 */
wins: number,
/**
 * Whether this is the user.
 */
is_you: boolean,
/**
 * Whether they are to move.
 */
has_turn: boolean,
/**
 * "away" or "left", if they are not here.
 */
absence: string | null,
/**
 * Their clock, in a timed game.
 */
clock: ClockScene | null, };

type ClockScene = {
/**
 * The milliseconds on it.
 */
left_ms: number,
/**
 * With this many or fewer, it is low.
 */
low_ms: number,
/**
 * What each move adds.
 */
increment_ms: number,
/**
 * Whether it is counting down.
 */
is_running: boolean, };

type ListRow = {
/**
 * What takes it. It names the seek or game by number, since the list changes under the user.
 */
choice: Choice,
/**
 * The word on its button.
 */
label: string,
/**
 * The people in it, other than the user.
 */
who: string,
/**
 * Its board in words.
 */
what: string,
/**
 * Its board in notation.
 */
board: string,
/**
 * Its clock in words.
 */
clock: string,
/**
 * The mark that the user has, or would get.
 */
side: Mark | null,
/**
 * How it stands, such as `Your turn`, `You won` or `12 moves`.
 */
state: string | null,
/**
 * How long it still waits, or the day on which it was played.
 */
when: string | null,
/**
 * Whether it has something for the user to do: someone to play, or a move to make.
 */
is_pressing: boolean,
/**
 * What it came to, once it is over.
 */
outcome: Outcome | null, };

type HistoryScene = {
/**
 * By board and opponent, the most lately played first.
 */
results: Array<ResultRow>,
/**
 * Newest first.
 */
games: Array<ListRow>, };

type ResultRow = { board: string, opponent: string, won: number, drawn: number, lost: number, };

type InvitationScene = {
/**
 * Who invites, or why there is nothing to join.
 */
headline: string,
/**
 * The terms, or what to do instead.
 */
detail: string,
/**
 * The board in notation, if one is known.
 */
board: string | null,
/**
 * The word on the button that asks for this room, unless the link is dead.
 */
action: string | null,
/**
 * Opens the game that the user played here.
 */
past: Choice | null, };

type YouScene = {
/**
 * Their name on this server.
 */
name: string,
/**
 * Whether they chose it.
 */
is_named: boolean, };

type TournamentScene = {
/**
 * The word to join it by.
 */
word: string,
/**
 * Its name.
 */
title: string,
/**
 * Its kind and its games, in sentences.
 */
terms: string,
/**
 * How far it has come.
 */
phase: Phase,
/**
 * The same in a few words. Once it is over, they name the winner.
 */
state: string,
/**
 * Its time, or how long an all-play-all still waits for someone who is missing.
 */
left_ms: number | null,
/**
 * Whether that is counting down.
 */
is_ticking: boolean,
/**
 * How many are in it.
 */
entrants: number,
/**
 * How many games have ended.
 */
played: number,
/**
 * The leaders, and then the user if they are further down.
 */
standings: Array<StandingRow>,
/**
 * How the points and the tie-break are counted.
 */
rule: string,
/**
 * Whether the user has entered.
 */
is_entrant: boolean,
/**
 * Their rank, and what happens next for them.
 */
own_note: string | null,
/**
 * Whether they may run it.
 */
is_organiser: boolean,
/**
 * Those who were last taken out, and may be readmitted. Only the organiser is shown them.
 */
removed: Array<string>,
/**
 * A few of the games that go on, the leaders' first.
 */
boards: Array<BoardScene>,
/**
 * Its games, once they have been asked for. They are not kept up to date.
 */
results: ResultsScene | null, };

type StandingRow = { rank: number, name: string, points: number, won: number, drawn: number, lost: number, tie_break: number,
/**
 * "playing", "on a break" or "away".
 */
aside: string | null, is_bot: boolean, is_you: boolean, };

type BoardScene = {
/**
 * What watches it.
 */
choice: Choice, x: string, o: string, position: string, last_move: string | null, };

type ResultsScene = {
/**
 * The entrant whose games they are, if not everyone's.
 */
of: string | null,
/**
 * Newest first. One that goes on is pressing, and `who` names X first.
 */
games: Array<ListRow>,
/**
 * What asks for older ones, if there are any.
 */
older: number | null,
/**
 * The leaders in order, each with the points that they took from each, if they met.
 */
cross: Array<[string, Array<number | null>]>, };

type LadderScene = {
/**
 * Its board and season in words.
 */
title: string,
/**
 * Its board in notation.
 */
board: string,
/**
 * The boards that have a ladder in its season, in notation and in words.
 */
boards: Array<[string, string]>,
/**
 * Its season, counted from 1.
 */
season: number,
/**
 * The present season.
 */
last_season: number,
/**
 * The best, and then the user if they are further down.
 */
rows: Array<LadderRow>,
/**
 * What the mark after a rating means, or that nobody is on it.
 */
note: string, };

type LadderRow = { rank: number | null, name: string,
/**
 * With a `?` if it is provisional.
 */
rating: string, won: number, drawn: number, lost: number, is_you: boolean, };

type Phase = "open" | "running" | "held" | "finishing" | "over";

type Order = "start" | "hold" | "stop" | { "add_minutes": number } | { "add_bot": string } | { "remove": string } | { "readmit": string } | { "correct": [number, Mark | "draw" | null] };

type Opening = "none" | "even" | "swap2";

type ChatLine = {
/**
 * The speaker's name.
 */
who: string,
/**
 * The mark that they play now, unless they only watch.
 */
side: Mark | null,
/**
 * Whether the speaker is the user.
 */
is_own: boolean,
/**
 * What they said.
 */
text: string, };

type Outcome = "won" | "drawn" | "lost" | "called_off" | "closed";

type Offering = {
/**
 * What a face reports if the user takes it.
 */
choice: Choice,
/**
 * Whether it would be granted now. One that would not keeps its place, so that the others stay still.
 */
is_enabled: boolean,
/**
 * What to ask the user first.
 */
confirmation: Confirmation | null,
/**
 * The words on its button, or beside its key.
 */
label: string,
/**
 * Its key. The page is given the plain letter or sign.
 */
key: string | null,
/**
 * Where it belongs.
 */
group: Group, };

type Wording = {
/**
 * The words on its button, or beside its key.
 */
label: string,
/**
 * Its key. The page is given the plain letter or sign.
 */
key: string | null,
/**
 * Where it belongs.
 */
group: Group, };

type Choice = { "accept": object } | { "decline": object } | "take_x" | "take_o" | "claim" | "seat" | "enter" | "unpause" | "standings" | "start" | "hold" | "more_time" | "stop" | "continue" | "play_bot" | "quick" | "harder" | "bigger" | "watch_next" | "rematch" | "review" | "retry" | "hint" | "answer" | "main_line" | "edit" | "try_moves" | "other_turn" | "shade" | "puzzle" | "daily" | "set_up" | "close" | "undo" | "resign" | "draw" | "pause" | "results" | "mine" | "lobby" | "ladder" | "history" | "past_games" | "older" | "mute" | "unmute" | "publish" | "unpublish" | "code" | "new_code" | "delete" | "cancel" | "later" | "quit" | { "play": number } | { "watch": number } | { "open": number } | { "past": number } | { "tournament": number } | { "bout": number };

type Group = "main" | "organise" | "play" | "end" | "browse" | "chat" | "account" | "exit";

type Confirmation = {
/**
 * The question.
 */
question: string,
/**
 * A cost beyond this game, which the user may not have thought of.
 */
warning: string | null,
/**
 * The word on the button that agrees.
 */
yes: string, };

type Preset = {
/**
 * Its notation, such as `5x5:4` or `3+2`. No clock is the empty text.
 */
value: string,
/**
 * Its name in the list.
 */
name: string,
/**
 * What kind of game it makes.
 */
description: string,
/**
 * The opening that a board comes with.
 */
opening?: Opening, };

type Step = "back" | "on" | { "to": number } | "end" | "next_mistake" | "previous_mistake" | { "branch": number } | "game";

type Mistake = {
/**
 * The move's number, from 1.
 */
number: number,
/**
 * The moves that would have kept the result.
 */
better: string[],
/**
 * What it cost, and what was better.
 */
text: string,
/**
 * How it is punished.
 */
answer: string | null, };

type Line = {
/**
 * What it is for.
 */
kind: LineKind,
/**
 * Its words, without what `Display` adds for its kind.
 */
text: string, };

type LineKind = "fact" | "error" | "prompt" | "guidance" | "chat" | "aside" | "notice" | "paste";
