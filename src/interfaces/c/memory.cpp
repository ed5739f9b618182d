// Memory, copies, devices and streams for the caller's own use.
#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>
#include <mutex>
#include <string>

#include "core/lifetime.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/devices.hpp"
#include "host/resources.hpp"
#include "routines/arguments.hpp"

namespace tandem::dispatch {
namespace {

const DeviceLibrary& library() { return device_library(current_settings()->backend); }

// Who pinned each block that tandem_malloc_pinned gave out. No one, if it is ordinary memory.
struct HostBlocks {
    std::map<void*, std::optional<Backend>> pinned_by;
};

void* try_pinning(std::size_t bytes) {
    try {
        return library().allocate_pinned(bytes);
    } catch (const Error&) {
        return nullptr;
    }
}

void* malloc_pinned(std::size_t bytes) {
    constexpr std::size_t alignment = 256;
    auto& blocks = per_process<HostBlocks>();
    // The record comes first, so that nothing throws with memory in hand.
    auto block = HostBlocks{{{nullptr, current_settings()->backend}}}.pinned_by.extract(nullptr);
    block.key() = try_pinning(bytes);
    if (block.key() == nullptr) {
        block.mapped().reset();
        if (posix_memalign(&block.key(), alignment, bytes) != 0) throw std::bad_alloc();
    }
    const std::lock_guard lock(table_mutex());
    return blocks.pinned_by.insert(std::move(block)).position->first;
}

void free_pinned(void* memory) {
    auto& blocks = per_process<HostBlocks>();
    std::unique_lock lock(table_mutex());
    const auto block = blocks.pinned_by.extract(memory);
    lock.unlock();
    if (block.empty()) throw bad_argument(1, "(pointer) did not come from tandem_malloc_pinned");
    if (!block.mapped()) return std::free(memory);
    if (device_state(*block.mapped()) == DeviceState::running) device_library(*block.mapped()).release_pinned(memory);
}

void* malloc_device(std::size_t bytes) {
    void* memory = library().allocate(bytes);
    if (memory == nullptr) {
        library().release_idle();
        memory = library().allocate(bytes);
    }
    if (memory != nullptr) return memory;
    throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the device does not have " + std::to_string(bytes) + " bytes free");
}

void free_device(void* memory) {
    Arguments check({.space = Space::device});
    check.device_array("pointer", static_cast<Pivot*>(memory), 1);
    const OnDevice device(library(), owning_device(library(), check));
    library().release(memory);
}

// Zero bytes give a null pointer, as does a failure.
int allocate_into(void** pointer, std::size_t bytes, void* (*allocate)(std::size_t)) {
    return guarded([&] {
        Arguments().pointer("pointer", pointer);
        *pointer = nullptr;
        if (bytes > 0) *pointer = allocate(bytes);
    });
}

template <typename T, typename Source>
int answer(T* result, Source source) {
    return guarded([&] {
        Arguments().pointer("result", result);
        *result = T{};
        *result = (library().*source)();
    });
}

template <Scalar T>
int copy_matrix(int layout, Index m, Index n, Space from, const T* source, Index source_ld, T* target, Index target_ld,
                CUstream_st* stream) {
    return guarded([&] {
        Arguments check({layout, 1, Space::device});
        check.size("m", m);
        check.size("n", n);
        const auto operand = [&]<typename U>(bool on_host, U* data, Index ld) {
            const Layout order = on_host && layout == TANDEM_ROW_MAJOR ? Layout::row_major : Layout::column_major;
            return check.matrix(on_host ? "a" : "da",
                                Operand<U>{data, m, n, ld, order, on_host ? Space::host : Space::device}, true);
        };
        const bool upward = from == Space::host;
        const Operand<const T> a = operand(upward, source, source_ld);
        const Operand<T> b = operand(!upward, target, target_ld);
        if (m == 0 || n == 0) return;
        const OnDevice device(library(), owning_device(library(), check));
        Call call{host::resources_under(*current_settings()), nullptr, Space::device, stream};
        std::get<Kernels<T>>(library().kernels).copy_matrix(call, a, b);
    });
}

}  // namespace
}  // namespace tandem::dispatch

using namespace tandem;
using namespace tandem::dispatch;

int tandem_malloc_pinned(void** pointer, size_t bytes) { return allocate_into(pointer, bytes, malloc_pinned); }
int tandem_malloc_device(void** pointer, size_t bytes) { return allocate_into(pointer, bytes, malloc_device); }

int tandem_free_pinned(void* pointer) {
    return pointer == nullptr ? 0 : guarded([&] { free_pinned(pointer); });
}

int tandem_free_device(void* pointer) {
    return pointer == nullptr ? 0 : guarded([&] { free_device(pointer); });
}

int tandem_release_memory() {
    return guarded([] {
        for (const Backend backend : {Backend::cuda, Backend::sim}) {
            if (device_state(backend) == DeviceState::running) device_library(backend).release_idle();
        }
    });
}

int tandem_copy_bytes(size_t width, size_t count, const void* source, size_t source_pitch, void* target,
                      size_t target_pitch, CUstream_st* stream) {
    return guarded([&] {
        if (width == 0 || count == 0) return;
        Arguments check({.leading_arguments = 2});
        check.pointer("source", source);
        check.integer(0);
        check.require(source_pitch >= width, "source_pitch", "is less than width");
        check.pointer("target", target);
        check.integer(0);
        check.require(target_pitch >= width, "target_pitch", "is less than width");
        if (std::max(source_pitch, target_pitch) > std::numeric_limits<std::ptrdiff_t>::max() / count) {
            throw Error(TANDEM_ERROR_TOO_LARGE, "the strips span more than any memory");
        }
        library().copy_strips(stream, {source, source_pitch, target, target_pitch, width, count});
    });
}

int tandem_device_count(int* count) { return answer(count, &DeviceLibrary::device_count); }
int tandem_get_device(int* device) { return answer(device, &DeviceLibrary::current_device); }

int tandem_set_device(int device) {
    return guarded([&] {
        if (device < 0 || device >= library().device_count()) throw bad_argument(1, "(device) does not exist");
        library().select_device(device);
    });
}

int tandem_stream_synchronize(CUstream_st* stream) {
    return guarded([&] { library().synchronize(stream); });
}

#define DEFINE_COPIES(x, T)                                                                                   \
    int tandem_##x##setmatrix(int layout, int64_t m, int64_t n, const T* a, int64_t lda, T* da, int64_t ldda, \
                              CUstream_st* stream) {                                                          \
        return copy_matrix(layout, m, n, Space::host, a, lda, da, ldda, stream);                              \
    }                                                                                                         \
    int tandem_##x##getmatrix(int layout, int64_t m, int64_t n, const T* da, int64_t ldda, T* a, int64_t lda, \
                              CUstream_st* stream) {                                                          \
        return copy_matrix(layout, m, n, Space::device, da, ldda, a, lda, stream);                            \
    }
TANDEM_FOR_EACH_PRECISION(DEFINE_COPIES)
