// The list of moves.

import { find, make } from "./dom.js";

/**
 * @param {TableScene} table
 * @param {number} ply counted from 0
 * @returns {Mark}
 */
export const moverOf = (table, ply) => ((table.first === "x") === (ply % 2 === 0) ? "x" : "o");

/** @param {TableScene} table */
export function drawMoves(table) {
  const { shown, mistakes, study } = table;
  const list = find("#moves");
  const moves = study.is_asking ? table.moves.slice(0, shown) : table.moves;
  const played = study.branches[study.branch ?? -1]?.shared ?? moves.length;
  const state = [table.first, moves, shown, mistakes, played].join(" ");
  if (list.dataset.state === state) return;
  list.dataset.state = state;
  const items = moves.map((cell, ply) => {
    const kind = ply >= played ? "tried" : mistakes.includes(ply + 1) ? "mistake" : "";
    return make("li", { className: `${moverOf(table, ply)} ${kind}` }, kind === "mistake" ? `${cell}?` : cell);
  });
  list.replaceChildren(...items);
  const current = items[shown - 1];
  current?.classList.add("shown");
  list.scrollTop = (current?.offsetTop ?? 0) - list.offsetTop - list.clientHeight / 2;
}
