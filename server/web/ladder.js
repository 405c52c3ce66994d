// The screen of the ladder: the best players on one board, in one season.

import { refusal, send } from "./connection.js";
import { button, find, make, showScreen, write } from "./dom.js";
import { fragment, redirect, relabel } from "./router.js";
import { nameCell, numberCells, saveSheet, table, tally } from "./tables.js";

/** @import { Address } from "./router.js" */

const boards = make("select", { onchange: () => pick(boards.value) });
// From an empty ladder, another season starts at its own busiest board.
const seasons = make("select", { onchange: () => pick(ranking.hidden ? null : boards.value) });
const boardField = make("label", {}, "Board", boards);
const seasonField = make("label", {}, "Season", seasons);
const save = button("Download CSV", askForSheet, "quiet");
const rows = make("tbody");
const ranking = make("div", { className: "card ranking" }, table(["Player", "Rating"], rows));
const note = make("p", { className: "footnote" });
const heading = make("div", { className: "heading" }, make("h2", {}, "Ladder"), save);
const fields = make("div", { className: "line" }, boardField, seasonField);
find("main").prepend(
  make("section", { id: "ladder", className: "column", hidden: true }, heading, fields, ranking, note),
);

/** What is left open is up to the server. @type {{ board: string | null, season: number | null }} */
let wanted;
/** The ladder that is drawn, as JSON. */
let drawn = "";

/** @param {Address} address */
export function open({ value, parts }) {
  wanted = { board: value || null, season: Number(parts.get("season")?.match(/^\d{1,9}$/)) || null };
  drawn = "";
  document.title = "Ladder · ttt";
}

/** @returns {PageMessage[]} */
export const greeting = () => [{ ladder: wanted }];

/** @param {Picture} picture */
export function show(picture) {
  const { ladder } = picture.scene;
  if (!ladder) return void (refusal(picture) && redirect(""));
  if (picture.sheet) saveSheet(ladder.title, picture.sheet);
  if (JSON.stringify(ladder) !== drawn) draw(ladder);
  drawn = JSON.stringify(ladder);
  showScreen("ladder");
}

/** @param {LadderScene} ladder */
function draw(ladder) {
  const named = new Map(ladder.boards);
  if (!named.has(ladder.board)) named.set(ladder.board, ladder.board);
  fill(boards, [...named], ladder.board);
  const numbers = Array.from({ length: ladder.last_season }, (_, back) => String(ladder.last_season - back));
  fill(
    seasons,
    numbers.map((number, back) => [number, back === 0 ? `${number}, now` : number]),
    String(ladder.season),
  );
  boardField.hidden = ladder.boards.length === 0;
  seasonField.hidden = ladder.last_season === 1;
  rows.replaceChildren(...ladder.rows.map(ladderRow));
  ranking.hidden = save.hidden = ladder.rows.length === 0;
  write(note, ladder.note);
}

/**
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options each as its value and its words
 * @param {string} value
 */
function fill(select, options, value) {
  select.replaceChildren(...options.map(([option, words]) => new Option(words, option, false, option === value)));
}

/** @param {LadderRow} row */
function ladderRow(row) {
  const name = nameCell(row.name, [row.is_you && "you", tally(row)].filter(Boolean).join(" · "), row.rank ?? "–");
  return make("tr", { className: row.is_you ? "you" : "" }, name, ...numberCells(row.rating));
}

function askForSheet() {
  send({ ladder_sheet: { board: boards.value, season: Number(seasons.value) } });
}

/** @param {string | null} board */
function pick(board) {
  wanted = { board, season: Number(seasons.value) };
  relabel(`${fragment("ladder", board ?? "")}&season=${seasons.value}`);
  send({ ladder: wanted });
}
