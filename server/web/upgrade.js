// Takes over what the page of release 0.2 left in the browser.

import { attempt, browser, tab } from "./memory.js";
import { keepPlace } from "./places.js";
import { keepName } from "./player.js";
import { PRESETS } from "./presets.js";
import { fragment, here, relabel } from "./router.js";
import { changeWishes } from "./wishes.js";

const OLD_CHOICES = "ttt.choices";
/** Before each token in localStorage. In sessionStorage it holds the token of this tab's place. */
const OLD_PLACE = "ttt.place.";

/** Call this before the address is followed. */
export function adoptOldMemory() {
  adoptChoices();
  adoptPlaces();
}

function adoptChoices() {
  const old = browser.recall(OLD_CHOICES);
  if (!old) return;
  browser.forget(OLD_CHOICES);
  const { name = "", side, ...terms } = old;
  // It kept names that were too long to play under, and X for anyone who had no wish.
  keepName([...name].slice(0, PRESETS.limits.name).join(""));
  changeWishes({ ...terms, side: side === "o" ? side : "" });
}

/** Every old place becomes one of today's, and a tab that was in one goes back to it. */
function adoptPlaces() {
  const ownToken = attempt(() => sessionStorage.getItem(OLD_PLACE));
  tab.forget(OLD_PLACE);
  for (const key of browser.keysFrom(OLD_PLACE)) {
    const { token, room, seated, live, when, entrance: old } = browser.recall(key) ?? {};
    browser.forget(key);
    const invitation = room && old?.join && { start: { ...old.join, goal: { room } } };
    const message = seated ? { resume: { token, room } } : invitation;
    if (!message) continue;
    const [address, entrance] = [room ? fragment("room", room) : fragment("game", when), { token, message }];
    if (seated) keepPlace({ address, entrance, title: "Your game in progress", isLive: live });
    if (token === ownToken && here().value === (room ?? "")) relabel(address, entrance);
  }
}
