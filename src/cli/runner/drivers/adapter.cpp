// Gives a C++ solution one fixed signature, whether it takes its grids by value or by reference.
//
// The driver is compiled apart from this, since its headers could clash with the solution's
// names: a global `map` under `using namespace std`, for one.

#define main lockfit_unused_main
#include "submitted.cpp"
#undef main

#include <vector>

bool lockfit_call(std::vector<std::vector<int>>& lockfit_key,
                  std::vector<std::vector<int>>& lockfit_lock) {
    return LOCKFIT_FUNCTION(lockfit_key, lockfit_lock);
}
