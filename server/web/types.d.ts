// Made by server/src/host/web/page_types.rs. Do not edit.

type Bookmark = object;

type Picture = {
/**
 * Names the build of the page that can draw this.
 */
release: string, scene: Scene,
/**
 * Once the scene's table is over.
 */
links: StudyLinks | null,
/**
 * Notices, refusals and the like.
 */
lines: Line[],
/**
 * Whether to chime.
 */
rings: boolean,
/**
 * How to return to the place that has just been entered.
 */
bookmark?: Bookmark,
/**
 * The link into the room that is waited at, or the tournament that has just been reached.
 */
invitation?: SharedLink,
/**
 * A request was refused for want of the right password. This is the question to ask.
 */
password?: string,
/**
 * The server is closing the socket for this cause, and the page should not open another unasked.
 */
goodbye?: string,
/**
 * The server is stopping, and may be back.
 */
is_stopping: boolean,
/**
 * The sign-in code to keep from now on.
 */
code?: KeptCode,
/**
 * The code that the page keeps is of no more use, so it should forget it.
 */
is_signed_out: boolean,
/**
 * The code to show, and the link that signs another device in with it.
 */
sign_in?: SignIn,
/**
 * The name that was asked for is another's. This one is free.
 */
free_name?: string, download?: Download,
/**
 * Whether the scene is the first of a text that was to be read.
 */
has_read: boolean,
/**
 * CSV, to be saved.
 */
sheet?: string,
/**
 * The game as SGF, with its branches and comments, to be saved.
 */
sgf?: string,
/**
 * The progress at puzzles, to keep from now on.
 */
progress?: object,
/**
 * The game, to be saved.
 */
record?: object, };

type StudyLinks = {
/**
 * The fragment that opens the game, with its `#`.
 */
game: string,
/**
 * The whole link that opens the line that is followed, at the move that is shown.
 */
line: string, };

type SharedLink = { link: string,
/**
 * Its QR code as rows of modules, with a space for each light one.
 */
qr: string, };

type KeptCode = { code: string,
/**
 * Whether it replaces the old one only once the page, having kept it, signs in with it.
 */
is_spare: boolean, };

type SignIn = { code: string, link: string,
/**
 * Its QR code as rows of modules, with a space for each light one.
 */
qr: string, };

type Download = { records: object[],
/**
 * What asks for the next ones.
 */
older: number | null, };

type PageMessage = { "sign_in": { code: string | null,
/**
 * Whether it came from a person or a link, and so must be some player's.
 */
is_typed: boolean, } } | { "rename": string } | "mine" | { "peek": string } | { "open": number } | { "download": number | null } | { "start": NewGame } | { "return": Bookmark } | { "resume": { token: string, room: string | null, } } | { "move": { step: number, cell: string, } } | { "choose": Choice } | { "step": Step } | { "line": string[] } | { "progress": object } | { "set_up": string } | { "read": { bytes: Array<number>, is_last: boolean, } } | "save_sgf" | { "rematch": { board: string, clock: string | null, opening: Opening, } } | { "tournament": TournamentVisit } | { "direct": Order } | { "results": { of: string | null, before: number | null, } } | "standings_sheet" | { "ladder": { board: string | null, season: number | null, } } | { "ladder_sheet": { board: string, season: number, } } | { "say": string } | { "password": [string, string | null] } | "seen" | "browse" | "save" | "look";

type NewGame = {
/**
 * 32 hex digits that the page makes up, so that it can return even if the answer is lost.
 */
token: string, name: string, goal: Goal, level?: string, board?: string,
/**
 * The empty text is no clock. `any` lets a stranger choose, and is otherwise none.
 */
clock?: string, side?: Mark, opening?: Opening,
/**
 * Whether an invitation is to a rated game.
 */
is_rated?: boolean, };

type Goal = "bot" | "anyone" | "hot_seat" | "friend" | { "room": string } | "watch" | { "row": Choice };

type TournamentVisit = {
/**
 * As for a new game. The page keeps it, since a guest is known by nothing else.
 */
token: string,
/**
 * A new tournament that has none is given one.
 */
word?: string,
/**
 * The key in a link from the host's page.
 */
host_key?: string, purpose: Purpose, };

type Purpose = "return" | "show" | { "enter": string } | { "organise": { title: string, board: string, clock: string | null, opening: Opening, minutes: number, cycles: number | null, } };

type TournamentRow = { word: string, title: string,
/**
 * Its terms, and how it stands.
 */
description: string, };

type HostPicture = { held: number, newcomers: Array<Newcomers>,
/**
 * What came of the order, if there was one.
 */
receipt: Receipt | null,
/**
 * The code that the order made.
 */
sign_in: SignIn | null, counts: Counts, waiting: number, is_door_closed: boolean,
/**
 * Those who are connected, newest first, and then some who are not.
 */
people: Array<PersonRow>, games: Array<string>,
/**
 * Each with its minutes left.
 */
bans: Array<[string, number]>,
/**
 * Those that have not ended, newest first.
 */
tournaments: Array<TournamentRow>,
/**
 * Lets a page organise any of them, or make one, until the server next starts.
 */
host_key: string,
/**
 * Whether only the host may make one.
 */
is_host_only: boolean,
/**
 * The ladder's present season.
 */
season: number, };

type Newcomers = { address: string | null, count: number,
/**
 * All the connections from that address, which a ban would put out.
 */
sharing: number, };

type Counts = {
/**
 * Players, watchers and people who have yet to choose.
 */
connections: number,
/**
 * Games that go on, and have a player connected.
 */
games: number, };

type PersonRow = {
/**
 * What an order names them by. A guest who has gone has nothing.
 */
id: Subject | null, name: string | null, kind: CallerKind | null, address: string | null,
/**
 * The connections from that address.
 */
sharing: number, game: number | null, doing: string, is_silenced: boolean, is_suspended: boolean,
/**
 * How often they have gone past a limit or guessed wrong.
 */
strikes: number,
/**
 * The last few kinds of those.
 */
refusals: Array<string>,
/**
 * Their last few lines in public games.
 */
chat: string[], };

type Subject = number | { player: number, };

type Receipt = { is_done: boolean, text: string, };

type CallerKind = "client" | "guest" | "browser";

type HostOrder = { "remove": Subject } | { "silence": { who: Subject, is_on: boolean, } } | { "suspend": { who: Subject, is_on: boolean, } } | { "rename": { who: Subject, name: string, } } | { "delete": Subject } | { "new_code": Subject } | { "door": { is_closed: boolean, } } | { "tournaments": { is_host_only: boolean, } } | { "end_season": number } | { "ban": { address: string, minutes: number, } } | { "tell": string };
