// The board: a button for each cell, played by mouse, finger or keyboard.

import { drawing, find, make } from "./dom.js";

/** Below this many pixels a finger covers several cells, so the first tap only aims. */
const FINGER = 40;
const LARGEST_CELL = 190;
/** What the coordinates take, as in the style sheet. */
const LABELS = { width: 18, height: 16 };
const SHAPES = {
  x: "M2.4 2.4l5.2 5.2m0-5.2-5.2 5.2",
  o: "M5 2a3 3 0 0 0-3 3 3 3 0 0 0 3 3 3 3 0 0 0 3-3 3 3 0 0 0-3-3z",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);
/**
 * @param {string} cell
 * @returns {[number, number]} its column and row, from 0
 */
const locate = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/**
 * @typedef {object} Scene
 * @property {Map<string, Mark>} marks
 * @property {Mark | null} mover who may play now, if anyone
 * @property {string | undefined} last
 * @property {boolean} isMistake whether the last move was one
 * @property {string[]} better
 * @property {string[]} won
 * @property {[string, string][]} lines
 */

export class Board {
  #element = find("#board");
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #width = 0;
  #height = 0;
  #cellSize = 0;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {string | undefined} */
  #aim;
  #isFinger = false;
  /** @type {SVGElement | undefined} */
  #strike;
  #play;

  /** @param {(cell: string) => void} play */
  constructor(play) {
    this.#play = play;
    new ResizeObserver(() => this.#fit()).observe(find("#stage"));
    this.#element.onpointerdown = (event) => {
      this.#isFinger = event.pointerType !== "mouse";
    };
    find("#aimed").onclick = () => this.#aim && play(this.#aim);
  }

  /**
   * @param {{ width: number, height: number }} size
   * @param {Scene} scene
   */
  show({ width, height }, scene) {
    if (width !== this.#width || height !== this.#height) this.#build(width, height);
    if (!scene.mover || scene.marks.has(this.#aim ?? "")) this.#aim = undefined;
    if (String(scene.lines) !== String(this.#scene?.lines)) this.#strikeThrough(scene.lines);
    this.#scene = scene;
    const aim = this.#aim;
    for (const [cell, button] of this.#cells) {
      const mark = scene.marks.get(cell);
      const drawn = mark ?? (cell === aim ? scene.mover : null) ?? "";
      if (button.dataset.drawn !== drawn) button.replaceChildren(drawn && drawing("0 0 10 10", SHAPES[drawn]));
      button.dataset.drawn = drawn;
      const isLast = cell === scene.last;
      const isBetter = scene.better.includes(cell);
      const isInLine = aim && (cell[0] === aim[0] || cell.slice(1) === aim.slice(1));
      const looks = [isLast && "last", isLast && scene.isMistake && "mistake", isBetter && !drawn && "better"];
      looks.push(scene.won.includes(cell) && "won", cell === aim ? "aim" : !!isInLine && "cross");
      button.className = [mark ?? scene.mover, ...looks].filter(Boolean).join(" ");
      const words = [cell, mark?.toUpperCase() ?? "empty", isLast && "last move", isBetter && "suggested"];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button.setAttribute("aria-disabled", String(!scene.mover || !!mark));
    }
    Object.assign(find("#aimed"), { hidden: !aim, textContent: `Play ${aim}` });
  }

  /**
   * Moves the focus, or plays a numbered cell. Says whether the key meant anything.
   * @param {string} key
   */
  press(key) {
    const [from] = [...this.#cells].find(([, button]) => button.tabIndex === 0) ?? ["a1"];
    const [column, row] = locate(from);
    const arrow = ARROWS[key];
    if (arrow) {
      const isInside = this.#element.contains(document.activeElement);
      this.#focus(isInside ? letter(column + arrow[0]) + (row + arrow[1] + 1) : from)?.focus();
    } else if (this.#width === 3 && this.#height === 3 && /^[1-9]$/.test(key)) {
      [...this.#cells.values()][Number(key) - 1]?.click();
    } else {
      return false;
    }
    return true;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    this.#width = width;
    this.#height = height;
    this.#scene = this.#aim = undefined;
    this.#cells.clear();
    this.#element.replaceChildren();
    for (let row = 0; row <= height; row++) {
      for (let column = -1; column < width; column++) {
        const isLabel = row === 0 || column < 0;
        const name = (column < 0 ? "" : letter(column)) + (row || "");
        const child = this.#element.appendChild(isLabel ? make("span", name) : make("button"));
        if (isLabel) child.setAttribute("aria-hidden", "true");
        else this.#cells.set(name, child);
        // A click that a key or a screen reader makes has no count, and needs no aiming.
        if (!isLabel) child.onclick = (event) => this.#tap(name, event.detail > 0 && this.#isFinger);
      }
    }
    this.#focus(letter(width >> 1) + ((height >> 1) + 1));
    this.#element.classList.toggle("tiles", Math.max(width, height) <= 6);
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#fit();
  }

  /** Whole pixels keep the lines crisp. */
  #fit() {
    const { clientWidth, clientHeight } = find("#stage");
    const [across, down] = [clientWidth - LABELS.width, clientHeight - LABELS.height];
    this.#cellSize = Math.floor(Math.min(across / this.#width, down / this.#height, LARGEST_CELL));
    const spare = across - this.#cellSize * this.#width;
    this.#element.style.setProperty("--cell", `${this.#cellSize}px`);
    this.#element.style.setProperty("--balance", `${Math.min(spare, LABELS.width)}px`);
  }

  /**
   * Makes `cell`, if there is one, the board's only stop for the Tab key.
   * @param {string} cell
   */
  #focus(cell) {
    const target = this.#cells.get(cell);
    if (target) for (const button of this.#cells.values()) button.tabIndex = button === target ? 0 : -1;
    return target;
  }

  /**
   * @param {string} cell
   * @param {boolean} isFinger
   */
  #tap(cell, isFinger) {
    this.#focus(cell);
    if (!this.#scene?.mover || this.#scene.marks.has(cell)) return;
    if (isFinger && this.#cellSize < FINGER && cell !== this.#aim) {
      this.#aim = cell;
      this.show({ width: this.#width, height: this.#height }, this.#scene);
    } else {
      this.#play(cell);
    }
  }

  /** @param {[string, string][]} lines */
  #strikeThrough(lines) {
    this.#strike?.remove();
    if (lines.length === 0) return;
    const path = lines.map(([from, to]) => {
      const [[x1, y1], [x2, y2]] = [locate(from), locate(to)];
      // A little beyond the middles of the end cells.
      const [dx, dy] = [Math.sign(x2 - x1) * 0.32, Math.sign(y2 - y1) * 0.32];
      return `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}`;
    });
    this.#strike = drawing(`-.5 -.5 ${this.#width} ${this.#height}`, path.join(""));
    this.#strike.classList.add("strike");
    this.#element.append(this.#strike);
  }
}
