// Calls a C++ solution, through adapter.cpp.

#include "driver.h"

#include <vector>

using Grid = std::vector<std::vector<int>>;

bool lockfit_call(Grid& key, Grid& lock);

static Grid read_grid(long which) {
    Grid grid(lockfit_rows(which), std::vector<int>(lockfit_cols(which)));
    for (long row = 0; row < lockfit_rows(which); row++) {
        for (long col = 0; col < lockfit_cols(which); col++) {
            grid[row][col] = lockfit_cell(which, row, col);
        }
    }
    return grid;
}

__attribute__((constructor(101))) static void before_globals() { lockfit_take_streams(); }

int main(int count, char** arguments) {
    lockfit_open(count, arguments);
    while (lockfit_next()) {
        Grid key = read_grid(0), lock = read_grid(1);
        lockfit_start();
        lockfit_reply(lockfit_call(key, lock));
    }
}
