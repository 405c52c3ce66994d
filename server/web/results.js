// The screen of a tournament's results: who took how many points from whom, and every game.

import { send, sendQuietly } from "./connection.js";
import { correct } from "./directing.js";
import { button, drawList, find, make, showScreen, write } from "./dom.js";
import { drawRows } from "./rows.js";
import { numberCells, table } from "./tables.js";

/** The server does not keep results up to date, so they are asked for again, at most this often. In milliseconds. */
const REFRESH = 3000;

const back = make("a", { className: "button" }, "Standings");
const save = button("Download CSV", () => send("standings_sheet"));
const cross = make("div", { className: "card cross scrolls", tabIndex: 0, role: "group", "aria-label": "Cross table" });
const legend = "Each row has the points taken from the player in each column. Press a name for their games.";
const whose = make("h3");
const everyones = button("All games", () => list({ of: null, before: null }), "quiet");
const games = make("div", { className: "rows", "data-empty": "No game has begun." });
const newest = button("Newest games", () => list({ ...wanted, before: null }));
const older = button("Older games", () => list({ ...wanted, before: olderThan }));
const parts = [
  make("div", { className: "line" }, make("h2", {}, "Results"), back, save),
  cross,
  make("p", { className: "footnote" }, legend),
  make("div", { className: "heading" }, whose, everyones),
  games,
  make("div", { className: "choices" }, newest, older),
];
const section = make("section", { id: "results", className: "column", hidden: true }, ...parts);
find("main").prepend(section);

/** @type {{ of: string | null, before: number | null }} */
let wanted = { of: null, before: null };
/** @type {number | null} */
let olderThan = null;
/** What the results that were last asked for depend on. */
let progress = "";
let isRefreshDue = false;
/** What is drawn, as JSON. */
let drawn = "";

export const askForResults = () => sendQuietly({ results: wanted });

export function forgetResults() {
  wanted = { of: null, before: null };
}

/**
 * @param {TournamentScene} tournament
 * @param {string} standings the address of its standings
 * @param {(choice: Choice) => void} openGame
 */
export function showResults({ results, played, boards, entrants, is_organiser }, standings, openGame) {
  refreshFor(JSON.stringify([played, entrants, boards.map(({ choice }) => choice)]));
  if (!results) return;
  back.href = `#${standings}`;
  showScreen("results");
  const state = JSON.stringify([results, is_organiser, wanted]);
  if (state === drawn) return;
  drawn = state;
  drawCrossTable(results.cross);
  write(whose, results.of ? `Games of ${results.of}` : "Games");
  olderThan = results.older;
  [everyones.hidden, newest.hidden, older.hidden] = [!results.of, !wanted.before, !results.older];
  drawList(
    games,
    results.games,
    ({ choice }) => choice,
    createGame,
    (row, game) => {
      const number = boutNumber(game.choice);
      // Every game has the same terms, so its number takes their place.
      drawRows(find("div", row), [{ ...game, what: `Game ${number}`, clock: "" }], openGame);
      const control = find(".quiet", row);
      control.hidden = !is_organiser || game.is_pressing;
      control.setAttribute("aria-label", `Correct game ${number}`);
      // The answer to a ruling is everyone's newest games, whichever were shown.
      control.onclick = async () => (await correct(number, game)) && askForResults();
    },
  );
}

/** @param {Choice} choice one that opens a tournament's game */
export const boutNumber = (choice) => /** @type {{ bout: number }} */ (choice).bout;

const createGame = () =>
  make("div", { className: "bout" }, make("div"), make("button", { type: "button", className: "quiet" }, "Correct"));

/** @param {string} latest */
function refreshFor(latest) {
  if (latest === progress) return;
  progress = latest;
  if (isRefreshDue) return;
  isRefreshDue = true;
  setTimeout(() => {
    isRefreshDue = false;
    if (!section.hidden) askForResults();
  }, REFRESH);
}

/** @param {typeof wanted} next */
function list(next) {
  wanted = next;
  send({ results: wanted });
  whose.scrollIntoView({ block: "center" });
}

/** @param {ResultsScene["cross"]} rows */
function drawCrossTable(rows) {
  const lines = rows.map(([name, points], own) => {
    const pick = button(`${own + 1}. ${name}`, () => list({ of: name, before: null }));
    const cells = numberCells(...points.map((taken) => taken ?? ""));
    cells[own]?.classList.add("own");
    return make("tr", {}, make("th", { scope: "row" }, pick), ...cells);
  });
  cross.replaceChildren(table(["Name", ...rows.map((_, index) => String(index + 1))], make("tbody", {}, ...lines)));
}
