#include "core/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>

#include "core/cgroup.hpp"
#include "core/lifetime.hpp"
#include "core/ranks.hpp"

namespace tandem {
namespace {

// 0 if there is none. OpenMP's may be a list, whose first number counts.
Index thread_limit(const char* variable) {
    const char* const value = secure_getenv(variable);
    return value != nullptr ? std::max<Index>(std::strtoll(value, nullptr, 10), 0) : 0;
}

// Each library's own variable comes before OpenMP's. Of several, the model takes the one that flatters the host.
Index blas_threads(Index available) {
    Index limit = 0;
    for (const char* variable : blas_thread_variables) limit = std::max(limit, thread_limit(variable));
    if (limit == 0) limit = thread_limit("OMP_NUM_THREADS");
    return limit > 0 ? std::min(limit, available) : available;
}

// The kernel cuts a request for every core down to the job's cpuset. The thread's own mask is then put back.
std::optional<Index> cores_in_cpuset() {
    cpu_set_t own;
    cpu_set_t all{};
    for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &all);
    if (sched_getaffinity(0, sizeof own, &own) != 0 || sched_setaffinity(0, sizeof all, &all) != 0) return {};
    const bool known = sched_getaffinity(0, sizeof all, &all) == 0;
    sched_setaffinity(0, sizeof own, &own);
    return known ? std::optional<Index>(CPU_COUNT(&all)) : std::nullopt;
}

// The masks of ranks may overlap: by default Open MPI binds each to a whole socket.
struct FoundCores : Cores {
    FoundCores() : Cores{} {
        const auto& local = per_process<LocalRank>();
        const Index online = std::max<Index>(sysconf(_SC_NPROCESSORS_ONLN), 1);
        cpu_set_t mask;  // which may be too short for the machine
        const Index allowed = sched_getaffinity(getpid(), sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : online;
        const Index cpuset = allowed < online ? std::max(cores_in_cpuset().value_or(0), allowed) : allowed;
        of_job = std::min(cpuset, cpu_quota().value_or(cpuset));
        of_process = std::clamp<Index>(of_job / local.count(), 1, allowed);
        of_blas = blas_threads(of_process);
    }
};

}  // namespace

Resources resources_under(const Settings& settings) {
    Resources resources;
    resources.copy_threads = settings.threads.value_or(std::min(cores().of_process, tuning::most_copy_threads));
    resources.gpu_memory =
        settings.gpu_memory != unlimited ? settings.gpu_memory : per_process<GpuShare>().bytes.load();
    resources.pinned_memory = settings.pinned_memory;
    resources.times_phases = settings.phases;
    if (settings.block_size) {  // a slot holds a few blocks, so that small matrices go round the ring too
        const Index side = 2 * std::min(*settings.block_size, resources.slot_bytes);
        resources.slot_bytes = std::min(resources.slot_bytes, side * side * Index{sizeof(std::complex<double>)});
    }
    return resources;
}

const Cores& cores() { return per_process<FoundCores>(); }

double host_flops(Precision precision, Index core_count) {
    const double in_double = tuning::host_core_flops * std::pow(core_count, tuning::host_core_scaling);
    return precision.is_double() ? in_double : 2 * in_double;
}

}  // namespace tandem
