// The screen of a tournament before, between and after its games: joining it, and how it stands.

import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { Countdown } from "./countdown.js";
import { panel, removals, remove, showDirecting, wayIn } from "./directing.js";
import { button, find, make, showScreen, write } from "./dom.js";
import { drawMiniatures } from "./miniatures.js";
import { askForName, claimName, fillNameField } from "./names.js";
import { visit } from "./pass.js";
import { Podium, Standings } from "./standings.js";

const [countdown, podium, standings] = [new Countdown(), new Podium(), new Standings()];
const title = make("h2");
const terms = make("p", { className: "footnote" });
const state = make("p", { className: "state" });
const ownNote = make("p", { className: "card own-note" });
const name = make("input", { required: true, pattern: ".*\\S.*", enterKeyHint: "go" });
const join = make("button", { className: "primary" });
const optional = make("p", { className: "footnote" }, "An organiser need not join, but may play too.");
const form = make("form", { className: "card fields" }, optional, make("label", {}, "Your name", name), join);
const choices = make("div", { className: "choices" });
const results = make("a", { className: "button" });
const save = button("Download CSV", () => send("standings_sheet"));
const count = make("h3");
const rename = button("Change your name", askForName, "quiet");
const nobody = make("div", { className: "rows", "data-empty": "Nobody has joined yet." });
const rule = make("p", { className: "footnote" });
const boards = make("div", { className: "miniatures" });
const watching = make("section", {}, make("div", { className: "heading" }, make("h3", {}, "Watch a game")), boards);

const head = make("div", { className: "head" }, title, countdown.element, state, terms);
const actions = make("div", { className: "choices" }, choices, results, save);
const ranks = make(
  "section",
  {},
  make("div", { className: "heading" }, count, rename),
  nobody,
  standings.element,
  rule,
);
const section = make(
  "section",
  { id: "tournament", hidden: true },
  make("div", { className: "fields" }, head, podium.element, ownNote, panel, form, actions, wayIn, watching),
  make("div", { className: "fields" }, ranks, removals),
);
find("main").prepend(section);

/**
 * @param {Picture} picture
 * @param {TournamentScene} tournament
 * @param {string} resultsAddress
 * @param {(choice: Choice) => void} openGame
 */
export function showBetween(picture, tournament, resultsAddress, openGame) {
  const { phase, entrants, word } = tournament;
  if (section.hidden) fillNameField(name);
  showScreen("tournament");
  section.classList.toggle("organised", tournament.is_organiser);
  optional.hidden = !tournament.is_organiser;
  write(title, tournament.title);
  write(terms, tournament.terms);
  write(state, tournament.state);
  countdown.show(tournament);
  podium.show(tournament);
  write(ownNote, tournament.own_note);
  ownNote.hidden = !tournament.own_note;
  showDirecting(picture, tournament);
  drawActions(picture.scene, word, resultsAddress);
  save.hidden = phase !== "over";

  write(count, phase === "open" ? `Joined: ${entrants}` : "Standings");
  rename.hidden = !tournament.is_entrant || !picture.scene.you;
  nobody.hidden = entrants > 0;
  standings.show(tournament.standings, phase, tournament.is_organiser ? remove : undefined);
  write(rule, tournament.rule);
  rule.hidden = phase === "open";
  watching.hidden = tournament.boards.length === 0;
  drawMiniatures(boards, tournament.boards, openGame);
}

/**
 * Two of the choices are more than a button: joining takes a name, and the results have an address.
 * @param {Scene} scene
 * @param {string} word
 * @param {string} resultsAddress
 */
function drawActions(scene, word, resultsAddress) {
  const [toEnter, toResults] = ["enter", "results"].map((it) => scene.choices.find(({ choice }) => choice === it));
  form.hidden = !toEnter;
  write(join, toEnter?.label);
  form.onsubmit = async () => {
    if (await claimName(name.value)) send(visit(word, { enter: name.value }));
  };
  results.hidden = !toResults;
  results.href = `#${resultsAddress}`;
  write(results, toResults?.label);
  const others = scene.choices.filter((offering) => offering !== toEnter && offering !== toResults);
  drawChoices(choices, { ...scene, choices: others }, ["main", "browse"]);
}
