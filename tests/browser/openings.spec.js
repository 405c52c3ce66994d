// Even starts, swap2, exactly five, and what a rated game does to the ladder.

import {
  button,
  cell,
  downloaded,
  expect,
  goHome,
  inDialog,
  invite,
  link,
  nameField,
  pick,
  play,
  tells,
  test,
} from "./harness.js";

const headline = (page) => page.locator("#headline");

test("two pages are led through swap2, trade marks, and play a rated game", async ({ server, visit, join }) => {
  const ada = await visit(server.url);
  await nameField(ada).fill("Ada");
  await pick(ada, "Championship");
  await pick(ada, "X, first");
  await ada.getByText("Opening and rating").click();
  await expect(ada.getByRole("radio", { name: "Swap2" })).toBeChecked();
  await ada.getByLabel("Rated").check();
  const bo = await join(await invite(ada), { name: "Bo" });

  await expect(headline(ada)).toHaveText("Place an X");
  await expect(ada.getByRole("img", { name: "No side yet" })).toHaveCount(2);
  await play([ada], "a1 o15 b1");
  await expect(cell(bo, "o15")).toHaveAccessibleName("o15, O");
  await expect(headline(bo)).toHaveText("Pick a side");
  await play([bo], "m15 c1");
  await expect(ada.locator("#note")).toContainText("Take the side that you like better");
  await ada.reload();
  await button(ada, "Take O").click();
  await expect(ada.locator("#left").getByRole("img")).toHaveAccessibleName("O");
  await expect(ada.locator("#left")).toContainText("Ada");

  await play([ada, bo], "k15 e1 i15 f1 g15 d1");
  await expect(bo.locator("#note")).toContainText("X has 6 in a row");
  await play([ada, bo], "l15 a8 n15");
  await expect(headline(ada)).toHaveText("You win!");
  await expect(ada.locator("#left .rating")).toHaveText(/^1\d{3}\? \(\+\d+\)$/);

  await goHome(ada);
  await expect(ada.locator("#ratings")).toContainText("Your rating: ");
  await link(ada, "Ladder").click();
  await expect(ada.getByRole("rowheader")).toHaveText([/Ada you · 1.won/, /Bo 1.lost/]);
  expect(await downloaded(ada, "Download CSV")).toMatch(/^\ufeffboard,rank,name,.*\s+"15x15:5=",1,"Ada",/);

  const host = await visit(server.hostUrl);
  await button(host, "New season").click();
  await inDialog(host, "Start").click();
  await tells(host, "Season 2 has begun");
  await ada.reload();
  await expect(ada.getByText("No rated game")).toBeVisible();
  await ada.getByLabel("Season").selectOption("1");
  await ada.reload();
  await expect(ada.getByRole("rowheader")).toHaveCount(2);
});

test("3x3 has no even start, and three draws on it lead to Quick", async ({ server, visit }) => {
  const page = await visit(server.url);
  await page.getByText("Opening and rating").click();
  await pick(page, "Even start");
  await button(page, "Two at this screen").click();
  await tells(page, "even start");
  await pick(page, "Empty board");
  await button(page, "Two at this screen").click();
  for (const next of ["Rematch", "Rematch", "Try Quick"]) {
    for (const [ply, key] of [..."123546879"].entries()) {
      await expect(page.locator("#board .taken")).toHaveCount(ply);
      await page.keyboard.press(key);
    }
    await button(page, next).click();
  }
  await expect(page.locator("#title")).toHaveText("7x7, 4 in a row, even start");
  await expect(page.locator("#board .taken").first()).toBeVisible();
  await expect(page.locator("#moves li")).toHaveCount(0);
});
