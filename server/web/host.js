// The host's page: who is here, and what the host can do about them.

import { sentence, showTrouble, tell } from "./banners.js";
import { ask } from "./dialog.js";
import { button, drawList, find, make } from "./dom.js";
import { PRESETS } from "./presets.js";
import "./taps.js";

/**
 * @typedef {object} Row
 * @property {unknown} key
 * @property {string} title
 * @property {string} [facts]
 * @property {string} [warning]
 * @property {Record<string, () => unknown>} [actions] by their labels
 */

/** In milliseconds. */
const REFRESH = 2000;
/** In minutes. */
const BAN_LENGTHS = { "10 minutes": 10, "an hour": 60, "a day": 24 * 60, "30 days": 30 * 24 * 60 };

/**
 * Gives any order, and draws how things then stand. Returns why it could not.
 * @param {HostOrder} [order]
 */
async function consult(order) {
  const response = await fetch("host", {
    method: "POST",
    headers: { authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify({ search: find("#search").value, order }),
  }).catch(() => undefined);
  if (!response?.ok) return sentence((await response?.text()) ?? "the server does not answer");
  draw(await response.json());
}

const refresh = async () => showTrouble(await consult());

/**
 * Says whether it was carried out, and tells the host too.
 * @param {HostOrder} order
 * @param {string} done
 */
async function give(order, done) {
  const failure = await consult(order);
  tell(failure ?? done);
  return !failure;
}

/** @param {HostPicture} picture */
function draw({ counts, held, newcomers, waiting, people, games, bans }) {
  drawList(
    find("#counts"),
    Object.entries({ connected: held, waiting, "in play": counts.games }),
    (count) => count,
    ([what, count]) => make("p", { className: "card" }, make("b", {}, `${count} `), what),
  );
  drawRows(find("#people"), people.map(personRow));
  drawRows(find("#newcomers"), newcomers.map(newcomersRow));
  drawRows(find("#games"), games.map(gameRow));
  drawRows(find("#bans"), bans.map(banRow));
}

/**
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
function drawRows(list, rows) {
  /** @type {(element: HTMLElement, row: Row) => void} */
  const update = (element, { title, facts = "", warning = "", actions = {} }) => {
    const words = [
      make("bdi", {}, title),
      " ",
      make("small", {}, facts),
      make("small", { className: "warning" }, warning),
    ];
    find("span", element).replaceChildren(...words);
    drawList(
      find(".choices", element),
      Object.entries(actions),
      ([label]) => label,
      ([label, act]) => button(label, act),
      (control, [label, act]) => {
        control.onclick = act;
        control.setAttribute("aria-label", `${label}: ${title}`);
      },
    );
  };
  const create = () => make("div", { className: "row" }, make("span"), make("div", { className: "choices" }));
  drawList(list, rows, ({ key }) => key, create, update);
}

/** @type {(person: Person) => Row} */
function personRow({ id, name, kind, address, sharing, game, doing, strikes }) {
  const title = name ?? "Someone";
  const from = address ? `${address} (${sharing} there)` : "this machine";
  const Remove = async () => {
    const warning = "They lose any game that they are in.";
    if (await ask({ question: `Remove ${title}?`, warning, yes: "Remove" }))
      give({ remove: id }, `${title} is removed.`);
  };
  return {
    key: id,
    title,
    facts: [kind, from, game ? `${doing} game ${game}` : doing].join(" · "),
    warning: strikes ? `Times refused: ${strikes}` : "",
    actions: address ? { Remove, Ban: () => ban(address, sharing) } : { Remove },
  };
}

/** @type {(newcomers: Newcomers) => Row} */
function newcomersRow({ address, count, sharing }) {
  const actions = address ? { Ban: () => ban(address, sharing) } : undefined;
  return { key: address, title: address ?? "This machine", facts: `Connections: ${count}`, actions };
}

/** @type {(game: string) => Row} */
const gameRow = (game) => ({ key: game, title: "", facts: game });

/** @type {(ban: [string, number]) => Row} */
function banRow([address, minutes]) {
  const Lift = () => give({ ban: { address, minutes: 0 } }, `The ban on ${address} is lifted.`);
  return { key: address, title: address, facts: `Minutes left: ${minutes}`, actions: { Lift } };
}

/**
 * @param {string} address
 * @param {number} sharing
 */
async function ban(address, sharing) {
  const options = Object.entries(BAN_LENGTHS).map(([words, minutes]) => new Option(words, String(minutes)));
  const length = make("select", {}, ...options);
  length.value = String(BAN_LENGTHS["an hour"]);
  const warning = `That puts out everyone there. Connected from it now: ${sharing}.`;
  if (await ask({ question: `Ban ${address}?`, warning, yes: "Ban" }, make("label", {}, "For", length))) {
    give({ ban: { address, minutes: Number(length.value) } }, `${address} is banned.`);
  }
}

const notice = find("#tell input");
notice.maxLength = PRESETS.limits.chat;
find("#tell").onsubmit = async (event) => {
  event.preventDefault();
  if (await give({ tell: notice.value }, "The notice is sent.")) notice.value = "";
};
find("#search").oninput = refresh;
setInterval(refresh, REFRESH);
refresh();
