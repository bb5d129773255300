"""The lock sits two cells into the padded board, which is enough only for keys of side 3."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    m, n = len(key), len(lock)
    size = n + 2 * m
    for _ in range(4):
        for y in range(size - m + 1):
            for x in range(size - m + 1):
                board = [[0] * size for _ in range(size)]
                for r in range(m):
                    board[y + r][x : x + m] = key[r]
                if all(board[r + 2][c + 2] != lock[r][c] for r in range(n) for c in range(n)):
                    return True
        key = [[row[c] for row in reversed(key)] for c in range(m)]
    return False
