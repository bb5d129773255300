"""The key always touches the lock, so a lock with no holes may stay shut."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    holes = {(r, c) for r in range(n) for c in range(n) if not lock[r][c]}
    bumps = [(r, c) for r in range(m) for c in range(m) if key[r][c]]
    for _ in range(4):
        for y in range(1 - m, n):
            for x in range(1 - m, n):
                if holes == {
                    (r + y, c + x) for r, c in bumps if -y <= r < n - y and -x <= c < n - x
                }:
                    return True
        bumps = [(c, m - 1 - r) for r, c in bumps]
    return False
