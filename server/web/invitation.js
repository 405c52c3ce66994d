// The screen for someone who has opened a room's link. It takes no seat until they say so.

import { find, showScreen, write } from "./dom.js";
import { claimName, fillNameField, signInAddress } from "./names.js";
import { fragment, redirect } from "./router.js";
import { boardIcon } from "./shapes.js";
import { request } from "./wishes.js";

const name = find("#join input");

/**
 * @param {InvitationScene} invitation
 * @param {string} word the room's
 */
export function showInvitation({ headline, detail, board, action, past }, word) {
  if (find("#invited").hidden) fillNameField(name);
  find("#invited .emblem").replaceChildren(boardIcon(board ?? "3x3:3"));
  write(find("#status"), headline);
  write(find("#invited h2"), headline);
  write(find("#invited .soft"), detail);
  write(find("#join button"), action);
  find("#join").hidden = !action;
  find("#join").onsubmit = async () => {
    if (await claimName(name.value)) redirect(fragment("room", word), request({ room: word }));
  };
  find("#sign-in").setAttribute("href", signInAddress());
  find("#go-over").hidden = !past;
  find("#go-over").onclick = () => past && redirect("play", request({ row: past }));
  document.title = `${headline} · ttt`;
  showScreen("invited");
}
