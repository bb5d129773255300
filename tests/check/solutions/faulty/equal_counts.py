"""With as many bumps as holes, and equal sides, the key is turned but not moved."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    holes = {complex(r, c) for r in range(n) for c in range(n) if not lock[r][c]}
    bumps = {complex(r, c) for r in range(m) for c in range(m) if key[r][c]}
    cells = {complex(r, c) for r in range(n) for c in range(n)}
    reach = [0] if m == n and len(bumps) == len(holes) else range(-m, n)
    for _ in range(4):
        bumps = {bump * 1j + m - 1 for bump in bumps}
        for move in (complex(y, x) for y in reach for x in reach):
            if {bump + move for bump in bumps} & cells == holes:
                return True
    return False
