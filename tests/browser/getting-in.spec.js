// Proxies, a full server and old browsers: the page gets in, or says why it can't.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { test as base, button, expect, invite, play, says, setHidden, startServer, warns } from "./harness.js";

const MANUAL = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
const MANUALS_BLOCK = MANUAL.match(/```nginx\n([^`]*)```/)[1];
const BARE_BLOCK = "location /ttt/ { proxy_pass http://127.0.0.1:4001/; }";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

const test = base.extend({
  /** Starts a server behind nginx, with this `location` block and the flags for its public URL. */
  behindNginx: async ({ run }, use, info) => {
    let nginx;
    await use(async (block, flagsFor) => {
      const port = await freePort();
      const url = `http://127.0.0.1:${port}/ttt/`;
      const server = await startServer(run, flagsFor(url));
      const folder = info.outputPath("nginx");
      const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path .;`).join("");
      const site = `listen 127.0.0.1:${port}; ${block.replace("4001", new URL(server.url).port)}`;
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${folder}/conf`, `pid pid; events {} http { access_log off; ${paths} server { ${site} } }`);
      nginx = spawn("nginx", ["-p", folder, "-c", "conf", "-e", "log", "-g", "daemon off; master_process off;"]);
      await expect(() => fetch(url)).toPass();
      return { url, hostUrl: server.hostUrl };
    });
    nginx?.kill();
  },
});

test("the manual's nginx block carries a game, and believes no visitor's own header", async ({
  behindNginx,
  visit,
  join,
}) => {
  const flags = (url) => ["--public-url", url, "--trusted-proxy", "127.0.0.1"];
  const { url, hostUrl } = await behindNginx(MANUALS_BLOCK, flags);
  const x = await visit(url, { extraHTTPHeaders: { "x-forwarded-for": "192.0.2.7" } });
  await play([x, await join(await invite(x))], "b2 a1");
  await expect((await visit(hostUrl)).locator("#people")).toContainText("0.0.0.0 (2 there)");
});

for (const [cause, flags] of [
  ["it needs --public-url", () => []],
  ["another name than the server's --public-url", () => ["--public-url", "http://127.0.0.1:1/"]],
  ["a proxy must pass on Upgrade", (url) => ["--public-url", url]],
]) {
  test(`behind a bare proxy_pass the page says: ${cause}`, async ({ behindNginx, visit }) => {
    const page = await visit((await behindNginx(BARE_BLOCK, flags)).url);
    await expect(page.getByText(cause)).toBeVisible();
  });
}

test("a full server says so, and lets the page in once there is room", async ({ run, visit }) => {
  const server = await startServer(run, ["--max-connections", "1"]);
  const client = run("ttt-client", [server.address, "--bot"]);
  await client.expect("Your turn");
  const page = await visit(`${server.url}#room=tea`);
  await warns(page, "the server is full");
  await says(await visit(server.hostUrl), "1 in play");
  await client.kill();
  await button(page, "Join").click();
  await says(page, "Waiting for your friend");
  // A page that is seen again opens a second socket, for which there is no place.
  await setHidden(page, false);
  await says(page, "Waiting for your friend");
});

test("no socket is tried while the server is away, since Firefox would delay the next", async ({ server, visit }) => {
  const page = await visit(server.url);
  await invite(page);
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket));
  await server.kill();
  for (let asked = 0; asked < 3; asked++) await page.waitForEvent("requestfailed");
  expect(sockets).toEqual([]);
});

test("a browser with no dialogs or BroadcastChannel, like Safari 15.0, gives the password", async ({ run, visit }) => {
  const server = await startServer(run, [], "0", "0", { TTT_PASSWORD: "sesame" });
  const page = await visit("about:blank");
  await page.addInitScript(() => {
    delete HTMLDialogElement.prototype.showModal;
    delete window.BroadcastChannel;
  });
  const response = await page.goto(server.url);
  expect(response.headers()["content-security-policy"]).toContain("connect-src 'self' ws: wss:");
  await expect(page.getByRole("dialog")).toContainText("needs a password");
  await page.keyboard.type("sesame\n");
  await button(page, "Play the bot").click();
  await says(page, "Your turn");
});
