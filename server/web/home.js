// The front page: your games, who is here, and the way to a new game.

import { tell } from "./banners.js";
import { refusal } from "./connection.js";
import { button, drawList, find, showScreen } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { places } from "./places.js";
import { PRESETS } from "./presets.js";
import { go } from "./router.js";
import { boardField, clockField, levelField, readFields, sideField } from "./terms.js";
import { changeWishes, request, requestAsWished, wishes } from "./wishes.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#new"));
const name = find("#name");

export function open() {
  const live = places().filter(({ isLive }) => isLive);
  find("#mine").hidden = live.length === 0;
  drawList(
    find("#mine .rows"),
    live,
    ({ entrance }) => entrance.token,
    ({ address, entrance, title }) => button(title, () => go(address, entrance), "row"),
  );
  showScreen("home");
}

/** @returns {PageMessage[]} */
export const greeting = () => ["browse"];

/** @param {Picture} picture */
export function show(picture) {
  const refused = refusal(picture);
  if (refused) tell(refused);
  drawLobby(find("#here .rows"), picture.scene.lobby, (row) => go("play", request({ row })));
  showScreen("home");
}

find("#terms").append(
  boardField(wishes.board, wishes.own),
  clockField(PRESETS.clocks, wishes.clock),
  sideField(wishes.mark),
  levelField(wishes.level),
);
form.oninput = () => form.checkValidity() && changeWishes(readFields(form));
form.addEventListener("submit", (event) => event.preventDefault());
for (const start of find("#starts").querySelectorAll("button")) {
  const goal = /** @type {Goal} */ (start.value);
  start.onclick = () => form.reportValidity() && go("play", requestAsWished(goal));
}
find("#watch").onclick = () => go("watch");
name.maxLength = PRESETS.limits.name;
name.value = wishes.name;
name.oninput = () => changeWishes({ name: name.value });
