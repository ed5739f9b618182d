#include "core/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <thread>

#include "core/lifetime.hpp"
#include "core/ranks.hpp"

namespace tandem {

Resources resources_under(const Settings& settings) {
    Resources resources;
    resources.copy_threads = settings.threads.value_or(std::min(core_count(), tuning::most_copy_threads));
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

Index core_count() {
    static const Index count = [] {
        cpu_set_t mask;
        if (sched_getaffinity(getpid(), sizeof mask, &mask) == 0)
            return per_process<LocalRank>().cores(CPU_COUNT(&mask));
        return std::max<Index>(std::thread::hardware_concurrency(), 1);  // more cores than a cpu_set_t holds
    }();
    return count;
}

double host_flops(Precision precision) {
    static const double in_double = tuning::host_core_flops * std::pow(core_count(), tuning::host_core_scaling);
    return precision.is_double() ? in_double : 2 * in_double;
}

}  // namespace tandem
