// Calls a C++ solution, through adapter.cpp. README.md has the protocol.

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <vector>

using Grid = std::vector<std::vector<int>>;

bool lockfit_call(Grid& key, Grid& lock);

namespace {

// Unlike 0, no solution is likely to exit with this status by itself.
constexpr int REPLIED = 113;

bool read_grid(std::FILE* requests, Grid& grid) {
    grid.assign(1, {});
    for (int next; (next = std::fgetc(requests)) != EOF;) {
        if (next == ' ' || next == '\n') return true;
        if (next == ',') {
            grid.emplace_back();
        } else {
            grid.back().push_back(next - '0');
        }
    }
    return false;
}

void answer(std::FILE* replies, Grid& key, Grid& lock) {
    const auto start = std::chrono::steady_clock::now();
    const bool opens = lockfit_call(key, lock);
    const std::chrono::nanoseconds took = std::chrono::steady_clock::now() - start;
    std::fprintf(replies, "%s %lld\n", opens ? "true" : "false",
                 static_cast<long long>(took.count()));
    std::fflush(replies);
}

void reply(std::FILE* replies, const char* line) {
    std::fprintf(replies, "%s\n", line);
    std::fflush(replies);
}

}  // namespace

int main(int, char** arguments) {
    std::FILE* requests = std::fopen(arguments[2], "r");
    std::FILE* replies = std::fopen(arguments[3], "w");
    const bool shared = std::strcmp(arguments[4], "shared") == 0;
    if (!requests || !replies) {
        std::perror("cannot open lockfit's pipes");
        return 1;
    }
    reply(replies, "ready");
    for (Grid key, lock; read_grid(requests, key) && read_grid(requests, lock);) {
        if (shared) {
            answer(replies, key, lock);
        } else if (const pid_t child = fork()) {
            int status = 0;
            const bool ended = child > 0 && waitpid(child, &status, 0) == child;
            if (!ended || !WIFEXITED(status) || WEXITSTATUS(status) != REPLIED) {
                reply(replies, "crash");
            }
        } else {
            answer(replies, key, lock);
            _exit(REPLIED);
        }
    }
}
