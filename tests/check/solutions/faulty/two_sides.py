"""The key hangs over the bottom and the right, but never the top or the left."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    n = len(lock)
    wanted = [[1 - v for v in row] for row in lock]
    for _ in range(4):
        for y in range(n + 1):
            for x in range(n + 1):
                rows: Grid = [[]] * y + key + [[]] * n
                if [([0] * x + row + [0] * n)[:n] for row in rows[:n]] == wanted:
                    return True
        key = [list(col) for col in zip(*reversed(key))]
    return False
