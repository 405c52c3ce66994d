// A tournament's time, which counts down between the server's reports.

import { make, write } from "./dom.js";

/** In milliseconds. */
const TICK = 250;
const LOW = 60_000;

export class Countdown {
  element = make("b", { className: "countdown", role: "timer", "aria-label": "Time left" });
  /** @type {TournamentScene | undefined} */
  #tournament;
  #shownAt = 0;

  constructor() {
    setInterval(() => this.#draw(), TICK);
  }

  /** @param {TournamentScene} tournament */
  show(tournament) {
    this.#tournament = tournament;
    this.#shownAt = performance.now();
    this.element.hidden = tournament.left_ms === null;
    this.#draw();
  }

  #draw() {
    const { left_ms, is_ticking } = this.#tournament ?? {};
    const left = Math.max(0, (left_ms ?? 0) - (is_ticking ? performance.now() - this.#shownAt : 0));
    const seconds = Math.ceil(left / 1000);
    const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const digits = parts.map((part) => String(part).padStart(2, "0")).join(":");
    write(this.element, digits.replace(/^(00:)?0?/, ""));
    this.element.classList.toggle("stopped", !is_ticking);
    this.element.classList.toggle("low", !!is_ticking && left <= LOW);
  }
}
