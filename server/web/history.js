// The screen of a player's finished games: their results, and each game to go over.

import { tell } from "./banners.js";
import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { button, download, find, make, showScreen } from "./dom.js";
import { go } from "./router.js";
import { drawRows } from "./rows.js";
import { nameCell, numberCells, table } from "./tables.js";
import { request } from "./wishes.js";

/** @type {Choice} */
const THIS_SCREEN = "past_games";

const results = make("tbody");
const tallies = make("div", { className: "card" }, table(["Against", "Won", "Drawn", "Lost"], results));
const games = make("div", { className: "rows", "data-empty": "You have finished no game here yet." });
const more = make("div", { className: "choices" });
const save = button("Download all", startDownload, "quiet");
const heading = make("div", { className: "heading" }, make("h2", {}, "Past games"), save);
find("main").prepend(
  make("section", { id: "history", className: "column", hidden: true }, heading, tallies, games, more),
);

/** The games that have come so far for a download. @type {object[]} */
let records = [];

export function open() {
  document.title = "Past games · ttt";
}

/** @returns {PageMessage[]} */
export const greeting = () => [{ choose: THIS_SCREEN }];

/** @param {Picture} picture */
export function show({ scene, download }) {
  if (download) continueDownload(download);
  if (!scene.history) return;
  results.replaceChildren(...scene.history.results.map(resultRow));
  tallies.hidden = scene.history.results.length === 0;
  save.hidden = scene.history.games.length === 0;
  drawRows(games, scene.history.games, (row) => go("play", request({ row })));
  drawChoices(more, { ...scene, choices: scene.choices.filter(({ choice }) => choice !== THIS_SCREEN) }, ["browse"]);
  showScreen("history");
}

/** @param {ResultRow} result */
function resultRow({ opponent, board, won, drawn, lost }) {
  return make("tr", {}, nameCell(opponent, board), ...numberCells(won, drawn, lost));
}

function startDownload() {
  records = [];
  save.disabled = send({ download: null });
}

/** @param {Download} part */
function continueDownload(part) {
  records.push(...part.records);
  if (part.older !== null) return void send({ download: part.older });
  download("games.jsonl", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  save.disabled = false;
}

export function lost() {
  if (save.disabled) tell("The download was cut short. Try again when the connection is back.");
  close();
}

export function close() {
  save.disabled = false;
}
