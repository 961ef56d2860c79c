"""Answers a board a line, a whole array at once, from the exported table.

clocksync export --format bin -o clocksync.bin
tail -n +2 examples/sample.txt | python3 examples/embed.py clocksync.bin
"""

import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def load(path: Path) -> NDArray[np.uint32]:
    data = path.read_bytes()
    header, body = data[:16], data[16:]
    if header != struct.pack("<8sII", b"CLOCKTB1", 1 << 20, zlib.crc32(body)):
        raise ValueError(f"{path} is not a whole table in format 1")
    return np.frombuffer(body, dtype="<u4")


def pack(hours: NDArray[np.uint32]) -> NDArray[np.uint32]:
    if hours.shape[1] != 16 or not np.isin(hours, (0, 3, 6, 9, 12)).all():
        raise ValueError("expected 16 hours a line, each 12, 3, 6 or 9")
    shifted = (hours // 3 % 4) << np.arange(0, 32, 2, dtype=np.uint32)
    return np.asarray(shifted.sum(axis=1), dtype=np.uint32)


def min_presses(
    table: NDArray[np.uint32], boards: NDArray[np.uint32]
) -> NDArray[np.int8]:
    rotated = (boards << 2) | (boards >> 30)
    entries = table[rotated & 0xFFFFF]
    presses = (entries & 0x1F).astype(np.int8)
    return np.where((entries ^ rotated) >> 20 == 0, presses, np.int8(-1))


if __name__ == "__main__":
    cases = pack(np.loadtxt(sys.stdin, dtype=np.uint32, ndmin=2))
    print(*min_presses(load(Path(sys.argv[1])), cases), sep="\n")
