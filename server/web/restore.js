// The server forgets a study with each socket, and a phone opens a new one whenever the page comes back into view.
// So the tab keeps how the study stood, and asks for that again, one message at a time.

import { refusal, sendQuietly } from "./connection.js";
import { tab } from "./memory.js";

/** @typedef {Pick<TableScene, "study" | "moves" | "shown" | "has_stepped">} Kept */

const KEY = "ttt.study";

/** What has yet to be brought back. @type {Kept | undefined} */
let wanted;
/** The last message, and the position in which it was sent. Other pictures can come before its answer. */
let asked = "";

/**
 * @param {Picture} picture
 * @param {TableScene} table
 * @param {boolean} isFirst on its socket
 */
export function keepOrRestore(picture, table, isFirst) {
  const { study, moves, shown, has_stepped, step } = table;
  const game = picture.links?.game ?? table.room;
  const kept = tab.recall(KEY);
  if (isFirst) [wanted, asked] = [kept, ""];
  if (kept?.game !== game || refusal(picture)) wanted = undefined;
  const message = wanted && nextMessage(wanted, table, step);
  if (!message) {
    wanted = undefined;
    return tab.remember(KEY, { game, study, moves, shown, has_stepped });
  }
  // A retry needs the whole review, and a puzzle's next move needs the answer to the last.
  if (study.is_consulting && wanted?.study.is_asking) return;
  const asking = JSON.stringify([message, table.position]);
  if (asking !== asked) sendQuietly(message);
  asked = asking;
}

/**
 * @param {Kept} was
 * @param {Kept} now
 * @param {number} step
 * @returns {PageMessage | undefined} the next that makes the study `now` as it `was`
 */
function nextMessage(was, now, step) {
  const [old, study] = [was.study, now.study];
  const isBehind = now.shown < was.shown;
  if (study.is_asking && !study.is_reviewed) {
    if (old.hinted_at === now.shown && study.hinted_at !== now.shown) return { choose: "hint" };
    const cell = was.moves[now.shown];
    return old.is_asking && isBehind && cell ? { move: { step, cell } } : undefined;
  }
  if (old.is_reviewed && !study.is_reviewed) return { choose: "review" };
  if (old.is_editing && !study.is_editing) return { choose: "edit" };
  if (old.is_shading !== study.is_shading && !study.is_asking) return { choose: "shade" };
  const lost = old.branches[study.branches.length];
  if (lost) return { line: lost.moves };
  if (old.is_asking) return old.is_reviewed && (!study.is_asking || isBehind) ? { choose: "retry" } : undefined;
  if (old.branch !== study.branch) return { step: old.branch === null ? "end" : { branch: old.branch } };
  if (!was.has_stepped) return now.has_stepped ? { step: "end" } : undefined;
  return now.has_stepped && now.shown === was.shown ? undefined : { step: { to: was.shown } };
}
