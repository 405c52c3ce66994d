// Notices, such as the host's. Each stays on every screen, and through a reload, until it is dismissed.

import { button, drawList, find, make } from "./dom.js";
import { tab } from "./memory.js";

const KEY = "ttt.notices";

/** @returns {string[]} */
const notices = () => tab.recall(KEY) ?? [];

/** @param {string} text */
export const showNotice = (text) => draw([...new Set([...notices(), text])]);

/** @param {string[]} texts */
function draw(texts) {
  tab.remember(KEY, texts);
  /** @param {string} text */
  const create = (text) => {
    const dismiss = () => draw(notices().filter((other) => other !== text));
    return make("div", {}, make("p", {}, text), button("Dismiss", dismiss));
  };
  drawList(find("#notices"), texts, (text) => text, create);
}

draw(notices());
