// The browser's storage. It can be turned off or full, and play goes on without it.

/**
 * Returns what `use` does, or nothing if it fails.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const recall = (key) => attempt(() => JSON.parse(localStorage[key]));

/**
 * @param {string} key
 * @param {unknown} value
 */
export const remember = (key, value) => attempt(() => localStorage.setItem(key, JSON.stringify(value)));

/** @param {string} key */
export const forget = (key) => attempt(() => localStorage.removeItem(key));

/** @param {string} prefix */
export const keysFrom = (prefix) =>
  attempt(() => Object.keys(localStorage).filter((it) => it.startsWith(prefix))) ?? [];
