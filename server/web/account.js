// The screen about the user: their sign-in code, and signing in with one.

import { tell } from "./banners.js";
import { drawChoices } from "./choices.js";
import { refusal, send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, find, make, showScreen, write } from "./dom.js";
import { askForName } from "./names.js";
import { isSecondPerson, keepName, noteCodeSeen } from "./player.js";
import { redirect, relabel } from "./router.js";
import { signInCode } from "./sharing.js";

/** @import { Address } from "./router.js" */

const ABOUT = {
  player: "Your sign-in code makes you the same player on another device. Keep it: a browser can forget who you are.",
  newcomer: "You become a player with your first game. There is nothing to sign up for.",
  second: "This tab is a second person, and forgets them when it closes. Keep their sign-in code to be them again.",
};

const title = make("h2");
const about = make("p", { className: "soft" });
const choices = make("div", { className: "choices" });
const shownCode = make("div", { className: "card shared" });
const field = make("input", { required: true, autocapitalize: "off", spellcheck: false, autocomplete: "off" });
const form = make(
  "form",
  { className: "card fields" },
  make("label", {}, "Have a code from another device?", field),
  make("button", {}, "Sign in"),
);
const links = make(
  "div",
  { className: "choices" },
  button("Change your name", askForName, "quiet"),
  make("a", { href: "#history", className: "button quiet" }, "Past games"),
  make("a", { href: "#second", target: "_blank", className: "button quiet" }, "Be a second person in a new tab"),
);
const contents = [title, about, choices, shownCode, form, links];
find("main").prepend(make("section", { id: "you", className: "centred", hidden: true }, ...contents));

/** @type {YouScene | null} */
let you = null;
/** The code in the link that led here, until it has been tried. */
let linkedCode = "";
/** The fragment to go to after signing in. */
let then = "";
/** What the next code from the server will mean. @type {"signed in" | "replaced" | undefined} */
let expected;

/** @param {Address} address */
export function open({ name, value, parts }) {
  then = parts.get("then") ?? "";
  linkedCode = name === "signin" ? value : "";
  // A code must not stay in the browser's history.
  if (linkedCode) relabel("you");
  document.title = "You · ttt";
  close();
}

export function close() {
  expected = undefined;
  shownCode.hidden = true;
  shownCode.replaceChildren();
  field.value = "";
}

/** @returns {PageMessage[]} */
export const greeting = () => ["browse"];

/**
 * @param {Picture} picture
 * @param {boolean} isFirst
 */
export function show(picture, isFirst) {
  const { scene, code, sign_in } = picture;
  if (refusal(picture) || (isFirst && expected === "signed in")) expected = undefined;
  if (code && expected === "signed in") return signedIn(scene.you);
  if (code && expected === "replaced") send({ choose: "code" });
  if (code) expected = code.is_spare ? "replaced" : undefined;
  // The lobby is told only after the player is, so until then it is not known who this is.
  if (scene.people === 0) return;

  you = scene.you;
  write(title, you ? `You are ${you.name}` : "You are new here");
  write(about, ABOUT[isSecondPerson() ? "second" : you ? "player" : "newcomer"]);
  drawChoices(choices, scene, ["account"]);
  if (sign_in) {
    shownCode.replaceChildren(...signInCode(sign_in));
    shownCode.hidden = false;
    noteCodeSeen();
  }
  showScreen("you");
  if (linkedCode) signIn(linkedCode);
  linkedCode = "";
}

/** @param {string} code */
async function signIn(code) {
  // A link may be a stranger's.
  const warning = `This browser then stops being ${you?.name}. Only their own code brings back their games.`;
  if (you && !(await ask({ question: "Sign in as another player?", warning, yes: "Sign in" }))) return;
  if (send({ sign_in: { code, is_typed: true } })) expected = "signed in";
}

/** @param {YouScene | null} player */
function signedIn(player) {
  keepName(player?.is_named ? player.name : "");
  noteCodeSeen();
  redirect(then);
  tell(player ? `You are signed in as ${player.name}.` : "You are signed in.");
}

form.onsubmit = () => signIn(field.value);
