// Types boards into the example page, in headless Chromium: node page.mjs FOLDER CHROMIUM

import { ok, throws } from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { argv } from "node:process";

import { chromium } from "playwright-core";

import { load, minPresses } from "../examples/web/clocksync.mjs";

const [folder, executablePath] = argv.slice(2);

const table = load(await readFile(join(folder, "clocksync.bin")));
ok(minPresses(table, 63) === 1 && minPresses(table, 2 ** 32 - 1) === -1);
for (const notABoard of [[12, 9, 3], [], undefined, null, "63", 1.5, -1, 2 ** 32, NaN, 63n]) {
  throws(() => minPresses(table, /** @type {number} */ (/** @type {unknown} */ (notABoard))), TypeError);
}

let isTableDamaged = false;

const server = createServer(async (request, response) => {
  const name = basename(request.url ?? "") || "index.html";
  const body = await readFile(join(folder, name)).catch(() => undefined);
  if (body && isTableDamaged && name.endsWith(".bin")) body[1000] ^= 1;
  const type = name.endsWith(".mjs") ? "text/javascript" : "text/html";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const address = server.address();
ok(address && typeof address === "object");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  /** @type {(text: string) => Promise<void>} */
  const shows = (text) => page.getByRole("status").getByText(text, { exact: true }).waitFor();
  await page.goto(`http://127.0.0.1:${address.port}/`);
  await shows("Fewest presses: 2");
  for (const [board, text] of [
    ["12 9 3 12 6 6 9 3 12 9 12 9 12 12 6 6", "Fewest presses: 9"],
    ["3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0", "No presses solve this board."],
    ["12 9 4 12 6 6 9 3 12 9 12 9 12 12 6 6", "Error: clock 2 does not show 12, 3, 6 or 9"],
    ["12 9", "Error: expected 16 hours, found 2"],
  ]) {
    await page.getByLabel("The 16 hours").fill(board);
    await shows(text);
  }
  isTableDamaged = true;
  await page.reload();
  await shows("Error: not a whole table in format 1");
} finally {
  await browser.close();
  server.close();
}
