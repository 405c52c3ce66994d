// What is said in a room, and the field to say something.

import { tell } from "./banners.js";
import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { find, make } from "./dom.js";
import { PRESETS } from "./presets.js";

const MOST_LINES = 100;
/** A reader who is within this many pixels of the last line is following along. */
const NEAR_END = 24;
/** @type {LineKind[]} */
const LOGGED = ["fact", "chat", "aside"];

const log = find("#log");
const field = find("#say input");

/**
 * @param {Picture} picture
 * @param {TableScene} table
 */
export function showChat({ scene, lines }, table) {
  const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  const news = lines.filter(({ kind }) => LOGGED.includes(kind));
  log.append(...news.map(({ kind, text }) => make("p", { className: kind }, text)));
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  log.classList.toggle("playing", table.is_playing);
  find("#talk").hidden = table.is_practice && !log.querySelector(".chat, .aside");
  drawChoices(find("#talk .choices"), scene, ["chat"]);
  if (isFollowing) log.scrollTop = log.scrollHeight;

  // On a phone the log can be below the screen.
  const latest = news.filter(({ kind }) => kind !== "aside").pop();
  if (latest && log.getBoundingClientRect().bottom > innerHeight) tell(latest.text);
}

export function clearChat() {
  log.replaceChildren();
  field.value = "";
}

field.maxLength = PRESETS.limits.chat;
find("#say").onsubmit = (event) => {
  event.preventDefault();
  if (!field.value.trim() || send({ say: field.value })) field.value = "";
};
