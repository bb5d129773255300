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

static void serve() {
    while (lockfit_next()) {
        Grid key = read_grid(0), lock = read_grid(1);
        lockfit_start();
        lockfit_reply(lockfit_call(key, lock));
    }
}

int main(int count, char** arguments) {
    lockfit_open(count, arguments);
#ifdef _WIN32
    // The main thread has 1 or 2 MiB of stack, which only the linker can change.
    struct Thread {
        static DWORD WINAPI run(void*) { return serve(), 0; }
    };
    HANDLE thread = CreateThread(0, 256 << 20, Thread::run, 0, STACK_SIZE_PARAM_IS_A_RESERVATION, 0);
    if (thread) return WaitForSingleObject(thread, INFINITE);
#endif
    serve();
}
