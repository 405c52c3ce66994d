// The board: a button for each cell, played by mouse, finger or keyboard.

import { drawing, find, make } from "./dom.js";
import { markShape, measure } from "./shapes.js";

/** @import { ScreenKeys } from "./keys.js" */

/** Below this many pixels a finger covers several cells, so the first tap only aims. */
const FINGER = 40;
const LARGEST_CELL = 190;
/** A board with no side longer than this is drawn as separate tiles. */
const MOST_TILES = 6;
/** What the coordinates take, as in the style sheet. */
const LABELS = { width: 16, height: 14 };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(column: number, row: number) => string} both from 0 */
const cellName = (column, row) => String.fromCharCode(97 + column) + (row + 1);
/** @type {(cell: string) => [number, number]} its column and row, from 0 */
const locate = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

export class Board {
  #element = find("#board");
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #size = { width: 0, height: 0 };
  #isSmall = false;
  #isFinger = matchMedia("(pointer: coarse)").matches;
  /** @type {TableScene | undefined} */
  #table;
  /** @type {string | undefined} */
  #aim;
  /** A move that the server has yet to confirm. @type {string | undefined} */
  #pending;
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
    find("#aim-play").onclick = () => this.#aim && this.#tap(this.#aim, false);
    find("#aim-cancel").onclick = () => this.#aimAt(undefined);
  }

  /**
   * @param {TableScene} table
   * @param {string | undefined} pending
   * @param {boolean} isNewGame
   */
  show(table, pending, isNewGame) {
    const before = isNewGame ? undefined : this.#table;
    this.#table = table;
    this.#pending = pending;
    if (!table.mover || table.position !== before?.position) this.#aim = undefined;
    if (isNewGame) this.#build(measure(table.board));
    if (String(table.lines) !== String(before?.lines)) this.#strikeThrough(table);
    this.#draw();
  }

  /** @returns {ScreenKeys} */
  get keys() {
    /** @type {[string, string][]} */
    const list = [
      ["← ↑ ↓ →", "Go to a cell"],
      ["Enter", "Play it"],
    ];
    if (this.#hasNumberKeys) list.push(["1 to 9", "Play a cell, from the top left"]);
    return { press: (key) => this.#press(key), list: () => list };
  }

  /**
   * Moves the focus, plays a numbered cell or drops the aim. Says whether the key meant anything.
   * @param {string} key
   */
  #press(key) {
    const [from] = [...this.#cells].find(([, button]) => button.tabIndex === 0) ?? ["a1"];
    const [column, row] = locate(from);
    const arrow = ARROWS[key];
    if (arrow) {
      const isInside = this.#element.contains(document.activeElement);
      this.#focus(isInside ? cellName(column + arrow[0], row + arrow[1]) : from)?.focus();
    } else if (this.#hasNumberKeys && /^[1-9]$/.test(key)) {
      [...this.#cells.values()][Number(key) - 1]?.click();
    } else if (key === "Escape" && this.#aim) {
      this.#aimAt(undefined);
    } else {
      return false;
    }
    return true;
  }

  get #hasNumberKeys() {
    return this.#size.width === 3 && this.#size.height === 3;
  }

  /** @param {{ width: number, height: number }} size */
  #build(size) {
    const { width, height } = size;
    this.#size = size;
    this.#cells.clear();
    /** @param {string} text */
    const label = (text) => make("span", { "aria-hidden": "true" }, text);
    const children = [label("")];
    for (let column = 0; column < width; column++) children.push(label(cellName(column, 0).charAt(0)));
    for (let row = 0; row < height; row++) {
      children.push(label(String(row + 1)));
      for (let column = 0; column < width; column++) {
        const cell = cellName(column, row);
        // A click that a key or a screen reader makes has no count, and needs no aiming.
        const button = make("button", { onclick: (event) => this.#tap(cell, event.detail > 0 && this.#isFinger) });
        this.#cells.set(cell, button);
        children.push(button);
      }
    }
    this.#element.replaceChildren(...children);
    this.#focus(cellName(width >> 1, height >> 1));
    // A tap that was meant for the last game must not land in this one.
    this.#element.dataset.meaning = String(Number(this.#element.dataset.meaning ?? 0) + 1);
    this.#element.className = Math.max(width, height) <= MOST_TILES ? "tiles" : "stones";
    this.#element.style.setProperty("--columns", String(width));
    this.#element.style.setProperty("--rows", String(height));
    this.#fit();
  }

  /** Whole pixels keep the lines crisp. */
  #fit() {
    const { clientWidth, clientHeight } = find("#stage");
    if (clientWidth === 0) return;
    const [across, down] = [clientWidth - LABELS.width, clientHeight - LABELS.height];
    const cellSize = Math.floor(Math.min(across / this.#size.width, down / this.#size.height, LARGEST_CELL));
    const spare = across - cellSize * this.#size.width;
    this.#isSmall = cellSize < FINGER;
    this.#element.style.setProperty("--cell", `${cellSize}px`);
    this.#element.style.setProperty("--balance", `${Math.min(spare, LABELS.width)}px`);
    this.#drawAimButtons();
  }

  #draw() {
    const table = this.#table;
    if (!table) return;
    const letters = table.position.split(" ")[0]?.replaceAll("/", "").toLowerCase() ?? "";
    const suggested = table.hint ? [table.hint] : (table.mistake?.better ?? []);
    const aim = this.#aim;
    for (const [index, [cell, button]] of [...this.#cells].entries()) {
      const letter = letters[index];
      const mark = letter === "x" || letter === "o" ? letter : null;
      const sign = table.study.signs.find((it) => it.cell === cell);
      const isLast = cell === table.moves[table.shown - 1];
      const looks = {
        taken: !!mark,
        last: isLast,
        mistake: isLast && !!table.mistake,
        won: table.won.includes(cell),
        dimmed: table.won.length > 0 && !table.won.includes(cell),
        suggested: suggested.includes(cell) && !mark && table.study.signs.length === 0,
        unproved: sign?.is_unproved,
        aimed: cell === aim,
        crosshair: !!aim && (cell[0] === aim[0] || cell.slice(1) === aim.slice(1)),
        pending: cell === this.#pending,
      };
      const drawn = mark ?? (looks.aimed || looks.pending ? table.mover : null);
      if (button.dataset.drawn !== (drawn ?? "")) button.replaceChildren(drawn ? markShape(drawn) : "");
      button.dataset.drawn = drawn ?? "";
      button.dataset.sign = sign?.kind ?? "";
      const classes = Object.entries(looks).flatMap(([look, holds]) => (holds ? [look] : []));
      button.className = [mark ?? table.mover ?? "", ...classes].join(" ");
      const words = [cell, mark?.toUpperCase() ?? "empty", isLast && "last move", looks.suggested && "suggested"];
      words.push(
        !!sign && `${looks.unproved ? "probably " : ""}${sign.kind}`,
        looks.aimed && "aimed at",
        looks.pending && "being sent",
      );
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button.setAttribute("aria-disabled", String(!table.study.is_editing && (!table.mover || !!mark)));
    }
    this.#drawAimButtons();
  }

  /** A move that is only tried costs nothing, and so needs no aiming. */
  get #needsAim() {
    return this.#isSmall && !!(this.#table?.is_playing || this.#table?.study.is_asking);
  }

  /** They keep their place for the whole game, so that aiming moves and hides nothing. */
  #drawAimButtons() {
    find("#aim").hidden = !(this.#isFinger && this.#needsAim);
    find("#aim-play").disabled = find("#aim-cancel").disabled = !this.#aim;
    find("#aim-play").textContent = this.#aim ? `Play ${this.#aim}` : "Tap a cell";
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

  /** @param {string | undefined} cell */
  #aimAt(cell) {
    this.#aim = cell;
    this.#draw();
  }

  /**
   * @param {string} cell
   * @param {boolean} isFinger
   */
  #tap(cell, isFinger) {
    const isOpen = this.#focus(cell)?.getAttribute("aria-disabled") === "false";
    const onlyAims = isFinger && this.#needsAim && cell !== this.#aim;
    this.#aimAt(isOpen && onlyAims ? cell : undefined);
    if (isOpen && !onlyAims) this.#play(cell);
  }

  /** @param {TableScene} table */
  #strikeThrough({ lines }) {
    this.#strike?.remove();
    if (lines.length === 0) return;
    const strokes = lines.map(([from, to]) => {
      const [[x1, y1], [x2, y2]] = [locate(from), locate(to)];
      // A little beyond the middles of the end cells.
      const [dx, dy] = [Math.sign(x2 - x1) * 0.36, Math.sign(y2 - y1) * 0.36];
      return `M${x1 - dx} ${y1 - dy}L${x2 + dx} ${y2 + dy}`;
    });
    this.#strike = drawing(`-.5 -.5 ${this.#size.width} ${this.#size.height}`, strokes.join(""), "strike");
    this.#element.append(this.#strike);
  }
}
