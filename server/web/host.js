// The host's page: who is here, and what the host can do about them.

import { sentence, showTrouble, tell } from "./banners.js";
import { ask } from "./dialog.js";
import { button, drawList, find, make, write } from "./dom.js";
import { PRESETS } from "./presets.js";
import { fragment } from "./router.js";
import { signInCode } from "./sharing.js";
import "./taps.js";

/**
 * @typedef {object} Row
 * @property {unknown} key
 * @property {string} title
 * @property {string} [facts]
 * @property {string} [warning]
 * @property {string[]} [quotes]
 * @property {Record<string, () => unknown>} [actions] by their labels
 */

/** In milliseconds. */
const REFRESH = 2000;
/** In minutes. */
const BAN_LENGTHS = { "10 minutes": 10, "an hour": 60, "a day": 24 * 60, "30 days": 30 * 24 * 60 };

/**
 * Gives any order, and draws how things then stand. Returns that, or why it could not.
 * @param {HostOrder} [order]
 * @returns {Promise<HostPicture | string>}
 */
async function consult(order) {
  const response = await fetch("host", {
    method: "POST",
    headers: { authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify({ search: find("#search").value, order }),
  }).catch(() => undefined);
  if (!response?.ok) return sentence((await response?.text()) ?? "the server does not answer");
  const picture = await response.json();
  draw(picture);
  return picture;
}

async function refresh() {
  const answer = await consult();
  showTrouble(typeof answer === "string" ? answer : "");
}

/**
 * Tells the host what came of it, and says whether it was carried out.
 * @param {HostOrder} order
 */
async function give(order) {
  const answer = await consult(order);
  if (typeof answer === "string") {
    tell(answer);
    return false;
  }
  const { receipt, sign_in } = answer;
  const text = sentence(receipt?.text ?? "done");
  if (sign_in)
    ask({ question: text, yes: "Close", no: null }, make("div", { className: "shared" }, ...signInCode(sign_in)));
  else tell(text);
  return !!receipt?.is_done;
}

/**
 * Gives an order once the host has agreed.
 * @param {string} verb
 * @param {string} whom
 * @param {string} warning
 * @param {HostOrder} order
 */
async function confirm(verb, whom, warning, order) {
  if (await ask({ question: `${verb} ${whom}?`, warning, yes: verb })) give(order);
}

/** @param {HostPicture} picture */
function draw(picture) {
  const { counts, held, newcomers, waiting, people, games, bans, is_door_closed } = picture;
  drawList(
    find("#counts"),
    Object.entries({ connected: held, waiting, "in play": counts.games }),
    (count) => count,
    ([what, count]) => make("p", { className: "card" }, make("b", {}, `${count} `), what),
  );
  write(find("#door p"), is_door_closed ? "Only known players get in." : "Open to newcomers.");
  write(find("#door button"), is_door_closed ? "Open the door" : "Close the door");
  find("#door button").onclick = () => give({ door: { is_closed: !is_door_closed } });
  drawRows(find("#people"), people.map(personRow));
  drawRows(find("#newcomers"), newcomers.map(newcomersRow));
  drawRows(find("#games"), games.map(gameRow));
  drawRows(find("#bans"), bans.map(banRow));
  drawTournaments(picture);
  drawSeason(picture.season);
}

/** @param {HostPicture} picture */
function drawTournaments({ tournaments, host_key, is_host_only }) {
  /** @param {string} to a fragment */
  const asHost = (to) => `./#${to}&key=${host_key}`;
  find("#organise").setAttribute("href", asHost("organise"));
  const rows = tournaments.map(({ word, title, description }) => {
    const Open = () => open(asHost(fragment("tournament", word)), "_blank", "noopener");
    return { key: word, title, facts: `${word} · ${description}`, actions: { Open } };
  });
  drawRows(find("#tournaments"), rows);
  write(find("#organisers p"), `${is_host_only ? "Only you" : "Anyone"} can make a tournament.`);
  write(find("#organisers button"), is_host_only ? "Let anyone" : "Only me");
  find("#organisers button").onclick = () => give({ tournaments: { is_host_only: !is_host_only } });
}

/** @param {number} season */
function drawSeason(season) {
  const warning = "Every rating starts afresh. The old ladders stay.";
  write(find("#season p"), `This is season ${season}.`);
  find("#season button").onclick = () => confirm("Start", `season ${season + 1}`, warning, { end_season: season });
}

/**
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
function drawRows(list, rows) {
  drawList(list, rows, ({ key }) => key, createRow, updateRow);
}

/** A row with several actions keeps them folded away until they are wanted. */
function createRow() {
  const actions = make("div", { className: "choices" });
  const unfold = button("Manage", () => {
    unfold.setAttribute("aria-expanded", String(row.classList.toggle("unfolded")));
  });
  unfold.setAttribute("aria-expanded", "false");
  const row = make("div", { className: "row" }, make("span"), unfold, actions);
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {Row} contents
 */
function updateRow(row, { title, facts = "", warning = "", quotes = [], actions = {} }) {
  find("span", row).replaceChildren(
    make("bdi", {}, title),
    " ",
    make("small", {}, facts),
    make("small", { className: "warning" }, warning),
    ...quotes.map((text) => make("small", {}, make("q", {}, text))),
  );
  row.classList.toggle("folds", Object.keys(actions).length > 1);
  find("[aria-expanded]", row).setAttribute("aria-label", `Manage: ${title}`);
  drawList(
    find(".choices", row),
    Object.entries(actions),
    ([label]) => label,
    ([label, act]) => button(label, act),
    (control, [label, act]) => {
      control.onclick = act;
      control.setAttribute("aria-label", `${label}: ${title}`);
    },
  );
}

/** @type {(person: PersonRow, at: number) => Row} */
function personRow(person, at) {
  const { id, name, kind, address, sharing, game, doing, strikes, refusals } = person;
  const title = name ?? "Someone";
  const from = address ? `${address} (${sharing} there)` : kind && "this machine";
  const warnings = [
    person.is_suspended && "Suspended",
    person.is_silenced && "Silenced",
    strikes > 0 && `Times refused: ${strikes} (${refusals.join("; ")})`,
  ];
  const actions = id === null ? {} : ordersFor(id, title, person);
  if (address) actions.Ban = () => ban(address, sharing);
  return {
    key: id ?? [at, address],
    title,
    facts: [kind, from, game ? `${doing} game ${game}` : doing].filter(Boolean).join(" · "),
    warning: warnings.filter(Boolean).join(" · "),
    quotes: person.chat,
    actions,
  };
}

/**
 * @param {Subject} who a guest's is a number
 * @param {string} name
 * @param {PersonRow} person
 * @returns {Record<string, () => unknown>}
 */
function ordersFor(who, name, { is_silenced, is_suspended }) {
  const forAnyone = {
    [is_silenced ? "Let speak" : "Silence"]: () => give({ silence: { who, is_on: !is_silenced } }),
    Remove: () => confirm("Remove", name, "They lose any game that they are in, and may come back.", { remove: who }),
  };
  if (typeof who === "number") return forAnyone;
  const suspension = { suspend: { who, is_on: !is_suspended } };
  const suspend = () => confirm("Suspend", name, "They are kept out until you let them back.", suspension);
  return {
    ...forAnyone,
    Rename: () => rename(who, name),
    [is_suspended ? "Let back" : "Suspend"]: is_suspended ? () => give(suspension) : suspend,
    "New code": () =>
      confirm("Replace", `the code of ${name}`, "The old one stops working when the new one is used.", {
        new_code: who,
      }),
    Delete: () => confirm("Delete", name, "Their name and history go for good.", { delete: who }),
  };
}

/**
 * @param {Subject} who
 * @param {string} name
 */
async function rename(who, name) {
  const field = make("input", { required: true, maxLength: PRESETS.limits.name });
  const warning = "They can change it again, unless you also silence them.";
  if (await ask({ question: `Rename ${name}?`, warning, yes: "Rename" }, make("label", {}, "New name", field))) {
    give({ rename: { who, name: field.value } });
  }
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
  const Lift = () => give({ ban: { address, minutes: 0 } });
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
    give({ ban: { address, minutes: Number(length.value) } });
  }
}

const notice = find("#tell input");
notice.maxLength = PRESETS.limits.chat;
find("#tell").onsubmit = async () => {
  if (await give({ tell: notice.value })) notice.value = "";
};
find("#search").oninput = refresh;
// A new link means that the server has started again, perhaps as another release.
addEventListener("hashchange", () => location.reload());
setInterval(refresh, REFRESH);
refresh();
