// Counts the programs that a process starts as shells, env, Python and C's library do. If fewer tell of themselves, the
// preload has missed one. A signal's handler may call execve, so the exec functions allocate nothing.
#include <dlfcn.h>
#include <spawn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "interfaces/report/findings.hpp"

namespace tandem {
namespace {

void* const next_execv = dlsym(RTLD_NEXT, "execv");
void* const next_execve = dlsym(RTLD_NEXT, "execve");
void* const next_execvp = dlsym(RTLD_NEXT, "execvp");

// `known` may be null: another library's constructor can run before ours.
template <typename... Arguments>
int launch(const char* name, void* known, Arguments... arguments) {
    const auto next = reinterpret_cast<int (*)(Arguments...)>(known != nullptr ? known : dlsym(RTLD_NEXT, name));
    findings::tell(findings::launch);
    const int result = next(arguments...);
    if (result != 0) findings::tell(findings::failed_launch);
    return result;
}

// These two reach their shell by a way of the C library's own, and their results are the command's.
template <typename Result, typename... Arguments>
Result launch_shell(const char* name, Arguments... arguments) {
    findings::tell(findings::launch);
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace
}  // namespace tandem

using namespace tandem;

#pragma GCC visibility push(default)

int execv(const char* path, char* const* words) noexcept { return launch("execv", next_execv, path, words); }
int execvp(const char* file, char* const* words) noexcept { return launch("execvp", next_execvp, file, words); }

int execve(const char* path, char* const* words, char* const* environment) noexcept {
    return launch("execve", next_execve, path, words, environment);
}

int posix_spawn(pid_t* child, const char* path, const posix_spawn_file_actions_t* actions,
                const posix_spawnattr_t* attributes, char* const* words, char* const* environment) {
    return launch("posix_spawn", nullptr, child, path, actions, attributes, words, environment);
}

int posix_spawnp(pid_t* child, const char* file, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const* words, char* const* environment) {
    return launch("posix_spawnp", nullptr, child, file, actions, attributes, words, environment);
}

int system(const char* command) { return launch_shell<int>("system", command); }
FILE* popen(const char* command, const char* mode) { return launch_shell<FILE*>("popen", command, mode); }

#pragma GCC visibility pop
