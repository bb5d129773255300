"""The offsets start one short of the key's furthest overhang."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    if all(map(all, lock)):
        return True
    for _ in range(4):
        for y in range(2 - m, n):
            for x in range(2 - m, n):
                if all(
                    lock[r][c] + (0 <= r - y < m and 0 <= c - x < m and key[r - y][c - x]) == 1
                    for r in range(n)
                    for c in range(n)
                ):
                    return True
        key = [list(reversed(col)) for col in zip(*key)]
    return False
