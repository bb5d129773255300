def solution(key, lock):
    n, m = len(lock), len(key)
    import a_module_that_is_not_installed  # noqa: F401

    holes = {(r, c) for r in range(n) for c in range(n) if not lock[r][c]}
    if not holes:
        return True
    bumps = [(r, c) for r in range(m) for c in range(m) if key[r][c]]
    top, left = min(holes)
    for _ in range(4):
        bumps = [(c, m - 1 - r) for r, c in bumps]
        for y, x in ((top - r, left - c) for r, c in bumps):
            if {(r + y, c + x) for r, c in bumps if 0 <= r + y < n and 0 <= c + x < n} == holes:
                return True
    return False
