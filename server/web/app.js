// Shows the screen that the address names, and connects it to the server.

import { tell } from "./banners.js";
import { attend, hangUp } from "./connection.js";
import { withdrawQuestion } from "./dialog.js";
import { find, showScreen, styled, write } from "./dom.js";
import * as home from "./home.js";
import { browser } from "./memory.js";
import * as play from "./play.js";
import { becomeSecondPerson } from "./player.js";
import { followAddress, fragment, redirect } from "./router.js";
import "./taps.js";

/** @import { Screen } from "./connection.js" */
/** @import { Address } from "./router.js" */

/** Stands in for a screen whose file could not be fetched. Only a reload makes a browser try again. @type {Screen} */
const UNFETCHED = { open() {}, greeting: () => [], show: () => location.reload() };

/** @type {Screen | undefined} */
let shown;
/** The address that was last arrived at. @type {Address | undefined} */
let latest;

/**
 * Those that few visits need are fetched only now.
 * @param {string} name
 * @returns {Promise<Screen | undefined>}
 */
async function screenFor(name) {
  if (name === "") return home;
  if (["play", "game", "room", "watch", "past"].includes(name)) return play;
  if (["you", "signin"].includes(name)) return import("./account.js");
  if (["puzzle", "daily", "analyse", "file"].includes(name)) return styled(import("./aside.js"), "study.css");
  if (name === "history") return styled(import("./history.js"), "tables.css");
  if (name === "ladder") return styled(import("./ladder.js"), "tables.css");
  if (name === "organise") return styled(import("./organise.js"), "tournament.css");
  if (name === "tournament") return styled(import("./tournament.js"), "tables.css", "tournament.css");
  if (name === "projector") return styled(import("./projector.js"), "tables.css", "tournament.css", "projector.css");
  return undefined;
}

/** @param {Address} address */
async function arrive(address) {
  if (shown?.move?.(address)) return;
  latest = address;
  hangUp();
  withdrawQuestion();
  tell("");
  shown?.close?.();
  find("#exits").replaceChildren();
  write(find("#status"), "");
  document.title = "ttt";
  showScreen("loading");
  if (address.name === "second") {
    becomeSecondPerson();
    return redirect(address.value && fragment("room", address.value));
  }
  const screen = await screenFor(address.name).catch(() => UNFETCHED);
  if (address !== latest) return;
  shown = screen;
  if (!screen) return redirect("");
  attend(screen);
  screen.open(address);
}

async function begin() {
  const hasOldMemory = browser.recall("ttt.choices") || browser.keysFrom("ttt.place.").length > 0;
  if (hasOldMemory) (await import("./upgrade.js")).adoptOldMemory();
  followAddress(arrive);
}

// A tab that opened behind takes no seat from the one in front until someone looks at it.
if (document.hidden) document.addEventListener("visibilitychange", begin, { once: true });
else begin();
