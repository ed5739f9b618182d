#include "dispatch/gathering.hpp"

#include <atomic>
#include <cstring>
#include <string>

#include "core/cgroup.hpp"
#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/ranks.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/exit_delay.hpp"
#include "dispatch/gathering_model.hpp"
#include "dispatch/inside.hpp"
#include "dispatch/routing.hpp"
#include "dispatch/unserved.hpp"
#include "host/resources.hpp"
#include "routines/eigen.hpp"
#include "routines/svd.hpp"

namespace tandem::dispatch {
namespace {

using namespace routines;

// In elements.
struct Footprint {
    double moved;  // between the grid and the root
    double on_device;
    double vectors;  // in the caller's arrays, whose pages may be untouched until the scatter
};

template <Scalar T>
Footprint footprint_of(const Eigenproblem<T>& problem) {
    const auto [n, k] = as_reals(problem.a.rows, problem.vectors ? problem.indices.size() : 0);
    const bool generalized = problem.pencil != Pencil::standard;
    const double squares = tuning::device_copy_with_panels + (generalized ? 2 : 0) +
                           (problem.vectors ? tuning::device_squares_for_eigenvectors : 0);
    return {n * n * (generalized ? 1.5 : 0.5) + n * k, n * n * squares + (problem.selects() ? n * k : 0), n * k};
}

// A wide matrix is transposed, and so are its longer vectors.
template <Scalar T>
Footprint footprint_of(const SvdProblem<T>& problem) {
    const auto [m, n, k, left, right] =
        as_reals(problem.a.rows, problem.a.cols, problem.order(), problem.left().cols, problem.right().rows);
    const bool vectors = left + right > 0;
    const double copies = 1 + (m < n ? 1 : 0) + (vectors ? 1 : 0);
    const bool qr_first = std::max(m, n) >= tuning::svd_qr_first_aspect * k;
    const double squares = (qr_first ? 1 : 0) + (vectors ? tuning::device_squares_for_singular_vectors : 0);
    const double returned = m * left + right * n;
    return {m * n + returned, tuning::device_copy_with_panels * copies * m * n + squares * k * k, returned};
}

// Calls use(request, footprint, found) for LAPACK's routine that solves the problem. A selection lowers `found`.
template <Scalar T>
auto as_request(const Eigenproblem<T>& problem, const auto& use) {
    auto found = static_cast<std::int32_t>(problem.a.rows);
    const auto as = [&](auto routine) {
        static_cast<Eigenproblem<T>&>(routine) = problem;
        routine.found = &found;
        return use(RequestFor(routine, precision_of<T>, Arguments()), footprint_of(problem), found);
    };
    if (problem.pencil != Pencil::standard) return as(Hegvx<T>());
    if (problem.method == EigenMethod::bisection) return as(Heevx<T>());
    if (problem.method == EigenMethod::relatively_robust) return as(Heevr<T>());
    return problem.method == EigenMethod::qr_iteration ? as(Heev<T>()) : as(Heevd<T>());
}

template <Scalar T>
auto as_request(const SvdProblem<T>& problem, const auto& use) {
    const auto found = static_cast<std::int32_t>(problem.order());
    Gesvd<T> routine;
    static_cast<SvdProblem<T>&>(routine) = problem;
    return use(RequestFor(routine, precision_of<T>, Arguments()), footprint_of(problem), found);
}

// One problem, as one rank sees it.
class Gathered {
public:
    Gathered(const Settings& settings, const GridPlace& grid, const Request& request, Footprint footprint,
             const std::int32_t& found)
        : settings_(settings), grid_(grid), request_(request), footprint_(footprint), found_(found) {}

    Judgement judge() const {
        if (settings_.offload == Offload::never) return {"never"};
        if (settings_.offload == Offload::automatic) {
            const std::optional<Index> least = threshold();
            if (least ? request_.sizes.least < *least : seconds_saved(1, Gpu::presumed) <= 0) return {"small"};
        }
        return {nullptr, device_may_exist(settings_.backend)};
    }

    Preparation prepare(Index host_bytes) const {
        const Backend backend = settings_.backend;
        if (device_state(backend) == DeviceState::forked) return {"forked"};
        if (device_state(backend) == DeviceState::missing || !device_may_exist(backend)) return {"no-device"};
        if (!host_has_room(host_bytes)) return {"host-memory"};
        const ExitDelay exit_delay;
        if (exit_delay.too_late()) return {"exiting"};

        const bool by_model = settings_.offload == Offload::automatic && !threshold();
        if (by_model && device_state(backend) == DeviceState::not_started && !is_worth_starting()) return {"start-up"};
        const DeviceLibrary& library = device_library(backend);
        if (device_lost(backend, grid_.ordinal)) return {"device-lost"};
        const int gpu = device_for_host_matrices(library, grid_.ordinal);
        if (const char* reason = by_model ? judge_with_device(library) : nullptr) return {reason};

        const InContext context(library, library.context_for_host_matrices(gpu));
        const Resources allowed = resources(library, gpu);
        if (bytes(footprint_.on_device) > static_cast<double>(library.usable_bytes(allowed.gpu_memory)))
            return {"device-memory"};
        return {nullptr, gpu, allowed.slot_bytes};
    }

    // ScaLAPACK has codes of its own for a B that is not definite and for NaN, so it gets those problems too.
    Solution solve(int gpu) const {
        const ExitDelay exit_delay;
        if (exit_delay.too_late()) return {"exiting"};
        const Inside inside(__builtin_frame_address(0));
        const DeviceLibrary& library = device_library(settings_.backend);
        const InContext context(library, library.context_for_host_matrices(gpu));
        Call call{resources(library, gpu), &host::find_lapack(settings_.host_lapack), Space::host, nullptr,
                  settings_.offload == Offload::automatic};
        const int info = request_.on_device(library, call, machine_for(settings_, request_), nullptr);
        if (info != 0) return {info > request_.sizes.n ? "ends-early" : "not-finite"};
        return {nullptr, found_};
    }

private:
    enum class Gpu { presumed, as_known };

    double bytes(double elements) const { return elements * static_cast<double>(request_.precision.element_bytes()); }
    Index grids_on_node() const { return std::max<Index>(per_process<LocalRank>().count() / grid_.ranks_on_node, 1); }
    Index grids_on_gpu(const DeviceLibrary& library) const { return ceil_div(grids_on_node(), library.device_count()); }

    // A size that was chosen for BLAS or LAPACK says nothing of a grid, so only a key such as pdsyevd.min_size counts.
    std::optional<Index> threshold() const {
        if (settings_.tune.empty()) return std::nullopt;
        const auto entry = settings_.tune.find('p' + request_.symbol.name(request_.precision) + ".min_size");
        return entry != settings_.tune.end() ? std::optional(entry->second) : std::nullopt;
    }

    double seconds_saved(Index callers_on_gpu, Gpu gpu = Gpu::as_known) const {
        const auto flops = [&](Precision precision) {
            return gpu == Gpu::presumed ? tuning::presumed_device_flops : device_flops(settings_.backend, precision);
        };
        Machine machine = machine_for(settings_, request_);
        machine.device_flops = machine.product_flops = flops(machine.precision);
        const auto [ranks, ranks_on_node, columns] = as_reals(grid_.ranks, grid_.ranks_on_node, request_.sizes.least);
        const Index cores_on_node = std::min(grid_.ranks_on_node * host::cores().of_blas, host::cores().of_job);
        const Rates rates{machine.precision,
                          ranks / ranks_on_node * host_flops(machine.precision, cores_on_node),
                          machine.device_flops,
                          bus_rate(flops(precision_of<float>), flops(precision_of<double>)),
                          host::resources_under(settings_).copy_threads,
                          callers_on_gpu};
        const Cost cost = request_.cost(machine);
        return seconds_in_scalapack(cost, rates, columns, ranks) -
               seconds_if_gathered(cost, rates, bytes(footprint_.moved), ranks);
    }

    // The ski-rental rule, as in routing.cpp. The roots of a node's grids start CUDA one after another.
    bool is_worth_starting() const {
        static std::atomic<double> forgone = 0;
        const double price = seconds_to_start(grids_on_node()) + tuning::exit_seconds - tuning::risked_seconds;
        return (forgone += std::max(seconds_saved(1), 0.0)) >= price;
    }

    const char* judge_with_device(const DeviceLibrary& library) const {
        static std::atomic<double> forgone = 0;
        if (seconds_saved(1) <= 0) return "small";
        const double saving = seconds_saved(settings_.callers.value_or(grids_on_gpu(library)));
        if (saving <= 0) return "shared";
        const bool worth_compiling = (forgone += saving) >= tuning::ptx_compile_seconds;
        return device_runs_ptx(settings_.backend) && !worth_compiling ? "start-up" : nullptr;
    }

    bool host_has_room(Index copy_bytes) const {
        const std::optional<Index> spare = spare_memory();
        if (!spare) return true;
        const auto [copies, pinned, ranks, ranks_on_node, grids, available] =
            as_reals(copy_bytes, static_cast<Index>(tuning::idle_pinned_bytes), grid_.ranks, grid_.ranks_on_node,
                     grids_on_node(), *spare);
        const double start = device_state(settings_.backend) == DeviceState::not_started ? tuning::cuda_host_bytes : 0;
        const double each = copies + bytes(footprint_.vectors) * ranks_on_node / ranks + pinned + start;
        return grids * each <= tuning::gathered_share_of_spare_memory * available;
    }

    // The root has the whole grid's share of the GPU, since the other ranks only wait.
    Resources resources(const DeviceLibrary& library, int gpu) const {
        Resources allowed = host::resources_under(settings_);
        allowed.gpu_memory = settings_.gpu_memory;
        if (const Index grids = grids_on_gpu(library); grids > 1 && allowed.gpu_memory == unlimited) {
            const std::size_t all = library.attributes(gpu).memory_bytes;
            allowed.gpu_memory = (all - all / tuning::shared_gpu_reserve_divisor) / static_cast<std::size_t>(grids);
        }
        return allowed;
    }

    const Settings& settings_;
    GridPlace grid_;
    const Request& request_;
    Footprint footprint_;
    const std::int32_t& found_;
};

// Returns step(gathered), or the reason for its failure. An exception would leave the other ranks waiting.
template <typename Result>
Result attempt(const GatheredProblem& problem, const GridPlace& grid, const auto& step) noexcept {
    std::shared_ptr<const Settings> settings;
    try {
        settings = current_settings(Environment::as_last_read);
        const auto use = [&](const Request& request, Footprint footprint, const std::int32_t& found) -> Result {
            return step(Gathered(*settings, grid, request, footprint, found));
        };
        return std::visit([&](const auto& typed) { return as_request(typed, use); }, problem);
    } catch (const Declined& declined) {
        return Result{declined.what()};
    } catch (...) {
        const int code = code_of_current_exception();
        if (code == TANDEM_ERROR_DEVICE_FAILED) note_failure(settings->backend);
        const char* reason = reason_for_fallback(code);
        return Result{reason != nullptr ? reason : "device-failed"};
    }
}

bool is_on() noexcept {
    try {
        return current_settings(Environment::as_last_read)->gather;
    } catch (const std::bad_alloc&) {
        return true;  // by default the others expect a vote
    }
}

bool may_vary_pblas_block() noexcept {
    try {
        const auto settings = current_settings(Environment::as_last_read);
        return settings->gather && !settings->pblas_block;
    } catch (const std::bad_alloc&) {
        return true;  // as it does on the others by default
    }
}

Judgement judge(const GatheredProblem& problem, Index ranks) noexcept {
    try {
        const GridPlace likely{ranks, std::min(ranks, per_process<LocalRank>().count())};
        return attempt<Judgement>(problem, likely, [](const Gathered& gathered) { return gathered.judge(); });
    } catch (const std::bad_alloc&) {
        return {"host-memory"};
    }
}

Preparation prepare(const GatheredProblem& problem, const GridPlace& grid, Index host_bytes) noexcept {
    return attempt<Preparation>(problem, grid, [=](const Gathered& gathered) { return gathered.prepare(host_bytes); });
}

Solution solve(const GatheredProblem& problem, const GridPlace& grid, int gpu) noexcept {
    return attempt<Solution>(problem, grid, [=](const Gathered& gathered) { return gathered.solve(gpu); });
}

std::string log_text(const GridCall& call) {
    std::string text(call.symbol, std::strlen(call.symbol) - 1);
    text.append(" m=").append(std::to_string(call.m)).append(" n=").append(std::to_string(call.n));
    text.append(" grid=")
        .append(std::to_string(call.process_rows))
        .append("x")
        .append(std::to_string(call.process_cols));
    if (call.reason != nullptr) return text.append(" path=host reason=").append(call.reason);
    text.append(" path=gathered");
    return call.gpu >= 0 ? text.append(" gpu=").append(std::to_string(call.gpu)) : text;
}

void make_and_log(const std::function<GridCall()>& make) {
    GridCall call;
    const bool is_step = is_step_of_unserved();
    const double seconds = own_seconds_of([&] { call = make(); });
    if (call.symbol == nullptr || (is_step && call.reason != nullptr)) return;
    guarded([&] {
        const auto settings = current_settings(Environment::as_last_read);
        if (!logging(*settings)) return;
        deduct_from_unserved(seconds);
        log_call(*settings, log_text(call), seconds, take_start_seconds(settings->backend));
    });
}

}  // namespace

const Gathering gathering{is_on, may_vary_pblas_block, judge, prepare, solve, make_and_log};

}  // namespace tandem::dispatch
