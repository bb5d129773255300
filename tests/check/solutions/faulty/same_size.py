"""The lock is taken to be as large as the key."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    n = len(key)
    holes = [sum(1 - lock[r][c] << c for c in range(n)) for r in range(n)]
    for _ in range(4):
        key = [list(col)[::-1] for col in zip(*key)]
        masks = [0] * n + [sum(v << c for c, v in enumerate(row)) for row in key] + [0] * n
        for x in range(2 * n):
            shifted = [(mask << x >> n) % (1 << n) for mask in masks]
            if any(shifted[y : y + n] == holes for y in range(2 * n)):
                return True
    return False
