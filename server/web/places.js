// The seats that this browser holds, so that a new tab can return to them.

import { forget, keysFrom, recall, remember } from "./memory.js";

/** @import { Entrance } from "./router.js" */

/**
 * @typedef {object} Place
 * @property {string} address its fragment
 * @property {Entrance} entrance
 * @property {string} title
 * @property {boolean} isLive whether its game goes on
 * @property {number} when it was last seen
 */

const PLACE = "ttt.seat.";
/** Far longer than a server keeps an empty room. */
const LIFE = 7 * 24 * 3600 * 1000;
/** Tabs talk by writing to this key, since Safari has a BroadcastChannel only from 15.4. */
const TABS = "ttt.tabs";
/** How long the other tabs get to say which places they are in, in milliseconds. */
const ROLL_CALL = 750;

/** The token of the place that this tab is in. @type {string | undefined} */
let ownToken;
/** Is told the token of each tab that answers a roll call. @type {(token: string) => void} */
let answered = () => {};

/** @param {Omit<Place, "when">} place */
export const keepPlace = (place) => remember(PLACE + place.entrance.token, { ...place, when: Date.now() });

/** @param {Entrance} entrance */
export const forgetPlace = ({ token }) => forget(PLACE + token);

/** @returns {Place[]} newest first */
export function places() {
  return keysFrom(PLACE)
    .map(recall)
    .sort((one, other) => other.when - one.when);
}

/** @param {Entrance | undefined} entrance to the place that this tab is now in */
export function occupy(entrance) {
  ownToken = entrance?.token;
}

/**
 * The way to a place at `address` that no other tab is in. So two tabs can play each other.
 * @param {string} address
 */
export async function vacantEntrance(address) {
  let vacant = places().flatMap((place) => (place.address === address ? [place.entrance] : []));
  if (vacant.length === 0) return undefined;
  await new Promise((resolve) => {
    answered = (occupied) => {
      vacant = vacant.filter(({ token }) => token !== occupied);
      if (vacant.length === 0) resolve(undefined);
    };
    setTimeout(resolve, ROLL_CALL);
    tellTabs(undefined);
  });
  return vacant[0];
}

/** @param {string | undefined} holds this tab's token, or nothing to ask for the others' */
function tellTabs(holds) {
  remember(TABS, { holds });
  forget(TABS);
}

addEventListener("storage", ({ key, newValue }) => {
  if (key !== TABS || !newValue) return;
  const { holds } = JSON.parse(newValue);
  if (holds) answered(holds);
  else if (ownToken) tellTabs(ownToken);
});
for (const key of keysFrom(PLACE)) if (!(recall(key)?.when > Date.now() - LIFE)) forget(key);
