"""The padded board, as slow as it usually is."""

Grid = list[list[int]]


def add(board: Grid, key: Grid, top: int, left: int, sign: int) -> None:
    for r in range(len(key)):
        for c in range(len(key)):
            board[top + r][left + c] += sign * key[r][c]


def solution(key: Grid, lock: Grid) -> bool:
    n = len(lock)
    board = [[0] * (3 * n) for _ in range(3 * n)]
    add(board, lock, n, n, 1)
    for _ in range(4):
        key = [list(row) for row in zip(*key[::-1])]
        for top in range(2 * n):
            for left in range(2 * n):
                add(board, key, top, left, 1)
                if all(board[r][c] == 1 for r in range(n, 2 * n) for c in range(n, 2 * n)):
                    return True
                add(board, key, top, left, -1)
    return False
