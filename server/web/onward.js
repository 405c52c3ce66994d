// A little after a game ends, takes a watcher on to the next, and anyone in a tournament back to its standings.
// Touching anything stops it.

import { sendQuietly } from "./connection.js";
import { find, write } from "./dom.js";

const SECONDS = 10;

const stay = find("#stay");
let timer = 0;

/**
 * @param {Scene} scene
 * @param {boolean} hasJustEnded
 */
export function offerOnward({ choices }, hasJustEnded) {
  const next = choices.find(
    ({ choice, is_enabled }) => (choice === "watch_next" || choice === "standings") && is_enabled,
  );
  if (!next) stayHere();
  else if (hasJustEnded) countDown(SECONDS, next.choice);
  // Whoever could take a break has not, and so cannot stay: their next game may come at any moment.
  stay.classList.toggle(
    "in-vain",
    choices.some(({ choice }) => choice === "pause"),
  );
}

export function stayHere() {
  clearTimeout(timer);
  stay.hidden = true;
}

/**
 * @param {number} seconds
 * @param {Choice} choice
 */
function countDown(seconds, choice) {
  stayHere();
  if (seconds === 0) return void sendQuietly({ choose: choice });
  stay.hidden = false;
  write(stay, `Stay here (${seconds})`);
  timer = setTimeout(() => countDown(seconds - 1, choice), 1000);
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, stayHere);
