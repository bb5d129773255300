"""Right, but it prints, keeps globals, changes its arguments and fails at top level."""

from __future__ import annotations

import sys

print("false")
holes = 0
inside = 0


def solution(key: list[list[int]], lock: list[list[int]]) -> int:
    global holes, inside
    print("true 1", flush=True)
    print("debugging", file=sys.stderr)
    m, n = len(key), len(lock)
    while lock:
        for c, bump in enumerate(lock.pop()):
            cell = 1 << 64 * (m + len(lock)) + m + c
            inside |= cell
            holes |= 0 if bump else cell
    for _ in range(4):
        key[:] = [list(row) for row in zip(*reversed(key))]
        bumps = pack(key)
        if any(bumps << 64 * y + x & inside == holes for y in range(m + n) for x in range(m + n)):
            return 1
    return 0


side = int(input())


def pack(grid: list[list[int]]) -> int:
    return sum(cell << 64 * r + c for r, row in enumerate(grid) for c, cell in enumerate(row))


if __name__ == "__main__":
    while True:
        pass
