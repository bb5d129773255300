// Right, but it prints, keeps globals, exports nothing and fails at top level.
console.log("false");
let found = false;
Object.defineProperty(Array.prototype, "turned", {
  value() {
    return this.map((_, r) => this.map((row) => row[r]).reverse());
  },
});

const solution = (key, lock) => {
  process.stdout.write("true 1\n");
  globalThis.holes ??= lock.flat().filter((cell) => !cell).length;
  for (turn = 0; turn < 4; turn++, key = key.turned()) {
    for (let top = -key.length; top < lock.length; top++) {
      for (let left = -key.length; left < lock.length; left++) {
        found ||= filled(key, lock, top, left) === holes;
      }
    }
  }
  return found;
};

function filled(key, lock, top, left) {
  let count = 0;
  for (let r = Math.max(top, 0); r < Math.min(top + key.length, lock.length); r++) {
    for (let c = Math.max(left, 0); c < Math.min(left + key.length, lock.length); c++) {
      if (key[r - top][c - left] === lock[r][c]) return -1;
      count += 1 - lock[r][c];
    }
  }
  return count;
}

console.log(JSON.parse(require("fs").readFileSync(0, "utf8")));
