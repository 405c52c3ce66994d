// The keyboard: each choice's letter presses its button, and `?` lists the keys.

import { ask } from "./dialog.js";
import { find, make } from "./dom.js";

/**
 * Keys that a screen handles itself.
 * @typedef {object} ScreenKeys
 * @property {(key: string) => boolean} press says whether the key meant anything
 * @property {() => [string, string][]} list the keys that do now, each with its meaning
 */

/** @type {ScreenKeys} */
const NONE = { press: () => false, list: () => [] };
let screenKeys = NONE;

/** @param {ScreenKeys} [keys] those of the screen that is now shown */
export function useKeys(keys = NONE) {
  screenKeys = keys;
}

function buttonsWithKeys() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[aria-keyshortcuts]"));
  const shown = [...all].filter((button) => button.offsetWidth > 0);
  return shown.map((button) => ({ button, key: button.getAttribute("aria-keyshortcuts") ?? "" }));
}

function listKeys() {
  const lettered = buttonsWithKeys().map(({ button, key }) => [key, button.textContent ?? ""]);
  const rows = [...screenKeys.list(), ...lettered, ["?", "This list"]];
  const list = make("dl", { className: "keys" });
  for (const [key = "", meaning = ""] of rows)
    list.append(make("dt", {}, make("kbd", {}, key)), make("dd", {}, meaning));
  ask({ question: "Keys", yes: "Close", no: null }, list);
}

addEventListener("keydown", (event) => {
  const isElsewhere = event.target instanceof Element && event.target.closest("input, dialog, #log");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  const { button } = buttonsWithKeys().find(({ key }) => key === event.key) ?? {};
  if (event.key === "?") listKeys();
  else if (button && !event.repeat) button.click();
  else if (!screenKeys.press(event.key)) return;
  event.preventDefault();
});
find("#keys").onclick = listKeys;
