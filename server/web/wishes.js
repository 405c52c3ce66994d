// What the user last chose for a new game, and the request that asks for one.

import { browser } from "./memory.js";
import { keptName } from "./player.js";
import { chosenBoard } from "./terms.js";

/** @import { Entrance } from "./router.js" */

const KEY = "ttt.wishes";

/** @type {Record<"board" | "own" | "clock" | "side" | "level", string>} */
export const wishes = { board: "3x3:3", own: "7x6:4", clock: "", side: "", level: "medium", ...browser.recall(KEY) };

/** @param {Partial<typeof wishes>} changes */
export function changeWishes(changes) {
  browser.remember(KEY, Object.assign(wishes, changes));
}

/**
 * Asks for `goal`.
 * @param {Goal} goal
 * @param {Partial<NewGame>} [terms] any that are left out may be anything
 * @returns {Entrance}
 */
export function request(goal, terms) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { token, message: { start: { token, name: keptName(), goal, level: wishes.level, ...terms } } };
}

/**
 * Asks for `goal` on the user's terms.
 * @param {Goal} goal
 */
export function requestAsWished(goal) {
  const side = wishes.side === "x" || wishes.side === "o" ? wishes.side : undefined;
  return request(goal, { board: chosenBoard(wishes), clock: wishes.clock, side });
}
