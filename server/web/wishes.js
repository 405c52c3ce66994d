// What the user last chose for a new game, and the request that asks for one.

import { browser } from "./memory.js";
import { keptName } from "./player.js";
import { chosenBoard } from "./terms.js";

/** @import { Entrance } from "./router.js" */

const KEY = "ttt.wishes";

const USUAL = { board: "3x3:3", own: "7x6:4", opening: "none", clock: "", side: "", level: "medium", isRated: false };

/** @type {ReturnType<typeof import("./terms.js").readFields>} */
export const wishes = { ...USUAL, ...browser.recall(KEY) };

/** @param {Partial<typeof wishes>} changes */
export function changeWishes(changes) {
  browser.remember(KEY, Object.assign(wishes, changes));
}

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Asks for `goal`.
 * @param {Goal} goal
 * @param {Partial<NewGame>} [terms] any that are left out may be anything
 * @returns {Entrance}
 */
export function request(goal, terms) {
  const token = newToken();
  return { token, message: { start: { token, name: keptName(), goal, level: wishes.level, ...terms } } };
}

/**
 * Asks for `goal` on the user's terms.
 * @param {Goal} goal
 */
export function requestAsWished(goal) {
  const side = wishes.side === "x" || wishes.side === "o" ? wishes.side : undefined;
  const { opening, clock, isRated } = wishes;
  return request(goal, { board: chosenBoard(wishes), opening, clock, side, is_rated: isRated && goal === "friend" });
}
