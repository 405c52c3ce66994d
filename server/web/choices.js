// The scene's choices as buttons. Nothing here knows what any choice means.

import { send } from "./connection.js";
import { ask, withdrawQuestion } from "./dialog.js";
import { drawList, make, write } from "./dom.js";

/** The choice whose question is open. @type {Offering | undefined} */
let inQuestion;

/**
 * Gives `box` a button for each choice in `groups`.
 * @param {HTMLElement} box
 * @param {Scene} scene
 * @param {Group[]} groups
 * @param {(choice: Choice) => void} [taken] is told once a choice has been sent
 */
export function drawChoices(box, { choices }, groups, taken) {
  // A question does not outlive what it is about.
  const asked = JSON.stringify(inQuestion);
  if (inQuestion && !choices.some((offering) => JSON.stringify(offering) === asked)) withdrawQuestion();
  drawList(
    box,
    groups.flatMap((wanted) => choices.filter(({ group }) => group === wanted)),
    ({ choice }) => choice,
    ({ group }) => make("button", { type: "button", className: group }),
    (button, offering) => {
      write(button, offering.label);
      if (offering.key) button.setAttribute("aria-keyshortcuts", offering.key);
      button.disabled = !offering.is_enabled;
      button.onclick = async () => (await take(offering)) && taken?.(offering.choice);
    },
  );
}

/**
 * Asks any question first. Says whether the choice was sent.
 * @param {Offering} offering
 */
async function take(offering) {
  if (offering.confirmation) {
    inQuestion = offering;
    const agrees = await ask(offering.confirmation);
    inQuestion = undefined;
    if (!agrees) return false;
  }
  return send({ choose: offering.choice });
}
