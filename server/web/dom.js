// Finding and making elements. People's words only ever go in as text.

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  // The widest kind of element that the page uses, so that callers need no casts.
  return /** @type {HTMLInputElement} */ (within.querySelector(selector));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & { [name: `${string}-${string}`]: string }} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Older browsers have a role only as an attribute.
    if (name.includes("-") || name === "role") element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/**
 * A drawing of one path, which the style sheet can draw in from its start.
 * @param {string} viewBox
 * @param {string} outline
 */
export function drawing(viewBox, outline, className = "") {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  const path = svg.appendChild(document.createElementNS(space, "path"));
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  path.setAttribute("pathLength", "1");
  return svg;
}

/**
 * Sets text only if it differs, since a screen reader repeats a live region that is rewritten.
 * @param {Element} element
 * @param {string | null | undefined} text
 */
export function write(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
}

/**
 * Shows one of the page's screens, and hides the others.
 * @param {string} id
 */
export function showScreen(id) {
  if (document.body.dataset.screen === id) return;
  document.body.dataset.screen = id;
  for (const screen of document.querySelectorAll("main > section")) screen.toggleAttribute("hidden", screen.id !== id);
  scrollTo(0, 0);
  // An announcement belongs to its screen.
  write(find("#spoken"), "");
}

/**
 * Makes the text in `box` smaller if it does not fit, so that the box can keep its size. What is still
 * too long scrolls.
 * @param {HTMLElement} box whose text is sized in em
 */
export function shrinkToFit(box) {
  for (let percent = 100; percent >= 70; percent -= 10) {
    box.style.fontSize = `${percent}%`;
    if (box.scrollHeight <= box.clientHeight) return box.removeAttribute("tabindex");
  }
  box.tabIndex = 0;
}

/**
 * Gives `list` one child for each item. A child lasts as long as its key, and so keeps its focus.
 * @template Item
 * @template {HTMLElement} Child
 * @param {Element} list
 * @param {Item[]} items
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => Child} create
 * @param {(child: Child, item: Item) => void} [update] is run on old and new children alike
 */
export function drawList(list, items, keyOf, create, update) {
  const old = new Map([...list.children].map((child) => [child.getAttribute("data-key"), child]));
  const wanted = items.map((item) => {
    const key = JSON.stringify(keyOf(item));
    const child = /** @type {Child | undefined} */ (old.get(key)) ?? create(item);
    old.delete(key);
    child.dataset.key = key;
    update?.(child, item);
    return child;
  });
  for (const child of old.values()) child.remove();
  for (const [at, child] of wanted.entries()) {
    if (list.children[at] !== child) list.insertBefore(child, list.children[at] ?? null);
  }
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "application/json") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
}

/** @type {Map<string, Promise<unknown>>} */
const sheetLoads = new Map();

/**
 * Waits for a module and its style sheets.
 * @template Module
 * @param {Promise<Module>} module
 * @param {string[]} sheets
 */
export async function styled(module, ...sheets) {
  /** @param {string} href */
  const load = (href) =>
    new Promise((onload, onerror) => document.head.append(make("link", { rel: "stylesheet", href, onload, onerror })));
  for (const href of sheets) if (!sheetLoads.has(href)) sheetLoads.set(href, load(href));
  await Promise.all([module, ...sheets.map((href) => sheetLoads.get(href))]);
  return module;
}

// Every form is answered by a script, and none loads a page.
addEventListener("submit", (event) => event.preventDefault());
