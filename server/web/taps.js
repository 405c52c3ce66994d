// The one rule against taps that were not meant: a control takes a tap only once it has been in the
// same place, with the same meaning, for a moment. Until then it is deaf, and the tap does nothing.
//
// That covers the second half of a double tap, and a finger that was already on its way when the screen
// changed. It holds for every control by itself, so no screen has to think of it. Keys are never held back.

/** In milliseconds. Longer than a double tap, and shorter than it takes to read a new button and reach it. */
const MOMENT = 450;
/** The board counts as one control, so that a quick reply to a move is heard. */
const CONTROLS = "button:not(#board *), a, input, select, summary, label, #board";

/** Where each control was when last seen, and what it meant. @type {Map<HTMLElement, string>} */
let known = new Map();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} control */
function deafen(control) {
  control.toggleAttribute("data-deaf", true);
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("data-deaf"), MOMENT),
  );
}

/**
 * A control's place and meaning. Its words are its meaning, unless it has a `data-meaning`.
 * @param {HTMLElement} control
 */
function describe(control) {
  // Unlike a bounding box, offsets stay the same through scrolling and animations.
  let [left, top] = [0, 0];
  for (let box = /** @type {Element | null} */ (control); box instanceof HTMLElement; box = box.offsetParent) {
    left += box.offsetLeft;
    top += box.offsetTop;
  }
  return [left, top, control.offsetWidth, control.dataset.meaning ?? control.textContent].join();
}

/** How far the user has scrolled. A page that gets shorter can scroll by itself, which moves everything. */
let scrolled = 0;

function deafenWhatChanged() {
  if (scrollY !== scrolled) known.clear();
  scrolled = scrollY;
  // What a dialog covers is out of reach, and so appears anew when the dialog closes.
  const reachable = document.querySelector("dialog[open]") ?? document;
  const present = new Map();
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (reachable.querySelectorAll(CONTROLS))) {
    if (control.offsetWidth === 0) continue;
    present.set(control, describe(control));
    if (present.get(control) !== known.get(control)) deafen(control);
  }
  known = present;
}

/** Whether the finger or mouse last came down on something deaf, which a long press could outlast. */
let beganDeaf = false;

/** @param {MouseEvent} event */
function controlsAt({ clientX: x, clientY: y }) {
  return [...known.keys()].filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  });
}

/** @param {PointerEvent} event */
function notePress(event) {
  beganDeaf = controlsAt(event).some((control) => control.hasAttribute("data-deaf"));
}

/** @param {MouseEvent} event */
function judgeClick(event) {
  // A click that a key or a screen reader makes has no count.
  if (event.detail === 0 || !(event.target instanceof Element)) return;
  if (beganDeaf) {
    event.preventDefault();
    return event.stopPropagation();
  }
  // A second tap here would mean "again", or would reach what this one uncovers. Few controls are made for that.
  if (!event.target.closest("button, a, summary") || event.target.closest("[data-repeats]")) return;
  for (const control of controlsAt(event)) deafen(control);
}

new MutationObserver(deafenWhatChanged).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "open", "class", "style", "data-meaning"],
});
addEventListener("scroll", () => {
  scrolled = scrollY;
});
addEventListener("resize", deafenWhatChanged);
addEventListener("pointerdown", notePress, true);
addEventListener("click", judgeClick, true);
deafenWhatChanged();
