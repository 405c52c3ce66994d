// The screen that makes a tournament. Its fields are filled in for a class, so that one press is enough.

import { refusal, send } from "./connection.js";
import { find, make, showScreen, write } from "./dom.js";
import { tab } from "./memory.js";
import { hostKey, keepToken, takeHostKey } from "./pass.js";
import { PRESETS } from "./presets.js";
import { fragment, redirect } from "./router.js";
import { boardField, chips, chosenBoard, clockField, openingField, readFields } from "./terms.js";
import { newToken } from "./wishes.js";

/** @import { Address } from "./router.js" */

/** What is in the fields, so that it outlives a reload. */
const DRAFT = "ttt.plan";
const USUAL = { title: "", kind: "timed", minutes: 20, cycles: 1, board: "7x7:4", opening: "even", clock: "" };
/** @type {Preset[]} */
const KINDS = [
  { value: "timed", name: "Timed", description: "Whoever is free plays again at once." },
  { value: "all", name: "All play all", description: "Each pair meets as X and as O." },
];
const CLOCKS = PRESETS.clocks.map((clock) =>
  clock.value ? clock : { ...clock, description: "Up to a minute for each move." },
);

const title = make("input", { maxLength: PRESETS.limits.name, placeholder: "Our tournament", autocomplete: "off" });
const minutes = make("input", { type: "number", required: true, min: "1" });
const cycles = make("input", { type: "number", required: true, min: "1" });
const minutesField = make("label", { className: "amount" }, "Minutes", minutes);
const cyclesField = make("label", { className: "amount" }, "Games with each mark", cycles);
const terms = make("div", { className: "terms" });
const problem = make("p", { className: "problem", role: "alert" });
const submit = make("button", { className: "primary" }, "Make the tournament");
const form = make("form", { className: "card fields" }, make("label", {}, "Name", title), terms, problem, submit);
const about = make("p", { className: "soft" }, "You get a code for everyone to scan. It starts when you say.");
const heading = make("h2", {}, "Make a tournament");
find("main").prepend(make("section", { id: "organise", className: "column", hidden: true }, heading, about, form));

let token = "";

/** @param {Address} address */
export function open(address) {
  takeHostKey(address);
  token = newToken();
  const draft = { ...USUAL, ...tab.recall(DRAFT) };
  [title.value, minutes.value, cycles.value] = [draft.title, draft.minutes, draft.cycles];
  terms.replaceChildren(
    chips("Kind", "kind", KINDS, draft.kind),
    minutesField,
    cyclesField,
    boardField(draft.board, draft.own),
    openingField(draft.opening),
    clockField(CLOCKS, draft.clock),
  );
  noteChange();
  submit.disabled = true;
  document.title = "Make a tournament · ttt";
}

/** It needs no lobby, but asking for it brings up any password before the fields are filled in. @returns {PageMessage[]} */
export const greeting = () => ["browse"];

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
export function show(picture, isFirst) {
  const { tournament } = picture.scene;
  if (tournament) {
    keepToken(tournament.word, token);
    return redirect(fragment("tournament", tournament.word));
  }
  if (refusal(picture)) write(problem, refusal(picture));
  if (refusal(picture) || isFirst) submit.disabled = false;
  showScreen("organise");
  return !!refusal(picture);
}

function readDraft() {
  const kind = find("[name=kind]:checked", form).value;
  return { ...readFields(form), title: title.value, kind, minutes: minutes.value, cycles: cycles.value };
}

function noteChange() {
  const draft = readDraft();
  tab.remember(DRAFT, draft);
  minutesField.hidden = minutes.disabled = draft.kind !== "timed";
  cyclesField.hidden = cycles.disabled = draft.kind === "timed";
  write(problem, "");
}

form.oninput = noteChange;
form.onsubmit = () => {
  const fields = readFields(form);
  const organise = {
    title: title.value.trim() || title.placeholder,
    board: chosenBoard(fields),
    clock: fields.clock || null,
    opening: fields.opening,
    minutes: minutes.disabled ? 0 : minutes.valueAsNumber,
    cycles: cycles.disabled ? null : cycles.valueAsNumber,
  };
  submit.disabled = send({ tournament: { token, host_key: hostKey(), purpose: { organise } } });
};
