// Takes over what the page of release 0.2 left in the browser.

import { attempt, forget, keysFrom, recall } from "./memory.js";
import { keepPlace } from "./places.js";
import { fragment, here, relabel } from "./router.js";

/** Before each token in localStorage. In sessionStorage it holds the token of this tab's place. */
const OLD_PLACE = "ttt.place.";

/**
 * Every old place becomes one of today's, and a tab that was in one goes back to it.
 * Call this before the address is followed.
 */
export function adoptOldPlaces() {
  const ownToken = attempt(() => sessionStorage.getItem(OLD_PLACE));
  attempt(() => sessionStorage.removeItem(OLD_PLACE));
  for (const key of keysFrom(OLD_PLACE)) {
    const { token, room, seated, live, when, entrance: old } = recall(key) ?? {};
    forget(key);
    const message = seated
      ? { resume: { token, room } }
      : room && old.join && { start: { ...old.join, goal: { room } } };
    if (!message) continue;
    const [address, entrance] = [room ? fragment("room", room) : fragment("game", when), { token, message }];
    keepPlace({ address, entrance, title: "Your last game", isLive: live });
    if (token === ownToken && here().value === (room ?? "")) relabel(address, entrance);
  }
}
