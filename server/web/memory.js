// The browser's storage. It can be turned off or full, and then things are kept only until the page is closed.

class Memory {
  #storage;
  /** What the storage would not take. @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {() => Storage} storage a function, since even naming a storage that is turned off fails */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} key */
  recall(key) {
    return this.#unsaved.get(key) ?? attempt(() => JSON.parse(this.#storage()[key]));
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  remember(key, value) {
    try {
      this.#storage().setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  /** @param {string} key */
  forget(key) {
    this.#unsaved.delete(key);
    attempt(() => this.#storage().removeItem(key));
  }

  /** @param {string} prefix */
  keysFrom(prefix) {
    return attempt(() => Object.keys(this.#storage()).filter((key) => key.startsWith(prefix))) ?? [];
  }
}

/** What all of the browser's tabs share. */
export const browser = new Memory(() => localStorage);
/** What only this tab knows. It outlives a reload. */
export const tab = new Memory(() => sessionStorage);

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
