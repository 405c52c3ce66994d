// The one dialog, which asks a question and waits for the answer.

import { button, find, make } from "./dom.js";

const dialog = document.body.appendChild(make("dialog", { "aria-labelledby": "question" }));
/** Safari has dialogs only from 15.4. In an older one the style sheet imitates it. */
const isNative = !!dialog.showModal;
if (!isNative) dialog.setAttribute("role", "dialog");

/** Settles the question that is open. @type {((isYes: boolean) => void) | undefined} */
let settle;

/**
 * A new question replaces one that is open, which then counts as declined.
 * @param {object} wording
 * @param {string} wording.question
 * @param {string | null} [wording.warning]
 * @param {string} wording.yes the word on the button that agrees
 * @param {string | null} [wording.no] the word on the one that declines, or null for no such button
 * @param {Node[]} content shown under the question. Any fields in it must be valid before the answer is yes.
 * @returns {Promise<boolean>}
 */
export function ask({ question, warning, yes, no = "Cancel" }, ...content) {
  answer(false);
  const agree = make("button", { className: "primary" }, yes);
  const buttons = make("div", { className: "answers" }, agree, no ? button(no, () => answer(false)) : "");
  const form = make("form", {}, make("h2", { id: "question" }, question), warning ? make("p", {}, warning) : "");
  form.append(...content, buttons);
  form.onsubmit = () => answer(true);
  dialog.replaceChildren(form);
  if (isNative) dialog.showModal();
  else dialog.toggleAttribute("open", true);
  find("input:not([type=radio]), :checked:not(option), select, .answers button", form).focus();
  return new Promise((resolve) => {
    settle = resolve;
  });
}

/** Takes back any open question, because what it was about has gone. */
export const withdrawQuestion = () => answer(false);

/** @param {boolean} isYes */
function answer(isYes) {
  if (isNative) dialog.close();
  else dialog.toggleAttribute("open", false);
  settle?.(isYes);
  settle = undefined;
}

// The browser closes a dialog by itself on Escape, and on a phone's Back.
dialog.addEventListener("close", () => dialog.hasAttribute("open") || answer(false));
