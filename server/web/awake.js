// Keeps the screen from locking while someone waits for their next game, or a projector shows them.
// Only newer browsers can, and only on https or localhost.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  // A phone that is low on power refuses, which needs no message.
  lock = isWanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

// A browser drops the lock of a page that goes out of view.
document.addEventListener("visibilitychange", renew);
