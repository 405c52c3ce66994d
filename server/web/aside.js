// The screen of a board that belongs to no room: a puzzle, a position that is set up, a link or a file.

import { drawChoices } from "./choices.js";
import { refusal, send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, find, showScreen, write } from "./dom.js";
import { closeGame, showGame } from "./game.js";
import { askToOpen, hearOfOpening, inParts, openedBytes } from "./opened.js";
import { progressBeforePuzzle } from "./progress.js";
import { here, redirect, relabel } from "./router.js";
import { boardField, chosenBoard, readFields } from "./terms.js";
import { wishes } from "./wishes.js";

const tools = [button("Other board…", askForBoard), button("Open…", () => askToOpen())];

/** The first game that this socket showed, as a fragment. @type {string | undefined} */
let firstGame;
let board = "";

const emptyBoard = () => ({ set_up: chosenBoard(wishes) });

/** @param {import("./router.js").Address} address */
export function open({ name }) {
  find("#game").classList.add("aside");
  if (name === "analyse" || name === "file") find("#actions").append(...tools);
}

/** @returns {PageMessage[]} */
export function greeting() {
  firstGame = undefined;
  // Only a request of the hall's makes a server ask for its password.
  return ["browse", ...subject()];
}

/** @returns {PageMessage[]} */
function subject() {
  const { name, parts } = here();
  if (name === "daily") return [{ choose: "daily" }];
  if (name === "puzzle") return [{ progress: progressBeforePuzzle() }, { choose: "puzzle" }];
  const link = parts.get("analyse");
  const bytes = link ? [...new TextEncoder().encode(`#analyse=${link}`)] : name === "file" && openedBytes();
  return bytes ? inParts(bytes) : [emptyBoard()];
}

/** @param {Picture} picture */
export function show(picture) {
  const { scene, links } = picture;
  const { table } = scene;
  if (!table || !links) return showRefusal(refusal(picture));
  if (hearOfOpening(picture)) return true;
  const { name, parts } = here();
  const isFirst = firstGame === undefined;
  firstGame ??= links.game;
  board = table.board;
  if (name === "daily" && links.game !== firstGame) relabel("puzzle");
  if (name === "analyse" || table.study.is_editing) relabel(links.game.slice(1));

  showScreen("game");
  drawChoices(find("#exits"), scene, ["exit"], () => redirect(""));
  write(find("#status"), scene.status);
  document.title = `${scene.headline} · ttt`;
  showGame(picture, table, isFirst);
  const move = parts.get("move")?.match(/^\d{1,3}$/);
  if (move) send({ step: { to: Number(move) } });
  return false;
}

export function close() {
  closeGame();
  find("#game").classList.remove("aside");
  for (const tool of tools) tool.remove();
}

/**
 * An empty board takes the place of what could not be read.
 * @param {string | undefined} cause
 */
function showRefusal(cause) {
  if (!cause) return false;
  askToOpen(cause);
  relabel("analyse");
  send(emptyBoard());
  return true;
}

async function askForBoard() {
  const field = boardField(board);
  if (!(await ask({ question: "Start from an empty board", yes: "Set up" }, field))) return;
  send({ set_up: chosenBoard(readFields(field)) });
}
