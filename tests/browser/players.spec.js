// Being a player: names, sign-in codes, invitations and games that wait.

import {
  button,
  cell,
  decodeQr,
  downloaded,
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
  setHidden,
  startServer,
  tells,
  test,
} from "./harness.js";

/** Ada has played b2 against the bot, and is on the screen that shows her sign-in code. */
async function showCode(visit, server) {
  const ada = await visit(server.url);
  await nameField(ada).fill("Ada");
  await button(ada, "Play the bot").click();
  await play([ada], "b2");
  await button(ada, "Later").click();
  await ada.getByRole("link", { name: "Keep your sign-in code" }).click();
  await button(ada, "Sign-in code").click();
  return { ada, code: await ada.locator("code").textContent() };
}

test("an invitation says who invites, and takes no seat until Join", async ({ server, visit }) => {
  const ada = await visit(server.url);
  await nameField(ada).fill("Ada");
  await pick(ada, "5x5, 4 in a row");
  const link = await invite(ada);
  await goHome(ada);
  await expect(row(ada, "Open: Your invitation")).toBeVisible();

  const [preview, bo] = [await visit(link), await visit(link, PHONE)];
  await says(preview, "Ada invites you");
  await expect(bo.locator("#invited")).toContainText("5x5, 4 in a row");
  await nameField(bo).fill("ADA");
  await button(bo, "Join").tap();
  await inDialog(bo, "Be ADA 2").tap();
  await says(bo, "Waiting for Ada to move");
  await row(ada, "Open: ADA 2 · Your turn").click();
  await play([ada, bo], "e5 a1");
});

test("a cancelled invitation's link says so", async ({ server, visit }) => {
  const ada = await visit(server.url);
  const link = await invite(ada);
  await button(ada, "Cancel").click();
  await expect(ada.getByText("none going on")).toBeVisible();
  const bo = await visit(link);
  await says(bo, "no longer open");
  await expect(button(bo, "Join")).toBeHidden();
});

test("a second tab is the same player, unless it is asked to be a second person", async ({ server, visit }) => {
  const x = await visit(server.url);
  const link = await invite(x);
  const again = await x.context().newPage();
  await again.goto(link);
  await says(again, "Waiting for your friend");
  const opened = x.context().waitForEvent("page");
  await again.getByRole("link", { name: "Play the other side" }).click();
  const o = await opened;
  await button(o, "Join").click();
  await play([again, o], "b2 a1");
  await o.reload();
  await play([again, o], "b1 a2");
});

test("a game waits through a restart, with its chat, and a name can change in it", async ({
  run,
  visit,
  join,
}, info) => {
  const flags = ["--db", info.outputPath("games.db")];
  const server = await startServer(run, flags);
  const x = await visit(server.url);
  const o = await join(await invite(x));
  await expect(x.locator("#waits")).toContainText("30 days");
  await play([x], "b2");
  await x.getByLabel("Message", { exact: true }).fill("until tomorrow");
  await button(x, "Send").click();
  await button(x, "Change your name").click();
  await x.getByRole("dialog").getByRole("textbox").fill("Ada");
  await inDialog(x, "Change").click();
  await expect(o.locator("#right")).toContainText("Ada");
  await button(o, "Later").click();
  await row(o, "Open: Ada · Your turn").waitFor();

  await server.kill();
  await startServer(run, flags, "0", new URL(server.url).port);
  await o.reload();
  await row(o, "Open: Ada · Your turn").click();
  await expect(o.getByRole("log")).toContainText("until tomorrow");
  await play([o, x], "a1 c3");
});

test("no clock starts until whoever went to send the link looks again", async ({ server, visit, join }) => {
  const maker = await visit(server.url);
  await pick(maker, "1 min");
  const link = await invite(maker);
  await setHidden(maker, true);
  const friend = await join(link);
  await expect(friend.locator("#note")).toContainText("The clocks start once");
  await expect(friend.locator("#seats .clock")).toHaveText(["1:00", "1:00"]);
  await setHidden(maker, false);
  await expect(friend.locator("#seats .clock").filter({ hasNotText: "1:00" })).toHaveCount(1);
});

test("the sign-in code's picture moves a player to another device", async ({ server, visit }) => {
  const { ada } = await showCode(visit, server);
  const phone = await visit(decodeQr(await ada.locator(".qr").screenshot()), PHONE);
  await expect(nameField(phone)).toHaveValue("Ada");
  expect(phone.url()).toBe(server.url);
  await row(phone, "Open: medium bot").tap();
  await expect(cell(phone, "b2")).toHaveAccessibleName(/X/);
  await goHome(ada);
  await row(ada, "Open: medium bot").waitFor();
  await expect(ada.getByRole("link", { name: "Keep your sign-in code" })).toBeHidden();
});

test("someone on a new phone signs in from an invitation, and comes back to it", async ({ server, visit }) => {
  const { code } = await showCode(visit, server);
  const bo = await visit(server.url);
  const phone = await visit(await invite(bo), PHONE);
  for (const [name, answer] of [
    [code, "Close"],
    ["Ada", "Cancel"],
  ]) {
    await nameField(phone).fill(name);
    await button(phone, "Join").tap();
    await expect(phone.getByRole("dialog").getByRole("link")).toHaveText("Sign in with your code");
    await inDialog(phone, answer).tap();
  }
  await phone.getByRole("link", { name: "Sign in with your code" }).tap();
  await phone.getByLabel("Have a code").fill(code);
  await button(phone, "Sign in").tap();
  await expect(nameField(phone)).toHaveValue("Ada");
  await button(phone, "Join").tap();
  await expect(bo.locator("#seats")).toContainText("Ada");
});

test("a stranger's sign-in link asks before it replaces a player", async ({ server, visit }) => {
  const { ada } = await showCode(visit, server);
  const bo = await visit(server.url);
  await nameField(bo).fill("Bo");
  await invite(bo);
  await bo.goto(await ada.getByLabel("Sign-in link").inputValue());
  await expect(bo.getByRole("dialog")).toContainText("stops being Bo");
  await inDialog(bo, "Cancel").click();
  await goHome(bo);
  await expect(row(bo, "Open: Your invitation")).toBeVisible();
});

test("a replaced code signs out other devices, but not this browser's other tabs", async ({ server, visit }) => {
  const { ada, code } = await showCode(visit, server);
  const thief = await visit(`${server.url}#you`);
  const type = async (text) => {
    await thief.getByLabel("Have a code").fill(text);
    await button(thief, "Sign in").click();
  };
  await type("not a code");
  await tells(thief, "code");
  await type(code);
  await expect(nameField(thief)).toHaveValue("Ada");
  const otherTab = await ada.context().newPage();
  await otherTab.goto(server.url);
  await row(otherTab, "Open: medium bot").waitFor();

  const signsInAgain = otherTab.waitForEvent("websocket");
  await button(ada, "Replace the code").click();
  await inDialog(ada, "Replace").click();
  await expect(ada.locator("code")).not.toHaveText(code);
  await expect(button(thief, "Dismiss")).toBeVisible();
  await expect(nameField(thief)).toHaveValue("");
  await signsInAgain;
  await row(otherTab, "Open: medium bot").click();
  await says(otherTab, "Your turn");
});

test("a past game is listed, opened by its address and downloaded, and a player deletes themselves", async ({
  server,
  visit,
  join,
}) => {
  const x = await visit(server.url);
  const o = await join(await invite(x), { name: "Bo" });
  await play([x, o], "a1 a2 b1 b2 c1");
  await button(x, "Leave").click();
  await x.getByRole("link", { name: "Past games" }).click();
  await expect(x.getByRole("row", { name: "Bo" }).getByRole("cell")).toHaveText(["1", "0", "0"]);
  expect(JSON.parse(await downloaded(x, "Download all")).moves.join(" ")).toBe("a1 a2 b1 b2 c1");
  await row(x, "Open: Bo · You won").click();
  await button(x, "Rematch").click();
  await button(o, "Accept").click();
  await says(o, "Your turn");
  const again = await x.context().newPage();
  await again.goto(`${server.url}#past=1`);
  await says(again, "X wins");
  await again.close();

  await x.goto(`${server.url}#you`);
  await button(x, "Delete me").click();
  await inDialog(x, "Delete").click();
  await expect(x.locator("#notices")).toContainText("deleted");
  await expect(x.locator("#people")).not.toBeEmpty();
  await expect(x.locator("#mine")).toBeHidden();
});

test("the host renames, silences and suspends one person, and gives another a new code", async ({
  server,
  visit,
  join,
}) => {
  const ada = await visit(server.url);
  await nameField(ada).fill("Ada");
  const pest = await join(await invite(ada), { name: "Pest" });
  const host = await visit(server.hostUrl);
  await button(host, "Manage: Pest").click();
  await button(host, "Rename: Pest").click();
  await host.getByLabel("New name").fill("Bo");
  await inDialog(host, "Rename").click();
  await expect(ada.locator("#right")).toContainText("Bo");

  await button(host, "Silence: Bo").click();
  await expect(host.locator("#people")).toContainText("Silenced");
  await pest.getByLabel("Message", { exact: true }).fill("boo");
  await button(pest, "Send").click();
  await expect(pest.getByRole("log")).toContainText("Not sent: boo");
  await button(host, "Suspend: Bo").click();
  await inDialog(host, "Suspend").click();
  await tells(host, "Bo is suspended");
  await pest.reload();
  await expect(pest.locator("#barred")).toContainText("suspended");

  await button(host, "Manage: Ada").click();
  await button(host, "New code: Ada").click();
  await inDialog(host, "Replace").click();
  await expect(nameField(await visit(await host.getByLabel("Sign-in link").inputValue()))).toHaveValue("Ada");
  await inDialog(host, "Close").click();
  await button(host, "Close the door").click();
  await expect(button(host, "Open the door")).toBeVisible();
});
