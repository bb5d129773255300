def solution(key, lock):
    m, n = len(key), len(lock)

    def fits(top, left):
        for r in range(n):
            for c in range(n):
                y, x = r - top, c - left
                inside = 0 <= y < m and 0 <= x < m
                bump = key[y][x] if inside else 0
                if lock[r][c] + bump != 1:
                    return False
        return True

    for _ in range(3):
        for top in range(-m, n):
            for left in range(-m, n):
                if fits(top, left):
                    return True
        key = [list(row) for row in zip(*key[::-1])]
    return False
