// Each way of losing the link.

import {
  button,
  cell,
  expect,
  invite,
  pick,
  play,
  says,
  setHidden,
  startServer,
  tells,
  test,
  warns,
} from "./harness.js";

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
    if (url !== link) await x.locator("#mine").getByRole("button").click();
    await says(x, "Your turn");
  }
  await finish(x, o);
});

test("what release 0.2 kept in the browser still holds", async ({ server, visit }) => {
  const page = await visit("about:blank");
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  await page.goto(server.url);
  await button(page, "Two at this screen").click();
  await play([page], "b2 a1");
  const { token } = sent.find(({ start }) => start).start;
  await page.close();

  const x = await visit("about:blank");
  const old = {
    [`ttt.place.${token}`]: { token, room: null, seated: true, live: true, when: Date.now() },
    "ttt.choices": { board: "5x5:4", level: "hard", own: "7x6:4", side: "x", clock: "3+2", name: "a".repeat(48) },
  };
  await x.goto(`${server.url}icon.svg`);
  await x.evaluate(
    ([old, token]) => {
      for (const key in old) localStorage[key] = JSON.stringify(old[key]);
      sessionStorage["ttt.place."] = token;
    },
    [old, token],
  );
  await x.goto(server.url);
  await says(x, "Your turn");
  await x.getByRole("link", { name: "front page" }).click();
  await expect(x.getByLabel("Your name")).toHaveValue("a".repeat(24));
  for (const name of ["5x5, 4 in a row", "hard", "3 min + 2 s"]) await expect(x.getByLabel(name)).toBeChecked();
  await x.locator("#mine").getByRole("button").click();
  await finish(x, x);
});

test("a second tab that opens the link plays against the first", async ({ server, visit }) => {
  const x = await visit(server.url);
  const link = await invite(x);
  const o = await x.context().newPage();
  // However slow this machine is, the first tab answers the roll call in time.
  await o.clock.install();
  await o.clock.pauseAt(Date.now() + 60_000);
  await o.goto(link);
  await says(o, "Waiting for Guest to move");
  await o.clock.resume();
  await play([x, o], "b2 a1");
  await o.reload();
  await finish(x, o);
});

test("a review is still there after a reconnection, at the same move", async ({ network, visit }) => {
  const { x, o } = await begin(visit, network.url);
  await finish(x, o);
  await button(x, "Review").click();
  await button(x, "Next mistake").waitFor();
  await x.keyboard.press("Home");
  await says(x, "The start");
  await x.keyboard.press("ArrowRight");
  await says(x, "Move 1 of 5");
  const next = x.waitForEvent("websocket");
  network.cut();
  await (await next).waitForEvent("framereceived", ({ payload }) => JSON.parse(payload).scene.table.summary !== null);
  await says(x, "Move 1 of 5");
  await expect(button(x, "Next mistake")).toBeVisible();
});

test("a hint that is lost with the connection does not leave the page thinking", async ({ server, visit }) => {
  const page = await visit("about:blank");
  const sockets = [];
  await page.routeWebSocket(/socket/, (socket) => {
    sockets.push(socket);
    socket.connectToServer().onMessage((picture) => {
      if (sockets.length > 2 || !JSON.parse(picture).scene.table?.hint) socket.send(picture);
    });
  });
  await page.goto(server.url);
  await pick(page, "Gomoku, 15x15");
  await button(page, "Two at this screen").click();
  await play([page], "h8 h9");
  await button(page, "Hint").click();
  await expect(page.locator("#note")).toHaveText("Thinking…");
  await sockets.at(-1).close();
  await expect(page.locator("#note")).toBeEmpty();
  await button(page, "Hint").click();
  await expect(page.locator("#note")).toContainText("Hint: ");
});

test("a chat line that can't be sent says so, and is kept", async ({ network, visit }) => {
  const x = await visit(network.url);
  const link = await invite(x);
  const o = await visit(link);
  await says(x, "Your turn");
  network.down();
  await warns(x, "No connection");
  await x.getByLabel("Message", { exact: true }).fill("still there?");
  await x.keyboard.press("Enter");
  await tells(x, "no connection");
  network.up();
  await expect(x.locator("#trouble")).toBeEmpty();
  await x.keyboard.press("Enter");
  await expect(o.getByRole("log")).toContainText("still there?");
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
  await warns(x, "Reconnecting");
  await startServer(run, flags, "0", new URL(server.url).port);
  await expect(x.locator("#trouble")).toBeEmpty();
  await finish(x, o);
});

for (const loss of ["stall", "cut"]) {
  test(`whoever leaves to send the link comes back to their terms: ${loss}`, async ({ network, visit }) => {
    const maker = await visit(network.url);
    await pick(maker, "5x5, 4 in a row");
    await pick(maker, "1 min");
    await pick(maker, "X, first");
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
    const clocks = () => pictures.flatMap(({ scene }) => scene.table?.seats.x.clock ?? []);
    expect(clocks().filter((clock) => clock.is_running)).toEqual([]);
    await setHidden(maker, false);
    await says(maker, "Your turn");
    await expect(friend.locator("#title")).toHaveText("5x5, 4 in a row");
    await expect.poll(() => clocks().at(-1).is_running).toBe(true);
  });
}

test("the clock runs in a game with a newcomer who takes the empty seat", async ({ server, visit }) => {
  const x = await visit(server.url);
  await pick(x, "1 min");
  const link = await invite(x);
  const o = await visit(link);
  await play([x, o], "a1 a2 b1 b2 c1");
  await button(o, "Quit").click();
  await expect(x.getByRole("log")).toContainText("Left the room");
  const newcomer = await visit(link);
  await expect(newcomer.locator("#seats")).toContainText(/0:\d\d/);
});

test("a watcher who comes back takes no empty seat", async ({ server, visit }) => {
  const { x, o, link } = await begin(visit, server.url);
  const watcher = await visit(link);
  await finish(x, o);
  await button(x, "Quit").click();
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
