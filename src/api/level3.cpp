#include "api/level3.hpp"

#include <atomic>

#include "api/arguments.hpp"
#include "api/boundary.hpp"
#include "api/dispatch.hpp"
#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/ranks.hpp"

namespace tandem::api {
namespace {

// Level 3 has no panels, and its host path is the caller's own BLAS, so it needs no LAPACK.
struct NoLapack : host::Lapack {
    NoLapack() : Lapack({}, nullptr, false, "none") {}
};

bool is_triangular(const Problem& problem) {
    return problem.routine == Routine::trsm || problem.routine == Routine::trmm;
}

// A product's C only comes down, and a triangular routine's B goes both ways.
double seconds_saved(const Settings& settings, const Problem& problem) {
    const auto m = static_cast<double>(problem.m);
    const auto n = static_cast<double>(problem.n);
    const auto k = static_cast<double>(problem.depth);
    const double flops = problem.level3_flops() * (problem.complex() ? 4 : 1);
    double elements = (m + n) * k + m * n;
    double latency = tuning::call_seconds;
    if (is_triangular(problem)) {
        elements = k * k / 2 + 2 * m * n;
        latency += tuning::least_level3_tiles * tuning::substitution_row_seconds * k;
    } else if (problem.routine == Routine::syrk || problem.routine == Routine::herk) {
        elements -= m * n / 2;
    } else if (problem.routine != Routine::gemm) {
        elements += (m + n) * k - m * n / 2;
    }
    const double bytes = elements * static_cast<double>(problem.element_bytes());

    const auto ranks = static_cast<double>(per_process<GpuShare>().ranks);
    const auto threads = static_cast<double>(plan_transfer(settings).copy_threads);
    const double copy_rate =
        std::min(tuning::bus_bytes_per_second / ranks, tuning::copy_bytes_per_second_and_thread * threads);
    const double device_rate = tuning::device_efficiency * device_flops(settings.backend, problem) / ranks;
    return flops / host_flops(problem) - (latency + bytes / copy_rate + flops / device_rate);
}

// A lone process starts CUDA once its calls so far would have saved as much as that costs. Ranks wait for each other,
// so start-ups at different steps would add up. They start at the first product, which all have a part in, whereas a
// triangle lies in one row or column of the grid.
bool pays(const Settings& settings, const Problem& problem) {
    static std::atomic<double> forgone = 0;
    const double saving = seconds_saved(settings, problem);
    if (saving <= 0) return false;
    if (device_state(settings.backend) != DeviceState::not_started) return true;
    if (per_process<LocalRank>().count() > 1 && !is_triangular(problem)) return true;
    return (forgone += saving) >= tuning::start_up_seconds;
}

// Checks one call, and sends it on. The host reports a bad argument, so the positions here reach no one.
template <Scalar T>
class Level3 {
public:
    Level3(const BlasCall<T>& call, const std::function<int()>& host_path)
        : call_(call), caller_{.lapack = &per_process<NoLapack>(), .host_path = &host_path} {}

    void run() {
        for (const Index size : {call_.m, call_.n, call_.k}) check_.size(1, "a size", size);
        switch (call_.routine) {
            case Routine::gemm: return offer(gemm());
            case Routine::trsm:
            case Routine::trmm: return offer(triangular());
            default: return offer(rank_update());
        }
    }

    bool wrote() const { return wrote_; }

private:
    // The matrix that `op` turns into one of this shape.
    template <typename U>
    HostMatrix<U> matrix(const char* name, U* data, Index ld, Index rows, Index cols, Op op = Op::none) const {
        if (op != Op::none) std::swap(rows, cols);
        return check_.matrix(1, name, data, rows, cols, ld).storage();
    }

    Product<T> gemm() const {
        const Op op_a = check_.op(1, call_.trans_a);
        const Op op_b = check_.op(1, call_.trans_b);
        const typename Product<T>::Term term{call_.alpha, matrix("a", call_.a, call_.lda, call_.m, call_.k, op_a),
                                             matrix("b", call_.b, call_.ldb, call_.k, call_.n, op_b)};
        return {op_a, op_b, {term}, 1, call_.beta, matrix("c", call_.c, call_.ldc, call_.m, call_.n)};
    }

    Product<T> rank_update() const {
        const bool hermitian = call_.routine == Routine::herk || call_.routine == Routine::her2k;
        const bool two_terms = call_.routine == Routine::syr2k || call_.routine == Routine::her2k;
        const Op turn = hermitian ? Op::adjoint : Op::transpose;
        const Op op = check_.op(1, call_.trans_a);
        check_.require(1, !is_complex<T> || op == Op::none || op == turn, "trans", "does not suit the routine");
        const auto a = matrix("a", call_.a, call_.lda, call_.n, call_.k, op);
        const auto b = two_terms ? matrix("b", call_.b, call_.ldb, call_.n, call_.k, op) : a;
        return {.op_a = op,
                .op_b = op == Op::none ? turn : Op::none,
                .terms = {{{call_.alpha, a, b}, {hermitian ? conjugate(call_.alpha) : call_.alpha, b, a}}},
                .term_count = two_terms ? 2 : 1,
                .beta = call_.beta,
                .c = matrix("c", call_.c, call_.ldc, call_.n, call_.n),
                .part = check_.triangle(1, call_.uplo),
                .hermitian = hermitian};
    }

    TriangularProduct<T> triangular() const {
        const Side side = check_.side(1, call_.side);
        const Index order = side == Side::left ? call_.m : call_.n;
        const bool unit = call_.diag == 'U' || call_.diag == 'u';
        check_.require(1, unit || call_.diag == 'N' || call_.diag == 'n', "diag", "must be 'U' or 'N'");
        return {.inverse = call_.routine == Routine::trsm,
                .side = side,
                .triangle = check_.triangle(1, call_.uplo),
                .op = check_.op(1, call_.trans_a),
                .diagonal = unit ? Diagonal::unit : Diagonal::stored,
                .alpha = call_.alpha,
                .a = matrix("a", call_.a, call_.lda, order, order),
                .b = matrix("b", call_.c, call_.ldc, call_.m, call_.n)};
    }

    void offer(const Product<T>& p) {
        offer(p.c, p.depth(), [&](const Routines<T>& routines, Call& call) { routines.product(call, p); });
    }

    void offer(const TriangularProduct<T>& p) {
        offer(p.b, p.a.rows, [&](const Routines<T>& routines, Call& call) { routines.triangular_product(call, p); });
    }

    // With alpha = 0 the output is only scaled, and that is the host's work.
    template <typename Entry>
    void offer(HostMatrix<T> output, Index depth, const Entry& entry) {
        Problem problem{call_.routine, precision_letter<T>, output.rows, output.cols};
        problem.depth = call_.alpha == T{0} ? 0 : depth;
        problem.pays = !problem.empty() && pays(*current_settings(Environment::as_last_read), problem);
        const auto device_path = [&](const DeviceLibrary& library, Call& call) {
            try {
                entry(std::get<Routines<T>>(library.routines), call);
            } catch (...) {
                wrote_ = call.wrote_to_host_matrix;
                throw;
            }
            wrote_ = true;
            return 0;
        };
        dispatch(caller_, problem, {{output.data, Space::host, 1}}, std::cref(device_path), {});
    }

    const BlasCall<T>& call_;
    const Caller caller_;
    const Arguments check_{caller_};
    bool wrote_ = false;
};

}  // namespace

template <Scalar T>
BlasOutcome level3(const BlasCall<T>& call, const std::function<int()>& host_path) {
    bool host_may_take_over = true;
    const int code = guarded([&] {
        const bool insists = current_settings(Environment::as_last_read)->offload == Offload::always;
        Level3<T> request(call, host_path);
        try {
            request.run();
        } catch (...) {
            host_may_take_over = !insists && !request.wrote();
            throw;
        }
    });
    if (code == 0) return BlasOutcome::done;
    return code > TANDEM_ERROR_NO_DEVICE || host_may_take_over ? BlasOutcome::for_host : BlasOutcome::failed;
}

bool small_calls_matter() noexcept {
    if (settings_are_default()) return false;
    try {
        const std::shared_ptr<const Settings> settings = current_settings(Environment::as_last_read);
        return settings->offload == Offload::always || settings->min_size || !settings->tune.empty() ||
               logging(*settings);
    } catch (const std::bad_alloc&) {
        return false;
    }
}

Index pblas_block(char precision) noexcept {
    const Index usual = tuning::pblas_row_bytes / Problem{Routine::gemm, precision, 0, 0}.element_bytes();
    try {
        return current_settings(Environment::as_last_read)->pblas_block.value_or(usual);
    } catch (const std::bad_alloc&) {
        return usual;
    }
}

Index row_swap_threads() noexcept {
    try {
        const std::shared_ptr<const Settings> settings = current_settings(Environment::as_last_read);
        return settings->offload == Offload::never ? 0 : plan_transfer(*settings).copy_threads;
    } catch (const std::bad_alloc&) {
        return 1;
    }
}

#define INSTANTIATE(T) template BlasOutcome level3(const BlasCall<T>&, const std::function<int()>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::api
