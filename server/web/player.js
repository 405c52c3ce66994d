// Who this browser is: the sign-in code that it keeps, and the name that goes with it.

import { browser, tab } from "./memory.js";

const CODE = "ttt.code";
const NAME = "ttt.name";
/** The code that the user has been shown. */
const SEEN_CODE = "ttt.seen-code";
const IS_SECOND = "ttt.second";

/** The code that this tab's socket signed in with. @type {string | undefined} */
let usedCode;

/** Whether this tab is another person than the browser's other tabs. */
export const isSecondPerson = () => !!tab.recall(IS_SECOND);
export const becomeSecondPerson = () => tab.remember(IS_SECOND, true);
/** Where this person's things are kept. */
export const memory = () => (isSecondPerson() ? tab : browser);

/** The code for a new socket to sign in with. There is none on a first visit. */
export function takeCode() {
  usedCode = memory().recall(CODE);
  return usedCode;
}

/** Whether another tab has kept a different code since this socket signed in. That one then counts. */
export function isCodeOutdated() {
  const kept = memory().recall(CODE);
  return !!kept && kept !== usedCode;
}

/** @param {string} code */
export function keepCode(code) {
  usedCode = code;
  memory().remember(CODE, code);
}

export const hasSeenCode = () => memory().recall(SEEN_CODE) === usedCode;
export const noteCodeSeen = () => memory().remember(SEEN_CODE, usedCode);

/** @returns {string} empty if the user has chosen none */
export const keptName = () => memory().recall(NAME) ?? "";
/** @param {string} name */
export const keepName = (name) => memory().remember(NAME, name);

export function forgetPlayer() {
  for (const key of [CODE, NAME, SEEN_CODE]) memory().forget(key);
}
