// The table that a device library hands to libtandem.
#include <string_view>

#include "drivers/context.hpp"
#include "drivers/routines.hpp"
#include "transfer/pool.hpp"

namespace tandem {
namespace {

template <Scalar T>
Kernels<T> kernel_table() {
    return {
        [](CUstream_st* stream, Op op, T alpha, auto a, auto x, T beta, auto y) {
            device::Queue queue(stream);
            device::gemv(queue, op, alpha, a, x, beta, y);
        },
        [](CUstream_st* stream, Part triangle, T alpha, auto a, auto x, T beta, auto y) {
            device::Queue queue(stream);
            device::hemv(queue, triangle, alpha, a, x, beta, y);
        },
        [](CUstream_st* stream, auto a, Index first_row, auto pivots, device::Direction direction) {
            device::Queue queue(stream);
            device::swap_rows(queue, a, first_row, pivots, direction);
        },
        [](CUstream_st* stream, auto source, auto target) {
            device::Queue queue(stream);
            if (source.data == target.data) return device::transpose_in_place(queue, target);
            device::copy(queue, Op::transpose, source, target);
        },
    };
}

void release_idle() {
    Context::release_idle();
    release_idle_memory();
    device::release_scratch();
}

void copy_strips_and_wait(CUstream_st* stream, const device::Strips& strips) {
    device::Queue queue(stream);
    device::copy_strips(queue, strips);
    queue.synchronize();
}

DeviceLibrary library_table() {
    using C = std::complex<float>;
    using Z = std::complex<double>;
    return {
        .routines = {routine_table<float>(), routine_table<double>(), routine_table<C>(), routine_table<Z>()},
        .out_of_core = {out_of_core::routine_table<float>(), out_of_core::routine_table<double>(),
                        out_of_core::routine_table<C>(), out_of_core::routine_table<Z>()},
        .usable_bytes = out_of_core::usable_bytes,
        .kernels = {kernel_table<float>(), kernel_table<double>(), kernel_table<C>(), kernel_table<Z>()},
        .device_count = device::device_count,
        .current_device = device::current_device,
        .select_device = device::select_device,
        .attributes = device::attributes,
        .locate = device::locate,
        .allocate = device::allocate,
        .allocate_pinned = device::allocate_pinned,
        .release = device::release,
        .release_pinned = device::release_pinned,
        .release_idle = release_idle,
        .copy_strips = copy_strips_and_wait,
        .synchronize = [](CUstream_st* stream) { device::Queue(stream).synchronize(); },
    };
}

}  // namespace
}  // namespace tandem

const tandem::DeviceLibrary* tandem_device_library(const char* version, const tandem::host::Lapack& (*host_lapack)()) {
    if (std::string_view(version) != TANDEM_VERSION) return nullptr;
    static const tandem::DeviceLibrary library = [=] {
        tandem::device::start(host_lapack);
        return tandem::library_table();
    }();
    return &library;
}
