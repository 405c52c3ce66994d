// What every screen needs of the server: getting in, the password, notices, and word of a lost connection.

import { sentence, showNotice, showTrouble, tell } from "./banners.js";
import { ask } from "./dialog.js";
import { find, make, showScreen, write } from "./dom.js";
import { Link } from "./link.js";
import { forget, recall, remember } from "./memory.js";
import { PRESETS } from "./presets.js";
import { here } from "./router.js";

/** @import { Address } from "./router.js" */

/**
 * @typedef {object} Screen
 * @property {(address: Address) => void} open
 * @property {() => PageMessage[]} greeting what to say on each new socket. The server must answer it.
 * @property {(picture: Picture, isFirst: boolean) => void} show `isFirst` on its socket
 * @property {() => void} [close]
 */

const PASSWORD = "ttt.password";

const link = new Link({ opened, heard, lost, turnedAway });
/** @type {Screen | undefined} */
let screen;
/** @type {string | undefined} */
let password = recall(PASSWORD);
let hasServerStopped = false;

/**
 * Opens a socket for a screen. Each has its own, so that no late picture of the last is taken for this one's.
 * @param {Screen} next
 */
export function attend(next) {
  screen = next;
  link.connect();
}

export function hangUp() {
  screen = undefined;
  link.stop();
}

/**
 * Says whether it could be sent.
 * @param {PageMessage} message
 */
export const sendQuietly = (message) => link.send(message);

/**
 * Says whether it could be sent, and tells the user if not.
 * @param {PageMessage} message
 */
export function send(message) {
  const isSent = link.send(message);
  if (!isSent) tell("There is no connection just now. Try again when it is back.");
  return isSent;
}

/**
 * Why the server refused what was last asked, if it did.
 * @param {Picture} picture
 */
export function refusal({ lines }) {
  const line = lines.find(({ kind }) => kind === "error");
  return line && sentence(line.text);
}

function opened() {
  // With a seat's token, the wrong guesses of others at this address do not keep its holder out.
  if (password) link.send({ password: [password, here().entrance?.token ?? null] });
  for (const message of screen?.greeting() ?? []) link.send(message);
}

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
function heard(picture, isFirst) {
  if (picture.release !== document.documentElement.dataset.release) return location.reload();
  showTrouble();
  if (picture.goodbye) return turnedAway(picture.goodbye);
  if (picture.password) return void askForPassword(picture.password);
  // Only now is it known to be right.
  if (password && isFirst) remember(PASSWORD, password);
  const notices = picture.lines.filter(({ kind }) => kind === "notice");
  hasServerStopped = notices.some(({ text }) => text === "The server has stopped.");
  if (!hasServerStopped) for (const { text } of notices) showNotice(text, () => {});
  screen?.show(picture, isFirst);
}

/** @param {string} [cause] */
function lost(cause) {
  if (cause) showTrouble(`No connection: ${cause}.`);
  else if (hasServerStopped) showTrouble("The server has stopped. This page will go on when it is back.");
  else showTrouble(navigator.onLine ? "No connection. Reconnecting…" : "You are offline.");
}

/** @param {string} cause */
function turnedAway(cause) {
  bar(sentence(cause), "Connect again");
}

/**
 * Covers the screen, and tries no more until the user asks.
 * @param {string} reason
 * @param {string} retry the words on the button that does
 */
function bar(reason, retry) {
  link.stop();
  showTrouble();
  write(find("#barred h2"), reason);
  write(find("#barred button"), retry);
  showScreen("barred");
}

/** @param {string} question */
async function askForPassword(question) {
  const asker = screen;
  password = undefined;
  forget(PASSWORD);
  bar("This server needs a password.", "Enter the password");
  const field = make("input", { type: "password", required: true, maxLength: PRESETS.limits.password });
  field.setAttribute("autocomplete", "current-password");
  const isGiven = await ask({ question: sentence(question), yes: "Enter" }, make("label", {}, "Password", field));
  if (!isGiven || screen !== asker) return;
  password = field.value;
  retry();
}

function retry() {
  showScreen("loading");
  link.connect();
}

find("#barred button").onclick = retry;
