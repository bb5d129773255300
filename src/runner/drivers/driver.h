// The protocol for solutions that are compiled to machine code. README.md describes it.
//
// It is C, so that both C++ and Swift can include it. Either one then runs:
//
//     lockfit_open(argc, argv);
//     while (lockfit_next()) { build the grids; lockfit_start(); lockfit_reply(solution(...)); }

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Unlike 0, no solution is likely to exit with this status by itself.
enum { LOCKFIT_REPLIED = 113 };

struct lockfit_fields {
    FILE *requests, *replies;
    bool shared;
    char* line;
    size_t capacity;
    // The key, then the lock.
    struct {
        const char* text;
        long rows, cols;
    } grids[2];
    struct timespec start;
};

// Swift compiles a header's functions and what is inside them, but not its global variables.
static inline struct lockfit_fields* lockfit_state(void) {
    static struct lockfit_fields fields;
    return &fields;
}

static inline void lockfit_open(int count, char** arguments) {
    struct lockfit_fields* state = lockfit_state();
    state->requests = fopen(arguments[count - 3], "r");
    state->replies = fopen(arguments[count - 2], "w");
    state->shared = strcmp(arguments[count - 1], "shared") == 0;
    if (!state->requests || !state->replies) {
        perror("cannot open lockfit's pipes");
        exit(1);
    }
    setvbuf(state->replies, NULL, _IOLBF, BUFSIZ);
    fputs("ready\n", state->replies);
}

// Whether there is another puzzle. Unless the mode is shared, it returns true in a fork.
static inline bool lockfit_next(void) {
    struct lockfit_fields* state = lockfit_state();
    while (getline(&state->line, &state->capacity, state->requests) > 0) {
        const char* text = state->line;
        for (int grid = 0; grid < 2; grid++) {
            const long length = strcspn(text, " \n") + 1, cols = strcspn(text, ", \n");
            state->grids[grid].text = text;
            state->grids[grid].rows = length / (cols + 1);
            state->grids[grid].cols = cols;
            text += length;
        }
        const pid_t child = state->shared ? 0 : fork();
        if (child == 0) return true;
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child) {
            perror("cannot fork");
            fputs("unloadable\n", state->replies);
        } else if (!WIFEXITED(status) || WEXITSTATUS(status) != LOCKFIT_REPLIED) {
            fprintf(state->replies, "ended %d\n", status);
        }
    }
    return false;
}

static inline long lockfit_rows(long grid) { return lockfit_state()->grids[grid].rows; }

static inline long lockfit_cols(long grid) { return lockfit_state()->grids[grid].cols; }

static inline long lockfit_cell(long grid, long row, long col) {
    return lockfit_state()->grids[grid].text[row * (lockfit_cols(grid) + 1) + col] - '0';
}

static inline void lockfit_start(void) {
    clock_gettime(CLOCK_MONOTONIC, &lockfit_state()->start);
}

static inline void lockfit_reply(bool opens) {
    struct lockfit_fields* state = lockfit_state();
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    const long long took = (end.tv_sec - state->start.tv_sec) * 1000000000LL +
                           (end.tv_nsec - state->start.tv_nsec);
    fprintf(state->replies, "%s %lld\n", opens ? "true" : "false", took);
    if (!state->shared) _exit(LOCKFIT_REPLIED);
}
