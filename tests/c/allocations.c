/* With sides up to 64, only making a handle allocates. Link the static library with
   -Wl,--wrap=malloc,--wrap=calloc,--wrap=posix_memalign to send its calls here. */

#undef NDEBUG
#include <assert.h>

#include "lockfit.h"

static int allocations;

#define COUNT(type, name, parameters, arguments)                                                   \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }

COUNT(void *, malloc, (size_t size), (size))
COUNT(void *, calloc, (size_t count, size_t size), (count, size))
COUNT(int, posix_memalign, (void **out, size_t align, size_t size), (out, align, size))

int main(void) {
    static const uint8_t holes[64 * 64] = {0};
    static const uint8_t one_bump[64 * 64] = {1};
    for (size_t side = 2; side <= 64; side++) {
        lockfit_key *key = NULL;
        allocations = 0;
        assert(lockfit_key_new(one_bump, side, side, &key) == 0);
        assert(allocations == 1);

        assert(lockfit_solve(one_bump, side, side, holes, side, side, NULL) == 0);
        assert(lockfit_key_fit(key, holes, side, side, NULL) == 0);
        assert(lockfit_key_fit(key, holes, 1, 1, NULL) == 1);
        assert(allocations == 1);
        lockfit_key_free(key);
    }
    return 0;
}
