// Finding and making elements. People's words only ever go in as text.

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  // The widest kind of element that the page uses, so that callers need no casts.
  return /** @type {HTMLInputElement} */ (within.querySelector(selector));
}

/** @param {string} tag */
export function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * A drawing of one path, which the style sheet can draw in from its start.
 * @param {string} viewBox
 * @param {string} d
 */
export function drawing(viewBox, d) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  const path = svg.appendChild(document.createElementNS(space, "path"));
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", d);
  path.setAttribute("pathLength", "1");
  return svg;
}

/**
 * Sets text only if it differs, since a screen reader repeats a live region that is rewritten.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Shows rows of text with their buttons. A row that has not changed stays, with any focus in it.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
export function drawList(list, rows) {
  const old = new Map([...list.children].map((row) => [row.getAttribute("data-key"), row]));
  const wanted = rows.map(({ key, text, buttons }) => {
    const row = old.get(`${key} ${text}`) ?? make("div", "", "row");
    if (row.firstChild) return row;
    row.setAttribute("data-key", `${key} ${text}`);
    row.append(make("span", text));
    for (const [word, action] of Object.entries(buttons)) {
      const button = row.appendChild(Object.assign(make("button", word), { onclick: action }));
      button.setAttribute("aria-label", `${word}: ${text}`);
    }
    return row;
  });
  for (const row of old.values()) if (!wanted.includes(row)) row.remove();
  for (const [at, row] of wanted.entries())
    if (list.children[at] !== row) list.insertBefore(row, list.children[at] ?? null);
}

/**
 * Safari has dialogs only from 15.4. This gives an older one as much of them as the page uses.
 * @param {HTMLDialogElement} dialog
 */
function imitateDialog(dialog) {
  dialog.classList.add("imitated");
  dialog.setAttribute("role", "dialog");
  dialog.showModal = () => {
    dialog.setAttribute("open", "");
    find("label:not([hidden]) > *, button", dialog).focus();
  };
  // Enter in a field also clicks a button, the first.
  dialog.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    dialog.returnValue = event.target.value;
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  });
}
for (const dialog of document.querySelectorAll("dialog")) if (!dialog.showModal) imitateDialog(dialog);

let alertTimer = 0;

/** @param {string} text */
export function warn(text) {
  find("#alert").textContent = text;
  clearTimeout(alertTimer);
  alertTimer = setTimeout(() => write(find("#alert"), ""), 5000);
}

/**
 * @param {string} question
 * @param {string} yes the word on the button that agrees
 * @param {string} [fields] selects the part of the dialog that takes the answer
 * @returns {Promise<boolean>}
 */
export function ask(question, yes, fields) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#ask"));
  write(find("#question"), question);
  write(find("#yes"), yes);
  for (const part of dialog.querySelectorAll("form > :not(p, .row)"))
    part.toggleAttribute("hidden", !fields || !part.matches(fields));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
