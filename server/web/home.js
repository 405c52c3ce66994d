// The front page: your games, who is here, and the way to a new game.

import { send } from "./connection.js";
import { button, find, showScreen, write } from "./dom.js";
import { claimName, fillNameField } from "./names.js";
import { places } from "./places.js";
import { hasSeenCode, keptName } from "./player.js";
import { PRESETS } from "./presets.js";
import { fragment, go } from "./router.js";
import { drawRows, drawSteadyRows } from "./rows.js";
import { boardField, checkbox, clockField, levelField, openingField, readFields, sideField } from "./terms.js";
import { changeWishes, request, requestAsWished, wishes } from "./wishes.js";

/** @import { Entrance } from "./router.js" */

/** @type {Preset} */
const ANY_CLOCK = { value: "any", name: "Any", description: "Whatever a stranger wants, or else none." };

const form = find("#new");
const name = find("#name");
/** The name that the field was last given, as opposed to one that was typed into it. */
let shownName = "";

export function open() {
  showName();
  const live = places().filter(({ isLive }) => isLive);
  const rows = live.map(({ address, entrance, title }) => button(title, () => go(address, entrance), "row"));
  find("#guest-seats").replaceChildren(...rows);
  find("#terms").replaceChildren(
    boardField(wishes.board, wishes.own),
    clockField([...PRESETS.clocks, ANY_CLOCK], wishes.clock),
    sideField(wishes.side),
    levelField(wishes.level),
  );
  find("#more .terms").replaceChildren(
    openingField(wishes.opening),
    checkbox("rated", "Rated, when you invite a friend", wishes.isRated),
  );
  summariseMore();
  showScreen("home");
}

/** @returns {PageMessage[]} */
export const greeting = () => ["mine", "browse"];

/** @param {Picture} picture */
export function show({ scene: { you, games, lobby, people, ratings, tournament } }) {
  if (tournament) return go(fragment("tournament", tournament.word));
  // The lobby is the last of the answers to come, and until it does the lists are empty.
  if (people === 0) return;
  if (keptName() !== shownName) showName();
  name.placeholder = you?.name ?? "Your name";
  const hasGuestSeats = !!find("#guest-seats").firstChild;
  find("#mine").hidden = !you && !hasGuestSeats;
  find("#no-games").hidden = games.length > 0 || hasGuestSeats;
  find("#keep-code").hidden = games.length === 0 || hasSeenCode();
  write(find("#ratings"), ratings);
  drawRows(find("#games"), games, take);
  write(find("#people"), people === 1 ? "only you" : `${people} people`);
  drawSteadyRows(find("#lobby"), lobby, take);
  showScreen("home");
}

function showName() {
  fillNameField(name);
  shownName = name.value;
}

/** Says what is picked among the fields that are folded away. */
function summariseMore() {
  const opening = PRESETS.openings.find(({ value }) => value === wishes.opening);
  write(find("#more summary small"), `${opening?.name}${wishes.isRated ? ", rated" : ""}`);
}

/** @param {Choice} row */
function take(row) {
  // A tournament's address is its word, which comes with the answer.
  if (typeof row === "object" && "tournament" in row) send({ choose: row });
  else enter(() => request({ row }));
}

/** @param {() => Entrance} entrance is made once the user's name is settled */
async function enter(entrance) {
  if (await claimTypedName()) go("play", entrance());
}

async function claimTypedName() {
  const goesOn = await claimName(name.value);
  showName();
  return goesOn;
}

form.oninput = () => {
  if (form.checkValidity()) changeWishes(readFields(form));
  summariseMore();
};
for (const start of find("#starts").querySelectorAll("button")) {
  const goal = /** @type {Goal} */ (start.value);
  start.onclick = () => form.reportValidity() && enter(() => requestAsWished(goal));
}
find("#watch").onclick = () => enter(() => request("watch"));
name.onchange = claimTypedName;
