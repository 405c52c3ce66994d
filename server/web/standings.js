// A tournament's standings, and its podium.

import { button, drawList, make } from "./dom.js";
import { flourish } from "./flourish.js";
import { nameCell, numberCells, table, tally } from "./tables.js";

/** The most names on one step of the podium. */
const MOST_ON_STEP = 5;

/**
 * Tells the style sheet how long the longest of `texts` is, so that it can choose letters that fit.
 * @param {HTMLElement} element
 * @param {string[]} texts
 */
function noteLongest(element, texts) {
  element.style.setProperty("--longest", String(Math.max(1, ...texts.map((text) => text.length))));
}

export class Standings {
  #rows = make("tbody");
  element = make("div", { className: "card ranking standings" }, table(["Name", "Points", "Tie-break"], this.#rows));

  /**
   * @param {StandingRow[]} rows
   * @param {Phase} phase
   * @param {(name: string) => void} [remove] if each row is to have a button for it
   */
  show(rows, phase, remove) {
    this.element.classList.toggle("unplayed", phase === "open");
    this.element.hidden = rows.length === 0;
    const names = rows.map(({ name }) => name);
    noteLongest(this.element, names);
    drawList(
      this.#rows,
      rows,
      ({ name }) => [name, !!remove],
      (row) => createRow(row, remove),
      updateRow,
    );
  }
}

/**
 * @param {StandingRow} row
 * @param {(name: string) => void} [remove]
 */
function createRow({ name }, remove) {
  const row = make("tr", {}, make("th"), ...numberCells("", ""));
  if (remove) {
    const control = button("✕", () => remove(name), "quiet icon");
    control.setAttribute("aria-label", `Remove ${name}`);
    row.append(make("td", { className: "remove" }, control));
  }
  return row;
}

/**
 * @param {HTMLTableRowElement} row
 * @param {StandingRow} standing
 */
function updateRow(row, standing) {
  if (row.dataset.state === JSON.stringify(standing)) return;
  row.dataset.state = JSON.stringify(standing);
  const { name, rank, points, tie_break, aside, is_bot, is_you } = standing;
  const detail = [is_you && "you", is_bot && "bot", tally(standing), aside].filter(Boolean).join(" · ");
  const cells = [nameCell(name, detail, hasPlayed(standing) ? rank : "–"), ...numberCells(points, tie_break)];
  for (const [column, cell] of cells.entries()) row.cells[column]?.replaceWith(cell);
  row.classList.toggle("you", is_you);
  row.classList.toggle("scoreless", points === 0);
}

/** @param {StandingRow} row */
const hasPlayed = ({ won, drawn, lost }) => won + drawn + lost > 0;

export class Podium {
  element = make("div", { className: "podium" });

  /** @param {TournamentScene} tournament */
  show({ phase, standings }) {
    const placed = standings.filter((row) => phase === "over" && row.points > 0);
    // Those who tie share a step, and the next one stays empty.
    const steps = [1, 2, 3].map((rank) => placed.filter((row) => row.rank === rank)).filter((rows) => rows.length > 0);
    const state = JSON.stringify(steps);
    this.element.hidden = steps.length === 0;
    if (this.element.dataset.state === state) return;
    this.element.dataset.state = state;
    this.element.replaceChildren(...steps.map(step));
    const words = steps.flat().flatMap(({ name }) => name.split(" "));
    noteLongest(this.element, words);
    if (steps.length > 0) flourish(this.element);
  }
}

/** @param {StandingRow[]} rows those of one rank */
function step(rows) {
  const { rank = 0, points = 0 } = rows[0] ?? {};
  const names = rows.slice(0, MOST_ON_STEP).map(({ name }) => make("bdi", {}, name));
  const others = rows.length > MOST_ON_STEP ? make("small", {}, `and ${rows.length - MOST_ON_STEP} more`) : "";
  const score = make("span", {}, `${points} ${points === 1 ? "point" : "points"}`);
  const block = make("p", { className: `rank-${rank}` }, make("b", {}, `${rank} `), score);
  return make("div", { className: `step step-${rank} ${rows.length > 2 ? "crowded" : ""}` }, ...names, others, block);
}
