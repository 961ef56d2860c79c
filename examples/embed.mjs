// Answers a board a line, from the exported table. A count may come first, and blank lines are skipped.
//
//     clocksync export --format bin -o clocksync.bin
//     node examples/embed.mjs clocksync.bin < examples/sample.txt

import { readFileSync } from "node:fs";
import { argv, stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { load, minPresses, numbers, pack } from "./web/clocksync.mjs";

const table = load(readFileSync(argv[2]));
let isFirst = true;
for await (const line of createInterface({ input: stdin })) {
  if (line.trim() === "") continue;
  const isCount = isFirst && /^\d+$/.test(line.trim());
  if (!isCount) stdout.write(`${minPresses(table, pack(numbers(line)))}\n`);
  isFirst = false;
}
