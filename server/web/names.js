// Choosing a name, which belongs to one player on a server.

import { refusal, sendQuietly, watchPictures } from "./connection.js";
import { ask } from "./dialog.js";
import { make } from "./dom.js";
import { keepName, keptName } from "./player.js";
import { PRESETS } from "./presets.js";
import { fragment } from "./router.js";

/** After this many milliseconds with no answer the user goes on, and the name is asked for with their game. */
const PATIENCE = 4000;

/** @type {YouScene | null} */
let you = null;
/** Is given the picture that answers a request for a name. @type {((picture?: Picture) => void) | undefined} */
let answered;
/** The claim that is being settled. @type {Promise<boolean> | undefined} */
let claim;

/** @param {HTMLInputElement} field is made to hold the user's name, and no more than the server takes */
export function fillNameField(field) {
  field.maxLength = PRESETS.limits.name;
  field.setAttribute("autocomplete", "nickname");
  field.value = keptName();
}

/**
 * Makes `typed` the user's name. If it is taken they are offered a free one. Says whether they want to go on.
 * @param {string} typed
 */
export function claimName(typed) {
  claim ??= settle(typed.trim().replace(/\s+/g, " ")).finally(() => {
    claim = undefined;
  });
  return claim;
}

export async function askForName() {
  const field = make("input", { required: true });
  fillNameField(field);
  const label = make("label", {}, "Name", field);
  if (await ask({ question: "Change your name", yes: "Change" }, label)) claimName(field.value);
}

/** The address at which to sign in, and then come back to this screen. */
export const signInAddress = () => `#you&${fragment("then", location.hash.slice(1))}`;

/**
 * @param {string} name
 * @returns {Promise<boolean>}
 */
async function settle(name) {
  if (!name || name === you?.name) return true;
  const signIn = make("a", { href: signInAddress(), className: "button quiet" }, "Sign in with your code");
  if (/^([a-z]{4}-){4}/i.test(name)) {
    await ask({ question: "That looks like a sign-in code, not a name.", yes: "Close", no: null }, signIn);
    return false;
  }
  const free = (await requestName(name))?.free_name;
  if (free) {
    const agrees = await ask(
      { question: `“${name}” is taken here.`, warning: "Is that you?", yes: `Be ${free}` },
      signIn,
    );
    return agrees && settle(free);
  }
  // Someone whom the server has not made a player plays as a guest, under this name.
  if (!you?.is_named) keepName(name);
  return true;
}

/**
 * @param {string} name
 * @returns {Promise<Picture | undefined>}
 */
function requestName(name) {
  return new Promise((resolve) => {
    answered = resolve;
    setTimeout(resolve, sendQuietly({ rename: name }) ? PATIENCE : 0);
  });
}

watchPictures((picture) => {
  const before = you;
  you = picture.scene.you;
  if (you?.is_named) keepName(you.name);
  const isRenamed = you?.is_named && you.name !== before?.name;
  if (isRenamed || picture.free_name || refusal(picture)) answered?.(picture);
});
