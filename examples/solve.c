/* Solves the contest's sample, once directly and once with a prepared key. See docs/c.md. */

#include <stdio.h>

#include "lockfit.h"

static void report(int code, const lockfit_placement *placement) {
    if (code < 0) {
        fprintf(stderr, "lockfit: %s\n", lockfit_error_text(code));
    } else if (code == 0) {
        puts("stays shut");
    } else {
        printf("opens: turns %d, row %d, col %d\n", placement->turns, placement->row,
               placement->col);
    }
}

int main(void) {
    const uint8_t key[] = {0, 0, 0,
                           1, 0, 0,
                           0, 1, 1};
    const uint8_t lock[] = {1, 1, 1,
                            1, 1, 0,
                            1, 0, 1};
    lockfit_placement placement;
    report(lockfit_solve(key, 3, 3, lock, 3, 3, &placement), &placement);

    lockfit_key *prepared = NULL;
    int code = lockfit_key_new(key, 3, 3, &prepared);
    if (code == 0) {
        code = lockfit_key_fit(prepared, lock, 3, 3, &placement);
    }
    report(code, &placement);
    lockfit_key_free(prepared);
    return code < 0;
}
