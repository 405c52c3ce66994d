// Opening a file or pasted text. The tab keeps its bytes, and the server reads them for each socket.

import { refusal, send } from "./connection.js";
import { ask } from "./dialog.js";
import { make } from "./dom.js";
import { tab } from "./memory.js";
import { PRESETS } from "./presets.js";
import { relabel } from "./router.js";

const KEY = "ttt.opened";
/** So many bytes, written as numbers, fit in one message. */
const PART = 400;

// It outlives the dialog, so that text which was refused can be mended.
const text = make("textarea", { rows: 6, spellcheck: false, placeholder: "b2 a1 c3" });
/** What the server has yet to answer. @type {number[] | undefined} */
let sent;

/** @returns {number[] | undefined} */
export const openedBytes = () => tab.recall(KEY);

/**
 * @param {number[]} bytes
 * @returns {PageMessage[]}
 */
export function inParts(bytes) {
  const count = Math.ceil(bytes.length / PART) || 1;
  return Array.from({ length: count }, (_, index) => ({
    read: { bytes: bytes.slice(index * PART, (index + 1) * PART), is_last: index === count - 1 },
  }));
}

/** @param {string} [warning] why the last one could not be opened */
export async function askToOpen(warning) {
  const file = make("input", { type: "file", onchange: () => file.form?.querySelector("button")?.click() });
  const fields = [make("label", {}, "A file, such as SGF", file), make("label", {}, "Or paste moves or a board", text)];
  if (!(await ask({ question: "Open a game or a position", warning, yes: "Open" }, ...fields))) return;
  // One byte too many is enough for the server to refuse it.
  const start = (file.files?.[0] ?? new Blob([text.value])).slice(0, PRESETS.limits.file + 1);
  sent = [...new Uint8Array(await start.arrayBuffer())];
  inParts(sent).every(send);
}

/**
 * Only what the server could read takes the place of what was open. Says whether a refusal has been shown.
 * @param {Picture} picture
 */
export function hearOfOpening(picture) {
  const cause = refusal(picture);
  if (!sent || !(cause || picture.has_read)) return false;
  if (cause) {
    askToOpen(cause);
  } else {
    tab.remember(KEY, sent);
    relabel("file");
  }
  sent = undefined;
  return !!cause;
}
