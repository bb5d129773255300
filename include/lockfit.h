/* lockfit: a solver for the Lock and Key puzzle. MIT OR Apache-2.0. */

#ifndef LOCKFIT_H
#define LOCKFIT_H

/* Made by cbindgen from src/bindings/c.rs. Do not edit. */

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
 * A key with its four turns computed once. Any number of threads may use one at the same time.
 */
typedef struct lockfit_key lockfit_key;

/**
 * Where a key goes: turn it clockwise by `turns` quarter turns (0 to 3), then put its top-left
 * cell on the lock's cell (`row`, `col`). Both count from 0, and may be negative.
 */
typedef struct {
  int32_t turns;
  int32_t row;
  int32_t col;
} lockfit_placement;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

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
 * Frees a prepared key. Does nothing if `key` is null.
 *
 * # Safety
 *
 * `key` is from `lockfit_key_new`, and no thread uses it during or after this call.
 */
void lockfit_key_free(lockfit_key *key);

/**
 * Describes any code in English. The text is static and never null.
 */
const char *lockfit_error_text(int code);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOCKFIT_H */
