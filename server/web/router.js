// Every screen has an address: the part after the `#`, such as `room=tea`. So Back and Forward work, and no
// address reaches a proxy's log.

/**
 * @typedef {object} Entrance How a tab gets to its place on the server.
 * @property {string} [token] holds the seat, if the user is a guest
 * @property {PageMessage} message what to say on a new socket to be there
 */

/**
 * @typedef {object} Address
 * @property {string} name such as `room`. The front page's is empty.
 * @property {string} value such as `tea`
 * @property {URLSearchParams} parts those two, and any that follow an `&`
 * @property {Entrance | undefined} entrance if this tab has one for the address
 */

/** @type {(address: Address) => void} */
let arrived = () => {};

/** @returns {Address} */
export function here() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [[name, value] = ["", ""]] = parts;
  // A room's word is the same in either case.
  return { name, value: value.toLowerCase(), parts, entrance: history.state?.entrance };
}

/**
 * @param {string} name
 * @param {string | number} [value]
 */
export const fragment = (name, value = "") => (value ? `${name}=${encodeURIComponent(value)}` : name);

/** @param {string} to a fragment */
const url = (to) => location.pathname + (to ? `#${to}` : "");

/**
 * Goes to another screen, from which Back returns to this one.
 * @param {string} to a fragment
 * @param {Entrance} [entrance]
 */
export function go(to, entrance) {
  history.pushState({ entrance }, "", url(to));
  arrived(here());
}

/**
 * Goes to another screen in place of this one, which has nothing to come back to.
 * @param {string} to a fragment
 * @param {Entrance} [entrance]
 */
export function redirect(to, entrance) {
  relabel(to, entrance);
  arrived(here());
}

/**
 * Gives the screen that is shown a new address.
 * @param {string} to a fragment
 * @param {Entrance} [entrance]
 */
export function relabel(to, entrance) {
  history.replaceState({ entrance }, "", url(to));
}

/** @param {(address: Address) => void} listener is told of this address, and of each later one */
export function followAddress(listener) {
  arrived = listener;
  addEventListener("popstate", () => arrived(here()));
  arrived(here());
}
