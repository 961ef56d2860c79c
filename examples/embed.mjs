// Answers a board a line, from the exported table.
//
//     clocksync export --format bin -o clocksync.bin
//     tail -n +2 examples/sample.txt | node examples/embed.mjs clocksync.bin

import { log } from "node:console";
import { readFileSync } from "node:fs";
import { argv, stdin } from "node:process";
import { createInterface } from "node:readline";
import { crc32 } from "node:zlib";

/** @type {(path: string) => Buffer} */
const load = (path) => {
  const file = readFileSync(path);
  const body = file.subarray(16);
  const fits = file.toString("latin1", 0, 8) === "CLOCKTB1" && body.length === 4 << 20;
  if (!fits || file.readUInt32LE(12) !== crc32(body)) {
    throw new Error(`${path} is not a whole table in format 1`);
  }
  return body;
};

/** @type {(hours: number[]) => number} */
const pack = (hours) => {
  if (hours.length !== 16 || !hours.every((hour) => [0, 3, 6, 9, 12].includes(hour))) {
    throw new Error("expected 16 hours a line, each 12, 3, 6 or 9");
  }
  return hours.reduce((board, hour, clock) => board | (((hour / 3) % 4) << (2 * clock)), 0);
};

/** @type {(table: Buffer, board: number) => number} */
const minPresses = (table, board) => {
  const rotated = (board << 2) | (board >>> 30);
  const entry = table.readUInt32LE(4 * (rotated & 0xfffff));
  return (entry ^ rotated) >>> 20 === 0 ? entry & 0x1f : -1;
};

const table = load(argv[2]);
for await (const line of createInterface({ input: stdin })) {
  log("%d", minPresses(table, pack(line.trim().split(/\s+/).map(Number))));
}
