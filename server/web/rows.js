// Lists of people to play, and of games to watch or open.

import { drawList, make } from "./dom.js";
import { boardIcon } from "./shapes.js";

/**
 * @param {HTMLElement} list
 * @param {ListRow[]} rows
 * @param {(choice: Choice) => void} take
 */
export function drawRows(list, rows, take) {
  drawList(
    list,
    rows,
    ({ choice }) => choice,
    ({ choice }) => make("button", { type: "button", className: "row", onclick: () => take(choice) }),
    drawRow,
  );
}

/**
 * The same, but a row keeps its place while it lasts, and new ones go to the end, away from any finger.
 * @type {typeof drawRows}
 */
export function drawSteadyRows(list, rows, take) {
  const drawn = [...list.children].map((child) => child.getAttribute("data-key"));
  /** @param {ListRow} row */
  const place = ({ choice }) => {
    const at = drawn.indexOf(JSON.stringify(choice));
    return at < 0 ? drawn.length : at;
  };
  const steady = [...rows].sort((one, other) => place(one) - place(other));
  drawRows(list, steady, take);
}

/**
 * @param {HTMLElement} button
 * @param {ListRow} row
 */
function drawRow(button, { label, who, what, board, clock, side, state, when, is_pressing, outcome }) {
  const facts = [what, clock, side && `you are ${side.toUpperCase()}`, when].flatMap((fact) => fact || []);
  const name = `${label}: ${[who, state, ...facts].filter(Boolean).join(" · ")}`;
  if (button.getAttribute("aria-label") === name) return;
  button.setAttribute("aria-label", name);
  const standing = state ? make("em", { className: is_pressing ? "pressing" : (outcome ?? "") }, state) : "";
  // A line may break between facts, but not inside one.
  const details = facts.map((fact) => fact.replaceAll(" ", "\u00a0")).join(" · ");
  button.replaceChildren(
    boardIcon(board),
    make("span", {}, make("bdi", {}, who), " ", standing, make("small", {}, details)),
    make("span", { className: is_pressing ? "pill urgent" : "pill" }, label),
  );
}
