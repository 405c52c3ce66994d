// The front page, and keeping this tab in its place through whatever happens to the link.

import { ask, drawList, find, warn, write } from "./dom.js";
import { Game } from "./game.js";
import { Link } from "./link.js";
import { findPlace, forgetPlace, keepPlace, recall, releasePlace, remember } from "./memory.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#choices"));
const link = new Link({ opened: enter, lost, heard, turnedAway });
const game = new Game(send);
/** Nothing while on the front page. @type {Place | undefined} */
let place;
/** @type {Table | null} */
let table = null;
/** A move that may not have arrived. @type {{ step: number, cell: string } | undefined} */
let unconfirmed;
/** @type {string | undefined} */
let password = recall("ttt.password");
let wasCounting = false;
/** @type {AudioContext | undefined} */
let audio;

/**
 * @param {string} name
 * @param {ParentNode} within
 */
const chosen = (name, within = form) => find(`[name=${name}]`, within).value;
/** @param {ParentNode} within */
const chosenTerms = (within) => ({
  board: chosen("board", within) === "own" ? chosen("own", within) : chosen("board", within),
  clock: chosen("clock", within) || undefined,
});
const roomInLink = () => new URLSearchParams(location.hash.slice(1)).get("room");

/**
 * Says whether it could be sent. A move that could not is sent when the link is back.
 * @param {Message} message
 */
function send(message) {
  const move = typeof message === "object" && "move" in message ? message.move : undefined;
  unconfirmed ??= move;
  const isSent = link.send(message);
  if (!isSent && !move) warn("There is no connection just now.");
  return isSent;
}

/** Says the first thing on a new socket. */
function enter() {
  if (password) link.send({ password: [password, place?.token ?? null] });
  if (place?.seated) link.send({ resume: { token: place.token, room: place.room } });
  else link.send(place?.entrance ?? "browse");
}

/** @param {string} [cause] */
function lost(cause) {
  const text = cause ? `No connection: ${cause}.` : "The connection dropped. Reconnecting…";
  if (place) write(find(table?.over ? "#note" : "#status"), text);
  else if (cause) warn(text);
}

/**
 * Goes to a new place, or with none to the front page.
 * @param {Place} [next]
 */
function go(next) {
  if (place) link.stop();
  forgetPlace();
  place = next;
  table = null;
  unconfirmed = undefined;
  game.clear();
  find("#home").hidden = !!place;
  find("#game").hidden = find("#leave").hidden = !place;
  find("#lobby").hidden = true;
  document.title = "ttt";
  showRoomInLink();
  // A new socket, so that no late picture of the last place is taken for this one's.
  link.connect();
}

function showRoomInLink() {
  const hash = place?.room ? `#room=${encodeURIComponent(place.room)}` : "";
  if (roomInLink() !== (place?.room ?? null)) history.replaceState(null, "", location.pathname + hash);
  if (place) keepPlace(place);
}

/**
 * @param {Join["opponent"] | "watch"} opponent
 * @param {Partial<Join>} wishes
 * @param {number} [game] to watch
 */
function start(opponent, wishes, game) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const name = chosen("name");
  const entrance =
    opponent === "watch" ? { watch: { token, name, game } } : { join: { token, name, opponent, ...wishes } };
  const room = typeof opponent === "object" && "room" in opponent ? opponent.room : null;
  go({ token, entrance, room, seated: false, live: false });
}

/** @param {string} opponent the value of a button on the front page */
function startAsChosen(opponent) {
  const wishes = { ...chosenTerms(form), side: chosen("side") };
  // Among strangers, a side that was left as it came is no wish.
  if (opponent === "anyone" && wishes.side === "x") Object.assign(wishes, { side: undefined });
  start(opponent === "bot" ? { bot: chosen("level") } : /** @type {"anyone"} */ (opponent), wishes);
}

/**
 * @param {Picture} picture
 * @param {boolean} isFirst on this socket
 */
function heard(picture, isFirst) {
  if (picture.release !== document.documentElement.dataset.release) return location.reload();
  if (picture.goodbye) return void turnedAway(picture.goodbye);
  if (picture.needs_password) return void askForPassword(picture.error);
  for (const { kind, text } of picture.log ?? []) if (kind === "notice") warn(text);
  drawLobby(picture);
  if (!place) return;
  if (!picture.table && !picture.waiting) return picture.error ? refused(place, picture.error) : undefined;
  if (picture.error) warn(picture.error);

  const before = table;
  table = picture.table;
  place.room = picture.room;
  place.seated = !!table && !table.watching;
  place.live = place.seated && !table?.over;
  if ("join" in place.entrance && place.room) place.entrance.join.opponent = { room: place.room };
  // A watcher comes back only to watch, even if a seat is empty by then.
  if (table?.watching)
    place.entrance = {
      watch: { token: place.token, name: chosen("name"), game: table.id ?? undefined, room: place.room },
    };
  showRoomInLink();

  if (picture.error || unconfirmed?.step !== table?.step || table?.over) unconfirmed = undefined;
  if (isFirst && unconfirmed) link.send({ move: unconfirmed });
  // The clocks of a game that was waited for start only once its page is seen.
  const isNew = place.live && (!before || before.over);
  if (isNew && !document.hidden && table?.players.every(({ clock }) => clock && !clock.running)) {
    link.send({ resume: { token: place.token, room: place.room } });
  }
  const isCalled = table?.wants_move && table.players.some(({ you }) => you) && table.step !== before?.step;
  const isHurried = table?.wants_move && picture.counting && !wasCounting;
  wasCounting = picture.counting;
  if ((isCalled || isHurried) && !isFirst) chime();
  document.title = `${table?.wants_move ? "● " : ""}${picture.status} · ttt`;
  game.show(picture, isFirst);
}

/**
 * The way in was refused. A link to a room that has closed still leads to that room.
 * @param {Place} from
 * @param {string} error
 */
function refused(from, error) {
  if (from.seated && from.room && !table) {
    from.seated = false;
    return enter();
  }
  // A seat from long ago is not missed.
  if (!from.seated || table) warn(error);
  go();
}

/** @param {string} cause */
async function turnedAway(cause) {
  link.stop();
  const wantsBack = await ask(`Disconnected: ${cause}.`, "Connect again");
  if (wantsBack) return link.connect();
  // Another tab may have the place now, so it is not forgotten.
  releasePlace();
  go();
}

/** @param {Picture} picture */
function drawLobby({ seeks, games, table }) {
  const rows = [
    ...seeks.map(([seek, text]) => ({ key: seek, text, buttons: { Play: () => start({ seek }, {}) } })),
    ...games.map(([id, text]) => ({ key: id, text, buttons: { Watch: () => start("watch", {}, id) } })),
  ];
  find("#lobby").hidden = !!table || rows.length === 0;
  drawList(find("#lobby div"), rows);
}

/** @param {string} [error] */
async function askForPassword(error) {
  link.stop();
  find("#password input").value = "";
  const isGiven = await ask(error ?? "This server needs a password. Its host has it.", "Enter", "#password");
  password = isGiven ? find("#password input").value : "";
  remember("ttt.password", password);
  link.connect();
}

/** Offers a rematch on another board or clock, chosen as on the front page. */
async function change() {
  const terms = find("#terms");
  const labels = ["board", "own", "clock"].map(
    (name) => find(`[name=${name}]`, form).closest("label")?.cloneNode(true) ?? "",
  );
  terms.replaceChildren(...labels);
  for (const select of terms.querySelectorAll("select")) {
    const value = (select.name === "board" ? table?.board : table?.clock) ?? "";
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
    select.value = value;
  }
  terms.oninput = () => {
    find(".own", terms).hidden = chosen("board", terms) !== "own";
  };
  terms.dispatchEvent(new Event("input"));
  if (await ask("Play again, and keep the score.", "Offer", "#terms")) send({ rematch: chosenTerms(terms) });
}

async function leave() {
  const isSerious = place?.live && !table?.practice;
  if (isSerious && !(await ask("Leave? That resigns this game.", "Leave"))) return;
  link.send("leave");
  go();
}

function chime() {
  if (!audio || find("#sound").getAttribute("aria-pressed") !== "true") return;
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.15, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.3);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

/** @param {boolean} isOn */
function setSound(isOn) {
  find("#sound").setAttribute("aria-pressed", String(isOn));
  remember("ttt.sound", isOn);
}

async function arrive() {
  // A link's preview, or a tab that opened behind, takes no seat until someone looks at it.
  if (document.hidden) return document.addEventListener("visibilitychange", arrive, { once: true });
  const room = roomInLink();
  const kept = await findPlace(room?.toLowerCase() ?? null);
  // Whoever comes by a link has no wishes, so that those of its maker hold.
  if (room && !kept) start({ room }, {});
  else go(kept);
}

for (const [name, value] of Object.entries(recall("ttt.choices") ?? {})) {
  Object.assign(find(`[name=${name}]`, form) ?? {}, { value });
}
form.oninput = () => {
  find(".own", form).hidden = chosen("board") !== "own";
  remember("ttt.choices", Object.fromEntries(new FormData(form)));
};
form.dispatchEvent(new Event("input"));
form.addEventListener("submit", (event) => event.preventDefault());
for (const button of find("#starts").querySelectorAll("button")) button.onclick = () => startAsChosen(button.value);
find("#instead").onclick = () => startAsChosen("bot");
find("#change").onclick = change;
find("#leave").onclick = find("#another").onclick = leave;
find("#sound").onclick = () => setSound(find("#sound").getAttribute("aria-pressed") !== "true");
setSound(recall("ttt.sound") ?? true);
// A browser lets a page make sound only after a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}
addEventListener("hashchange", () => location.reload());
arrive();
