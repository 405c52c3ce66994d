// What the user last chose for a new game, and the request that asks for one.

import { recall, remember } from "./memory.js";
import { PRESETS } from "./presets.js";
import { chosenBoard } from "./terms.js";

/** @import { Entrance } from "./router.js" */

const KEY = "ttt.choices";

const kept = recall(KEY);
// Release 0.2 kept a `side`, which was X for anyone who had no wish.
const mark = kept?.side === "o" ? "o" : "";

/** @type {Record<"name" | "board" | "own" | "clock" | "mark" | "level", string>} */
export const wishes = { name: "", board: "3x3:3", own: "7x6:4", clock: "", mark, level: "medium", ...kept };
// Release 0.2 kept names that were too long to play under.
wishes.name = [...wishes.name].slice(0, PRESETS.limits.name).join("");

/** @param {Partial<typeof wishes>} changes */
export function changeWishes(changes) {
  remember(KEY, Object.assign(wishes, changes));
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
  return { token, message: { start: { token, name: wishes.name, goal, level: wishes.level, ...terms } } };
}

/**
 * Asks for `goal` on the user's terms.
 * @param {Goal} goal
 */
export function requestAsWished(goal) {
  const side = wishes.mark === "x" || wishes.mark === "o" ? wishes.mark : undefined;
  return request(goal, { board: chosenBoard(wishes), clock: wishes.clock || undefined, side });
}
