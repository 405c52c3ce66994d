// The host's page: who is here, and what the host can do about them.

import { ask, drawList, find, warn, write } from "./dom.js";

/** @typedef {{ address: string | null, count: number, sharing: number }} Newcomers */

const REFRESH = 2000;

/** @param {object} [order] */
async function refresh(order) {
  const response = await fetch("host", {
    method: "POST",
    headers: { authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify({ search: find("#search").value, order }),
  }).catch(() => undefined);
  if (response?.ok) return draw(await response.json());
  const cause = (await response?.text()) ?? "The server does not answer.";
  if (order) warn(cause);
  else write(find("#status"), cause);
}

/** @param {Overview & { held: number, newcomers: Newcomers[] }} overview */
function draw({ counts, held, newcomers, waiting, people, games, bans }) {
  write(find("#status"), `${held} connected · ${waiting} waiting · ${counts.games} in play`);
  drawList(find("#people"), people.map(describe));
  drawList(find("#newcomers"), newcomers.map(describeNewcomers));
  drawList(
    find("#games"),
    games.map((text) => ({ text, buttons: {} })),
  );
  drawList(
    find("#bans"),
    bans.map(([address, minutes]) => ({
      text: `${address} · minutes left: ${minutes}`,
      buttons: { Lift: () => refresh({ ban: { address, minutes: 0 } }) },
    })),
  );
}

/**
 * @param {Overview["people"][number]} person
 * @returns {Row}
 */
function describe({ id, name, kind, address, sharing, game, doing, strikes }) {
  const from = address ? `${address} (${sharing} there)` : "this machine";
  const facts = [name ?? "Someone", kind, from, game ? `${doing} game ${game}` : doing];
  const who = facts.join(" · ");
  const Remove = async () =>
    (await ask(`Remove ${who}? They lose any game that they are in.`, "Remove")) && refresh({ remove: id });
  const text = strikes ? `${who} · ⚠ times refused: ${strikes}` : who;
  return { key: id, text, buttons: address ? { Remove, Ban: () => ban(address, sharing) } : { Remove } };
}

/**
 * @param {Newcomers} newcomers
 * @returns {Row}
 */
function describeNewcomers({ address, count, sharing }) {
  const text = `${address ?? "this machine"} · connections: ${count}`;
  return { text, buttons: address ? { Ban: () => ban(address, sharing) } : {} };
}

/**
 * @param {string} address
 * @param {number} sharing
 */
async function ban(address, sharing) {
  const question = `Ban ${address}? That puts out everyone there. Connected from it now: ${sharing}.`;
  if (await ask(question, "Ban", "#for")) refresh({ ban: { address, minutes: Number(find("#for select").value) } });
}

find("#search").oninput = () => refresh();
find("#tell").onsubmit = (event) => {
  event.preventDefault();
  refresh({ tell: find("#tell input").value });
  find("#tell input").value = "";
};
setInterval(refresh, REFRESH);
refresh();
