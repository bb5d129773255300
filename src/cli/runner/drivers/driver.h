// The protocol for solutions that are compiled to machine code. README.md describes it.
//
// It is C, so that both C++ and Swift can include it. Either one then runs:
//
//     lockfit_take_streams(); the solution's top level; lockfit_open(argc, argv);
//     while (lockfit_next()) { build the grids; lockfit_start(); lockfit_reply(solution(...)); }

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define LOCKFIT_NOTHING "NUL"
#else
#include <sys/wait.h>
#include <unistd.h>
#define LOCKFIT_NOTHING "/dev/null"
#endif

#define LOCKFIT_MARK "\n\036lockfit "

// Unlike 0, no solution is likely to exit with this status by itself.
enum { LOCKFIT_REPLIED = 113 };

struct lockfit_fields {
    FILE *requests, *replies;
    bool isolated;
    char* line;
    size_t capacity;
    // The key, then the lock.
    struct {
        const char* text;
        long rows, cols;
    } grids[2];
    long long wall, cpu;
};

// Swift compiles a header's functions and what is inside them, but not its global variables.
static inline struct lockfit_fields* lockfit_state(void) {
    static struct lockfit_fields fields;
    return &fields;
}

// Comes before the solution's globals and top level, which must find no input.
static inline void lockfit_take_streams(void) {
    struct lockfit_fields* state = lockfit_state();
    state->requests = fdopen(dup(0), "r");
    state->replies = fdopen(dup(2), "w");
    if (!state->requests || !state->replies || !freopen(LOCKFIT_NOTHING, "r", stdin)) {
        perror("cannot take lockfit's pipes");
        exit(1);
    }
#ifdef _WIN32
    // A crash must not wait for someone to close a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
#endif
}

static inline void lockfit_open(int count, char** arguments) {
    struct lockfit_fields* state = lockfit_state();
    state->isolated = strcmp(arguments[count - 1], "isolated") == 0;
    fputs(LOCKFIT_MARK "ready\n", stdout);
    fflush(stdout);
    if (strcmp(arguments[count - 1], "watched") == 0) setvbuf(stdout, NULL, _IONBF, 0);
    fputs(LOCKFIT_MARK "ready\n", state->replies);
    fflush(state->replies);
}

static inline bool lockfit_read_request(void) {
    struct lockfit_fields* state = lockfit_state();
    size_t used = 0;
    do {
        if (state->capacity - used < 1024) {
            state->capacity = 2 * state->capacity + 1024;
            state->line = (char*)realloc(state->line, state->capacity);
        }
        if (!state->line || !fgets(state->line + used, 1024, state->requests)) return false;
        used += strlen(state->line + used);
    } while (state->line[used - 1] != '\n');

    const char* text = state->line;
    for (int grid = 0; grid < 2; grid++) {
        const long length = strcspn(text, " \n") + 1, cols = strcspn(text, ", \n");
        state->grids[grid].text = text;
        state->grids[grid].rows = length / (cols + 1);
        state->grids[grid].cols = cols;
        text += length;
    }
    return true;
}

#ifdef _WIN32
// With no `fork`, lockfit starts a process for each isolated puzzle.
static inline bool lockfit_next(void) { return lockfit_read_request(); }

static inline long long lockfit_wall(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (long long)(ticks.QuadPart * (1e9 / rate.QuadPart));
}

static inline long long lockfit_cpu(void) { return 0; }
#else
// Whether there is another puzzle. If the mode is isolated, it returns true in a fork.
static inline bool lockfit_next(void) {
    struct lockfit_fields* state = lockfit_state();
    while (lockfit_read_request()) {
        const pid_t child = state->isolated ? fork() : 0;
        if (child == 0) return true;
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child) {
            fputs("cannot fork" LOCKFIT_MARK "unloadable\n", state->replies);
        } else if (!WIFEXITED(status) || WEXITSTATUS(status) != LOCKFIT_REPLIED) {
            fprintf(state->replies, LOCKFIT_MARK "ended %d\n", status);
        }
        fflush(state->replies);
    }
    return false;
}

static inline long long lockfit_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static inline long long lockfit_wall(void) { return lockfit_nanoseconds(CLOCK_MONOTONIC); }

static inline long long lockfit_cpu(void) { return lockfit_nanoseconds(CLOCK_PROCESS_CPUTIME_ID); }
#endif

static inline long lockfit_rows(long grid) { return lockfit_state()->grids[grid].rows; }

static inline long lockfit_cols(long grid) { return lockfit_state()->grids[grid].cols; }

static inline long lockfit_cell(long grid, long row, long col) {
    return lockfit_state()->grids[grid].text[row * (lockfit_cols(grid) + 1) + col] - '0';
}

static inline void lockfit_start(void) {
    lockfit_state()->cpu = lockfit_cpu();
    lockfit_state()->wall = lockfit_wall();
}

static inline void lockfit_reply(bool opens) {
    struct lockfit_fields* state = lockfit_state();
    const long long wall = lockfit_wall() - state->wall, cpu = lockfit_cpu() - state->cpu;
    fprintf(state->replies, LOCKFIT_MARK "%s %lld %lld\n", opens ? "true" : "false", wall, cpu);
    fflush(state->replies);
    if (state->isolated) _exit(LOCKFIT_REPLIED);
}
