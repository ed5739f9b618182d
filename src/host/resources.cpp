#include "host/resources.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <new>
#include <vector>

#include "core/affinity.hpp"
#include "core/cgroup.hpp"
#include "core/lifetime.hpp"
#include "core/loading.hpp"
#include "core/ranks.hpp"
#include "host/loader.hpp"

namespace tandem::host {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// conda's liblapack.so.3 is a link to the library that serves it.
bool is_file_of(const ThreadedBlas& blas, const std::string& path) {
    std::error_code ignored;
    const bool is_generic = file_name(path).starts_with("liblapack") || file_name(path).starts_with("libblas");
    const std::string real = is_generic ? std::filesystem::canonical(path, ignored).string() : path;
    return file_name(real).starts_with("lib") && file_name(real).find(blas.name) != std::string_view::npos;
}

// 0 if there is none. OpenMP's may be a list, whose first number counts.
Index thread_limit(const char* variable) {
    const char* const value = secure_getenv(variable);
    return value != nullptr ? std::max<Index>(std::strtoll(value, nullptr, 10), 0) : 0;
}

// Each library's own variable comes before OpenMP's. Of several libraries, the model takes the one that flatters the
// host. If none is known by its name, any variable may be meant for the one that is there.
Index blas_threads(Index available) {
    const Loading loading;
    const std::vector<std::string> libraries = loaded_libraries();
    const auto threads_under = [=](Index own) {
        const Index limit = own > 0 ? own : thread_limit("OMP_NUM_THREADS");
        return limit > 0 ? std::min(limit, available) : available;
    };
    Index of_loaded = 0;
    Index highest_limit = 0;
    for (const ThreadedBlas& blas : threaded_blas) {
        const Index limit = thread_limit(blas.variable);
        highest_limit = std::max(highest_limit, limit);
        if (std::ranges::any_of(libraries, [&](const std::string& path) { return is_file_of(blas, path); }))
            of_loaded = std::max(of_loaded, threads_under(limit));
    }
    return of_loaded > 0 ? of_loaded : threads_under(highest_limit);
}

struct OpenMpBinding {
    bool is_asked_for =
        std::ranges::any_of(std::array{"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"},
                            [](const char* variable) { return secure_getenv(variable) != nullptr; });
};

// A question starts LLVM's runtime, or Intel's, and that aborts the program if another of their kind has started.
std::vector<std::string> openmp_runtimes_to_ask() {
    std::vector<std::string> runtimes;
    std::vector<std::string> exclusive;
    for (const std::string& path : loaded_libraries()) {
        const std::string_view file = file_name(path);
        if (file.starts_with("libgomp") || file.starts_with("libnvomp")) runtimes.push_back(path);
        if (file.starts_with("libomp.") || file.starts_with("libomp-") || file.starts_with("libiomp"))
            exclusive.push_back(path);
    }
    if (exclusive.size() == 1) runtimes.push_back(exclusive.front());
    return runtimes;
}

// A runtime that binds its threads confines the main one to the first of its places. The handle stays open, since every
// dlclose makes the drop-ins look for their call sites again.
void add_openmp_places(const std::string& runtime, cpu_set_t& mask) {
    void* const scope = dlopen(runtime.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (scope == nullptr) return;
    const auto binding = reinterpret_cast<int (*)()>(dlsym(scope, "omp_get_proc_bind"));
    const auto places = reinterpret_cast<int (*)()>(dlsym(scope, "omp_get_num_places"));
    const auto size_of = reinterpret_cast<int (*)(int)>(dlsym(scope, "omp_get_place_num_procs"));
    const auto list = reinterpret_cast<void (*)(int, int*)>(dlsym(scope, "omp_get_place_proc_ids"));
    if (binding == nullptr || places == nullptr || size_of == nullptr || list == nullptr || binding() == 0) return;
    for (int place = 0; place < places(); ++place) {
        std::vector<int> members(size_of(place));
        list(place, members.data());
        for (const int core : members) CPU_SET(core, &mask);
    }
}

Index online_cores() { return std::max<Index>(sysconf(_SC_NPROCESSORS_ONLN), 1); }

// The kernel cuts a request for every core down to the job's cpuset.
Index cores_in_cpuset() {
    cpu_set_t all{};
    for (int core = 0; core < CPU_SETSIZE; ++core) CPU_SET(core, &all);
    const AffinityWidened widened(all);
    return sched_getaffinity(0, sizeof all, &all) == 0 ? CPU_COUNT(&all) : 0;
}

// The masks of ranks may overlap: by default Open MPI binds each to a whole socket.
struct FoundCores : Cores {
    FoundCores() : Cores{} {
        const auto& local = per_process<LocalRank>();
        const cpu_set_t mask = process_mask();
        const Index allowed = CPU_COUNT(&mask) > 0 ? CPU_COUNT(&mask) : online_cores();
        const Index cpuset = allowed < online_cores() ? std::max(cores_in_cpuset(), allowed) : allowed;
        of_job = std::min(cpuset, cpu_quota().value_or(cpuset));
        of_process = std::clamp<Index>(of_job / local.count(), 1, allowed);
        of_blas = blas_threads(of_process);
    }
};

// A pool's workers often bind themselves after the fork.
[[gnu::constructor]] void watch_for_forks() { pthread_atfork(nullptr, nullptr, forget_in_child<FoundCores>); }

}  // namespace

Resources resources_under(const Settings& settings) {
    Resources resources;
    resources.copy_threads = settings.threads.value_or(std::min(cores().of_process, tuning::most_copy_threads));
    resources.process_mask = process_mask;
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

cpu_set_t process_mask() noexcept {
    cpu_set_t mask{};
    if (sched_getaffinity(getpid(), sizeof mask, &mask) != 0 || CPU_COUNT(&mask) == online_cores()) return mask;
    try {
        if (!per_process<OpenMpBinding>().is_asked_for) return mask;
        const Loading loading;
        for (const std::string& runtime : openmp_runtimes_to_ask()) add_openmp_places(runtime, mask);
    } catch (const std::bad_alloc&) {  // the main thread's cores will do
    }
    return mask;
}

}  // namespace tandem::host
