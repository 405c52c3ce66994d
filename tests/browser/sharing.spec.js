// The lobby, fair play, the password and the host's page.

import {
  button,
  expect,
  goHome,
  inDialog,
  invite,
  nameField,
  PHONE,
  pick,
  play,
  row,
  says,
  startServer,
  tells,
  test,
  warns,
} from "./harness.js";

test("the lobby is live, and one tap plays or watches", async ({ server, run, visit }) => {
  const [page, watcher] = [await visit(server.url, PHONE), await visit(server.url)];
  await button(page, "Play anyone").click();
  await says(page, "Waiting");
  const client = run("ttt-client", [server.address, "--board", "5x5:4", "--name", "Ada"]);
  const seek = row(page, "Play: Ada · 5x5, 4 in a row · No clock");
  await expect(seek).toBeVisible();
  await seek.tap();
  await client.expect("You are X");
  await row(watcher, "Watch: Ada against").click();
  await watcher.getByLabel("Message", { exact: true }).fill("psst");
  await button(watcher, "Send").click();
  await expect(watcher.locator("#lines")).toContainText("psst");
  await expect(page.locator("#audience")).toContainText("1 person is watching");
  await expect(page.getByRole("log")).toBeEmpty();
  client.types("resign");
  await expect(page.getByRole("log")).toContainText("(watching): psst");
});

test("an idle stranger is counted down, and the win is claimed", async ({ run, visit }) => {
  const server = await startServer(run, ["--idle", "0.2"]);
  const idler = await visit(server.url);
  await button(idler, "Play anyone").click();
  await says(idler, "Waiting");
  const page = await visit(server.url);
  await button(page, "Play anyone").click();
  await play([idler, page], "a1 b2");
  await expect(idler.locator("#note")).toContainText("Move now");
  await button(page, "Claim the win").click();
  await says(idler, "O wins");
});

test("friends mute each other, and play again on another board", async ({ server, visit, join }) => {
  const x = await visit(server.url);
  const o = await join(await invite(x));
  await button(o, "Mute").click();
  await expect(button(o, "Unmute")).toBeVisible();
  await expect(button(x, "Draw")).toBeDisabled();
  await button(o, "Unmute").click();
  await play([x, o], "a1 a2 b1 b2 c1");
  await button(x, "Change…").click();
  await pick(x.getByRole("dialog"), "9x9, 5 in a row");
  await inDialog(x, "Offer").click();
  await expect(o.locator("#note")).toContainText("It would be on 9x9");
  await button(o, "Accept").click();
  await play([o], "i9");
  await expect(x.locator("#score")).toHaveText("1–0");
  await button(o, "Resign").click();
  await inDialog(o, "Resign").click();
  await button(o, "Change…").click();
  await expect(o.getByRole("dialog").getByLabel("9x9, 5 in a row")).toBeChecked();
});

test("the password is asked for once", async ({ run, visit }) => {
  const server = await startServer(run, [], "0", "0", { TTT_PASSWORD: "sesame" });
  const page = await visit(`${server.url}#room=tea`);
  for (const [prompt, answer] of [
    ["needs a password", "barley"],
    ["not this server's password", "sesame"],
  ]) {
    await expect(page.getByRole("dialog")).toContainText(prompt);
    await page.getByRole("dialog").getByRole("textbox").fill(answer);
    await page.keyboard.press("Enter");
  }
  await button(page, "Join").click();
  await says(page, "Waiting for your friend");
  await page.reload();
  await says(page, "Waiting for your friend");
});

test("once a stranger has gone, the loser can go back for another", async ({ server, run, visit }) => {
  const client = run("ttt-client", [server.address]);
  await client.expect("Waiting");
  const page = await visit(server.url, PHONE);
  await button(page, "Play anyone").click();
  client.types("a1;b1;c1;quit");
  await play([page], "a2 b2");
  await expect(page.locator("#headline")).toContainText("wins");
  await button(page, "Leave").click();
  await expect(button(page, "Play anyone")).toBeVisible();
});

test("the host speaks, removes, and bans beyond a restart", async ({ run, visit }, info) => {
  const flags = ["--db", info.outputPath("games.db"), "--trusted-proxy", "127.0.0.1"];
  const server = await startServer(run, flags);
  const behindProxy = { extraHTTPHeaders: { "x-forwarded-for": "192.0.2.7" } };
  const [pest, host] = [await visit(server.url, behindProxy), await visit(server.hostUrl)];
  await nameField(pest).fill("<i>Pest");
  await button(pest, "Play the bot").click();
  await expect(host.locator("#people")).toContainText("<i>Pest browser · 192.0.2.7 (1 there) · playing game 1");
  await host.getByLabel("A notice for everyone").fill("two more minutes");
  await button(host, "Send").click();
  await expect(pest.locator("#notices")).toContainText("From the host: two more minutes");

  await pest.reload();
  await button(pest, "Dismiss").click();
  await expect(pest.locator("#notices")).toBeEmpty();

  await button(host, "Manage: <i>Pest").click();
  await button(host, "Remove: <i>Pest").click();
  await inDialog(host, "Remove").click();
  await expect(pest.locator("#barred")).toContainText("The host has removed you");
  await button(pest, "Connect again").click();
  await goHome(pest);
  await expect(host.locator("#people")).toContainText("choosing");
  await host.getByRole("button", { name: "Ban: " }).click();
  await expect(host.getByRole("dialog")).toContainText("Connected from it now: 1");
  await inDialog(host, "Ban").click();
  await expect(pest.locator("#barred")).toContainText("banned");

  await server.kill();
  const again = await startServer(run, flags, "0", new URL(server.url).port);
  await warns(host, "This needs the link");
  await pest.reload();
  await expect(pest.locator("#barred")).toContainText("banned your address");
  await host.goto(again.hostUrl);
  await host.getByRole("button", { name: "Lift: 192.0.2.7" }).click();
  await expect(host.locator("#bans")).toBeEmpty();
  await button(pest, "Connect again").click();
  await button(pest, "Play the bot").click();
  await says(pest, "Your turn");
});

test("Cancel sends no password, and the question can be had again", async ({ run, visit }) => {
  const server = await startServer(run, [], "0", "0", { TTT_PASSWORD: "sesame" });
  const page = await visit(server.url);
  await page.getByLabel("Password", { exact: true }).fill("sesame");
  await inDialog(page, "Cancel").click();
  await button(page, "Enter the password").click();
  await page.getByLabel("Password", { exact: true }).fill("barley");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("not this server's password");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/sesame|barley/);
});

test("an offer that is replaced just before Accept is not accepted", async ({ server, visit }) => {
  const x = await visit(server.url);
  const o = await visit("about:blank");
  let deliver;
  await o.routeWebSocket(/socket/, (socket) => {
    const far = socket.connectToServer();
    socket.onMessage((message) => {
      if (message.includes("accept")) deliver = () => far.send(message);
      else far.send(message);
    });
  });
  await o.goto(await invite(x));
  await button(o, "Join").click();
  await play([x, o], "b2 a1");
  await button(x, "Undo").click();
  await button(o, "Accept").click();
  await button(x, "Draw").click();
  await expect(o.locator("#note")).toContainText("a draw");
  deliver();
  await tells(o, "offer");
  await expect(x.locator("#spoken")).toContainText("a draw");
  await button(o, "Decline").click();
  await expect(x.locator("#spoken")).toBeEmpty();
  await play([x], "b1");
  await says(o, "Your turn");
});
