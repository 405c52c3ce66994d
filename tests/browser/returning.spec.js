// Each way of losing the link.

import { button, cell, expect, invite, play, says, setHidden, startServer, test } from "./harness.js";

/** X comes by `url`, and has played b2; O has answered a1. */
async function begin(visit, url) {
  const x = await visit(url);
  const link = await invite(x);
  const o = await visit(link);
  await play([x, o], "b2 a1");
  return { x, o, link };
}

async function finish(x, o) {
  await play([x, o], "b1 a2 b3");
  await says(o, "X wins: b1 b2 b3");
}

test("a reload returns to the seat", async ({ server, visit }) => {
  const { x, o } = await begin(visit, server.url);
  await x.reload();
  await finish(x, o);
});

test("after a closed tab, the link or the front page returns to the seat", async ({ server, visit }) => {
  let { x, o, link } = await begin(visit, server.url);
  for (const url of [link, server.url]) {
    await x.close();
    await expect(o.locator("#note")).toContainText("Connection lost");
    x = await x.context().newPage();
    await x.goto(url);
    await says(x, "Your turn");
  }
  await finish(x, o);
});

test("two tabs of one browser play each other, through reloads", async ({ server, visit }) => {
  const x = await visit(server.url);
  const o = await x.context().newPage();
  await o.goto(await invite(x));
  await play([x, o], "b2 a1");
  await Promise.all([x.reload(), o.reload()]);
  await finish(x, o);
});

test("a move that is lost with the network is played once", async ({ network, visit }) => {
  const { x, o } = await begin(visit, network.url);
  network.stall();
  await cell(x, "b1").click();
  network.cut();
  await play([o, x], "a2 b3");
  await expect(o.locator("#moves")).toHaveText("b2a1b1a2b3");
});

test("a socket that only looks open is replaced when the page is next seen", async ({ network, visit }) => {
  const { x, o } = await begin(visit, network.url);
  await play([x], "b1");
  await x.clock.install();
  await x.clock.pauseAt(Date.now() + 1000);
  await setHidden(x, true);
  network.stall();
  await play([o], "a2");
  await setHidden(x, false);
  await says(x, "Your turn");
});

test("a socket that only looks open is found by its silence", async ({ network, visit }) => {
  const x = await visit(network.url);
  await x.clock.install();
  await button(x, "Two at this screen").click();
  await says(x, "Your turn, X");
  network.stall();
  await cell(x, "b2").click();
  await x.clock.runFor(9000);
  await says(x, "Your turn, O");
});

test("a restarted server has the game", async ({ run, visit }, info) => {
  const flags = ["--db", info.outputPath("games.db")];
  const server = await startServer(run, flags);
  const { x, o } = await begin(visit, server.url);
  await server.kill();
  await says(x, "Reconnecting");
  await startServer(run, flags, "0", new URL(server.url).port);
  await says(x, "Your turn");
  await finish(x, o);
});

for (const loss of ["stall", "cut"]) {
  test(`whoever leaves to send the link comes back to their terms: ${loss}`, async ({ network, visit }) => {
    const maker = await visit(network.url);
    await maker.getByLabel("Board").first().selectOption("5x5:4");
    await maker.getByLabel("Clock").selectOption("1+0");
    const link = await invite(maker);
    await maker.clock.install();
    await maker.clock.pauseAt(Date.now() + 1000);
    await setHidden(maker, true);
    network[loss]();
    const pictures = [];
    const friend = await visit("about:blank");
    friend.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => pictures.push(JSON.parse(payload))));
    await friend.goto(link);
    await says(friend, "Waiting");
    const clocks = () => pictures.flatMap(({ table }) => table?.players[0].clock ?? []);
    expect(clocks().filter(({ running }) => running)).toEqual([]);
    await setHidden(maker, false);
    await says(maker, "Your turn");
    await expect(friend.locator("#title")).toHaveText("5x5, 4 in a row");
    await expect.poll(() => clocks().at(-1).running).toBe(true);
  });
}

test("the clock runs in a game with a newcomer who takes the empty seat", async ({ server, visit }) => {
  const x = await visit(server.url);
  await x.getByLabel("Clock").selectOption("1+0");
  const link = await invite(x);
  const o = await visit(link);
  await play([x, o], "a1 a2 b1 b2 c1");
  await button(o, "Leave").click();
  await expect(x.getByRole("log")).toContainText("Left the room");
  const newcomer = await visit(link);
  await expect(newcomer.locator("#players")).toContainText("0:5");
});

test("a watcher who comes back takes no empty seat", async ({ server, visit }) => {
  const { x, o, link } = await begin(visit, server.url);
  const watcher = await visit(link);
  await finish(x, o);
  await button(x, "Leave").click();
  await expect(watcher.getByRole("log")).toContainText("Left the room");
  await watcher.reload();
  await says(watcher, "X wins");
  await expect(watcher.locator("#title")).toContainText("watching");
});

test("a preview of the link takes no seat", async ({ server, visit }) => {
  const maker = await visit(server.url);
  const link = await invite(maker);
  const preview = await visit("about:blank");
  await preview.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  await preview.goto(link, { waitUntil: "networkidle" });
  await play([maker, await visit(link)], "b2 a1");
});

test("a page from another release reloads itself", async ({ server, visit }) => {
  const page = await visit("about:blank");
  let sockets = 0;
  // Only the first socket claims another release, or the page would reload for ever.
  await page.routeWebSocket(/socket/, (socket) => {
    const prefix = sockets++ ? "" : "newer";
    socket.connectToServer().onMessage((picture) => socket.send(picture.replace('"release":"', `$&${prefix}`)));
  });
  await page.goto(server.url, { waitUntil: "commit" });
  await expect.poll(() => sockets).toBe(2);
  expect(await page.evaluate(() => performance.getEntriesByType("navigation")[0].type)).toBe("reload");
});
