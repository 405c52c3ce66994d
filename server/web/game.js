// The screen of a game: its headline, its board and its choices.

import { announce, tell } from "./banners.js";
import { Board } from "./board.js";
import { clearChat, showChat } from "./chat.js";
import { drawChoices } from "./choices.js";
import { refusal, send, sendQuietly } from "./connection.js";
import { ask } from "./dialog.js";
import { download, find, make, shrinkToFit, write } from "./dom.js";
import { flourish } from "./flourish.js";
import { PRESETS } from "./presets.js";
import { showSeats } from "./seats.js";
import { sound } from "./sound.js";
import { moverOf, showStudy, stepByKey } from "./study.js";
import { boardField, chosenBoard, clockField, readFields } from "./terms.js";

const board = new Board(play);
/** @type {Scene | undefined} */
let scene;
/** A move that the server has yet to confirm. @type {{ step: number, cell: string, isSent: boolean } | undefined} */
let pending;

/**
 * @param {Picture} picture
 * @param {TableScene} table
 * @param {boolean} isFirst on its socket
 */
export function showGame(picture, table, isFirst) {
  const before = scene;
  scene = picture.scene;
  const isNewGame = !before?.table || table.board !== before.table.board || (before.table.is_over && !table.is_over);
  const earlier = isNewGame ? undefined : before?.table;
  if (isNewGame) tell("");
  if (isNewGame || refusal(picture) || pending?.step !== table.step || !table.mover) pending = undefined;
  if (isFirst) sendPending();
  if (table.is_awaited && !document.hidden && (isFirst || isNewGame)) send("seen");

  write(find("#title"), table.title + (table.is_watching ? " · watching" : ""));
  find("#game").classList.toggle("over", table.is_over);
  drawHeadline(scene, table);
  showSeats(table);
  drawChoices(find("#next"), scene, ["main"]);
  drawChoices(find("#tools"), scene, ["play", "end", "browse"]);
  find("#change").hidden = !scene.choices.some(({ choice, is_enabled }) => choice === "rematch" && is_enabled);
  board.show(table, pending?.cell, isNewGame);
  showStudy(table, earlier, isFirst);
  showChat(picture, table);
  if (picture.record) download("game.json", `${JSON.stringify(picture.record)}\n`);

  if (picture.rings) sound("turn");
  if (earlier?.is_playing && table.is_over && scene.cheer === "You win!") {
    flourish(find("#stage"));
    sound("win");
  }
  const last = table.moves[table.moves.length - 1];
  if (last && table.step !== earlier?.step) {
    announce(`${moverOf(table, table.moves.length - 1).toUpperCase()} plays ${last}`);
  }
  // A countdown is read out once, rather than every second.
  const isCountingOn = scene.is_counting && before?.is_counting;
  if (scene.note && scene.note !== before?.note && !isCountingOn) announce(scene.note);
}

/** Forgets the game, so that nothing of it reaches the next. */
export function closeGame() {
  scene = pending = undefined;
  write(find("#title"), "");
  write(find("#status"), "");
  clearChat();
}

/**
 * @param {Scene} scene
 * @param {TableScene} table
 */
function drawHeadline({ headline, cheer, side, note, is_pressing }, table) {
  write(find("#status"), headline);
  write(find("#headline"), cheer ?? headline);
  find("#headline").className = side ?? "";
  write(find("#note"), table.mistake?.text ?? note ?? table.summary ?? (cheer && headline));
  find("#note").classList.toggle("pressing", is_pressing);
  shrinkToFit(find("#state"));
}

/** @param {string} cell */
function play(cell) {
  const table = scene?.table;
  if (!table) return;
  // It may have arrived, and so cannot be taken back.
  if (pending?.isSent) return tell(`Your move, ${pending.cell}, is still on its way.`);
  pending = { step: table.step, cell, isSent: false };
  sendPending();
  board.show(table, cell, false);
}

function sendPending() {
  if (pending) pending.isSent = sendQuietly({ move: { step: pending.step, cell: pending.cell } });
}

async function offerOtherTerms() {
  const table = scene?.table;
  if (!table) return;
  const fields = make("div", { className: "terms" }, boardField(table.board));
  fields.append(clockField(PRESETS.clocks, table.clock ?? ""));
  if (!(await ask({ question: "Play again, and keep the score", yes: "Offer" }, fields))) return;
  const chosen = readFields(/** @type {HTMLFormElement} */ (fields.closest("form")));
  send({ rematch: { board: chosenBoard(chosen), clock: chosen.clock || null } });
}

find("#change").onclick = offerOtherTerms;
find("#save").onclick = () => send("save");
addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog, #log, #moves");
  if (!scene?.table || isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  if ((scene.table.is_over && stepByKey(event.key)) || board.press(event.key)) event.preventDefault();
});
