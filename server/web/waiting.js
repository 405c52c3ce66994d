// The screen for someone who waits for a friend, a stranger or a game to watch.

import { drawChoices } from "./choices.js";
import { send } from "./connection.js";
import { find, write } from "./dom.js";
import { drawLobby } from "./lobby.js";
import { sharedLink } from "./sharing.js";

/** @param {Picture} picture */
export function showWaiting({ scene, invitation }) {
  write(find("#status"), scene.headline);
  write(find("#waiting h2"), scene.headline);
  write(find("#waiting-terms"), scene.note);
  const isInviting = scene.waiting === "Friend";
  find("#invitation").hidden = !isInviting;
  find("#others").hidden = isInviting || scene.lobby.length === 0;
  if (invitation && find("#invitation input")?.value !== invitation.link) {
    const advice = "Your friend points a phone at this code, or you send them the link.";
    find("#invitation").replaceChildren(...sharedLink(invitation, "Invitation link", advice));
  }
  drawLobby(find("#others .rows"), scene.lobby, (choice) => send({ choose: choice }));
  drawChoices(find("#waiting .choices"), scene, ["main", "play", "end", "browse"]);
}
