// The fields for a game's terms: its board, opening, clock and side, and the bot's level.

import { find, make, write } from "./dom.js";
import { PRESETS } from "./presets.js";
import { boardIcon, markShape, measure } from "./shapes.js";

/** The fewest cells in a side or a row, and the most in a side: one for each letter. */
const [LEAST, MOST] = [2, 26];
const OWN = { value: "own", name: "Your own board", description: "" };
/** @type {Preset[]} */
const SIDES = [
  { value: "", name: "Either", description: "" },
  { value: "x", name: "X, first", description: "" },
  { value: "o", name: "O, second", description: "" },
];

/**
 * A row of choices, of which one is picked, with a line that describes it.
 * @param {string} legend
 * @param {string} name
 * @param {Preset[]} presets
 * @param {string | undefined} picked the first is picked if this is not among them
 * @param {(preset: Preset) => (Node | string)[]} [face] what is drawn for a choice
 */
export function chips(legend, name, presets, picked, face = ({ name }) => [name]) {
  const description = make("small");
  const labels = presets.map((preset, index) => {
    const checked = index === 0 || preset.value === picked;
    const radio = make("input", { type: "radio", name, value: preset.value, checked, "aria-label": preset.name });
    radio.onchange = () => write(description, preset.description);
    if (checked) write(description, preset.description);
    return make("label", {}, radio, make("span", {}, ...face(preset)));
  });
  const heading = make("legend", {}, make("b", {}, legend), " ", description);
  return make("fieldset", { className: `chips ${name}s` }, heading, make("div", {}, ...labels));
}

/**
 * Picking a board also picks its opening, in the same form.
 * @param {string} picked a board such as `5x5:4`, or `own`
 * @param {string} own the board that `own` stands for
 */
export function boardField(picked, own = "7x6:4") {
  const isPreset = PRESETS.boards.some(({ value }) => value === picked);
  const field = chips("Board", "board", [...PRESETS.boards, OWN], isPreset ? picked : OWN.value, boardFace);
  const sizes = field.appendChild(ownSizes(isPreset || picked === OWN.value ? own : picked));
  const showSizes = () => {
    sizes.hidden = sizes.disabled = find(":checked", field).value !== OWN.value;
  };
  field.addEventListener("input", ({ target }) => {
    showSizes();
    if (!(target instanceof HTMLInputElement) || target.name !== "board") return;
    const opening = PRESETS.boards.find(({ value }) => value === target.value)?.opening ?? "none";
    find(`[name=opening][value=${opening}]`, field.form ?? field)?.click();
  });
  showSizes();
  return field;
}

/**
 * A board that comes with an opening is more than its size, and so goes by its name.
 * @param {Preset} preset
 */
function boardFace({ value, name, opening }) {
  if (value === OWN.value) return ["Own"];
  const { width, height } = measure(value);
  return [boardIcon(value), opening ? name.replace(/,.*/, "") : `${width}×${height}`];
}

/** @param {string} picked */
export const openingField = (picked) => chips("Opening", "opening", PRESETS.openings, picked);

/**
 * @param {string} name
 * @param {string} words
 * @param {boolean} checked
 */
export function checkbox(name, words, checked) {
  return make("label", { className: "check" }, make("input", { type: "checkbox", name, checked }), words);
}

/**
 * The three numbers of a board, which say so at once if the server would refuse them.
 * @param {string} board
 */
function ownSizes(board) {
  /** @type {(name: "width" | "height" | "k") => HTMLInputElement} */
  const number = (name) =>
    make("input", { type: "number", name, required: true, min: `${LEAST}`, value: `${measure(board)[name]}` });
  const [width, height, k] = [number("width"), number("height"), number("k")];
  const problem = make("p", { className: "problem" });
  const check = () => {
    width.max = height.max = String(MOST);
    k.max = String(Math.max(Number(width.value), Number(height.value)));
    const sideProblem = `Each side can have ${LEAST} to ${MOST} cells.`;
    const lineProblem = k.validity.valid ? "" : `On this board a row can have ${LEAST} to ${k.max}.`;
    write(problem, width.validity.valid && height.validity.valid ? lineProblem : sideProblem);
  };
  check();
  const labels = [make("label", {}, "Columns", width), make("label", {}, "Rows", height)];
  labels.push(make("label", {}, "In a row", k), checkbox("exact", "A longer row does not win", board.endsWith("=")));
  return make("fieldset", { className: "sizes", oninput: check }, ...labels, problem);
}

/**
 * @param {Preset[]} clocks
 * @param {string | undefined} picked
 */
export function clockField(clocks, picked) {
  return chips("Clock", "clock", clocks, picked, ({ name }) => {
    const [time = "", increment] = name.split(" + ");
    return [time, increment ? make("small", {}, `+${increment}`) : ""];
  });
}

/** @param {string | undefined} picked */
export function sideField(picked) {
  return chips("Side", "side", SIDES, picked, ({ value, name }) =>
    value === "x" || value === "o" ? [markShape(value), name.slice("X, ".length)] : [name],
  );
}

/** @param {string} picked */
export function levelField(picked) {
  return chips("Bot", "level", PRESETS.levels, picked);
}

/**
 * What is picked among `fields`. Its `board` is `own` for the player's own board.
 * @param {ParentNode} fields
 */
export function readFields(fields) {
  /** @param {string} name */
  const value = (name) => find(`[name=${name}]:checked, [name=${name}][type=number]`, fields)?.value ?? "";
  return {
    board: value("board"),
    own: `${Number(value("width"))}x${Number(value("height"))}:${Number(value("k"))}${value("exact") && "="}`,
    opening: /** @type {Opening} */ (value("opening")),
    clock: value("clock"),
    side: value("side"),
    level: value("level"),
    isRated: !!value("rated"),
  };
}

/** @param {{ board: string, own: string }} fields */
export const chosenBoard = ({ board, own }) => (board === OWN.value ? own : board);
