/* The C functions, through the header. Compiles as C and as C++. */

#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "lockfit.h"

static const uint8_t KEY[] = {0, 0, 0, 1, 0, 0, 0, 1, 1};
static const uint8_t LOCK[] = {1, 1, 1, 1, 1, 0, 1, 0, 1};
static const uint8_t HOLES[9] = {0};
static const uint8_t BAD_CELL[] = {1, 1, 1, 1, 1, 1, 1, 1, 2};

static int is_at(lockfit_placement placement, int32_t turns, int32_t row, int32_t col) {
    return placement.turns == turns && placement.row == row && placement.col == col;
}

static void spell(unsigned bits, uint8_t cells[6]) {
    for (int cell = 0; cell < 6; cell++) {
        cells[cell] = bits >> cell & 1;
    }
}

static void out_is_optional_and_written_only_when_the_lock_opens(void) {
    lockfit_placement out = {7, 7, 7};
    assert(lockfit_solve(KEY, 3, 3, LOCK, 3, 3, NULL) == 1);
    assert(lockfit_solve(KEY, 3, 3, HOLES, 3, 3, &out) == 0 && is_at(out, 7, 7, 7));
    assert(lockfit_solve(KEY, 3, 3, BAD_CELL, 3, 3, &out) < 0 && is_at(out, 7, 7, 7));
    assert(lockfit_solve(KEY, 3, 3, LOCK, 3, 3, &out) == 1 && is_at(out, 1, 1, 1));
    assert(lockfit_solve(KEY, 2, 4, LOCK, 1, 5, &out) == 1 && is_at(out, 0, -2, -4));
}

static void of_all_2x3_keys_and_3x2_locks_1108_pairs_open(void) {
    int opened = 0;
    for (unsigned key_bits = 0; key_bits < 64; key_bits++) {
        uint8_t key[6], lock[6];
        lockfit_key *prepared = NULL;
        spell(key_bits, key);
        assert(lockfit_key_new(key, 2, 3, &prepared) == 0);
        for (unsigned lock_bits = 0; lock_bits < 64; lock_bits++) {
            lockfit_placement solved = {7, 7, 7}, fitted = {7, 7, 7};
            spell(lock_bits, lock);
            int opens = lockfit_solve(key, 2, 3, lock, 3, 2, &solved);
            assert(lockfit_key_fit(prepared, lock, 3, 2, &fitted) == opens);
            assert(is_at(fitted, solved.turns, solved.row, solved.col));
            opened += opens;
        }
        lockfit_key_free(prepared);
    }
    assert(opened == 1108);
}

static void bad_input_gets_its_code(void) {
    lockfit_key *key = NULL, *untouched = NULL;
    assert(lockfit_key_new(KEY, 3, 3, &key) == 0);

    assert(lockfit_solve(NULL, 3, 3, LOCK, 3, 3, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_solve(KEY, 3, 3, NULL, 3, 3, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_key_new(NULL, 3, 3, &untouched) == LOCKFIT_ERROR_NULL);
    assert(lockfit_key_new(KEY, 3, 3, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_key_fit(NULL, LOCK, 3, 3, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_key_fit(key, NULL, 3, 3, NULL) == LOCKFIT_ERROR_NULL);

    assert(lockfit_solve(BAD_CELL, 3, 3, LOCK, 3, 3, NULL) == LOCKFIT_ERROR_KEY_CELL);
    assert(lockfit_solve(KEY, 3, 3, BAD_CELL, 3, 3, NULL) == LOCKFIT_ERROR_LOCK_CELL);
    assert(lockfit_key_new(BAD_CELL, 3, 3, &untouched) == LOCKFIT_ERROR_KEY_CELL);
    assert(lockfit_key_fit(key, BAD_CELL, 3, 3, NULL) == LOCKFIT_ERROR_LOCK_CELL);

    /* The product of the last wraps around to 1. */
    const size_t sizes[][2] = {{0, 3}, {3, 0}, {8193, 1}, {1, 8193}, {SIZE_MAX, SIZE_MAX}};
    for (size_t at = 0; at < sizeof sizes / sizeof *sizes; at++) {
        size_t rows = sizes[at][0], cols = sizes[at][1];
        assert(lockfit_solve(KEY, rows, cols, LOCK, 3, 3, NULL) == LOCKFIT_ERROR_KEY_SIZE);
        assert(lockfit_solve(KEY, 3, 3, LOCK, rows, cols, NULL) == LOCKFIT_ERROR_LOCK_SIZE);
        assert(lockfit_key_new(KEY, rows, cols, &untouched) == LOCKFIT_ERROR_KEY_SIZE);
        assert(lockfit_key_fit(key, LOCK, rows, cols, NULL) == LOCKFIT_ERROR_LOCK_SIZE);
    }

    assert(untouched == NULL);
    lockfit_key_free(untouched);
    lockfit_key_free(key);
}

static void each_code_has_its_own_text(void) {
    assert(strcmp(lockfit_error_text(LOCKFIT_ERROR_NULL), "a required pointer is null") == 0);
    assert(strcmp(lockfit_error_text(-99), "not a lockfit error code") == 0);
    for (int code = 0; code >= LOCKFIT_ERROR_INTERNAL; code--) {
        for (int other = code - 1; other >= LOCKFIT_ERROR_INTERNAL - 1; other--) {
            assert(strcmp(lockfit_error_text(code), lockfit_error_text(other)) != 0);
        }
    }
}

static void any_placement_gets_a_score(void) {
    lockfit_placement right = {1, 1, 1}, wrong = {0, 0, 0}, bad = {256, 0, 0};
    lockfit_score_counts out = {7, 7};
    assert(lockfit_score(KEY, 3, 3, LOCK, 3, 3, bad, &out) == LOCKFIT_ERROR_PLACEMENT && out.clashes == 7);
    assert(lockfit_score(KEY, 3, 3, BAD_CELL, 3, 3, right, &out) == LOCKFIT_ERROR_LOCK_CELL);
    assert(lockfit_score(KEY, 3, 3, LOCK, 3, 3, wrong, &out) == 0 && out.clashes == 2 && out.unfilled == 1);
    assert(lockfit_score(KEY, 3, 3, LOCK, 3, 3, right, &out) == 1 && out.clashes + out.unfilled == 0);
    assert(lockfit_score(KEY, 3, 3, LOCK, 3, 3, right, NULL) == 1);
}

int main(void) {
    any_placement_gets_a_score();
    out_is_optional_and_written_only_when_the_lock_opens();
    of_all_2x3_keys_and_3x2_locks_1108_pairs_open();
    bad_input_gets_its_code();
    each_code_has_its_own_text();
    return 0;
}
