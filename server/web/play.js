// A place on the server, which is a wait and then games. This keeps the tab in it through whatever happens to
// the connection, and has the waiting screen or the game's screen show it.

import { tell } from "./banners.js";
import { drawChoices } from "./choices.js";
import { refusal } from "./connection.js";
import { find, showScreen } from "./dom.js";
import { closeGame, showGame } from "./game.js";
import { forgetPlace, keepPlace, occupy } from "./places.js";
import { fragment, redirect, relabel } from "./router.js";
import { showWaiting } from "./waiting.js";
import { request } from "./wishes.js";

/** @import { Address, Entrance } from "./router.js" */

/** @type {Entrance} */
let entrance;
let address = "";

/** @param {Address} at */
export function open(at) {
  address = fragment(at.name, at.value);
  const known = at.entrance ?? entranceTo(at);
  if (known) settle(address, known);
  else {
    redirect("");
    tell("That game is not open here.");
  }
}

/** @param {Address} at */
function entranceTo({ name, value }) {
  if (name === "room" && value) return request({ room: value });
  if (name === "watch") return request(Number(value) > 0 ? { row: { watch: Number(value) } } : "watch");
  return undefined;
}

export const greeting = () => [entrance.message];

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
export function show(picture, isFirst) {
  const { scene, bookmark } = picture;
  const refused = refusal(picture);
  if (!scene.table && !scene.waiting) return refused ? turnBack(refused) : undefined;
  if (bookmark) settle(addressOf(scene), { token: entrance.token, message: { return: bookmark } });
  if (scene.room || scene.table?.is_watching === false) {
    keepPlace({ address, entrance, title: scene.table?.title ?? "", isLive: !!scene.table?.is_playing });
  }

  showScreen(scene.table ? "game" : "waiting");
  drawChoices(find("#exits"), scene, ["exit"], leave);
  if (scene.table) showGame(picture, scene.table, isFirst);
  else {
    closeGame();
    showWaiting(picture);
  }
  if (refused) tell(refused);
  document.title = `${scene.table?.mover ? "● " : ""}${scene.headline} · ttt`;
}

export function close() {
  occupy(undefined);
  closeGame();
  find("#exits").replaceChildren();
}

/** @param {Scene} scene */
function addressOf({ room, table }) {
  if (room) return fragment("room", room);
  if (!table) return address;
  if (table.is_watching) return fragment("watch", table.id ?? "");
  return address.startsWith("game=") ? address : fragment("game", Date.now());
}

/**
 * @param {string} at
 * @param {Entrance} by
 */
function settle(at, by) {
  [address, entrance] = [at, by];
  relabel(address, entrance);
  occupy(entrance);
}

function leave() {
  forgetPlace(entrance);
  redirect("");
}

/** @param {string} reason */
function turnBack(reason) {
  leave();
  tell(reason);
}
