// Keeps the tab at a tournament, and has the right screen show it: the standings, the results or a game.
// Its addresses share one socket, so that an entrant who looks about is never away.

import { keepAwake } from "./awake.js";
import { showBetween } from "./between.js";
import { failUnsent } from "./chat.js";
import { drawChoices } from "./choices.js";
import { refusal, restUntilSeen, sendQuietly } from "./connection.js";
import { Countdown } from "./countdown.js";
import { withdrawQuestion } from "./dialog.js";
import { showWayIn } from "./directing.js";
import { find, make, showScreen, write } from "./dom.js";
import { closeGame, showGame } from "./game.js";
import { offerOnward } from "./onward.js";
import { takeHostKey, visit } from "./pass.js";
import { askForResults, boutNumber, forgetResults, showResults } from "./results.js";
import { fragment, go, here, redirect, relabel } from "./router.js";
import { saveSheet } from "./tables.js";
import { askForWord } from "./word.js";

/** @import { Address } from "./router.js" */

/** Beside a game, the header has the tournament's title and time. */
const [title, countdown] = [make("bdi"), new Countdown()];
const strip = make("p", { id: "strip", hidden: true }, title, countdown.element);
find("#exits").before(strip);

let word = "";
/** The last picture of the tournament. @type {Picture | undefined} */
let latest;
/** Whether this socket has yet to show the tournament, or yet to show a game. */
let isNew = { tournament: true, game: true };
/** Whether the game in the address has been asked for, and has yet to come. */
let awaitsGame = false;
/** Whether that game was opened from this screen, to which Back therefore leads. */
let canGoBack = false;

const address = (more = "") => fragment("tournament", word) + more;
const gameInAddress = () =>
  Number(
    here()
      .parts.get("game")
      ?.match(/^\d{1,9}$/),
  );

/** @param {Address} at */
export function open(at) {
  takeHostKey(at);
  word = at.value;
  forgetResults();
  if (!word) askForWord("");
}

/** @returns {PageMessage[]} */
export const greeting = () => (word ? [visit(word, "return")] : ["look"]);

/** @param {Address} to */
export function move(to) {
  if (!latest || to.name !== "tournament" || to.value !== word || to.parts.has("key")) return false;
  withdrawQuestion();
  followAddress(latest.scene);
  if (!latest.scene.table && !awaitsGame && latest.scene.tournament) showOutside(latest, latest.scene.tournament);
  return true;
}

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
export function show(picture, isFirst) {
  const { scene, invitation, sheet } = picture;
  const { tournament, table } = scene;
  if (isFirst) isNew = { tournament: true, game: true };
  if (!tournament) return showRefusal(refusal(picture));
  const before = latest?.scene;
  latest = picture;
  if (invitation) showWayIn(invitation, tournament.word);
  if (sheet) saveSheet(tournament.title, sheet);
  keepAwake(tournament.is_entrant && tournament.phase !== "over");
  // On a new socket the user's own game can come a picture late, and its board must not blink meanwhile.
  if (isNew.tournament && tournament.standings.some(({ is_you, aside }) => is_you && aside === "playing")) return false;

  if (table || refusal(picture)) awaitsGame = false;
  if (isNew.tournament || table?.is_playing) followAddress(scene);
  else if (!table && !awaitsGame && gameInAddress()) leaveGameAddress();
  isNew.tournament = false;
  restIfUnseen();

  if (table) {
    // The first move has little time, so nothing may cover a game that has just begun.
    if (table.is_playing && table.room !== before?.table?.room) withdrawQuestion();
    showTable(picture, tournament, table);
    if (tournament.phase === "over" && before?.tournament?.phase !== "over" && before?.table) offerOnward(scene, true);
  } else if (!awaitsGame) {
    showOutside(picture, tournament);
  }
  return false;
}

export const lost = failUnsent;

/** A locked phone can stay connected for a while, and its owner would be given a game that they cannot see. */
function restIfUnseen() {
  const { tournament, table } = latest?.scene ?? {};
  if (document.hidden && tournament?.is_entrant && !table?.is_playing) restUntilSeen();
}
document.addEventListener("visibilitychange", restIfUnseen);

export function close() {
  latest = undefined;
  awaitsGame = canGoBack = false;
  closeTable();
  keepAwake(false);
  find("#exits").replaceChildren();
  write(find("#status"), "");
}

/**
 * Says whether there was one to show.
 * @param {string | undefined} why the tournament could not be reached
 */
function showRefusal(why) {
  if (!why) return false;
  close();
  askForWord(word, why);
  return true;
}

/**
 * Asks for what the address names. The user's own game comes before all else.
 * @param {Scene} scene
 */
function followAddress({ table }) {
  const bout = gameInAddress();
  awaitsGame = !!bout && !table?.is_playing;
  if (table?.is_playing) {
    if (bout || here().parts.has("results")) relabel(address());
  } else if (bout) {
    sendQuietly({ choose: { bout } });
  } else {
    if (table) sendQuietly({ choose: "standings" });
    if (here().parts.has("results")) askForResults();
  }
}

/** @param {Choice} choice */
function openGame(choice) {
  canGoBack = true;
  go(address(`&game=${boutNumber(choice)}`));
}

function leaveGameAddress() {
  relabel(address());
  if (canGoBack) history.back();
  canGoBack = false;
}

/**
 * @param {Picture} picture
 * @param {TournamentScene} tournament
 * @param {TableScene} table
 */
function showTable(picture, tournament, table) {
  const { status, headline } = picture.scene;
  showScreen("game");
  find("#game").classList.add("in-tournament");
  // Here Leave would seem to mean the board, rather than the tournament.
  find("#exits").replaceChildren();
  strip.hidden = false;
  write(title, tournament.title);
  countdown.show(tournament);
  write(find("#status"), status);
  document.title = `${table.mover ? "● " : ""}${headline} · ttt`;
  showGame(picture, table, isNew.game);
  isNew.game = false;
}

function closeTable() {
  closeGame();
  find("#game").classList.remove("in-tournament");
  strip.hidden = true;
}

/**
 * @param {Picture} picture
 * @param {TournamentScene} tournament
 */
function showOutside(picture, tournament) {
  const { title, state, own_note, phase } = tournament;
  closeTable();
  drawChoices(find("#exits"), picture.scene, ["exit"], () => redirect(""));
  // The count of games changes too often to be read out to an entrant.
  write(find("#status"), phase === "running" && own_note ? own_note : `${state}. ${own_note ?? ""}`);
  document.title = `${title} · ttt`;
  if (here().parts.has("results")) showResults(tournament, address(), openGame);
  else showBetween(picture, tournament, address("&results"), openGame);
}
