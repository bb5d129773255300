"""The key is shifted inside its frame, and what is left slides anywhere in the lock."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    holes = sorted((r, c) for r in range(n) for c in range(n) if lock[r][c] == 0)
    if not holes:
        return True
    slides = [
        [(r - y, c - x) for r, c in holes] for y in range(n - m + 1) for x in range(n - m + 1)
    ]
    for _ in range(4):
        key = [list(row) for row in zip(*key)][::-1]
        bumps = [(r, c) for r, row in enumerate(key) for c, v in enumerate(row) if v]
        for down in range(1 - m, m):
            kept = [(r + down, c) for r, c in bumps if 0 <= r + down < m]
            for right in range(1 - m, m):
                if [(r, c + right) for r, c in kept if 0 <= c + right < m] in slides:
                    return True
    return False
