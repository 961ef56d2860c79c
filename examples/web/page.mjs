// Answers the board that is typed into index.html.

/* global document, fetch */

import { load, minPresses, numbers, pack } from "./clocksync.mjs";

const [input] = document.getElementsByTagName("input");
const [output] = document.getElementsByTagName("output");

const table = fetch("clocksync.bin").then(async (response) => {
  if (!response.ok) throw new Error(`cannot fetch clocksync.bin: status ${response.status}`);
  return load(await response.arrayBuffer());
});

/** @type {() => Promise<void>} */
const answer = async () => {
  try {
    const presses = minPresses(await table, pack(numbers(input.value)));
    output.value = presses < 0 ? "No presses solve this board." : `Fewest presses: ${presses}`;
  } catch (error) {
    output.value = String(error);
  }
};

input.addEventListener("input", answer);
await answer();
