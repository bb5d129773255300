function solution(key, lock) {
    const m = key.length, n = lock.length;

    const fits = (top, left) =>
        lock.every((row, r) => row.every((cell, c) => {
            const bump = key[r - top]?.[c - left] ?? 0;
            return cell + bump >= 1;
        }));

    for (let turn = 0; turn < 4; turn++) {
        for (let top = -m; top < n; top++) {
            for (let left = -m; left < n; left++) {
                if (fits(top, left)) return true;
            }
        }
        key = key.map((_, c) =>
            key.map((row) => row[c]).reverse());
    }
    return false;
}
