// The screen for someone who waits for a friend, a stranger or a game to watch.

import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { find, write } from "./dom.js";
import { fragment } from "./router.js";
import { drawSteadyRows } from "./rows.js";
import { sharedLink } from "./sharing.js";

/** @param {Picture} picture */
export function showWaiting({ scene, invitation }) {
  write(find("#waiting h2"), scene.headline);
  write(find("#waiting-terms"), scene.terms);
  write(find("#waiting-note"), scene.note);
  const isInviting = scene.waiting === "Friend";
  find("#invitation").hidden = find("#second").hidden = !isInviting;
  find("#second").setAttribute("href", `#${fragment("second", scene.room ?? "")}`);
  find("#others").hidden = isInviting || scene.lobby.length === 0;
  if (invitation && find("#invitation input")?.value !== invitation.link) {
    const advice = "Show your friend this code, or send the link.";
    find("#invitation").replaceChildren(...sharedLink(invitation, "Invitation link", advice));
  }
  drawSteadyRows(find("#others .rows"), scene.lobby, (choice) => send({ choose: choice }));
  drawChoices(find("#waiting .choices"), scene, ["main", "play", "end", "browse"]);
}
