// What only a tournament's organiser has: the way in to hand out, and the orders to give.

import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, drawList, find, make } from "./dom.js";
import { fragment } from "./router.js";
import { sharedLink } from "./sharing.js";
import { levelField } from "./terms.js";

const orders = make("div", { className: "choices orders" });
// With an opener, the new tab inherits what only this one knows, such as the host's key.
const projector = make("a", { target: "_blank", rel: "opener", className: "button primary o" }, "Projector view");
const bot = button("Add a bot", addBot);
export const wayIn = make("div", { className: "card shared" });
const removed = make("div", { className: "rows" });

export const panel = make(
  "div",
  { className: "fields" },
  orders,
  make("div", { className: "choices" }, projector, bot),
);
export const removals = make("section", {}, make("div", { className: "heading" }, make("h3", {}, "Removed")), removed);

/**
 * @param {Picture} picture
 * @param {TournamentScene} tournament
 */
export function showDirecting({ scene }, tournament) {
  panel.hidden = !tournament.is_organiser;
  drawChoices(orders, scene, ["organise"]);
  projector.href = `#${fragment("projector", tournament.word)}`;
  bot.hidden = wayIn.hidden = !tournament.is_organiser || tournament.phase === "over";
  removals.hidden = tournament.removed.length === 0;
  drawList(removed, tournament.removed, (name) => name, removedRow);
}

/**
 * @param {SharedLink} invitation
 * @param {string} word
 */
export function showWayIn(invitation, word) {
  if (find("input", wayIn)?.value === invitation.link) return;
  const advice = "They scan this code, open the link, or press Join a tournament and type the word.";
  wayIn.replaceChildren(make("code", {}, word), ...sharedLink(invitation, "Tournament link", advice));
}

/** @param {string} name */
function removedRow(name) {
  const readmit = button("Readmit", () => send({ direct: { readmit: name } }));
  readmit.setAttribute("aria-label", `Readmit ${name}`);
  return make("div", { className: "row" }, make("span", {}, make("bdi", {}, name)), readmit);
}

async function addBot() {
  const field = levelField("medium");
  const wording = { question: "Add a bot", warning: "It plays and is ranked like anyone else.", yes: "Add" };
  if (await ask(wording, field)) send({ direct: { add_bot: find(":checked", field).value } });
}

/** @param {string} name */
export async function remove(name) {
  const warning = "Their name leaves the results, and they lose any game that they are in. You can readmit them.";
  if (await ask({ question: `Remove ${name}?`, warning, yes: "Remove" })) send({ direct: { remove: name } });
}

/**
 * Asks what a game should count as. Says whether a ruling was sent.
 * @param {number} number
 * @param {ListRow} game
 */
export async function correct(number, { who, state }) {
  // A name may itself hold these words, and then only the marks tell the two apart.
  const names = who.split(" against ");
  const [x, o] = names.length === 2 ? names : ["X, who is named first", "O, who is named second"];
  const rulings = { x: `Won by ${x}`, o: `Won by ${o}`, draw: "Drawn", void: "Void: it counts for nobody" };
  const fields = Object.entries(rulings).map(([value, words]) =>
    make(
      "label",
      { className: "check" },
      make("input", { type: "radio", name: "ruling", value, required: true }),
      words,
    ),
  );
  const field = make("div", { className: "rulings" }, ...fields);
  if (!(await ask({ question: `Correct game ${number}`, warning: `${who}: ${state}.`, yes: "Correct" }, field)))
    return false;
  const ruling = /** @type {keyof typeof rulings} */ (find(":checked", field).value);
  return send({ direct: { correct: [number, ruling === "void" ? null : ruling] } });
}
