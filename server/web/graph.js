// A review's graph of who stood better. X's share of each column is above, and O's below.

import { send } from "./connection.js";
import { drawing, make } from "./dom.js";

export const graph = make("div", { id: "graph", hidden: true });
graph.setAttribute("role", "img");
graph.setAttribute("aria-label", "Who stood better after each move");

/** @param {TableScene} table */
export function drawGraph({ study: { course, branches, branch }, shown, mistakes }) {
  graph.hidden = course.length === 0;
  /** @type {(outline: string, className: string) => SVGElement} */
  const layer = (outline, className) => {
    const svg = drawing(`0 0 ${course.length} 100`, outline, className);
    svg.setAttribute("preserveAspectRatio", "none");
    return svg;
  };
  // Each column reaches from the middle, up as far as X stands better or down as far as O does.
  const columns = (/** @type {typeof Math.max} */ limit) =>
    course.map((chance, at) => `M${at} 50V${100 - limit(chance ?? 50, 50)}h1V50z`).join("");
  const current = Math.min(shown, branches[branch ?? -1]?.shared ?? shown);
  graph.replaceChildren(
    layer(columns(Math.max), "x"),
    layer(columns(Math.min), "o"),
    layer(`M${current + 0.5} 0v100`, "current"),
    layer(mistakes.map((number) => `M${number + 0.5} 50h0`).join(""), "mistakes"),
    make("small", {}, "X ahead"),
    make("small", {}, "O ahead"),
  );
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    if (branch !== null) send({ step: "game" });
    send({ step: { to: Math.max(0, Math.floor(((clientX - left) / width) * course.length)) } });
  };
}
