"""Solve the contest's sample, then try its key on every 3x3 lock."""

import numpy as np

import lockfit

key = [[0, 0, 0], [1, 0, 0], [0, 1, 1]]
lock = [[1, 1, 1], [1, 1, 0], [1, 0, 1]]
print(lockfit.solve(key, lock))

locks = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(512, 3, 3)
keys = np.broadcast_to(np.array(key), locks.shape)  # One key for all, with no copy.
answers = lockfit.solve_batch(keys, locks)
print(f"{np.count_nonzero(answers['opens'])} of {len(locks)} locks open")
