// What this browser remembers: the player's choices, and the places that its tabs are in.

const PLACE = "ttt.place.";
/** Tabs talk by writing to this key, since Safari has a BroadcastChannel only from 15.4. */
const TABS = "ttt.tabs";
/** Far longer than a server keeps an empty room. */
const PLACE_LIFE = 7 * 24 * 3600 * 1000;
/** How long the other tabs get to say which places they are in. */
const ROLL_CALL = 250;

/**
 * Storage can be turned off or full, and play goes on without it.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const recall = (key) => attempt(() => JSON.parse(localStorage[key]));

/**
 * @param {string} key
 * @param {unknown} value
 */
export const remember = (key, value) => attempt(() => localStorage.setItem(key, JSON.stringify(value)));

/** @type {string | undefined} */
let ownToken;
/** @type {Set<string>} */
const occupied = new Set();
addEventListener("storage", ({ key, newValue }) => {
  if (key !== TABS || !newValue) return;
  const { holds } = JSON.parse(newValue);
  if (holds) occupied.add(holds);
  else if (ownToken) tellTabs({ holds: ownToken });
});

/** @param {{ holds?: string }} message the token of this tab's place, or nothing to ask for theirs */
function tellTabs(message) {
  remember(TABS, message);
  // Only a change is passed on, so the same message must not be there the next time.
  attempt(() => localStorage.removeItem(TABS));
}

/** @param {Place} place */
export function keepPlace(place) {
  ownToken = place.token;
  remember(PLACE + place.token, { ...place, when: Date.now() });
  attempt(() => sessionStorage.setItem(PLACE, place.token));
}

export function forgetPlace() {
  attempt(() => localStorage.removeItem(PLACE + ownToken));
  releasePlace();
}

/** Leaves this tab's place to another tab. */
export function releasePlace() {
  attempt(() => sessionStorage.removeItem(PLACE));
  ownToken = undefined;
}

/**
 * The place that this tab was in before a reload, or else one that a closed tab has left: in `room`,
 * or with none, in any game that goes on.
 * @param {string | null} room
 * @returns {Promise<Place | undefined>}
 */
export async function findPlace(room) {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PLACE))) ?? [];
  /** @type {(Place & { when: number })[]} */
  const places = [];
  for (const key of keys) {
    const place = recall(key);
    if (place?.when > Date.now() - PLACE_LIFE) places.push(place);
    else localStorage.removeItem(key);
  }
  const own = places.find((place) => place.token === attempt(() => sessionStorage[PLACE]));
  if (own && (!room || own.room === room)) return own;
  const left = places.filter((place) => (room ? place.room === room : place.live));
  if (left.length === 0) return undefined;
  tellTabs({});
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL));
  return left.sort((a, b) => +b.seated - +a.seated || b.when - a.when).find((place) => !occupied.has(place.token));
}
