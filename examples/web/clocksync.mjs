// Looks boards up in an exported table. It uses nothing but standard JavaScript.

const HEADER_BYTES = 16;
const ENTRIES = 1 << 20;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @type {(bytes: Uint8Array) => number} */
const crc32 = (bytes) =>
  ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ byte) & 0xff], -1);

/**
 * Checks the bytes of `clocksync export --format bin`, and returns the table in them.
 * @type {(data: ArrayBuffer | ArrayBufferView) => DataView}
 */
export const load = (data) => {
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  const table = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isWhole =
    bytes.length === HEADER_BYTES + 4 * ENTRIES &&
    String.fromCharCode(...bytes.subarray(0, 8)) === "CLOCKTB1" &&
    table.getUint32(8, true) === ENTRIES &&
    table.getInt32(12, true) === crc32(bytes.subarray(HEADER_BYTES));
  if (!isWhole) throw new Error("not a whole table in format 1");
  return table;
};

/**
 * The numbers in a line, between spaces or commas.
 * @type {(line: string) => number[]}
 */
export const numbers = (line) => (line.match(/[^\s,]+/g) ?? []).map(Number);

/**
 * Packs 16 hours into a board.
 * @type {(hours: number[]) => number}
 */
export const pack = (hours) => {
  if (hours.length !== 16) throw new Error(`expected 16 hours, found ${hours.length}`);
  const bad = hours.findIndex((hour) => ![0, 3, 6, 9, 12].includes(hour));
  if (bad >= 0) throw new Error(`clock ${bad} does not show 12, 3, 6 or 9`);
  return hours.reduce((board, hour, clock) => board | (((hour / 3) % 4) << (2 * clock)), 0) >>> 0;
};

/**
 * The fewest presses that solve a packed board, or -1. It throws for anything else.
 * @type {(table: DataView, board: number) => number}
 */
export const minPresses = (table, board) => {
  if (board !== board >>> 0) throw new TypeError("expected a board as pack gives it: a u32");
  const rotated = (board << 2) | (board >>> 30);
  const entry = table.getUint32(HEADER_BYTES + 4 * (rotated & 0xfffff), true);
  return (entry ^ rotated) >>> 20 === 0 ? entry & 0x1f : -1;
};
