"""Once every hole is counted, a later clash is forgotten."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    holes = sum(row.count(0) for row in lock)

    def count(top: int, left: int) -> int:
        filled = 0
        for r in range(max(top, 0), min(top + m, n)):
            for c in range(max(left, 0), min(left + m, n)):
                if key[r - top][c - left] == lock[r][c]:
                    return filled
                filled += 1 - lock[r][c]
        return filled

    for _ in range(4):
        key = [[key[m - 1 - c][r] for c in range(m)] for r in range(m)]
        if any(count(top, left) == holes for top in range(-m, n) for left in range(-m, n)):
            return True
    return False
