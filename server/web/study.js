// Going over a game: stepping through it, its graph and branches, and sharing or saving it.

import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, download, drawList, find, make, write } from "./dom.js";
import { flourish } from "./flourish.js";
import { drawGraph, graph } from "./graph.js";
import { useKeys } from "./keys.js";
import { moverOf } from "./moves.js";
import { keepOrRestore } from "./restore.js";
import { sharedLink } from "./sharing.js";
import { sound } from "./sound.js";

/** @import { ScreenKeys } from "./keys.js" */

/** @type {Record<string, Step>} */
const STEP_KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: { to: 0 }, End: "end", PageDown: "next_mistake" };

const back = stepButton("back", "Previous move", "‹");
const on = stepButton("on", "Next move", "›");
const nextMistake = stepButton("next_mistake", "Next mistake");
const branches = make("div", { id: "branches" });
const share = button("Share", showLink);
const saveSgf = button("Save as SGF", () => send("save_sgf"));
const files = make("div", { id: "files", className: "choices" }, share, saveSgf);
for (const part of [back, on, nextMistake, files]) part.hidden = true;
find("#actions").prepend(back, on, nextMistake);
find("#moves").before(graph);
find("#moves").after(branches, files);

let link = "";
let wasAsking = false;
/** Whether the arrow keys go from cell to cell, rather than from move to move. */
let areKeysOnBoard = false;

/**
 * @param {Picture} picture
 * @param {TableScene} table
 * @param {boolean} isFirst on its socket
 * @param {ScreenKeys} boardKeys
 */
export function showStudy(picture, table, isFirst, boardKeys) {
  const { study } = table;
  const isPuzzling = study.is_asking && !study.is_reviewed;
  const canStep = table.is_over && !isPuzzling && !study.is_editing;
  back.hidden = on.hidden = !canStep;
  back.disabled = table.shown === 0;
  on.disabled =
    study.branch === null ? !table.has_stepped || table.moves.length === 0 : table.shown === table.moves.length;
  nextMistake.hidden = !study.has_other_mistake;
  files.hidden = !table.is_over || study.is_asking;
  find("#game").classList.toggle("stepping", canStep);
  find("#game").classList.toggle("reviewed", study.is_reviewed);
  find("#game").classList.toggle("moveless", study.is_aside && (isPuzzling || table.moves.length === 0));
  drawGraph(table);
  drawBranches(table, study.is_asking || (study.is_aside && study.is_solved) ? [] : study.branches);
  if (canStep && !study.is_asking) useKeys(steppingKeys(boardKeys));
  else areKeysOnBoard = false;

  link = picture.links?.line ?? "";
  if (picture.sgf) download("game.sgf", picture.sgf, "application/x-go-sgf");
  if (wasAsking && study.is_solved) {
    flourish(find("#stage"));
    sound("win");
  }
  wasAsking = study.is_asking;
  keepOrRestore(picture, table, isFirst);
}

/**
 * @param {Step} step
 * @param {string} label
 * @param {string} [sign] is shown in place of the label
 */
function stepButton(step, label, sign) {
  const made = button(sign ?? label, () => send({ step }), sign ? "icon" : "");
  made.setAttribute("aria-label", label);
  made.toggleAttribute("data-repeats", true);
  return made;
}

/**
 * @param {ScreenKeys} boardKeys
 * @returns {ScreenKeys}
 */
function steppingKeys(boardKeys) {
  return {
    press(key) {
      if (key === "ArrowUp" || key === "ArrowDown" || key === "Escape") areKeysOnBoard = key !== "Escape";
      const step = areKeysOnBoard && key.startsWith("Arrow") ? undefined : STEP_KEYS[key];
      if (step) send({ step });
      return !!step || boardKeys.press(key);
    },
    list: () => [
      ["← →", "The move before, or after"],
      ["Home End", "The start, or the end"],
      ["PageDown", "The next mistake"],
      ["↑ ↓", "Use the arrows on the board until Esc, and try a move with Enter"],
    ],
  };
}

/**
 * @param {TableScene} table
 * @param {Branch[]} shown
 */
function drawBranches(table, shown) {
  drawList(
    branches,
    [...shown.entries()],
    ([index]) => index,
    ([branch]) => button("", () => send({ step: { branch } })),
    (row, [index, { shared, moves }]) => {
      write(row, `Move ${shared + 1}: ${moverOf(table, shared).toUpperCase()} ${moves.slice(shared).join(" ")}`);
      row.setAttribute("aria-current", String(index === table.study.branch));
    },
  );
}

function showLink() {
  const ways = sharedLink(
    { link, qr: "" },
    "Link to this board",
    "It opens these moves for anyone, at the same place.",
  );
  ask({ question: "Share", yes: "Close", no: null }, make("div", { className: "shared" }, ...ways));
}

find("#moves").onclick = ({ target }) => {
  const ply = [...document.querySelectorAll(".stepping #moves li")].indexOf(/** @type {Element} */ (target));
  if (ply >= 0) send({ step: { to: ply + 1 } });
};
