// The host's page: who is here, and what the host can do about them.

import { ask, drawList, find, warn, write } from "./dom.js";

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

/** @param {Overview} overview */
function draw({ counts, waiting, people, games, bans }) {
  write(find("#status"), `${counts.connections} connected · ${waiting} waiting · ${counts.games} in play`);
  drawList(find("#people"), people.map(describe));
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
  const Ban = async () => {
    const question = `Ban ${address}? That puts out everyone there. Connected from it now: ${sharing}.`;
    if (await ask(question, "Ban", "#for")) refresh({ ban: { address, minutes: Number(find("#for select").value) } });
  };
  const text = strikes ? `${who} · ⚠ times refused: ${strikes}` : who;
  return { key: id, text, buttons: address ? { Remove, Ban } : { Remove } };
}

find("#search").oninput = () => refresh();
find("#tell").onsubmit = (event) => {
  event.preventDefault();
  refresh({ tell: find("#tell input").value });
  find("#tell input").value = "";
};
setInterval(refresh, REFRESH);
refresh();
