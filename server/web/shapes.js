// Small drawings that several screens use.

import { drawing } from "./dom.js";

const MARKS = {
  x: "M2.6 2.6l4.8 4.8m0-4.8-4.8 4.8",
  o: "M5 2.2a2.8 2.8 0 0 0 0 5.6 2.8 2.8 0 0 0 0-5.6z",
};
/** More lines than this would blur into grey. */
const MOST_ICON_CELLS = 9;

/** @param {Mark} mark */
export const markShape = (mark) => drawing("0 0 10 10", MARKS[mark], `mark ${mark}`);

/** @param {string} board such as `5x5:4` */
export function measure(board) {
  const [width = 3, height = 3, k = 3] = board.match(/\d+/g)?.map(Number) ?? [];
  return { width, height, k };
}

/**
 * A grid that is finer for a bigger board.
 * @param {string} board
 */
export function boardIcon(board) {
  const { width, height } = measure(board);
  const side = Math.max(width, height);
  const cells = Math.min(side > 6 ? Math.ceil(side / 3) + 4 : side, MOST_ICON_CELLS);
  const places = Array.from({ length: cells - 1 }, (_, line) => (24 * (line + 1)) / cells);
  const lines = places.map((at) => `M${at} 0v24M0 ${at}h24`);
  return drawing("0 0 24 24", lines.join(""), side > 4 ? "grid fine" : "grid");
}

/** @param {string} modules the rows of a QR code, with a space for each light module */
export function qrCode(modules) {
  const rows = modules.split("\n");
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === " " ? "" : `M${x} ${y}h1v1h-1z`)));
  return drawing(`-2 -2 ${rows.length + 4} ${rows.length + 4}`, squares.join(""), "qr");
}
