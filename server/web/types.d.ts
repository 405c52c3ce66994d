// Made by server/src/host/web/page_types.rs. Do not edit.

type Bookmark = object;

type Picture = {
/**
 * Names the build of the page that can draw this.
 */
release: string, scene: Scene,
/**
 * Chat, notices, refusals and the like.
 */
lines: Line[],
/**
 * Whether to chime.
 */
rings: boolean,
/**
 * How to return to the place that has just been entered.
 */
bookmark?: Bookmark, invitation?: SharedLink,
/**
 * A request was refused for want of the right password. This is the question to ask.
 */
password?: string,
/**
 * The server is closing the socket for this cause, and the page should not open another unasked.
 */
goodbye?: string,
/**
 * The game, to be saved.
 */
record?: object, };

type SharedLink = { link: string,
/**
 * Its QR code as rows of modules, with a space for each light one.
 */
qr: string, };

type PageMessage = { "start": NewGame } | { "return": Bookmark } | { "resume": { token: string, room: string | null, } } | { "move": { step: number, cell: string, } } | { "choose": Choice } | { "step": Step } | { "rematch": { board: string, clock: string | null, } } | { "say": string } | { "password": [string, string | null] } | "seen" | "browse" | "save" | "look";

type NewGame = {
/**
 * 32 hex digits that the page makes up, so that it can return even if the answer is lost.
 */
token: string, name: string, goal: Goal, level?: string, board?: string, clock?: string, side?: Mark, };

type Goal = "bot" | "anyone" | "hot_seat" | "friend" | { "room": string } | "watch" | { "row": Choice };

type HostPicture = { held: number, newcomers: Array<Newcomers>, counts: Counts, waiting: number,
/**
 * Newest first.
 */
people: Array<Person>, games: Array<string>,
/**
 * Each with its minutes left.
 */
bans: Array<[string, number]>, };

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

type Person = { id: number, name: string | null, kind: CallerKind, address: string | null,
/**
 * The connections from that address, this one among them.
 */
sharing: number, game: number | null, doing: string, strikes: number, };

type CallerKind = "client" | "guest" | "browser";

type HostOrder = { "remove": number } | { "ban": { address: string, minutes: number, } } | { "tell": string };
