// How the user has done at puzzles. The server reads it, but only the browser keeps it.

import { browser } from "./memory.js";

const NOW = "ttt.progress";
const BEFORE_PUZZLE = "ttt.progress.before";

export const keptProgress = () => browser.recall(NOW) ?? {};

/** The progress from which the server poses an unfinished puzzle again. */
export const progressBeforePuzzle = () => browser.recall(BEFORE_PUZZLE) ?? keptProgress();

/** @param {Picture} picture */
export function keepProgress({ progress, scene }) {
  if (!progress || JSON.stringify(progress) === JSON.stringify(keptProgress())) return;
  browser.remember(BEFORE_PUZZLE, scene.table?.study.is_asking ? keptProgress() : progress);
  browser.remember(NOW, progress);
}
