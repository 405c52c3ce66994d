// The screen for the front of a room: the way to join a tournament, how it stands, and at last its podium.

import { keepAwake } from "./awake.js";
import { drawChoices } from "./choices.js";
import { refusal, send } from "./connection.js";
import { Countdown } from "./countdown.js";
import { button, find, make, showScreen, write } from "./dom.js";
import { drawMiniatures } from "./miniatures.js";
import { takeHostKey, visit } from "./pass.js";
import { fragment, redirect } from "./router.js";
import { qrCode } from "./shapes.js";
import { Podium, Standings } from "./standings.js";
import { saveSheet } from "./tables.js";

/** @import { Address } from "./router.js" */

/** The rows that fit. If there are more, the leaders stay and the others take turns below them. */
const [ROWS, LEADERS] = [12, 5];
/** How long each turn lasts, in milliseconds. */
const TURN = 6000;

const [countdown, podium, standings] = [new Countdown(), new Podium(), new Standings()];
const title = make("h2");
const state = make("p", { className: "state" });
const wayIn = make("div", { className: "way-in" });
const count = make("h3");
const boards = make("div", { className: "miniatures" });
const footnote = make("p", { className: "footnote" });
const orders = make("div", { className: "choices orders" });
const save = button("Download CSV", () => send("standings_sheet"), "primary");
const more = make("a", { className: "button" });
const fullScreen = button("Full screen", () => document.documentElement.requestFullscreen());
const section = make(
  "section",
  { id: "projector", hidden: true },
  make("div", { className: "head" }, title, countdown.element, state),
  make(
    "div",
    { className: "show" },
    wayIn,
    podium.element,
    make("div", { className: "entrants" }, count, standings.element),
    boards,
  ),
  make("div", { className: "foot" }, footnote, make("div", { className: "choices" }, orders, save, more, fullScreen)),
);
find("main").prepend(section);

let word = "";
/** @type {TournamentScene | null} */
let latest = null;
let turn = 0;

/** @param {Address} address */
export function open(address) {
  takeHostKey(address);
  word = address.value;
  if (!word) redirect("tournament");
}

export const greeting = () => [visit(word, "show")];

/** @param {Picture} picture */
export function show(picture) {
  const { scene, invitation, sheet } = picture;
  latest = scene.tournament;
  if (!latest) return void (refusal(picture) && redirect(fragment("tournament", word)));
  const { phase, entrants, is_organiser } = latest;
  if (invitation) drawWayIn(invitation);
  if (sheet) saveSheet(latest.title, sheet);
  keepAwake(true);
  document.title = `${latest.title} · ttt`;
  section.className = phase;
  showScreen("projector");

  write(title, latest.title);
  write(state, latest.state);
  write(find("#status"), latest.state);
  countdown.show(latest);
  podium.show(latest);
  write(count, entrants === 0 ? "Nobody has joined yet" : `${entrants} joined`);
  drawStandings();
  boards.dataset.count = String(latest.boards.length);
  drawMiniatures(boards, latest.boards);
  write(footnote, phase === "open" ? latest.terms : latest.rule);

  drawChoices(orders, scene, ["organise"]);
  save.hidden = phase !== "over";
  write(more, phase === "over" ? "Results" : "Manage");
  more.href = `#${fragment("tournament", word)}${phase === "over" ? "&results" : ""}`;
  more.hidden = !is_organiser && phase !== "over";
}

export function close() {
  latest = null;
  keepAwake(false);
}

/** @param {SharedLink} invitation */
function drawWayIn({ link, qr }) {
  const site = link.replace(/^http:\/\/|\/?#.*/g, "");
  // A long address breaks only after its punctuation.
  const parts = (site.match(/[^./:]+[./:]*/g) ?? []).flatMap((part) => [part, make("wbr")]);
  const address = make("b", {}, ...parts);
  const steps = make("p", {}, "Scan it, or go to ", address, make("span", {}, " and join with the word "));
  wayIn.replaceChildren(qr ? qrCode(qr) : "", make("div", {}, steps, make("code", {}, word)));
}

function drawStandings() {
  if (!latest) return;
  const { standings: rows, phase } = latest;
  const takesTurns = phase !== "open" && rows.length > ROWS;
  const size = ROWS - LEADERS;
  // The last turn overlaps the one before, so that the table is always full.
  const first = Math.min(LEADERS + size * (turn % Math.ceil((rows.length - LEADERS) / size)), rows.length - size);
  const shown = takesTurns ? [...rows.slice(0, LEADERS), ...rows.slice(first, first + size)] : rows;
  standings.element.classList.toggle("takes-turns", takesTurns);
  standings.element.style.setProperty("--count", String(shown.length));
  standings.show(shown, phase);
}

function offerFullScreen() {
  fullScreen.hidden = !document.fullscreenEnabled || !!document.fullscreenElement;
}

offerFullScreen();
document.addEventListener("fullscreenchange", offerFullScreen);
setInterval(() => {
  turn++;
  drawStandings();
}, TURN);
