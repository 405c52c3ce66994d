// A tournament's games that go on, each as a small board between its players' names.

import { drawing, drawList, find, make } from "./dom.js";
import { markShape } from "./shapes.js";

/** Each mark's outline, from the middle of a cell that is 1 wide. */
const STROKES = { x: "m-.24-.24.48.48m0-.48-.48.48", o: "m0-.27a.27.27 0 0 0 0 .54.27.27 0 0 0 0-.54" };

/**
 * @param {HTMLElement} list
 * @param {BoardScene[]} boards
 * @param {(choice: Choice) => void} [watch] if they can be pressed
 */
export function drawMiniatures(list, boards, watch) {
  /** @param {BoardScene} board */
  const create = ({ choice, x, o }) => {
    const parts = [player("x", x), make("span", { className: "layers" }), player("o", o)];
    if (!watch) return make("div", { className: "miniature" }, ...parts);
    const control = make("button", { type: "button", className: "miniature", onclick: () => watch(choice) }, ...parts);
    control.setAttribute("aria-label", `Watch: ${x} against ${o}`);
    return control;
  };
  drawList(list, boards, ({ choice, x, o }) => [choice, x, o], create, drawPosition);
}

/**
 * @param {Mark} mark
 * @param {string} name
 */
const player = (mark, name) => make("span", { className: "player" }, markShape(mark), make("bdi", {}, name));

/**
 * @param {HTMLElement} miniature
 * @param {BoardScene} board
 */
function drawPosition(miniature, { position, last_move }) {
  if (miniature.dataset.position === position) return;
  miniature.dataset.position = position;
  const rows = position.toLowerCase().split(" ")[0]?.split("/") ?? [];
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const cells = rows.flatMap((row, y) => [...row].map((letter, x) => ({ letter, middle: `M${x} ${y}` })));
  /** @param {Mark} mark */
  const marks = (mark) => cells.map(({ letter, middle }) => (letter === mark ? middle + STROKES[mark] : "")).join("");
  const outlines = {
    last: last_move ? `M${last_move.charCodeAt(0) - 97} ${Number(last_move.slice(1)) - 1}m-.5-.5h1v1h-1z` : "",
    cells: cells.map(({ middle }) => `${middle}m-.5-.5h1v1h-1z`).join(""),
    x: marks("x"),
    o: marks("o"),
  };
  const viewBox = `-.55 -.55 ${width + 0.1} ${height + 0.1}`;
  const layers = Object.entries(outlines).map(([name, outline]) => drawing(viewBox, outline, name));
  find(".layers", miniature).replaceChildren(...layers);
}
