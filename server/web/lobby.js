// The list of people to play and games to watch.

import { drawList, make } from "./dom.js";

/**
 * A row keeps its place in the list while it lasts, and new ones go to the end, away from any finger.
 * @param {HTMLElement} list
 * @param {LobbyRow[]} rows
 * @param {(choice: Choice) => void} take
 */
export function drawLobby(list, rows, take) {
  const drawn = [...list.children].map((child) => child.getAttribute("data-key"));
  /** @param {LobbyRow} row */
  const place = ({ choice }) => {
    const at = drawn.indexOf(JSON.stringify(choice));
    return at < 0 ? drawn.length : at;
  };
  drawList(
    list,
    [...rows].sort((one, other) => place(one) - place(other)),
    ({ choice }) => choice,
    ({ choice }) => make("button", { type: "button", className: "row", onclick: () => take(choice) }),
    drawRow,
  );
}

/**
 * @param {HTMLElement} button
 * @param {LobbyRow} row
 */
function drawRow(button, { label, who, what }) {
  const name = `${label}: ${who} · ${what}`;
  if (button.getAttribute("aria-label") === name) return;
  button.setAttribute("aria-label", name);
  const words = make("span", {}, make("bdi", {}, who), make("small", {}, what));
  button.replaceChildren(words, make("span", { className: "pill" }, label));
}
