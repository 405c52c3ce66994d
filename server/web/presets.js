// What the server offers for a new game, and what it accepts. It writes them into index.html.

import { find } from "./dom.js";

/**
 * @typedef {object} Presets
 * @property {Preset[]} boards
 * @property {Preset[]} openings
 * @property {Preset[]} clocks
 * @property {Preset[]} levels
 * @property {Record<"name" | "chat" | "password" | "file", number>} limits
 */

/** @type {Presets} */
export const PRESETS = JSON.parse(find("#presets").textContent ?? "");
