// A place on the server: an invitation, a wait, and then games. This keeps the tab in it through whatever happens
// to the connection, and has the right screen show it.

import { tell } from "./banners.js";
import { failUnsent } from "./chat.js";
import { drawChoices } from "./choices.js";
import { refusal } from "./connection.js";
import { find, showScreen, write } from "./dom.js";
import { closeGame, showGame } from "./game.js";
import { showInvitation } from "./invitation.js";
import { forgetPlace, keepPlace, places } from "./places.js";
import { fragment, redirect, relabel } from "./router.js";
import { showWaiting } from "./waiting.js";
import { request } from "./wishes.js";

/** @import { Address, Entrance } from "./router.js" */

/** @type {Address} */
let at;
/** @type {Entrance} */
let entrance;
/** Whether this socket has been given its place. The pictures before that show nothing of it. */
let isPlaced = false;

/** @param {Address} address */
export function open(address) {
  at = address;
  const kept = places().find((place) => place.address === fragment(at.name, at.value));
  const known = at.entrance ?? kept?.entrance ?? entranceTo(at);
  if (known) {
    entrance = known;
  } else {
    redirect("");
    tell("That link leads to no game.");
  }
}

/**
 * @param {Address} address
 * @returns {Entrance | undefined}
 */
function entranceTo({ name, value }) {
  const number = /^\d{1,15}$/.test(value) && Number(value);
  if (name === "room" && value) return { message: { peek: value } };
  if (name === "watch") return request(number ? { row: { watch: number } } : "watch");
  if (name === "game" && number) return request({ row: { open: number } });
  if (name === "past" && number) return request({ row: { past: number } });
  return undefined;
}

export const greeting = () => [entrance.message];

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
export function show(picture, isFirst) {
  const { scene, bookmark } = picture;
  if (scene.tournament) return redirect(fragment("tournament", scene.tournament.word));
  const wasPlaced = isPlaced && !isFirst;
  isPlaced = wasPlaced || !!bookmark;
  if (!isPlaced) {
    if (scene.invitation) showInvitation(scene.invitation, at.value);
    else if (refusal(picture)) leave();
    return;
  }
  // It has been given up, perhaps on another device.
  if (!scene.table && !scene.waiting) return leave();

  if (bookmark) {
    entrance = { token: entrance.token, message: { return: bookmark } };
    relabel(addressOf(scene), entrance);
  }
  keepGuestSeat(scene);
  showScreen(scene.table ? "game" : "waiting");
  drawChoices(find("#exits"), scene, ["exit"], leave);
  write(find("#status"), scene.status);
  document.title = `${scene.table?.mover ? "● " : ""}${scene.headline} · ttt`;
  if (scene.table) {
    showGame(picture, scene.table, !wasPlaced);
  } else {
    closeGame();
    showWaiting(picture);
  }
}

export const lost = failUnsent;
export const close = closeGame;

/** @param {Scene} scene */
function addressOf({ room, table, waiting }) {
  if (table?.past) return fragment("past", table.past);
  if (room && !table?.is_own) return fragment("room", room);
  if (!table) return waiting === "Game" ? "watch" : "play";
  return table.is_watching ? fragment("watch", table.id ?? "") : fragment("game", table.room ?? "");
}

/** @param {Scene} scene */
function keepGuestSeat(scene) {
  const { table } = scene;
  if (!table || table.is_own || table.is_watching || table.past) return;
  keepPlace({ address: addressOf(scene), entrance, title: table.title, isLive: table.is_playing });
}

function leave() {
  forgetPlace(entrance);
  redirect("");
}
