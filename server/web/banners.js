// What is said over any screen: a passing message, and the state of the connection.

import { find, write } from "./dom.js";

/** A message stays for this long, and a little longer for each character. In milliseconds. */
const READING = { least: 3000, character: 40 };

let timer = 0;

/**
 * Shows a message for as long as it takes to read. An empty one clears the last.
 * @param {string} text
 */
export function tell(text) {
  find("#message").textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => tell(""), READING.least + READING.character * text.length);
}

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  write(find("#spoken"), text);
}

/**
 * Says what is wrong with the connection, until it is called with nothing.
 * @param {string} [text]
 */
export function showTrouble(text) {
  write(find("#trouble"), text);
}

/**
 * The server words a cause to follow a colon. This makes it stand alone.
 * @param {string} cause
 */
export function sentence(cause) {
  const text = cause.trim().replace(/^Error: /, "");
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
}
