// This program's allocation functions displace the system's, or a sanitizer's, and pass on what they do not refuse.
#include "host_memory.hpp"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <string_view>
#include <vector>

#include "harness.hpp"

namespace tandem::suites {
namespace {

struct Segment {
    std::uintptr_t begin;
    std::uintptr_t end;
};

int add_if_tandems(dl_phdr_info* object, std::size_t /*size*/, void* segments) {
    const std::string_view path = object->dlpi_name;
    if (!path.substr(path.rfind('/') + 1).starts_with("libtandem")) return 0;
    for (int i = 0; i < object->dlpi_phnum; ++i) {
        const std::uintptr_t begin = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
        static_cast<std::vector<Segment>*>(segments)->push_back({begin, begin + object->dlpi_phdr[i].p_memsz});
    }
    return 0;
}

std::vector<Segment> tandems_segments;
std::atomic<bool> scarce = false;

bool refused() { return scarce && !simulator_controls().grants_host_allocation(); }

bool refused(const void* caller) {
    const auto holds_caller = [address = reinterpret_cast<std::uintptr_t>(caller)](const Segment& segment) {
        return segment.begin <= address && address < segment.end;
    };
    return scarce && std::ranges::any_of(tandems_segments, holds_caller) && refused();
}

template <typename Function>
Function* displaced(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

ScarceHostMemory::ScarceHostMemory() {
    simulator_controls();  // loads the simulator
    if (tandems_segments.empty()) dl_iterate_phdr(add_if_tandems, &tandems_segments);
    scarce = true;
}

ScarceHostMemory::~ScarceHostMemory() { scarce = false; }

}  // namespace tandem::suites

using tandem::suites::displaced;
using tandem::suites::refused;

#pragma GCC visibility push(default)

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
void* operator new(std::size_t bytes) {
    static auto* const next = displaced<void*(std::size_t)>("_Znwm");
    if (refused(__builtin_return_address(0))) throw std::bad_alloc();
    return next(bytes);
}
#else
// Tandem's libraries have an operator new of their own, which comes here. dlsym may call malloc too.
void* glibcs_malloc(std::size_t bytes) asm("__libc_malloc");
void* malloc(std::size_t bytes) noexcept {
    return refused(__builtin_return_address(0)) ? nullptr : glibcs_malloc(bytes);
}
#endif

int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) noexcept {
    static auto* const next = displaced<int(void**, std::size_t, std::size_t)>("posix_memalign");
    return refused(__builtin_return_address(0)) ? ENOMEM : next(memory, alignment, bytes);
}

// Under a sanitizer the caller is the C++ library. On the small matrices of a sweep, only Tandem starts threads.
int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*), void* argument) noexcept {
    static auto* const next = displaced<int(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*)>(__func__);
    return refused() ? EAGAIN : next(thread, attributes, body, argument);
}

#pragma GCC visibility pop
