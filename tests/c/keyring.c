/* A keyring gives what trying every key gives. */

#undef NDEBUG
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "lockfit.h"

enum { COUNT = 512, LARGEST = 5 };

static uint8_t keys[COUNT * LARGEST * LARGEST];
static size_t rows[COUNT], cols[COUNT];
static lockfit_match matches[COUNT];

/* Checks every 3x3 lock, and returns how many matches there are in all. */
static size_t check_every_lock(void) {
    size_t total = 0;
    lockfit_keyring *ring = NULL;
    assert(lockfit_keyring_new(keys, rows, cols, COUNT, NULL, &ring) == 0);
    for (unsigned bits = 0; bits < 512; bits++) {
        uint8_t lock[9];
        for (int cell = 0; cell < 9; cell++) {
            lock[cell] = bits >> cell & 1;
        }
        size_t found = 0, tried = 0;
        int code = lockfit_keyring_matches(ring, lock, 3, 3, matches, COUNT, &found);
        const uint8_t *key = keys;
        for (size_t index = 0; index < COUNT; key += rows[index] * cols[index], index++) {
            lockfit_placement placement;
            if (lockfit_solve(key, rows[index], cols[index], lock, 3, 3, &placement) == 1) {
                assert(matches[tried].index == index);
                assert(memcmp(&matches[tried++].placement, &placement, sizeof placement) == 0);
            }
        }
        assert(found == tried && code == (found > 0));
        total += found;
    }
    lockfit_keyring_free(ring);
    return total;
}

static void all_3x3_keys_and_locks_give_20470_matches(void) {
    for (size_t cell = 0; cell < COUNT * 9; cell++) {
        keys[cell] = cell / 9 >> cell % 9 & 1;
        rows[cell / 9] = cols[cell / 9] = 3;
    }
    assert(check_every_lock() == 20470);
}

static void keys_of_mixed_sizes(void) {
    for (size_t cell = 0; cell < sizeof keys; cell++) {
        keys[cell] = rand() >> 8 & 1;
        rows[cell % COUNT] = 1 + rand() % LARGEST;
        cols[cell % COUNT] = 1 + rand() % LARGEST;
    }
    assert(check_every_lock() > COUNT);
}

static const uint8_t BUMPS[] = {1, 1, 1}, HOLE = 0, BAD[] = {1, 1, 2};
static const size_t ONES[] = {1, 1, 1};

static void matches_past_the_capacity_are_only_counted(void) {
    lockfit_keyring *ring = NULL;
    size_t found = 0;
    assert(lockfit_keyring_new(BUMPS, ONES, ONES, 3, NULL, &ring) == 0);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, NULL, 0, &found) == 1 && found == 3);
    matches[0].index = matches[1].index = matches[2].index = 7;
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, matches, 1, NULL) == 1);
    assert(matches[0].index == 0 && matches[1].index == 7);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, matches, 2, &found) == 1 && found == 3);
    assert(matches[1].index == 1 && matches[2].index == 7);
    lockfit_keyring_free(ring);
}

static void a_range_has_its_own_matches_by_their_own_indexes(void) {
    static const uint8_t every_third[] = {1, 0, 0};
    const size_t ranges[][3] = {
        /* start, stop, matches */
        {0, COUNT, 171}, {3, 6, 1}, {4, 6, 0}, {4, 100, 32}, {500, SIZE_MAX, 4}, {9, 3, 0},
        {SIZE_MAX, SIZE_MAX, 0},
    };
    for (size_t index = 0; index < COUNT; index++) {
        keys[index] = every_third[index % 3];
        rows[index] = cols[index] = 1;
    }
    lockfit_keyring *ring = NULL;
    assert(lockfit_keyring_new(keys, rows, cols, COUNT, NULL, &ring) == 0);
    for (size_t at = 0; at < sizeof ranges / sizeof *ranges; at++) {
        size_t start = ranges[at][0], stop = ranges[at][1], found = 7;
        int code =
            lockfit_keyring_matches_in(ring, &HOLE, 1, 1, start, stop, matches, COUNT, &found);
        assert(found == ranges[at][2] && code == (found > 0));
        for (size_t match = 0; match < found; match++) {
            assert(matches[match].index == (start + 2) / 3 * 3 + 3 * match);
        }
    }
    lockfit_keyring_free(ring);
}

static void bad_input_gets_its_code(void) {
    const size_t sides[] = {1, 0, 1};
    lockfit_keyring *ring = NULL;
    size_t bad = 7, found = 7;
    assert(lockfit_keyring_new(NULL, ONES, ONES, 3, &bad, &ring) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_new(BUMPS, NULL, ONES, 3, &bad, &ring) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_new(BUMPS, ONES, ONES, 3, &bad, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_new(BUMPS, ONES, ONES, SIZE_MAX, &bad, &ring) == LOCKFIT_ERROR_TOO_MANY);
    assert(lockfit_keyring_new(BAD, ONES, ONES, 3, NULL, &ring) == LOCKFIT_ERROR_KEY_CELL);
    assert(bad == 7);
    assert(lockfit_keyring_new(BAD, ONES, ONES, 3, &bad, &ring) == LOCKFIT_ERROR_KEY_CELL);
    assert(bad == 2);
    assert(lockfit_keyring_new(BAD, ONES, sides, 3, &bad, &ring) == LOCKFIT_ERROR_KEY_SIZE);
    assert(bad == 1 && ring == NULL);
    lockfit_keyring_free(ring);

    assert(lockfit_keyring_new(NULL, NULL, NULL, 0, NULL, &ring) == 0);
    assert(lockfit_keyring_matches(NULL, &HOLE, 1, 1, NULL, 0, &found) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, NULL, 1, &found) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, NULL, 0, NULL) == LOCKFIT_ERROR_NULL);
    assert(lockfit_keyring_matches(ring, BAD, 1, 3, NULL, 0, &found) == LOCKFIT_ERROR_LOCK_CELL);
    assert(found == 7);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, NULL, 0, &found) == 0 && found == 0);
    assert(lockfit_keyring_matches(ring, &HOLE, 1, 1, matches, 1, NULL) == 0);
    lockfit_keyring_free(ring);
}

int main(void) {
    all_3x3_keys_and_locks_give_20470_matches();
    keys_of_mixed_sizes();
    matches_past_the_capacity_are_only_counted();
    a_range_has_its_own_matches_by_their_own_indexes();
    bad_input_gets_its_code();
    return 0;
}
