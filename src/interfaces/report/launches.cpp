// Counts the programs that a process starts as shells, env and Python do. If fewer tell of themselves, the preload has
// missed one.
#include <dlfcn.h>
#include <unistd.h>

#include "interfaces/report/findings.hpp"

namespace tandem {
namespace {

template <typename... Arguments>
int launch(const char* name, Arguments... arguments) {
    const auto next = reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name));
    findings::tell(findings::launch);
    const int result = next(arguments...);
    findings::tell(findings::failed_launch);
    return result;
}

}  // namespace
}  // namespace tandem

using tandem::launch;

#pragma GCC visibility push(default)

int execv(const char* path, char* const* words) noexcept { return launch("execv", path, words); }
int execvp(const char* file, char* const* words) noexcept { return launch("execvp", file, words); }

int execve(const char* path, char* const* words, char* const* environment) noexcept {
    return launch("execve", path, words, environment);
}

#pragma GCC visibility pop
