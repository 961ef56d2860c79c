"""Shows how to read format 1. For real work, use the package in bindings/python.

It answers a board a line, a whole array at once. A count may come first, and blank
lines are skipped.

clocksync export --format bin -o clocksync.bin
python3 examples/embed.py clocksync.bin < examples/sample.txt
"""

import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray


def load(path: Path) -> NDArray[np.uint32]:
    data = path.read_bytes()
    header, body = data[:16], data[16:]
    if header != struct.pack("<8sII", b"CLOCKTB1", 1 << 20, zlib.crc32(body)):
        raise ValueError(f"{path} is not a whole table in format 1")
    return np.frombuffer(body, dtype="<u4")


def pack(hours: ArrayLike) -> NDArray[np.uint32]:
    hours = np.asarray(hours)
    if hours.shape[-1:] != (16,) or not np.isin(hours, (0, 3, 6, 9, 12)).all():
        raise ValueError("expected 16 hours a line, each 12, 3, 6 or 9")
    turns = (hours // 3 % 4).astype(np.uint32)
    shifted = turns << np.arange(0, 32, 2, dtype=np.uint32)
    return np.asarray(shifted.sum(axis=-1), dtype=np.uint32)


def min_presses(table: NDArray[np.uint32], packed: ArrayLike) -> NDArray[np.int8]:
    # The rotation is right only in 32 unsigned bits.
    boards = np.asarray(packed).astype(np.uint32)
    if (boards != np.asarray(packed)).any():
        raise ValueError("expected packed boards, from 0 to 2**32 - 1")
    rotated = (boards << 2) | (boards >> 30)
    entries = table[rotated & 0xFFFFF]
    presses = (entries & 0x1F).astype(np.int8)
    return np.where((entries ^ rotated) >> 20 == 0, presses, np.int8(-1))


if __name__ == "__main__":
    lines = [line for line in sys.stdin if line.strip()]
    if lines and lines[0].strip().isdigit():
        del lines[0]
    if lines:
        cases = pack(np.loadtxt(lines, dtype=np.uint8, comments=None, ndmin=2))
        print(*min_presses(load(Path(sys.argv[1])), cases), sep="\n")
