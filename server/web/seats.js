// The two players above the board, with their clocks and the score.

import { find, write } from "./dom.js";
import { markShape } from "./shapes.js";

/** In milliseconds. */
const TICK = 100;

/** Each seat's element, and who is in it. @type {{ box: HTMLElement, seat: SeatScene }[]} */
let shown = [];
let shownAt = 0;

/** @param {TableScene} table */
export function showSeats(table) {
  /** @type {Mark[]} */
  const marks = [table.left, table.left === "x" ? "o" : "x"];
  shownAt = performance.now();
  shown = marks.map((mark, index) => {
    const [box, seat] = [find(index === 0 ? "#left" : "#right"), table.seats[mark]];
    const [badge, side] = [find(".badge", box), table.is_picking ? "undecided" : mark];
    if (!box.classList.contains(side)) badge.replaceChildren(table.is_picking ? "?" : markShape(mark));
    badge.setAttribute("aria-label", table.is_picking ? "No side yet" : mark.toUpperCase());
    box.className = `seat ${side}${seat.has_turn ? " turn" : ""}`;
    write(find("bdi", box), seat.name);
    write(find(".tag", box), seat.absence ?? (seat.is_you ? "you" : seat.is_program ? "bot" : ""));
    write(find(".rating", box), seat.rating);
    const increment = (seat.clock?.increment_ms ?? 0) / 1000;
    write(find(".increment", box), increment && !table.is_over ? `+${increment}s` : "");
    return { box, seat };
  });
  write(find("#score"), shown.map(({ seat }) => seat.wins).join("–"));
  write(find("#draws"), table.draws ? `${table.draws} drawn` : "");
  drawClocks();
}

function drawClocks() {
  for (const { box, seat } of shown) {
    const { clock } = seat;
    const left = clock ? Math.max(0, clock.left_ms - (clock.is_running ? performance.now() - shownAt : 0)) : 0;
    const seconds = Math.ceil(left / 1000);
    write(find(".clock", box), clock && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    find(".clock", box).classList.toggle("low", !!clock?.is_running && left <= clock.low_ms);
  }
}

setInterval(drawClocks, TICK);
