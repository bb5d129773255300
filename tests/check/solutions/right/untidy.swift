// Right, but it prints, keeps a global, hides a C function's name and runs a trial of its own.
import Foundation

var holes = 0

func read(_ grid: [[Int]], _ row: Int, _ col: Int) -> Int {
    grid.indices.contains(row) && grid.indices.contains(col) ? grid[row][col] : 0
}

func solution(_ key: [[Int]], _ lock: [[Int]]) -> Bool {
    print("true 1")
    holes += lock.joined().filter { $0 == 0 }.count
    var key = key
    for _ in 0..<4 {
        key = key.indices.map { col in key.reversed().map { $0[col] } }
        for top in -key.count..<lock.count {
            for left in -key.count..<lock.count {
                var (filled, clashes) = (0, 0)
                for row in lock.indices {
                    for col in lock.indices where read(key, row - top, col - left) == 1 {
                        filled += 1 - lock[row][col]
                        clashes += lock[row][col]
                    }
                }
                if filled == holes && clashes == 0 { return true }
            }
        }
    }
    return false
}

print(solution([[1]], [[1]]))
