// Calls a Swift solution, whose source is put in below. The C functions are driver.h's.

lockfit_take_streams()

#sourceLocation(file: "submitted.swift", line: 1)
LOCKFIT_SOURCE
#sourceLocation()

do {
    // As a value of this type, the function may have any argument labels.
    let lockfitCall: ([[Swift.Int]], [[Swift.Int]]) -> Swift.Bool = LOCKFIT_FUNCTION
    func lockfitGrid(_ grid: Swift.Int) -> [[Swift.Int]] {
        (0..<lockfit_rows(grid)).map { row in
            (0..<lockfit_cols(grid)).map { col in lockfit_cell(grid, row, col) }
        }
    }

    lockfit_open(Swift.CommandLine.argc, Swift.CommandLine.unsafeArgv)
    while lockfit_next() {
        let (key, lock) = (lockfitGrid(0), lockfitGrid(1))
        lockfit_start()
        lockfit_reply(lockfitCall(key, lock))
    }
}
