// Each way of losing the link.

import {
  button,
  cell,
  expect,
  goHome,
  invite,
  isConnected,
  nameField,
  PHONE,
  pick,
  play,
  row,
  says,
  setHidden,
  startServer,
  tells,
  test,
  warns,
} from "./harness.js";

/** X comes by `url`, and has played b2; O has answered a1. */
async function begin({ visit, join }, url) {
  const x = await visit(url);
  const link = await invite(x);
  const o = await join(link);
  await play([x, o], "b2 a1");
  return { x, o, link };
}

async function finish(x, o) {
  await play([x, o], "b1 a2 b3");
  await says(o, "X wins: b1 b2 b3");
}

test("a reload returns to the seat, and so do Back and Forward", async ({ server, visit, join }) => {
  const { x, o } = await begin({ visit, join }, server.url);
  await x.reload();
  await says(x, "Your turn");
  await x.goBack();
  await expect(row(x, "Open")).toBeVisible();
  await x.goForward();
  await finish(x, o);
});

test("after a closed tab, the link or the front page returns to the seat", async ({ server, visit, join }) => {
  let { x, o, link } = await begin({ visit, join }, server.url);
  for (const url of [link, server.url]) {
    await x.close();
    await expect(o.locator("#right")).toContainText("away");
    x = await x.context().newPage();
    await x.goto(url);
    if (url !== link) await row(x, "Open").click();
    await says(x, "Your turn");
  }
  await finish(x, o);
});

test("what release 0.2 kept in the browser still holds", async ({ server, visit }) => {
  const token = "0123456789abcdef".repeat(2);
  const x = await visit(`${server.url}icon.svg`);
  // That page never signed in, and so was a guest.
  await x.evaluate(async (token) => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ start: { token, name: "", goal: "hot_seat" } }));
    await new Promise((resolve) => socket.addEventListener("message", resolve));
  }, token);
  const old = {
    [`ttt.place.${token}`]: { token, room: null, seated: true, live: true, when: Date.now() },
    "ttt.choices": { board: "5x5:4", level: "hard", own: "7x6:4", side: "x", clock: "3+2", name: "a".repeat(48) },
  };
  await x.evaluate(
    ([old, token]) => {
      for (const key in old) localStorage[key] = JSON.stringify(old[key]);
      sessionStorage["ttt.place."] = token;
    },
    [old, token],
  );
  await x.goto(server.url);
  await play([x], "b2 a1");
  await goHome(x);
  await expect(nameField(x)).toHaveValue("a".repeat(24));
  for (const name of ["5x5, 4 in a row", "hard", "3 min + 2 s"]) await expect(x.getByLabel(name)).toBeChecked();
  await x.locator("#mine").getByRole("button").click();
  await finish(x, x);
});

test("a review is still there after a reconnection, at the same move", async ({ network, visit, join }) => {
  const { x, o } = await begin({ visit, join }, network.url);
  await finish(x, o);
  await button(x, "Review").click();
  await button(x, "Next mistake").waitFor();
  await x.keyboard.press("Home");
  await says(x, "The start");
  await x.keyboard.press("ArrowRight");
  await says(x, "Move 1 of 5");
  const next = x.waitForEvent("websocket");
  network.cut();
  await (await next).waitForEvent("framereceived", ({ payload }) => !!JSON.parse(payload).scene.table?.summary);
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

test("a chat line that can't be sent says so, and is kept", async ({ network, visit, join }) => {
  const x = await visit(network.url);
  const link = await invite(x);
  const o = await join(link);
  await says(x, "Your turn");
  network.down();
  await warns(x, "No connection");
  await x.getByLabel("Message", { exact: true }).fill("still there?");
  await x.keyboard.press("Enter");
  await tells(x, "not sent");
  network.up();
  await isConnected(x);
  await x.keyboard.press("Enter");
  await expect(o.getByRole("log")).toContainText("still there?");

  network.stall();
  await x.keyboard.type("lost on the way\n");
  await expect(x.locator(".sending")).toHaveText("lost on the way");
  network.cut();
  await expect(x.getByRole("log")).toContainText("Not sent: lost on the way");
  await expect(async () => {
    await button(x, "Send again").click();
    await expect(button(x, "Send again")).toBeHidden({ timeout: 1000 });
  }).toPass();
  await expect(o.locator("#lines p")).toHaveText([/still there/, /lost on the way/]);
});

test("a move that is lost with the network is played once", async ({ network, visit, join }) => {
  const { x, o } = await begin({ visit, join }, network.url);
  network.stall();
  await cell(x, "b1").click();
  network.cut();
  await play([o, x], "a2 b3");
  await expect(o.locator("#moves")).toHaveText("b2a1b1a2b3");
});

test("a socket that only looks open is replaced when the page is next seen", async ({ network, visit, join }) => {
  const { x, o } = await begin({ visit, join }, network.url);
  await play([x], "b1");
  await x.clock.install();
  await x.clock.pauseAt(Date.now() + 1000);
  await setHidden(x, true);
  network.stall();
  await play([o], "a2");
  await setHidden(x, false);
  await says(x, "Your turn");
});

test("a tab that the browser froze catches up when it thaws", async ({ network, server, visit, join }) => {
  const x = await visit(network.url, PHONE);
  const o = await join((await invite(x)).replace(network.url, server.url));
  await play([x, o], "b2 a1 b1");
  const browser = await x.context().newCDPSession(x);
  await browser.send("Page.setWebLifecycleState", { state: "frozen" });
  network.cut();
  await play([o], "a2");
  await browser.send("Page.setWebLifecycleState", { state: "active" });
  await play([x], "b3");
  await says(o, "X wins");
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

test("a restarted server has the game", async ({ run, visit, join }, info) => {
  const flags = ["--db", info.outputPath("games.db")];
  const server = await startServer(run, flags);
  const { x, o } = await begin({ visit, join }, server.url);
  await server.kill();
  await warns(x, "Reconnecting");
  await startServer(run, flags, "0", new URL(server.url).port);
  await isConnected(x);
  await finish(x, o);
});

test("the clock runs in a game with a newcomer who takes a guest's empty seat", async ({
  server,
  run,
  visit,
  join,
}) => {
  const x = await visit(server.url);
  await pick(x, "5 min + 3 s");
  const link = await invite(x);
  run("ttt-client", [server.address, "--room", link.split("#room=")[1]]).types("a2;quit");
  await says(x, "Your turn");
  await play([x], "a1");
  await expect(cell(x, "a2")).toHaveAccessibleName(/O/);
  await play([x], "b1");
  await expect(x.locator("#right")).toContainText("left");
  const newcomer = await join(link);
  await expect(newcomer.locator("#seats")).toContainText(/4:\d\d/);
});

test("a watcher who comes back takes no empty seat", async ({ server, visit, join }) => {
  const { x, o, link } = await begin({ visit, join }, server.url);
  const watcher = await visit(link);
  await button(watcher, "Watch").click();
  await finish(x, o);
  await button(x, "Leave").click();
  await expect(watcher.locator("#left")).toContainText(/left|away/);
  await watcher.reload();
  await says(watcher, "X wins");
  await expect(watcher.locator("#title")).toContainText("watching");
});

test("a page from another release reloads itself", async ({ server, visit }) => {
  const page = await visit("about:blank");
  let sockets = 0;
  // Only the first socket claims another release, or the page would reload for ever.
  await page.routeWebSocket(/socket/, (socket) => {
    if (sockets++) socket.connectToServer();
    else socket.onMessage(() => socket.send('{"release":"another"}'));
  });
  await page.goto(server.url, { waitUntil: "commit" });
  await expect.poll(() => sockets).toBe(2);
  expect(await page.evaluate(() => performance.getEntriesByType("navigation")[0].type)).toBe("reload");
});
