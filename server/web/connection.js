// What every screen needs of the server: signing in, the password, messages, and word of a lost connection.

import { sentence, showTrouble, tell } from "./banners.js";
import { ask } from "./dialog.js";
import { find, make, showScreen, write } from "./dom.js";
import { Link } from "./link.js";
import { browser } from "./memory.js";
import { showNotice } from "./notices.js";
import { forgetPlayer, isCodeOutdated, keepCode, takeCode } from "./player.js";
import { PRESETS } from "./presets.js";
import { keepProgress, keptProgress } from "./progress.js";
import { here, redirect } from "./router.js";

/** @import { Address } from "./router.js" */

/**
 * @typedef {object} Screen
 * @property {(address: Address) => void} open
 * @property {() => PageMessage[]} greeting what to say on each new socket
 * @property {(picture: Picture, isFirst: boolean) => unknown} show `isFirst` on its socket. It returns true if it has
 *   shown the picture's refusal itself.
 * @property {(address: Address) => boolean} [move] goes to another address on the same socket, if it can
 * @property {() => void} [lost] is told when the socket has failed
 * @property {() => void} [close]
 */

const PASSWORD = "ttt.password";

const link = new Link({ opened, heard, lost, turnedAway });
/** @type {Screen | undefined} */
let screen;
/** @type {((picture: Picture) => void)[]} */
const watchers = [];
/** @type {string | undefined} */
let password = browser.recall(PASSWORD);
/** A first visit says nothing more until it has its code, so that two new tabs become one player. */
let awaitsCode = false;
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

export const restUntilSeen = () => link.rest();

/** @param {(picture: Picture) => void} watcher is given every picture, whichever the screen */
export const watchPictures = (watcher) => watchers.push(watcher);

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
  if (!isSent) tell("That was not sent. Try again when the connection is back.");
  return isSent;
}

/**
 * Why the server refused what was last asked, if it did.
 * @param {Picture} picture
 */
export const refusal = ({ lines }) => lines.find(({ kind }) => kind === "error")?.text;

function opened() {
  const code = takeCode();
  link.send({ sign_in: { code: code ?? null, is_typed: false } });
  awaitsCode = !code;
  if (code) greet();
}

function greet() {
  awaitsCode = false;
  // With a seat's token, the wrong guesses of others at this address do not keep its holder out.
  if (password) link.send({ password: [password, here().entrance?.token ?? null] });
  link.send({ progress: keptProgress() });
  for (const message of screen?.greeting() ?? []) link.send(message);
}

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
function heard(picture, isFirst) {
  const { scene, lines, code } = picture;
  if (picture.release !== document.documentElement.dataset.release) return location.reload();
  showTrouble();
  hasServerStopped = picture.is_stopping;
  for (const { kind, text } of lines) if (kind === "notice") showNotice(text);
  if ((code || picture.is_signed_out) && isCodeOutdated()) return link.connect();
  if (picture.is_signed_out) return signedOut(picture);
  if (code) keepCode(code.code);
  if (code?.is_spare) link.send({ sign_in: { code: code.code, is_typed: true } });
  if (picture.goodbye) return turnedAway(picture.goodbye);
  if (picture.password) return void askForPassword(picture.password);
  if (awaitsCode) greet();
  // Only someone who has been let in is told any of these, so only now is the password known to be right.
  const isLetIn = picture.bookmark || scene.invitation || scene.history || scene.ladder || scene.people > 0;
  if (password && isLetIn) browser.remember(PASSWORD, password);

  keepProgress(picture);
  for (const watcher of watchers) watcher(picture);
  if (screen?.show(picture, isFirst) === true) return;
  const message = refusal(picture) ?? lines.filter(({ kind }) => kind === "fact").pop()?.text;
  if (message) tell(message);
}

/** @param {Picture} picture */
function signedOut({ goodbye, lines }) {
  forgetPlayer();
  showNotice(goodbye ?? lines[0]?.text ?? "You are signed out.");
  redirect("");
}

/** @param {string} [cause] */
function lost(cause) {
  if (cause) showTrouble(`No connection: ${cause}.`);
  else if (hasServerStopped) showTrouble("The server has stopped. This page will go on when it is back.");
  else showTrouble(navigator.onLine ? "No connection. Reconnecting…" : "You are offline.");
  screen?.lost?.();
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
  browser.forget(PASSWORD);
  bar("This server needs a password.", "Enter the password");
  const field = make("input", { type: "password", required: true, maxLength: PRESETS.limits.password });
  field.setAttribute("autocomplete", "current-password");
  const isGiven = await ask({ question, yes: "Enter" }, make("label", {}, "Password", field));
  if (!isGiven || screen !== asker) return;
  password = field.value;
  retry();
}

function retry() {
  showScreen("loading");
  link.connect();
}

find("#barred button").onclick = retry;
