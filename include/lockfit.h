/* lockfit: a solver for the Lock and Key puzzle. MIT OR Apache-2.0. */

#ifndef LOCKFIT_H
#define LOCKFIT_H

/* Made by cbindgen from src/bindings/c. Do not edit. */

#include <stddef.h>
#include <stdint.h>

/**
 * A pointer that is required is null.
 */
#define LOCKFIT_ERROR_NULL -1

/**
 * A side of the key is 0, or over 8192.
 */
#define LOCKFIT_ERROR_KEY_SIZE -2

/**
 * A cell of the key is neither 0 nor 1.
 */
#define LOCKFIT_ERROR_KEY_CELL -3

/**
 * A side of the lock is 0, or over 8192.
 */
#define LOCKFIT_ERROR_LOCK_SIZE -4

/**
 * A cell of the lock is neither 0 nor 1.
 */
#define LOCKFIT_ERROR_LOCK_CELL -5

/**
 * A bug in lockfit was caught before it could unwind into the caller.
 */
#define LOCKFIT_ERROR_INTERNAL -6

/**
 * So many grids of that size cannot be in memory.
 */
#define LOCKFIT_ERROR_TOO_MANY -7

/**
 * A grid given as masks has over 64 columns.
 */
#define LOCKFIT_ERROR_MASK_WIDTH -8

/**
 * A mask of the key has a bit set past its last column.
 */
#define LOCKFIT_ERROR_KEY_STRAY_BIT -9

/**
 * A mask of the lock has a bit set past its last column.
 */
#define LOCKFIT_ERROR_LOCK_STRAY_BIT -10

/**
 * A placement's turns are not from 0 to 3, or its row or column not from -8192 to 8191.
 */
#define LOCKFIT_ERROR_PLACEMENT -11

/**
 * A key with its four turns computed once. Any number of threads may use one at the same time.
 */
typedef struct lockfit_key lockfit_key;

/**
 * An index of many keys. Any number of threads may use one at the same time.
 */
typedef struct lockfit_keyring lockfit_keyring;

/**
 * A lock with its holes located once. Any number of threads may use one at the same time.
 */
typedef struct lockfit_lock lockfit_lock;

/**
 * Where a key goes: turn it clockwise by `turns` quarter turns (0 to 3), then put its top-left
 * cell on the lock's cell (`row`, `col`). Both count from 0, and may be negative.
 */
typedef struct {
  int32_t turns;
  int32_t row;
  int32_t col;
} lockfit_placement;

/**
 * A key that opens a lock: its index in the keyring, and its first placement.
 */
typedef struct {
  size_t index;
  lockfit_placement placement;
} lockfit_match;

/**
 * The wrong cells of a placement: the key's bumps on the lock's bumps, and the holes left empty.
 */
typedef struct {
  uint32_t clashes;
  uint32_t unfilled;
} lockfit_score_counts;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Describes any code in English. The text is static and never null.
 */
const char *lockfit_error_text(int code);

/**
 * As `lockfit_solve`, with a prepared key.
 *
 * # Safety
 *
 * `key` is from `lockfit_key_new` and not yet freed. `lock` points to rows * cols bytes.
 */
int lockfit_key_fit(const lockfit_key *key,
                    const uint8_t *lock,
                    size_t lock_rows,
                    size_t lock_cols,
                    lockfit_placement *out);

/**
 * As `lockfit_solve`, with a prepared key and a prepared lock.
 *
 * # Safety
 *
 * `key` is from `lockfit_key_new` and `lock` from `lockfit_lock_new`, and neither is yet freed.
 */
int lockfit_key_fit_prepared(const lockfit_key *key,
                             const lockfit_lock *lock,
                             lockfit_placement *out);

/**
 * Frees a prepared key. Does nothing if `key` is null.
 *
 * # Safety
 *
 * `key` is from `lockfit_key_new`, and no thread uses it during or after this call.
 */
void lockfit_key_free(lockfit_key *key);

/**
 * Prepares a key for many locks, and stores its handle in `*out`.
 *
 * Returns 0, or a negative error code. `out` is written only on 0. The cells are copied.
 *
 * # Safety
 *
 * `cells` points to rows * cols bytes, row after row.
 */
int lockfit_key_new(const uint8_t *cells, size_t rows, size_t cols, lockfit_key **out);

/**
 * Frees a keyring. Does nothing if `keyring` is null.
 *
 * # Safety
 *
 * `keyring` is from `lockfit_keyring_new`, and no thread uses it during or after this call.
 */
void lockfit_keyring_free(lockfit_keyring *keyring);

/**
 * Finds each key that opens the lock, by rising index.
 *
 * Returns 1 if any does, 0 if none does, or a negative error code, and then writes nothing.
 * `*found` gets how many do, even if that is over `capacity`, and `out` the first `capacity` of
 * them. With a `capacity` of 0, `out` may be null. With a `capacity` of 1, `found` may be null,
 * and the search then ends at the first key.
 *
 * # Safety
 *
 * `keyring` is from `lockfit_keyring_new` and not yet freed. `lock` points to rows * cols bytes,
 * and `out` has room for `capacity` matches.
 */
int lockfit_keyring_matches(const lockfit_keyring *keyring,
                            const uint8_t *lock,
                            size_t lock_rows,
                            size_t lock_cols,
                            lockfit_match *out,
                            size_t capacity,
                            size_t *found);

/**
 * As `lockfit_keyring_matches`, for the keys from index `start` up to but not including `stop`.
 *
 * Indexes past the last key are ignored. Whatever the lock, this takes about as long as
 * `lockfit_solve` on each of those keys at worst.
 *
 * # Safety
 *
 * As for `lockfit_keyring_matches`.
 */
int lockfit_keyring_matches_in(const lockfit_keyring *keyring,
                               const uint8_t *lock,
                               size_t lock_rows,
                               size_t lock_cols,
                               size_t start,
                               size_t stop,
                               lockfit_match *out,
                               size_t capacity,
                               size_t *found);

/**
 * Indexes `count` keys of any sizes, and stores the handle in `*out`.
 *
 * Key i has `rows_of[i]` rows and `cols_of[i]` columns. Returns 0, or a negative error code.
 * `out` is written only on 0. `bad_key` may be null, and on an error about one key gets the index
 * of the first such key. With a `count` of 0, the three arrays may be null. The cells are copied.
 *
 * # Safety
 *
 * `rows_of` and `cols_of` each point to `count` sizes, and `keys` to the cells of all the keys,
 * grid after grid.
 */
int lockfit_keyring_new(const uint8_t *keys,
                        const size_t *rows_of,
                        const size_t *cols_of,
                        size_t count,
                        size_t *bad_key,
                        lockfit_keyring **out);

/**
 * Frees a prepared lock. Does nothing if `lock` is null.
 *
 * # Safety
 *
 * `lock` is from `lockfit_lock_new`, and no thread uses it during or after this call.
 */
void lockfit_lock_free(lockfit_lock *lock);

/**
 * Prepares a lock for many keys, as `lockfit_key_new` does a key.
 *
 * # Safety
 *
 * `cells` points to rows * cols bytes, row after row.
 */
int lockfit_lock_new(const uint8_t *cells, size_t rows, size_t cols, lockfit_lock **out);

/**
 * Judges any placement, such as one that another solver claims.
 *
 * Returns 1 if it opens the lock, 0 if not, or a negative error code. `out` may be null, and is
 * written on 1 and 0. Allocates nothing when no side is over 64.
 *
 * # Safety
 *
 * `key` and `lock` are as for `lockfit_solve`.
 */
int lockfit_score(const uint8_t *key,
                  size_t key_rows,
                  size_t key_cols,
                  const uint8_t *lock,
                  size_t lock_rows,
                  size_t lock_cols,
                  lockfit_placement placement,
                  lockfit_score_counts *out);

/**
 * Finds the first placement of the key that opens the lock.
 *
 * Returns 1 if it opens, 0 if it stays shut, or a negative error code. `out` may be null, and is
 * written only on 1. Allocates nothing when no side is over 64.
 *
 * # Safety
 *
 * `key` and `lock` each point to rows * cols bytes, row after row: 1 a bump, 0 a hole.
 */
int lockfit_solve(const uint8_t *key,
                  size_t key_rows,
                  size_t key_cols,
                  const uint8_t *lock,
                  size_t lock_rows,
                  size_t lock_cols,
                  lockfit_placement *out);

/**
 * Solves `count` puzzles of one size: each key on the lock of the same index.
 *
 * Returns 0, or a negative error code for bad arguments, and then writes nothing. `opens[i]` is
 * 1, 0 or that puzzle's error code. `out` may be null, and `out[i]` is written only on 1. With a
 * `count` of 0, any pointer may be null.
 *
 * # Safety
 *
 * `keys` and `locks` each point to count * rows * cols bytes, grid after grid. `opens` and `out`
 * each have room for `count` items, and overlap nothing else.
 */
int lockfit_solve_batch(const uint8_t *keys,
                        size_t key_rows,
                        size_t key_cols,
                        const uint8_t *locks,
                        size_t lock_rows,
                        size_t lock_cols,
                        size_t count,
                        int8_t *opens,
                        lockfit_placement *out);

/**
 * As `lockfit_solve_batch`, for grids of up to 64 columns with a word a row: bit c is column c.
 *
 * # Safety
 *
 * `keys` and `locks` each point to count * rows words, grid after grid. `opens` and `out` each
 * have room for `count` items, and overlap nothing else.
 */
int lockfit_solve_batch_masks(const uint64_t *keys,
                              size_t key_rows,
                              size_t key_cols,
                              const uint64_t *locks,
                              size_t lock_rows,
                              size_t lock_cols,
                              size_t count,
                              int8_t *opens,
                              lockfit_placement *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOCKFIT_H */
