// The table that a device library hands to libtandem.
#include "dispatch/device_library.hpp"

#include <bit>
#include <cmath>
#include <string_view>

#include "dispatch/device_blas.hpp"
#include "drivers/common/context.hpp"
#include "drivers/common/scaling.hpp"
#include "routines/generated/families.hpp"
#include "transfer/copier.hpp"
#include "transfer/pool.hpp"

namespace tandem {
namespace {

template <Scalar T>
class DeviceStaging final : public Staging<T> {
public:
    explicit DeviceStaging(Call& call) : call_(call), workspace_(call.resources) {}

    DeviceMatrix<T> matrix(Index rows, Index cols) override { return workspace_.device_matrix<T>(rows, cols); }

    void upload(Operand<const T> source, DeviceMatrix<T> target, Part part) override {
        Context context(call_);
        copier_for(context, source, part).upload(source, {target.all_rows(), target.all_cols(), part}, target).wait();
    }

    void download(DeviceMatrix<const T> source, Operand<T> target, Part part) override {
        Context context(call_);
        Copier<T> copier = copier_for(context, target, part);
        try {
            copier.download(source, target, {source.all_rows(), source.all_cols(), part}).wait();
        } catch (...) {
            if (copier.wrote_to_host()) call_.wrote_to_host_matrix = true;
            throw;
        }
        call_.wrote_to_host_matrix = true;
    }

    bool is_finite(DeviceMatrix<const T> a, Part part) override {
        Context context(call_);
        const Magnitude<T> magnitude(context, a.cols);
        return std::isfinite(part == Part::all ? magnitude.of(a) : magnitude.of_hermitian(part, a));
    }

    void set_diagonal_matrix(T diagonal, DeviceMatrix<T> a, Part part) override {
        Context context(call_);
        device::set_diagonal_matrix(context.urgent, diagonal, a, part);
        context.join();
    }

private:
    static Copier<T> copier_for(Context& context, Operand<const T> a, Part part) {
        return {context.copy_threads, context.workspace, context.timeline,
                Copier<T>::for_matrix(context.resources, a, part)};
    }

    device::OutsideCapture outside_capture_;
    Call& call_;
    Workspace workspace_;
};

template <Scalar T>
void copy_matrix(Call& call, Operand<const T> source, Operand<T> target) {
    DeviceStaging<T> staging(call);
    source.space == Space::host ? staging.upload(source, target.on_device(), Part::all)
                                : staging.download(source.on_device(), target, Part::all);
}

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
        copy_matrix<T>,
        [](Call& call) -> std::unique_ptr<Staging<T>> { return std::make_unique<DeviceStaging<T>>(call); },
        device_blas::gemm<T>,
        device_blas::geadd<T>,
        device_blas::lacpy<T>,
        device_blas::laset<T>,
        device_blas::adjoint_in_place<T>,
        device_blas::scal<T>,
        device_blas::axpy<T>,
        device_blas::dot<T>,
    };
}

// The call's queues need room too. The rest is rounded down to a few bits, so that small changes in the free memory
// seldom change the slabs, and with them the rounding errors.
std::size_t spare_bytes() {
    const std::size_t free = device::free_bytes();
    const std::size_t spare = free - std::min(free / tuning::headroom_divisor, tuning::headroom_bytes);
    return spare - spare % std::max<std::size_t>(std::bit_floor(spare) / tuning::free_memory_levels, 1);
}

std::size_t usable_bytes(std::size_t cap) {
    const device::OutsideCapture outside_capture;
    if (spare_bytes() >= cap) return cap;
    device_pool().release_idle();
    return std::min(cap, spare_bytes());
}

void release_idle() {
    const device::KeptContext kept;
    Context::release_idle();
    release_idle_memory();
    device::release_scratch();
}

void copy_strips_and_wait(CUstream_st* stream, const device::Strips& strips) {
    device::Queue queue(stream);
    device::copy_strips(queue, strips);
    queue.synchronize();
}

// CUDA's fatal errors are sticky: every later wait returns them at once. The default stream would wait for the program.
void require_sound() {
    const device::OutsideCapture outside_capture;
    device::Queue(device::Queue::Role::copy).synchronize();
}

DeviceLibrary library_table() {
    using C = std::complex<float>;
    using Z = std::complex<double>;
    return {
        .routines = routines::device_table(),
        .kernels = {kernel_table<float>(), kernel_table<double>(), kernel_table<C>(), kernel_table<Z>()},
        .usable_bytes = usable_bytes,
        .device_count = device::device_count,
        .current_device = device::current_device,
        .select_device = device::select_device,
        .bound_context = device::bound_context,
        .bind_context = device::bind_context,
        .context_for_host_matrices = device::context_for_host_matrices,
        .attributes = device::attributes,
        .locate = device::locate,
        .allocate = device::allocate,
        .allocate_pinned = device::allocate_pinned,
        .release = device::release,
        .release_pinned = device::release_pinned,
        .release_idle = release_idle,
        .copy_strips = copy_strips_and_wait,
        .synchronize = [](CUstream_st* stream) { device::Queue(stream).synchronize(); },
        .require_sound = require_sound,
        .is_copying = CopyThreads::any_is_busy,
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
