// What the server offers for a new game, and what it accepts. It writes them into index.html.

import { find } from "./dom.js";

/**
 * @typedef {object} Presets
 * @property {Preset[]} boards
 * @property {Preset[]} clocks
 * @property {Preset[]} levels
 * @property {Record<"name" | "chat" | "password" | "least_side" | "most_side" | "least_k", number>} limits
 */

/** @type {Presets} */
export const PRESETS = JSON.parse(find("#presets").textContent ?? "");
PRESETS.limits ??= { name: 24, chat: 200, password: 128, least_side: 2, most_side: 26, least_k: 2 };
