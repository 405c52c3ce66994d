// A brief shower of marks, for a win.

import { make } from "./dom.js";
import { markShape } from "./shapes.js";

const PIECES = 28;

/** @param {HTMLElement} from the element that they burst from */
export function flourish(from) {
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    const piece = markShape(index % 2 ? "x" : "o");
    piece.style.setProperty("--across", `${(Math.random() - 0.5) * from.offsetWidth}px`);
    piece.style.setProperty("--down", `${Math.random() * from.offsetHeight * 0.9}px`);
    piece.style.setProperty("--turn", `${(Math.random() - 0.5) * 720}deg`);
    return piece;
  });
  const shower = make("div", { className: "flourish" }, ...pieces);
  shower.addEventListener("animationend", () => shower.remove());
  from.append(shower);
}
