// The list of moves, and stepping through a game that is over.

import { send } from "./connection.js";
import { find, make } from "./dom.js";

/** @import { ScreenKeys } from "./keys.js" */

/** @type {Record<string, Step>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: { to: 0 }, End: "end" };

// The server forgets these two with each socket, so the page asks for them again.
let hadReview = false;
/** The move to go back to, once any review has arrived. @type {number | undefined} */
let lostStep;

/**
 * @param {TableScene} table
 * @param {number} ply counted from 0
 * @returns {Mark}
 */
export const moverOf = (table, ply) => ((table.first === "x") === (ply % 2 === 0) ? "x" : "o");

/**
 * @param {TableScene} table
 * @param {TableScene | null | undefined} earlier the same game, as it was last shown
 * @param {boolean} isFirst on its socket
 */
export function showStudy(table, earlier, isFirst) {
  if (!earlier) {
    hadReview = false;
    lostStep = undefined;
  } else if (isFirst) {
    if (earlier.has_stepped) lostStep = earlier.shown;
    if (hadReview) send({ choose: "review" });
  }
  hadReview ||= table.summary !== null;
  if (lostStep !== undefined && (!hadReview || table.summary !== null)) step({ to: lostStep });

  find("#back").hidden = find("#on").hidden = !table.is_over;
  find("#back").disabled = table.shown === 0;
  find("#on").disabled = !table.has_stepped;
  find("#mistake").hidden = table.mistakes.length === 0;
  drawMoves(table);
}

/** @type {ScreenKeys} */
export const STUDY_KEYS = {
  press(key) {
    if (KEYS[key]) step(KEYS[key]);
    return key in KEYS;
  },
  list: () => [
    ["← →", "The move before, or after"],
    ["Home End", "The start, or the end"],
  ],
};

/** @param {Step} step */
function step(step) {
  lostStep = undefined;
  send({ step });
}

/** @param {TableScene} table */
function drawMoves(table) {
  const list = find("#moves");
  const state = `${table.first} ${table.moves} ${table.shown} ${table.mistakes}`;
  if (list.dataset.state === state) return;
  list.dataset.state = state;
  const items = table.moves.map((cell, ply) => {
    const words = table.mistakes.includes(ply + 1) ? `${cell}?` : cell;
    return make("li", { className: moverOf(table, ply) }, words);
  });
  list.replaceChildren(...items);
  const current = items[table.shown - 1];
  current?.classList.add("shown");
  list.scrollTop = (current?.offsetTop ?? 0) - list.offsetTop - list.clientHeight / 2;
}

find("#back").onclick = () => step("back");
find("#on").onclick = () => step("on");
find("#mistake").onclick = () => step("next_mistake");
