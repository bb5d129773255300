"""Only the holes' bounding box is compared, so clashes outside it go unseen."""

Grid = list[list[int]]


def solution(key: Grid, lock: Grid) -> bool:
    rows = [r for r, row in enumerate(lock) if 0 in row]
    cols = [c for c, col in enumerate(zip(*lock)) if 0 in col]
    if not rows:
        return True
    box = [[1 - v for v in row[cols[0] : cols[-1] + 1]] for row in lock[rows[0] : rows[-1] + 1]]
    height, width = len(box), len(box[0])
    for _ in range(4):
        for y in range(len(key) - height + 1):
            for x in range(len(key) - width + 1):
                if [row[x : x + width] for row in key[y : y + height]] == box:
                    return True
        key = [list(row) for row in zip(*key[::-1])]
    return False
