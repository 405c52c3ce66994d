// Shows the screen that the address names, and connects it to the server.

import { tell } from "./banners.js";
import { attend, hangUp } from "./connection.js";
import { withdrawQuestion } from "./dialog.js";
import { showScreen } from "./dom.js";
import * as home from "./home.js";
import { vacantEntrance } from "./places.js";
import * as play from "./play.js";
import { followAddress, fragment, redirect } from "./router.js";
import { adoptOldPlaces } from "./upgrade.js";
import "./taps.js";

/** @import { Screen } from "./connection.js" */
/** @import { Address } from "./router.js" */

/** The screen for each name that an address can have. @type {Map<string, Screen>} */
const SCREENS = new Map(Object.entries({ "": home, play, game: play, room: play, watch: play }));

/** @type {Screen | undefined} */
let shown;
/** Counts them, so that one that has been overtaken can tell. */
let arrivals = 0;

/** @param {Address} address */
async function arrive(address) {
  hangUp();
  withdrawQuestion();
  tell("");
  shown?.close?.();
  const screen = SCREENS.get(address.name);
  shown = screen;
  if (!screen) return redirect("");
  document.title = "ttt";
  showScreen("loading");
  const arrival = ++arrivals;
  const entrance = address.entrance ?? (await vacantEntrance(fragment(address.name, address.value)));
  if (arrival !== arrivals) return;
  attend(screen);
  screen.open({ ...address, entrance });
}

adoptOldPlaces();
// A link's preview, or a tab that opened behind, takes no seat until someone looks at it.
if (document.hidden) document.addEventListener("visibilitychange", () => followAddress(arrive), { once: true });
else followAddress(arrive);
