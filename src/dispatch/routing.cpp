#include "dispatch/routing.hpp"

#include <atomic>
#include <limits>

#include "core/lifetime.hpp"
#include "core/ranks.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/exit_delay.hpp"
#include "dispatch/model.hpp"
#include "host/resources.hpp"

namespace tandem::dispatch {
namespace {

using routines::Cost;

// A thread counts from its first call that would pay, until it ends. So a pool counts whole from its first round on.
struct CallingThread {
    CallingThread() {
        ++count;
        is_counted = true;
    }
    CallingThread(const CallingThread&) = delete;
    CallingThread& operator=(const CallingThread&) = delete;
    ~CallingThread() {
        --count;
        is_counted = false;
    }

    static inline std::atomic<Index> count = 0;
    static inline thread_local bool is_counted = false;
};

// Only the thread that forks lives on in the child.
[[gnu::constructor]] void watch_for_forks() {
    pthread_atfork(nullptr, nullptr, [] { CallingThread::count = CallingThread::is_counted ? 1 : 0; });
}

// A launcher has told its ranks how many they are, so they need not presume.
Callers callers_under(const Settings& settings) {
    const host::Cores& own = host::cores();
    if (const auto given = settings.callers) return {*given, std::clamp<Index>(own.of_job / *given, 1, own.of_blas)};
    per_thread<CallingThread>();
    if (per_process<LocalRank>().count() == 1) return presumed_callers(own, CallingThread::count);
    const Callers threads = presumed_callers({own.of_blas, own.of_blas, own.of_blas}, CallingThread::count);
    return {threads.on_gpu * per_process<GpuShare>().ranks, threads.cores_each};
}

Rates rates_for(const Machine& machine, const Callers& callers = {1, host::cores().of_blas}) {
    const Backend backend = machine.settings.backend;
    return {machine.precision,
            host_flops(machine.precision, callers.cores_each),
            machine.device_flops,
            bus_rate(device_flops(backend, precision_of<float>), device_flops(backend, precision_of<double>)),
            host::resources_under(machine.settings).copy_threads,
            callers.on_gpu,
            machine.product_flops};
}

// The size from which the user wants this routine offloaded, if there is one.
std::optional<Index> threshold_of(const Machine& machine) {
    const std::optional<Index> own = machine.tuned("min_size");
    return own ? own : machine.settings.min_size;
}

// Each slab of right-hand sides reads all the factors too.
Cost cost_in_slabs(const Machine& machine, const Request& request, const SlabPlan& slabs) {
    const routines::Streaming matrix = *request.streaming();
    const auto [rows, cols, width, panel, rhs_slabs] = routines::as_reals(
        matrix.rows, matrix.cols, slabs.width, slabs.panel, ceil_div(request.sizes.nrhs, slabs.width));
    const double streamed = matrix.factorization_flops / (matrix.flops_per_use * width) + rows * cols * rhs_slabs;
    return request.cost(machine, &slabs) + Cost::of_copies(streamed) +
           Cost::of_latency(tuning::leaf_seconds * 2 * streamed / (rows * panel));
}

// Only the cap is known before the device is asked. A matrix beyond it that has no slabs gets its reason from the
// device.
Cost expected_cost(const Machine& machine, const Request& request) {
    const std::size_t cap = host::resources_under(machine.settings).gpu_memory;
    const auto [m, n, element] =
        routines::as_reals(request.sizes.m, request.sizes.n, request.precision.element_bytes());
    if (const auto matrix = m * n * element > static_cast<double>(cap) ? request.streaming() : std::nullopt) {
        if (const auto slabs = plan_slabs(machine, matrix->rows, matrix->cols, request.sizes.nrhs, cap, cap))
            return cost_in_slabs(machine, request, *slabs);
    }
    return request.cost(machine);
}

// What the calls so far would have saved, with this one.
double sum_with(std::atomic<double>& forgone, double saving, Saving counted) {
    return counted == Saving::counts ? forgone += saving : forgone + saving;
}

enum class Start { not_yet, beside_the_call, before_the_call };

// Starting CUDA is worth its price once the calls so far would have saved about as much (the ski-rental rule). Ranks
// wait for each other, so their starts would add up if they came at different steps.
Start when_to_start(const Cost& cost, double saving, Saving counted, const Callers& callers) {
    static std::atomic<double> forgone = 0;
    if (cost.on_every_rank && per_process<LocalRank>().count() > 1) return Start::before_the_call;
    const double wait = seconds_to_start(callers.on_gpu);
    const double sum = sum_with(forgone, saving, counted);
    if (sum < wait + tuning::exit_seconds - tuning::risked_seconds) return Start::not_yet;
    // Beside a BLAS that has every core, the start holds up all its threads, and the two take longer than in turn.
    const bool has_idle_core = host::cores().of_blas < host::cores().of_process;
    return has_idle_core && saving < wait ? Start::beside_the_call : Start::before_the_call;
}

// The same rule, for the time that the driver takes to compile our kernels.
bool worth_compiling(double saving, Saving counted) {
    static std::atomic<double> forgone = 0;
    return sum_with(forgone, saving, counted) >= tuning::ptx_compile_seconds;
}

// The matrices that the host got while the device had not started, of routines whose answer it cannot give in the
// device's form. They stay with the host: a program may take the eigenvalues from one call and the vectors from the
// next.
class Postponed {
public:
    void add(const Request& request) {
        const auto fingerprint = request.fingerprint();
        if (!fingerprint) return;
        auto* const entry = new Entry{request.sizes.n, *fingerprint, latest_};
        while (!latest_.compare_exchange_weak(entry->earlier, entry)) {
        }
    }

    bool has(const Request& request) const {
        std::optional<std::uint64_t> fingerprint;
        for (const Entry* entry = latest_; entry != nullptr; entry = entry->earlier) {
            if (entry->order != request.sizes.n) continue;
            if (!fingerprint) fingerprint = request.fingerprint();
            if (fingerprint == entry->fingerprint) return true;
        }
        return false;
    }

private:
    struct Entry {
        Index order;
        std::uint64_t fingerprint;
        const Entry* earlier;
    };

    std::atomic<const Entry*> latest_ = nullptr;  // without a lock, which a forked child could find held
};

Route postpone(const Request& request, bool starts_beside = false) {
    per_process<Postponed>().add(request);
    return {"start-up", starts_beside};
}

}  // namespace

Machine machine_for(const Settings& settings, const Request& request) {
    const Machine native{settings, request.precision, request.symbol.form(request.precision).stem,
                         host_flops(request.precision, host::cores().of_blas),
                         device_flops(settings.backend, request.precision)};
    if (settings.emulation == Emulation::off) return native;
    return with_emulation(native, emulated_flops(settings.backend), request.sizes.least);
}

Route choose_route(const Settings& settings, const Request& request, Saving counted) {
    if (request.sizes.empty) return {"empty"};
    if (settings.offload == Offload::never) return {"never"};
    if (request.needs_host()) return {"host-option"};
    const DeviceState state = device_state(settings.backend);
    const char* const forked = state == DeviceState::forked ? "forked" : nullptr;
    if (settings.offload == Offload::always) return {forked};
    if (follows_model(settings) && is_negligible(request.sizes)) return {"small"};

    const Machine machine = machine_for(settings, request);
    if (const std::optional<Index> threshold = threshold_of(machine)) {
        if (request.sizes.least < *threshold) return {"small"};
        if (request.ends_early()) return {"ends-early"};
    } else {
        const Cost cost = expected_cost(machine, request);
        const Cost deciding = request.deciding_cost(machine).value_or(cost);
        if (request.sizes.least == 0 || seconds_saved(deciding, rates_for(machine)) <= 0) return {"small"};
        if (state == DeviceState::missing) return {"no-device"};
        const Callers callers = callers_under(settings);
        const Rates shared = rates_for(machine, callers);
        if (seconds_saved(deciding, shared) <= 0) return {"shared"};
        const double saving = std::max(seconds_saved(cost, shared), 0.0);
        if (request.ends_early()) return {"ends-early"};
        if (forked != nullptr) return {forked};
        if (per_process<Postponed>().has(request)) return {"start-up"};
        if (device_runs_ptx(settings.backend) && !worth_compiling(saving, counted)) return postpone(request);
        if (state == DeviceState::not_started) {
            const Start start = when_to_start(cost, saving, counted, callers);
            if (start == Start::not_yet) return postpone(request);
            const ExitDelay exit_delay;
            if (exit_delay.too_late()) return {"exiting"};
            if (start == Start::beside_the_call) return postpone(request, true);
            if (counted == Saving::counts_later) return {};
            start_device(settings.backend);
            return choose_route(settings, request);  // now with the device's real rate
        }
    }
    return {state == DeviceState::missing ? "no-device" : forked};
}

// A minimum size was chosen for matrices that fit, and very narrow slabs could take far longer than the host.
bool worth_streaming(const Machine& machine, const Request& request, const SlabPlan& slabs) {
    const Cost cost = cost_in_slabs(machine, request, slabs);
    if (threshold_of(machine)) return seconds_saved(cost, rates_for(machine)) > -tuning::tolerated_loss_seconds;
    return seconds_saved(cost, rates_for(machine, callers_under(machine.settings))) > 0;
}

// The GPU is not known before it starts, so the call is judged alone on one whose arithmetic takes no time.
bool sizes_might_be_offloaded(const Settings& settings, const Request& request) {
    if (request.sizes.empty || settings.offload == Offload::never) return false;
    if (follows_model(settings) && is_negligible(request.sizes)) return false;
    Machine machine = machine_for(settings, request);
    machine.device_flops = machine.product_flops = std::numeric_limits<double>::max();
    Rates rates = rates_for(machine);
    rates.bus_bytes = tuning::bus_bytes_per_second;
    const std::optional<Index> threshold = settings.offload == Offload::always ? 0 : threshold_of(machine);
    const bool pays = threshold ? request.sizes.least >= *threshold : seconds_saved(request.cost(machine), rates) > 0;
    return pays && device_may_exist(settings.backend);
}

bool might_be_offloaded(const Settings& settings, const Request& request) {
    return sizes_might_be_offloaded(settings, request) &&
           (settings.offload == Offload::always || !request.ends_early());
}

}  // namespace tandem::dispatch
