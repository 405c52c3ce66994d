// The seats that this browser holds by a token, as a guest. The server itself lists a player's.

import { browser } from "./memory.js";

/** @import { Entrance } from "./router.js" */

/**
 * @typedef {object} Place
 * @property {string} address its fragment
 * @property {Entrance} entrance
 * @property {string} title
 * @property {boolean} isLive whether its game goes on
 */

const PLACE = "ttt.seat.";
/** Far longer than a server keeps a guest's empty room. In milliseconds. */
const LIFE = 7 * 24 * 3600 * 1000;

/** @param {Place} place */
export const keepPlace = (place) => browser.remember(PLACE + place.entrance.token, { ...place, when: Date.now() });

/** @param {Entrance} entrance */
export const forgetPlace = ({ token }) => browser.forget(PLACE + token);

/** @returns {Place[]} */
export const places = () => browser.keysFrom(PLACE).map((key) => browser.recall(key));

for (const key of browser.keysFrom(PLACE)) if (!(browser.recall(key)?.when > Date.now() - LIFE)) browser.forget(key);
