/* Batches and prepared locks give what lockfit_solve gives. */

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "lockfit.h"

enum { COUNT = 1100, ROWS = 3, MOST_COLS = 70 };

static const lockfit_placement UNTOUCHED = {7, 7, 7};

static uint8_t keys[COUNT * ROWS * MOST_COLS], locks[COUNT * ROWS * MOST_COLS];
static uint64_t key_masks[COUNT * ROWS], lock_masks[COUNT * ROWS];
/* One more than is ever asked for, to show a write past the end. */
static int8_t opens[COUNT + 1];
static lockfit_placement out[COUNT + 1];

static int same(lockfit_placement a, lockfit_placement b) {
    return a.turns == b.turns && a.row == b.row && a.col == b.col;
}

/* Keys of ROWS rows, and locks of one row fewer: every other one is cut from its key. */
static void draw(size_t cols) {
    memset(key_masks, 0, sizeof key_masks);
    memset(lock_masks, 0, sizeof lock_masks);
    for (size_t cell = 0; cell < COUNT * ROWS * cols; cell++) {
        keys[cell] = rand() >> 8 & 1;
        key_masks[cell / cols] |= (uint64_t)keys[cell] << cell % cols % 64;
    }
    for (size_t cell = 0; cell < COUNT * (ROWS - 1) * cols; cell++) {
        size_t index = cell / ((ROWS - 1) * cols);
        locks[cell] = index % 2 ? !keys[cell + (index + 1) * cols] : rand() >> 8 & 1;
        lock_masks[cell / cols] |= (uint64_t)locks[cell] << cell % cols % 64;
    }
}

static int solve_cells(size_t cols, size_t count) {
    return lockfit_solve_batch(keys, ROWS, cols, locks, ROWS - 1, cols, count, opens, out);
}

static int solve_masks(size_t cols, size_t count) {
    return lockfit_solve_batch_masks(key_masks, ROWS, cols, lock_masks, ROWS - 1, cols, count,
                                     opens, out);
}

static void forget_answers(void) {
    for (size_t index = 0; index <= COUNT; index++) {
        opens[index] = 7;
        out[index] = UNTOUCHED;
    }
}

/* Where lockfit_solve finds a bad cell, the batch is to give `bad_key` or `bad_lock`. */
static void check(int (*solve)(size_t, size_t), size_t cols, size_t count, int bad_key,
                  int bad_lock) {
    forget_answers();
    assert(solve(cols, count) == 0);
    for (size_t index = 0; index < count; index++) {
        lockfit_placement alone = UNTOUCHED;
        int code = lockfit_solve(keys + index * ROWS * cols, ROWS, cols,
                                 locks + index * (ROWS - 1) * cols, ROWS - 1, cols, &alone);
        code = code == LOCKFIT_ERROR_KEY_CELL    ? bad_key
               : code == LOCKFIT_ERROR_LOCK_CELL ? bad_lock
                                                 : code;
        assert(opens[index] == code && same(out[index], alone));
    }
    assert(opens[count] == 7 && same(out[count], UNTOUCHED));
}

static void every_length_and_width(void) {
    for (size_t cols = 1; cols <= MOST_COLS; cols++) {
        draw(cols);
        for (size_t count = cols == 4 ? 0 : COUNT; count <= COUNT; count++) {
            check(solve_cells, cols, count, 0, 0);
            if (cols <= 64) {
                check(solve_masks, cols, count, 0, 0);
            }
        }
        assert(opens[1] == 1);
    }
}

static void a_bad_puzzle_does_not_fail_the_others(void) {
    const size_t bad_keys[] = {0, 5, 6, 511}, bad_locks[] = {5, 512, 1023, COUNT - 1};
    draw(4);
    for (size_t at = 0; at < 4; at++) {
        keys[bad_keys[at] * ROWS * 4] = 2;
        key_masks[bad_keys[at] * ROWS] = 1 << 4;
        locks[(bad_locks[at] + 1) * (ROWS - 1) * 4 - 1] = 255;
        lock_masks[(bad_locks[at] + 1) * (ROWS - 1) - 1] = (uint64_t)1 << 63;
    }
    check(solve_cells, 4, COUNT, LOCKFIT_ERROR_KEY_CELL, LOCKFIT_ERROR_LOCK_CELL);
    check(solve_masks, 4, COUNT, LOCKFIT_ERROR_KEY_STRAY_BIT, LOCKFIT_ERROR_LOCK_STRAY_BIT);
    assert(opens[5] == LOCKFIT_ERROR_KEY_STRAY_BIT && opens[512] == LOCKFIT_ERROR_LOCK_STRAY_BIT);
}

static void bad_arguments_get_their_code_and_write_nothing(void) {
    draw(1);
    forget_answers();
    assert(lockfit_solve_batch(NULL, 1, 1, locks, 1, 1, 1, opens, out) == LOCKFIT_ERROR_NULL);
    assert(lockfit_solve_batch(keys, 1, 1, NULL, 1, 1, 1, opens, out) == LOCKFIT_ERROR_NULL);
    assert(lockfit_solve_batch(keys, 1, 1, locks, 1, 1, 1, NULL, out) == LOCKFIT_ERROR_NULL);
    assert(lockfit_solve_batch(keys, 1, 1, locks, 0, 1, 1, opens, out) == LOCKFIT_ERROR_LOCK_SIZE);
    assert(solve_cells(8193, 1) == LOCKFIT_ERROR_KEY_SIZE);
    assert(solve_masks(0, 1) == LOCKFIT_ERROR_KEY_SIZE);
    assert(solve_masks(65, 1) == LOCKFIT_ERROR_MASK_WIDTH);
    assert(solve_cells(1, SIZE_MAX) == LOCKFIT_ERROR_TOO_MANY);
    assert(solve_masks(1, SIZE_MAX / 16) == LOCKFIT_ERROR_TOO_MANY);
    assert(lockfit_solve_batch(NULL, 1, 1, NULL, 1, 1, 0, NULL, NULL) == 0);
    assert(opens[0] == 7 && same(out[0], UNTOUCHED));

    const uint8_t bump = 1, hole = 0;
    assert(lockfit_solve_batch(&bump, 1, 1, &hole, 1, 1, 1, opens, NULL) == 0 && opens[0] == 1);

    for (int code = LOCKFIT_ERROR_LOCK_STRAY_BIT; code < 0; code++) {
        assert(strcmp(lockfit_error_text(code), lockfit_error_text(-99)) != 0);
    }
}

static void a_prepared_lock(void) {
    lockfit_key *key = NULL;
    lockfit_lock *lock = NULL;
    draw(4);
    forget_answers();
    assert(solve_cells(4, COUNT) == 0);
    for (size_t index = 0; index < COUNT; index++) {
        lockfit_placement fitted = UNTOUCHED;
        assert(lockfit_key_new(keys + index * ROWS * 4, ROWS, 4, &key) == 0);
        assert(lockfit_lock_new(locks + index * (ROWS - 1) * 4, ROWS - 1, 4, &lock) == 0);
        assert(lockfit_key_fit_prepared(key, lock, &fitted) == opens[index]);
        assert(same(fitted, out[index]));
        assert(lockfit_key_fit_prepared(key, NULL, NULL) == LOCKFIT_ERROR_NULL);
        assert(lockfit_key_fit_prepared(NULL, lock, NULL) == LOCKFIT_ERROR_NULL);
        lockfit_key_free(key);
        lockfit_lock_free(lock);
    }

    const uint8_t bad = 2;
    lock = NULL;
    assert(lockfit_lock_new(&bad, 1, 1, &lock) == LOCKFIT_ERROR_LOCK_CELL);
    assert(lockfit_lock_new(locks, 0, 1, &lock) == LOCKFIT_ERROR_LOCK_SIZE);
    assert(lockfit_lock_new(locks, 1, 1, NULL) == LOCKFIT_ERROR_NULL);
    assert(lock == NULL);
    lockfit_lock_free(lock);
}

int main(void) {
    every_length_and_width();
    a_bad_puzzle_does_not_fail_the_others();
    bad_arguments_get_their_code_and_write_nothing();
    a_prepared_lock();
    return 0;
}
