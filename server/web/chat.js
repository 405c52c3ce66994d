// What is said in a room, and the field to say something.

import { tell } from "./banners.js";
import { drawChoices } from "./choices.js";
import { refusal, send } from "./connection.js";
import { button, drawList, find, make, write } from "./dom.js";
import { PRESETS } from "./presets.js";

/** A reader who is within this many pixels of the last line is following along. */
const NEAR_END = 24;

const log = find("#log");
const field = find("#say input");
/** The user's own lines that the server has yet to confirm, oldest first. */
const unsent = find("#unsent");
/** The keys of the lines that have been shown. @type {Set<string>} */
let known = new Set();

/**
 * @param {Picture} picture
 * @param {TableScene} table
 * @param {boolean} isFirst on its socket
 */
export function showChat(picture, table, isFirst) {
  const { scene } = picture;
  const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  const lines = withKeys(scene.chat);
  const news = lines.filter(({ key }) => !known.has(key));
  // After a reconnection the lines can come a picture later than the board.
  if (lines.length > 0) {
    known = new Set(lines.map(({ key }) => key));
    drawList(find("#lines"), lines, ({ key }) => key, createLine);
  }
  for (const { is_own } of news) if (is_own) unsent.firstChild?.remove();
  if (isFirst || refusal(picture)) failUnsent();

  const hasCompany = !table.is_practice || table.is_watching || !!table.audience;
  find("#talk").hidden = !table.can_chat;
  write(find("#talk-title"), hasCompany ? "Chat" : "Nobody is watching");
  log.hidden = find("#say").hidden = !hasCompany && known.size === 0;
  find("#game").classList.toggle("alone", log.hidden);
  write(find("#audience"), table.audience);
  drawChoices(find("#talk .choices"), scene, ["chat"]);
  if (isFollowing) log.scrollTop = log.scrollHeight;

  // On a phone the log can be below the screen.
  const latest = scene.is_chat_news && news.filter(({ is_own }) => !is_own).pop();
  if (latest && log.getBoundingClientRect().bottom > innerHeight) tell(`${latest.who}: ${latest.text}`);
}

/** Marks the lines that are still on their way as lost. */
export function failUnsent() {
  for (const line of unsent.querySelectorAll(".sending")) {
    const text = line.textContent ?? "";
    line.className = "problem";
    line.replaceChildren(
      `Not sent: ${text}`,
      button("Send again", () => say(text), "quiet"),
    );
  }
}

export function clearChat() {
  known = new Set();
  find("#lines").replaceChildren();
  unsent.replaceChildren();
  field.value = "";
}

/**
 * Gives each line a key, which tells a repeated line from the first.
 * @param {ChatLine[]} lines
 */
function withKeys(lines) {
  return lines.map((line, at) => {
    const repeats = lines.slice(0, at).filter(({ who, text }) => who === line.who && text === line.text);
    return { ...line, key: JSON.stringify([line.who, line.text, repeats.length]) };
  });
}

/** @param {ChatLine} line */
function createLine({ who, side, is_own, text }) {
  const speaker = make("bdi", { className: is_own ? "own" : "" }, side ? who : `${who} (watching)`);
  return make("p", {}, speaker, `: ${text}`);
}

/**
 * Says whether it could be sent.
 * @param {string} text
 */
function say(text) {
  if (!send({ say: text })) return false;
  for (const failed of unsent.querySelectorAll(".problem")) failed.remove();
  unsent.append(make("p", { className: "sending" }, text));
  log.scrollTop = log.scrollHeight;
  return true;
}

field.maxLength = PRESETS.limits.chat;
find("#say").onsubmit = () => {
  if (!field.value.trim() || say(field.value)) field.value = "";
};
