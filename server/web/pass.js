// What a page shows to be known at a tournament: a token for its word, and any key from the host's page.

import { tab } from "./memory.js";
import { memory } from "./player.js";
import { fragment, relabel } from "./router.js";
import { newToken } from "./wishes.js";

/** @import { Address } from "./router.js" */

const TOKEN = "ttt.tournament.";
const HOST_KEY = "ttt.host-key";

/**
 * Keeps any key for this tab, and takes it out of the address, which may be on a projector.
 * @param {Address} address
 */
export function takeHostKey({ name, value, parts }) {
  if (!parts.has("key")) return;
  tab.remember(HOST_KEY, parts.get("key"));
  relabel(fragment(name, value));
}

/** @returns {string | undefined} */
export const hostKey = () => tab.recall(HOST_KEY);

/**
 * @param {string} word
 * @param {string} token
 */
export const keepToken = (word, token) => memory().remember(TOKEN + word, token);

/**
 * The message that goes to a tournament.
 * @param {string} word
 * @param {Purpose} purpose
 * @returns {PageMessage}
 */
export function visit(word, purpose) {
  const token = memory().recall(TOKEN + word) ?? newToken();
  keepToken(word, token);
  return { tournament: { token, word, host_key: hostKey(), purpose } };
}
