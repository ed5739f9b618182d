#pragma once

#include <string>

#include "core/stopwatch.hpp"
#include "drivers/hetrd.hpp"
#include "host/routines.hpp"
#include "transfer/mover.hpp"

namespace tandem {

// Solves the tridiagonal problem with the host's divide and conquer, and brings its eigenvectors to the device.
template <Scalar T>
class TridiagonalVectors {
    using R = Real<T>;

public:
    TridiagonalVectors(Context& context, DeviceMatrix<T> z)
        : context_(context),
          z_(z),
          real_z_(real_target(context, z)),
          work_(context.workspace.host_vector<R>(work_size(context.lapack(), z.rows))),
          integer_work_(context.workspace.host_vector<Index>(host::stedc_integer_work_size(z.rows))),
          on_host_(context.workspace.host_vector<R>(z.rows * z.rows)),
          mover_(context.crew, context.workspace, context.plan, {on_host_.data, z.rows, z.rows, z.rows}, real_z_) {}

    // Fresh pages cost more to touch than to fill. The crew touches them while the GPU reduces the matrix.
    [[nodiscard]] Ticket touch_pages() {
        constexpr Index page = 4096 / sizeof(R);
        const Index lanes = std::min({tuning::page_touching_threads, context_.plan.copy_threads,
                                      ceil_div(work_.size * Index{sizeof(R)}, tuning::slot_bytes)});
        return context_.crew.start(lanes, [this, lanes](Index lane, device::Queue&) {
            for (const HostVector<R> array : {on_host_, work_}) {
                for (Index i = array.size * lane / lanes; i < array.size * (lane + 1) / lanes; i += page) array[i] = 0;
            }
        });
    }

    // The eigenvalues replace the diagonal. Returns info. No queued work may still be using Z.
    int solve(Tridiagonal<R> t) {
        {
            const Stopwatch watch(context_.call.statistics.cpu_tridiagonal_seconds);
            const HostMatrix<R> z = as_column(on_host_).packed(z_.rows, z_.cols);
            if (const int info = host::stedc(context_.lapack(), t.diagonal, t.off_diagonal, z, work_, integer_work_))
                return info;
        }
        mover_.upload(z_.all_rows(), z_.all_cols()).wait();
        if constexpr (is_complex<T>) device::copy_real(context_.urgent, real_z_, z_);
        return 0;
    }

private:
    static DeviceMatrix<R> real_target(Context& context, DeviceMatrix<T> z) {
        if constexpr (is_complex<T>) {
            return context.workspace.device_matrix<R>(z.rows, z.cols);
        } else {
            return z;
        }
    }

    static Index work_size(const host::Lapack& lapack, Index n) {
        if (lapack.can_count_to(host::stedc_work_size(n))) return host::stedc_work_size(n);
        throw Error(TANDEM_ERROR_TOO_LARGE,
                    "eigenvectors of order " + std::to_string(n) + " need a host LAPACK with 64-bit integers");
    }

    Context& context_;
    DeviceMatrix<T> z_;
    DeviceMatrix<R> real_z_;
    HostVector<R> work_;
    HostVector<Index> integer_work_;
    HostVector<R> on_host_;
    Mover<R> mover_;
};

}  // namespace tandem
