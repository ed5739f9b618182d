#include "core/loading.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "core/lifetime.hpp"

namespace tandem {
namespace {

// The wait has an end, because a library's constructor may itself be waiting for the fork, in pthread_atfork.
constexpr std::chrono::seconds longest_wait{2};
constexpr std::chrono::microseconds pause{100};

std::atomic<int> loaders = 0;
std::atomic<int> forks = 0;

void before_fork() {
    ++forks;
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    while (loaders > 0 && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(pause);
}

void in_parent() { --forks; }

void in_child() {
    forks = 0;
    loaders = 0;
}

// Before any thread can be in a call. A fork runs the later handler first, so the loaders can still take the mutex.
[[gnu::constructor]] void register_fork_handlers() {
    table_mutex();
    pthread_atfork(before_fork, in_parent, in_child);
}

}  // namespace

Loading::Loading() {
    for (++loaders; forks > 0; ++loaders) {
        --loaders;
        std::this_thread::sleep_for(pause);
    }
}

Loading::~Loading() {
    dlerror();  // what we looked for in vain is no error of the program's
    --loaders;
}

}  // namespace tandem
