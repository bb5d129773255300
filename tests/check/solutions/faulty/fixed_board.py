"""A board of 60x60 with the lock at 19 has no room to take a key of side 20 off it."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    n = len(lock)
    inside = sum(1 << 60 * (19 + r) + 19 + c for r in range(n) for c in range(n))
    holes = sum(1 - lock[r][c] << 60 * (19 + r) + 19 + c for r in range(n) for c in range(n))
    for _ in range(4):
        key = [list(row) for row in zip(*key[::-1])]
        bumps = sum(v << 60 * r + c for r, row in enumerate(key) for c, v in enumerate(row))
        if any(bumps << 60 * y + x & inside == holes for y in range(39) for x in range(39)):
            return True
    return False
