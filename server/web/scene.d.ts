// Made by protocol/src/scene/page_types.rs. Do not edit.

type Mark = "x" | "o";

type Scene = {
/**
 * The state of play in line mode's words, such as `Your turn`, or the move that is being studied.
 */
headline: string,
/**
 * The side whose colour the headline has.
 */
side: Mark | null,
/**
 * "You win!" or "You lose.", while the result is shown.
 */
cheer: string | null,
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
 * The word of the private room that was asked for.
 */
room: string | null,
/**
 * The game.
 */
table: TableScene | null,
/**
 * Those who wait for an opponent, and then the games to watch.
 */
lobby: Array<LobbyRow>,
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
 * The board in words.
 */
title: string,
/**
 * The board in notation, such as `5x5:4`.
 */
board: string,
/**
 * The clock in notation, such as `3+2`.
 */
clock: string | null,
/**
 * The position that is shown, such as `X../.O./... x 3`.
 */
position: string,
/**
 * Every move of the game.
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
 * The players.
 */
seats: Record<Mark, SeatScene>,
/**
 * How many of their games were drawn.
 */
draws: number,
/**
 * The mark that the user may place now.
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
is_over: boolean, };

type SeatScene = {
/**
 * Their name.
 */
name: string,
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
 * Whether it is counting down.
 */
is_running: boolean, };

type LobbyRow = {
/**
 * What takes it. It names the seek or game by number, since the list changes under the user.
 */
choice: Choice,
/**
 * The word on its button.
 */
label: string,
/**
 * The people in it.
 */
who: string,
/**
 * Its board and clock.
 */
what: string, };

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
 * Where it belongs.
 */
group: Group, };

type Wording = {
/**
 * The words on its button, or beside its key.
 */
label: string,
/**
 * Where it belongs.
 */
group: Group, };

type Choice = { "accept": object } | { "decline": object } | "claim" | "seat" | "continue" | "play_bot" | "rematch" | "review" | "hint" | "undo" | "resign" | "draw" | "lobby" | "history" | "mute" | "unmute" | "quit" | { "play": number } | { "watch": number };

type Group = "main" | "play" | "end" | "browse" | "chat" | "exit";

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
description: string, };

type Step = "back" | "on" | { "to": number } | "end" | "next_mistake" | "previous_mistake";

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
