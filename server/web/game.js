// The screen of a game: its headline, its board and its choices.

import { announce, tell } from "./banners.js";
import { Board } from "./board.js";
import { clearChat, showChat } from "./chat.js";
import { drawChoices } from "./choices.js";
import { refusal, send, sendQuietly } from "./connection.js";
import { ask } from "./dialog.js";
import { download, find, make, shrinkToFit, styled, write } from "./dom.js";
import { useKeys } from "./keys.js";
import { drawMoves, moverOf } from "./moves.js";
import { askForName } from "./names.js";
import { offerOnward, stayHere } from "./onward.js";
import { PRESETS } from "./presets.js";
import { showSeats } from "./seats.js";
import { sound } from "./sound.js";
import { boardField, chosenBoard, clockField, openingField, readFields } from "./terms.js";

const board = new Board(play);
/** @type {Picture | undefined} */
let latest;
/** A move that the server has yet to confirm. @type {{ step: number, cell: string, isSent: boolean } | undefined} */
let pending;
/** It is fetched once a game is over or shaded. @type {Pick<import("./study.js"), "showStudy"> | undefined} */
let study;

/**
 * @param {Picture} picture
 * @param {TableScene} table
 * @param {boolean} isFirst on its socket
 */
export function showGame(picture, table, isFirst) {
  const [before, { scene }] = [latest?.scene, picture];
  latest = picture;
  const isNewRoom = !before?.table || roomOf(table) !== roomOf(before.table);
  const isNewGame = isNewRoom || table.rematches !== before.table?.rematches || table.board !== before.table.board;
  const earlier = isNewGame ? undefined : before.table;
  const hasJustEnded = table.is_over && earlier?.is_over === false;
  if (isNewRoom) clearChat();
  if (isNewGame) tell("");
  if (isNewGame || refusal(picture) || pending?.step !== table.step || !table.mover) pending = undefined;
  if (isFirst) sendPending();
  if (table.is_awaited && !document.hidden && (isFirst || !earlier?.is_awaited)) send("seen");

  write(find("#title"), table.title + (table.is_watching ? " · watching" : ""));
  drawHeadline(scene, table);
  showSeats(table);
  drawChoices(find("#next"), scene, ["main"]);
  drawChoices(find("#tools"), scene, ["play", "end", "browse"]);
  find("#change").hidden = !table.can_change_terms;
  write(find("#waits"), table.waits);
  find("#rename").hidden = !scene.you || !!table.past;
  board.show(table, pending?.cell, isNewGame);
  drawMoves(table);
  showChat(picture, table, isFirst);
  offerOnward(scene, hasJustEnded);
  useKeys(board.keys);
  if (study) study.showStudy(picture, table, isFirst, board.keys);
  else if (table.is_over || table.study.is_shading) fetchStudy();
  if (picture.record) download("game.json", `${JSON.stringify(picture.record)}\n`);

  if (picture.rings) sound("turn");
  if (hasJustEnded && scene.side && scene.outcome !== "lost") {
    celebrate();
    sound("win");
  }
  // A note that lingered would not be read out when it came again.
  if (before?.note && !scene.note) announce("");
  const last = table.moves[table.moves.length - 1];
  if (last && table.step !== earlier?.step) {
    announce(`${moverOf(table, table.moves.length - 1).toUpperCase()} plays ${last}`);
  }
  // A countdown is read out once, rather than every second.
  const isCountingOn = scene.is_counting && before?.is_counting;
  if (scene.note && scene.note !== before?.note && !isCountingOn) announce(scene.note);
}

async function celebrate() {
  const fetched = await import("./flourish.js").catch(() => undefined);
  fetched?.flourish(find("#stage"));
}

async function fetchStudy() {
  const fetched = await styled(import("./study.js"), "study.css").catch(() => undefined);
  if (study) return;
  // Only a reload makes a browser try again.
  study = fetched ?? { showStudy: () => location.reload() };
  if (latest?.scene.table) fetched?.showStudy(latest, latest.scene.table, true, board.keys);
}

/** Forgets the game, so that nothing of it reaches the next. */
export function closeGame() {
  latest = pending = undefined;
  write(find("#title"), "");
  stayHere();
  useKeys();
}

/**
 * It is the same for as long as the opponent is.
 * @param {TableScene} table
 */
const roomOf = ({ room, past }) => `${room} ${past}`;

/**
 * @param {Scene} scene
 * @param {TableScene} table
 */
function drawHeadline({ headline, reason, side, note, is_pressing }, table) {
  write(find("#headline"), headline);
  find("#headline").className = `${side ?? ""} ${reason ? "result" : ""}`;
  // That the game will wait is worth the room only at its start.
  const waits = table.moves.length < 2 ? table.waits : null;
  const summary = table.has_stepped ? null : table.summary;
  write(find("#note"), table.mistake ? `${table.mistake.text} ${note ?? ""}` : (note ?? summary ?? reason ?? waits));
  find("#note").classList.toggle("pressing", is_pressing);
  shrinkToFit(find("#state"));
}

/** @param {string} cell */
function play(cell) {
  const table = latest?.scene.table;
  if (!table) return;
  if (table.study.is_trying) return void send({ move: { step: table.step, cell } });
  // It may have arrived, and so cannot be taken back.
  if (pending?.isSent) return tell(`Your move, ${pending.cell}, is still on its way.`);
  pending = { step: table.step, cell, isSent: false };
  sendPending();
  if (!pending.isSent) tell("Keep this page open, and your move will be sent.");
  board.show(table, cell, false);
}

function sendPending() {
  if (pending) pending.isSent = sendQuietly({ move: { step: pending.step, cell: pending.cell } });
}

async function offerOtherTerms() {
  const table = latest?.scene.table;
  if (!table) return;
  const fields = make("div", { className: "terms" }, boardField(table.board), openingField(table.opening));
  fields.append(clockField(PRESETS.clocks, table.clock ?? ""));
  if (!(await ask({ question: "Play again, and keep the score", yes: "Offer" }, fields))) return;
  const chosen = readFields(fields);
  send({ rematch: { board: chosenBoard(chosen), clock: chosen.clock || null, opening: chosen.opening } });
}

new ResizeObserver(() => shrinkToFit(find("#state"))).observe(find("#state"));
find("#change").onclick = offerOtherTerms;
find("#rename").onclick = askForName;
find("#save").onclick = () => send("save");
