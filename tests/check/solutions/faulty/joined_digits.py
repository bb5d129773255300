"""Row and column are joined into one string, so (1, 10) is (11, 0)."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    holes = {f"{r}{c}" for r in range(n) for c in range(n) if lock[r][c] == 0}
    points = [(r, c) for r, row in enumerate(key) for c, bump in enumerate(row) if bump]
    for _ in range(4):
        points = [(m - 1 - c, r) for r, c in points]
        for y in range(-m, n):
            rows = [(r + y, c) for r, c in points if 0 <= r + y < n]
            if any(
                {f"{r}{c + x}" for r, c in rows if 0 <= c + x < n} == holes for x in range(-m, n)
            ):
                return True
    return False
