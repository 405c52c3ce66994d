// The screen that asks for a tournament's word, of someone who has no link or a wrong one.

import { find, make, showScreen, write } from "./dom.js";
import { fragment, redirect } from "./router.js";

const field = make("input", { required: true, autocapitalize: "off", spellcheck: false, autocomplete: "off" });
const problem = make("p", { className: "problem", role: "alert" });
const next = make("button", { className: "primary" }, "Next");
const form = make("form", { className: "card fields" }, make("label", {}, "Its word", field), problem, next);
const parts = [
  make("h2", {}, "Join a tournament"),
  make("p", { className: "soft" }, "Its organiser has the word. It is beside the QR code."),
  form,
];
find("main").prepend(make("section", { id: "word", className: "centred", hidden: true }, ...parts));

/**
 * @param {string} tried the word that led nowhere, if any
 * @param {string} [why]
 */
export function askForWord(tried, why) {
  if (find("#word").hidden) field.value = tried;
  write(problem, why);
  showScreen("word");
  field.focus();
}

form.onsubmit = () => redirect(fragment("tournament", field.value.trim()));
