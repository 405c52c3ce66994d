// Tables of people and their numbers, on the screen and as spreadsheets.

import { download, make } from "./dom.js";

/** Without this at its start, Excel misreads every name that is not ASCII. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string[]} heads
 * @param {HTMLElement} body
 */
export function table(heads, body) {
  const cells = heads.map((head) => make("th", { scope: "col" }, head));
  return make("table", {}, make("thead", {}, make("tr", {}, ...cells)), body);
}

/**
 * The cell that starts a row.
 * @param {string} name
 * @param {string} detail goes under the name
 * @param {number | string} [rank] goes before it
 */
export function nameCell(name, detail, rank) {
  const place = rank === undefined ? "" : make("b", { className: `rank rank-${rank}` }, `${rank} `);
  const words = make("span", {}, make("bdi", {}, name), " ", make("small", {}, detail));
  return make("th", { scope: "row" }, make("div", {}, place, words));
}

/** @param {(number | string)[]} numbers */
export const numberCells = (...numbers) => numbers.map((number) => make("td", {}, String(number)));

/**
 * Such as "3 won, 1 lost".
 * @param {{ won: number, drawn: number, lost: number }} games
 */
export function tally({ won, drawn, lost }) {
  const counts = Object.entries({ won, drawn, lost }).filter(([, count]) => count > 0);
  return counts.map(([outcome, count]) => `${count}\u00a0${outcome}`).join(", ");
}

/**
 * Has the browser save CSV.
 * @param {string} title
 * @param {string} sheet
 */
export function saveSheet(title, sheet) {
  download(`${title.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || "results"}.csv`, BYTE_ORDER_MARK + sheet, "text/csv");
}
