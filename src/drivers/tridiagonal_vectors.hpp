#pragma once

#include <string>

#include "core/stopwatch.hpp"
#include "device/operations.hpp"
#include "drivers/context.hpp"
#include "host/tridiagonal.hpp"
#include "transfer/mover.hpp"

namespace tandem {

// Solves the tridiagonal problem with the host's divide and conquer, and brings its eigenvectors to the device.
template <Scalar T>
class TridiagonalVectors {
    using R = Real<T>;
    using Solver = host::DivideAndConquer<R>;

public:
    TridiagonalVectors(Context& context, DeviceMatrix<T> z)
        : context_(context),
          z_(z),
          real_z_(real_target(context, z)),
          work_(context.workspace.host_vector<R>(work_size(context.lapack(), z.rows))),
          zeros_(context.workspace.host_vector<R>(z.rows * z.rows)),
          mover_(context.crew, context.workspace, context.plan, {work_.data, z.rows, z.rows, z.rows}, real_z_) {}

    // Call it before solve(). Fresh pages are slow to touch, so the crew does that while the GPU reduces the matrix.
    [[nodiscard]] Ticket clear_workspace() {
        const Index lanes = std::min({tuning::page_touching_threads, context_.plan.copy_threads,
                                      ceil_div(work_.size * Index{sizeof(R)}, tuning::slot_bytes)});
        return context_.crew.start(lanes, [this, lanes](Index lane, device::Queue&) {
            for (const HostVector<R> array : {zeros_, work_}) {
                std::fill(array.data + array.size * lane / lanes, array.data + array.size * (lane + 1) / lanes, R{0});
            }
        });
    }

    // The eigenvalues replace the diagonal. Returns info. No queued work may still be using Z.
    int solve(host::Tridiagonal<R> t) {
        {
            const Stopwatch watch(context_.call.statistics.cpu_tridiagonal_seconds);
            const Solver solver(context_.lapack(), context_.plan.copy_threads, context_.plan.tridiagonal_piece);
            if (const int info = solver.solve(t, as_column(zeros_).packed(z_.rows, z_.cols), work_)) return info;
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
        if (lapack.can_count_to(Solver::work_size(n))) return Solver::work_size(n);
        throw Error(TANDEM_ERROR_TOO_LARGE,
                    "eigenvectors of order " + std::to_string(n) + " need a host LAPACK with 64-bit integers");
    }

    Context& context_;
    DeviceMatrix<T> z_;
    DeviceMatrix<R> real_z_;
    HostVector<R> work_;
    HostVector<R> zeros_;
    Mover<R> mover_;
};

}  // namespace tandem
